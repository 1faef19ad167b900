// Finds the groups of calls that can run as one loop, and puts a compiled node in the place of each.
import { type Operands, sizeOf } from "../protocol";
import { consumersOf, type Graph, interpret, type Node, producersOf, type Value } from "./graph";

/** Runs a group, or gives `undefined` if these operands need the verbs, as when one is not dense. */
export type Kernel = (operands: Operands, lasts: readonly boolean[]) => Operands | undefined;

/** One way of running several calls as one. `Loop` describes what they run over. */
export interface Fusion<Loop extends { readonly key: string }> {
  /** The loop that a call can be part of, given those of the calls that make its operands. */
  loopOf(node: Node, operandLoops: readonly (Loop | undefined)[]): Loop | undefined;
  /** Whether a call can take this operand from within the same loop, as it is computed. */
  canPass(operand: Value, from: Node, to: Node, loop: Loop): boolean;
  /** Whether a call is no dearer in its consumers' loop than in its own. */
  canSink(node: Node, loop: Loop): boolean;
  /** Whether so many calls may be one group. */
  fits(group: Graph, loop: Loop): boolean;
  /** Whether its kernels read constant arrays for themselves. Otherwise those are among a group's inputs. */
  readonly holdsConstants?: boolean;
  /** Whether starting a kernel costs so much that a reduction should wait to share the next one of its loop. */
  readonly sharesLaunches?: boolean;
  compile(group: Graph, loop: Loop): Kernel | undefined;
}

/** Up to this many elements are copied sooner than a verb makes a view. */
const MIN_VIEW_SIZE = 64;

/** The graph with each group that `fusion` can compile as one node. */
export function fuse<Loop extends { readonly key: string }>(graph: Graph, fusion: Fusion<Loop>): Graph {
  const producers = producersOf(graph.nodes);
  const consumers = consumersOf(graph.nodes);
  const isOutput = new Set(graph.outputs);
  const loops = new Map<Node | undefined, Loop | undefined>();
  const passes = (operand: Value, to: Node): boolean => {
    const [from, loop] = [producers.get(operand) as Node, loops.get(to)];
    return loop !== undefined && loops.get(from)?.key === loop.key && fusion.canPass(operand, from, to, loop);
  };

  // A call in a loop has a later stage than any operand which cannot pass within that loop. So the calls of one stage
  // and loop never wait for a call outside them that waits for them.
  const stages = new Map<Node, number>();
  for (const node of graph.nodes) {
    loops.set(
      node,
      fusion.loopOf(
        node,
        node.operands.map((x) => loops.get(producers.get(x))),
      ),
    );
    const waits = (x: Value) => loops.get(node) !== undefined && !passes(x, node);
    const after = (x: Value) =>
      producers.has(x) ? (stages.get(producers.get(x) as Node) as number) + +waits(x) : 0;
    stages.set(
      node,
      node.operands.reduce((stage, x) => Math.max(stage, after(x)), 0),
    );
  }
  // A result that only one later group reads is better computed there, and never stored.
  for (const node of graph.nodes.toReversed()) {
    const [loop, [result]] = [loops.get(node), node.results];
    const users = consumers.get(result) ?? [];
    const stage = stages.get(users[0]);
    const isPrivate =
      !isOutput.has(result) && users.every((user) => stages.get(user) === stage && passes(result, user));
    if (loop && stage !== undefined && isPrivate && fusion.canSink(node, loop)) stages.set(node, stage);
  }
  if (fusion.sharesLaunches) {
    const stageOf = (node: Node | undefined) => stages.get(node as Node) ?? 0;
    const keyOf = (node: Node, delay = 0) => `${stageOf(node) + delay} ${loops.get(node)?.key}`;
    const launched = new Set(graph.nodes.map((node) => keyOf(node)));
    // A call can wait if that holds up no other loop, as with the gradient of a bias.
    const canWait = new Set<Node>();
    for (const node of graph.nodes.toReversed()) {
      const follows = (x: Value, user: Node) => canWait.has(user) && (!loops.get(user) || passes(x, user));
      if (node.results.every((x) => (consumers.get(x) ?? []).every((user) => follows(x, user))))
        canWait.add(node);
    }
    for (const node of [...canWait].sort((a, b) => stageOf(b) - stageOf(a))) {
      if (!loops.get(node) || !node.primitive?.fold || !launched.has(keyOf(node, 1))) continue;
      launched.delete(keyOf(node));
      stages.set(node, stageOf(node) + 1);
    }
    for (const node of [...canWait].reverse())
      stages.set(
        node,
        node.operands.reduce((stage, x) => Math.max(stage, stageOf(producers.get(x))), stageOf(node)),
      );
  }

  const groups = new Map<unknown, Node[]>();
  for (const node of graph.nodes) {
    const key = loops.get(node) ? `${stages.get(node)} ${loops.get(node)?.key}` : node;
    groups.get(key)?.push(node) ?? groups.set(key, [node]);
  }
  const fused = (nodes: Node[]): readonly Node[] => {
    if (nodes.length < 2) return nodes;
    const made = new Set(nodes.flatMap((node) => node.results));
    const inputs = [...new Set(nodes.flatMap((node) => node.operands))].filter(
      (x) =>
        !made.has(x) &&
        (x.constant === undefined || (!fusion.holdsConstants && typeof x.constant !== "number")),
    );
    const members = new Set(nodes);
    const outputs = [...made].filter(
      (x) => isOutput.has(x) || consumers.get(x)?.some((user) => !members.has(user)),
    );
    // A kernel would copy what a view of its input gives for nothing.
    const isFreeView = ({ primitive, operands, results: [result] }: Node) =>
      primitive?.view &&
      !operands.some((x) => made.has(x)) &&
      outputs.includes(result) &&
      sizeOf(result.shape) > MIN_VIEW_SIZE;
    if (nodes.some(isFreeView))
      return [...nodes.filter(isFreeView), ...fused(nodes.filter((node) => !isFreeView(node)))];
    const group = { inputs, nodes, outputs };
    const loop = loops.get(nodes[0]) as Loop;
    if (!fusion.fits(group, loop)) return [nodes.splice(0, nodes.length >> 1), nodes].flatMap(fused);
    const kernel = fusion.compile(group, loop);
    const run: Node["run"] = (operands, lasts) => kernel?.(operands, lasts) ?? interpret(group, operands);
    return kernel ? [{ primitive: undefined, params: [], operands: inputs, results: outputs, run }] : nodes;
  };
  const ordered = [...groups.values()].sort(
    (a, b) => (stages.get(a[0]) as number) - (stages.get(b[0]) as number),
  );
  return { ...graph, nodes: ordered.flatMap(fused) };
}
