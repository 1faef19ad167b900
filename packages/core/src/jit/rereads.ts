// A kernel copies an operand that lies outside the arena. One that is read many times over, as a recurrent network's
// weights or a small table are, is better copied there once.
import { isKind, makeDense, type Operand, sizeOf } from "../protocol";
import { consumersOf, type Graph, kindOf, type Node, takesRows, type Value } from "./graph";
import { storageFor } from "./operands";

const MIN_READS = 4;
/** A smaller array is copied at no cost beside the call, and a larger one would crowd the arena. */
const MIN_SIZE = 4096;
const MAX_SIZE = 4194304;

function inArena(x: Operand): Operand {
  if (!isKind(x, "dense") || x.family) return x;
  const data = storageFor(x.dtype, x.data.length);
  data.set(x.data);
  return makeDense(x.dtype, x.shape, data);
}

/** The graph in which such operands are first copied. */
export function withOperandsInArena(graph: Graph): Graph {
  const consumers = consumersOf(graph.nodes);
  /** How many times kernels read an operand through this call. It is 0 if the operand has to stay as it is. */
  const readsOf = (node: Node): number => {
    const {
      primitive,
      operands,
      results: [result],
    } = node;
    // Rows are picked several times quicker within the arena.
    if (takesRows(node)) return sizeOf(result.shape) >= sizeOf(operands[0].shape) ? MIN_READS : 0;
    // A product with a sparse factor may read little of the other.
    if (primitive?.multiplies) return +operands.every((x) => ["dense", "transposed"].includes(kindOf(x)));
    if (!primitive?.permutes || graph.outputs.includes(result)) return 0;
    const counts = (consumers.get(result) ?? []).map(readsOf);
    return counts.includes(0) ? 0 : counts.reduce((a, b) => a + b, 0);
  };
  const copies = new Map<Value, Value>();
  for (const [x, users] of consumers) {
    const size = sizeOf(x.shape);
    if (kindOf(x) !== "dense" || size < MIN_SIZE || size > MAX_SIZE) continue;
    if (x.constant === undefined && !graph.inputs.includes(x)) continue;
    if (users.reduce((count, user) => count + readsOf(user), 0) >= MIN_READS)
      copies.set(x, { ...x, constant: undefined });
  }
  if (copies.size === 0) return graph;
  const run: Node["run"] = (operands) => operands.map(inArena);
  const first = Array.from(copies, ([x, copy]) => ({
    primitive: undefined,
    params: [],
    operands: [x],
    results: [copy],
    run,
  }));
  const rest = graph.nodes.map((node) =>
    readsOf(node) > 0 ? { ...node, operands: node.operands.map((x) => copies.get(x) ?? x) } : node,
  );
  return { ...graph, nodes: [...first, ...rest] };
}
