// A compiled call frees each buffer as its last value dies, so that later calls in it can use the buffer again.
import type { Operand } from "@structured-arrays/core/protocol";
import { OnDevice } from "../arrays/base";
import type { Lease } from "../runtime/memory";
import type { Runtime } from "../runtime/runtime";
import { type Graph, lastUsesOf, type Node, type Program, type Value } from "./shared";

function bufferOf(gpu: Runtime, x: Operand | undefined): Lease | undefined {
  return x instanceof OnDevice && x.gpu === gpu ? x.buffer : undefined;
}

export function scheduleOn(gpu: Runtime, graph: Graph, schedule: (graph: Graph) => Program): Program {
  const lastUses = lastUsesOf(graph);
  const made = new Set(graph.nodes.flatMap(({ results }) => results));
  /** The number of the running call's first buffer. Earlier ones are the caller's. */
  let first = 0;
  const count = (x: Operand, change: number) => {
    const buffer = bufferOf(gpu, x);
    if (!buffer || buffer.number < first) return;
    buffer.users += change;
    if (buffer.users === 0) gpu.memory.free(buffer);
  };
  const freeing = (node: Node): Node => {
    const dying = (values: readonly Value[]) =>
      values.flatMap((x, i) => (made.has(x) && lastUses.get(x) === node && values.indexOf(x) === i ? i : []));
    const [deadOperands, deadResults] = [dying(node.operands), dying(node.results)];
    const run: Node["run"] = (operands, lasts) => {
      const results = node.run(operands, lasts);
      for (const result of results) count(result, 1);
      for (const i of deadOperands) count(operands[i], -1);
      for (const i of deadResults) count(results[i], -1);
      return results;
    };
    return { ...node, run };
  };
  const program = schedule({ ...graph, nodes: graph.nodes.map(freeing) });
  return (inputs) =>
    gpu.memory.scope((keep) => {
      const outer = first;
      first = gpu.memory.leased;
      try {
        const outputs = program(inputs);
        for (const output of outputs) keep.add(bufferOf(gpu, output));
        return outputs;
      } finally {
        first = outer;
      }
    });
}

/** Frees what the traced call computed on the way to its outputs. */
export function releaseExamples(gpu: Runtime, { inputs, nodes, outputs }: Graph): void {
  const constants = nodes.flatMap(({ operands }) =>
    operands.filter(({ constant }) => constant !== undefined),
  );
  const kept = new Set([...inputs, ...constants, ...outputs].map(({ example }) => bufferOf(gpu, example)));
  for (const { example } of nodes.flatMap(({ results }) => results)) {
    const buffer = bufferOf(gpu, example);
    if (buffer && !kept.has(buffer)) gpu.memory.free(buffer);
  }
}
