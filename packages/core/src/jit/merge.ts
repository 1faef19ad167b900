// Merges repeated calls, as a backward pass makes when it transposes or checks one array for several rules.
import { sameShape } from "../protocol";
import { baseOf, type Graph, kindOf, lastingValuesOf, type Node, type Value } from "./graph";

/** A text that is the same for equal settings. Anything but plain data has none: a callback may have effects. */
function textOf(x: unknown): string | undefined {
  if (Array.isArray(x)) {
    const items = x.map(textOf);
    return items.includes(undefined) ? undefined : `[${items}]`;
  }
  if (typeof x === "string") return JSON.stringify(x);
  if (typeof x === "object" || typeof x === "function") return undefined;
  return Object.is(x, -0) ? "-0" : String(x);
}

/** The graph without the copies of values that it has computed itself, unless two results would then share memory. */
export function withoutNeedlessCopies(graph: Graph): Graph {
  const lasting = lastingValuesOf(graph);
  const producers = new Map<Value, Node>();
  const replacements = new Map<Value, Value>();
  const replaced = (x: Value) => replacements.get(x) ?? x;
  const nodes = graph.nodes.flatMap((given) => {
    const node = { ...given, operands: given.operands.map(replaced) };
    const [[x], [copy]] = [node.operands, node.results];
    const isSame =
      node.primitive?.copies &&
      x.dtype === copy.dtype &&
      kindOf(x) === kindOf(copy) &&
      sameShape(x.shape, copy.shape);
    const base = isSame && baseOf(x, producers);
    if (base && producers.has(base) && !lasting.has(base)) {
      replacements.set(copy, x);
      if (lasting.has(copy)) lasting.add(base);
      return [];
    }
    for (const result of node.results) producers.set(result, node);
    return node;
  });
  return { ...graph, nodes, outputs: graph.outputs.map(replaced) };
}

/** The graph with each call made once. A `lasting` value is still computed, as each result has memory of its own. */
export function withoutRepeats(graph: Graph, lasting: ReadonlySet<Value>): Graph {
  const ids = new Map<unknown, number>();
  const idOf = (x: unknown) => ids.get(x) ?? ids.set(x, ids.size).size - 1;
  const nameOf = (x: Value) => (typeof x.constant === "number" ? textOf(x.constant) : `#${idOf(x)}`);
  const calls = new Map<string, Node>();
  const replacements = new Map<Value, Value>();
  const nodes = graph.nodes.flatMap((given) => {
    const node = { ...given, operands: given.operands.map((x) => replacements.get(x) ?? x) };
    const settings = node.primitive && textOf(node.params);
    if (settings === undefined) return node;
    const key = `${idOf(node.primitive)} ${settings} ${node.operands.map(nameOf)}`;
    const earlier = calls.get(key);
    if (!earlier) calls.set(key, node);
    if (!earlier || node.results.some((result) => lasting.has(result))) return node;
    for (const [i, result] of node.results.entries()) replacements.set(result, earlier.results[i]);
    return [];
  });
  return { ...graph, nodes };
}
