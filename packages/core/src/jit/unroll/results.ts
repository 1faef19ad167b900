// Formulas give elements alone. A result of a kind with more to it is made afterwards, by a verb.
import type { AnyArray } from "../../protocol";
import { transpose } from "../../verbs/layout";
import type { Kernel } from "../fuse";
import { type Graph, interpret, type Node, type Value } from "../graph";
import { isDenseTranspose } from "../operands";
import { type ItemLayout, itemLayoutOf } from "./items";
import { isPlain, unrolledKernel } from "./kernel";
import type { Rule } from "./rules";

function transposing(from: Value, to: Value): Node {
  return { primitive: undefined, params: [], operands: [from], results: [to], run: ([x]) => [transpose(x)] };
}

/** The kernel of a group, whatever kinds its results have. */
export function kernelOf(group: Graph, count: number, rules: Map<Node, Rule>): Kernel | undefined {
  const needed = new Set(group.outputs);
  const nodes = [...group.nodes];
  const afterwards: Node[] = [];
  for (const node of group.nodes.toReversed()) {
    const [result] = node.results;
    if (!needed.has(result) || isPlain(result, count)) continue;
    const example = result.example as AnyArray;
    let last = node;
    if (isDenseTranspose(example)) {
      // The kernel writes the array that this one is a view of.
      const parent = { ...result, shape: example.parent.shape, example: example.parent };
      const [m, n] = (itemLayoutOf(result.shape, count) as ItemLayout).shape;
      const flip = transposing(result, parent);
      rules.set(flip, { weight: 0, write: (_, x) => x.map((_, p) => x[(p % m) * n + Math.floor(p / m)]) });
      nodes.push(flip);
      last = transposing(parent, result);
    }
    needed.delete(result);
    for (const operand of last.operands) needed.add(operand);
    afterwards.unshift(last);
  }
  if (afterwards.length === 0) return unrolledKernel(group, count, rules);
  const outputs = nodes.flatMap(({ results }) => results.filter((result) => needed.has(result)));
  const kernel = outputs.length > 0 ? unrolledKernel({ ...group, nodes, outputs }, count, rules) : undefined;
  const rest = { inputs: [...group.inputs, ...outputs], nodes: afterwards, outputs: group.outputs };
  const lasts = outputs.map(() => true);
  return (
    kernel &&
    ((operands) => {
      const results = kernel(operands, lasts);
      return results && interpret(rest, [...operands, ...results]);
    })
  );
}
