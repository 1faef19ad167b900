// Quicker ways to run the calls around gathers and scatters, which need a compiled call's memory or its view of the graph.
import { areIndices, type IndexedRows, sumInTable } from "../kernels/short-rows";
import { type AnyArray, isFloat, isKind, makeRowSparse, type RowSparse, sizeOf } from "../protocol";
import { signsOf } from "../scalar/derivative";
import type { Kernel } from "./fuse";
import { consumersOf, type Graph, kindOf, type Node, type Value } from "./graph";
import { storageFor } from "./operands";

/** Fewer rows are checked and summed in no time, and wider ones are quicker sorted into groups. */
const MIN_ROWS = 512;
const MAX_WIDTH = 15;
/** A table of sums pays while it has at most this many rows for each that is added to it. */
const MAX_SPREAD = 4;

/** Indices that are only read during the call need no private copy. */
function checkInPlace({ params }: Node): Kernel {
  return ([x]) =>
    isKind(x, "dense") && areIndices(x.data as Int32Array, params[1] as number) ? [x] : undefined;
}

function inTable(
  { dtype, shape }: Value,
  terms: readonly IndexedRows[],
  lasts: boolean,
): [RowSparse] | undefined {
  const sums = sumInTable(terms, shape[0], sizeOf(shape, 1), (length) => storageFor(dtype, length, lasts));
  return sums && [makeRowSparse(dtype, shape, sums.rows, sums.values)];
}

/** Sums many short rows without looking each one up in a hash table. */
function sumOfShortRows({ primitive, params, operands, results: [result] }: Node): Kernel | undefined {
  const { shape, dtype } = result;
  const [length, width] = [shape[0], sizeOf(shape, 1)];
  if (kindOf(result) !== "rowSparse" || !isFloat(dtype) || width > MAX_WIDTH || operands[0].dtype !== dtype)
    return undefined;
  const pays = (count: number) => count >= MIN_ROWS && MAX_SPREAD * count >= length;
  if (primitive?.scatters && params[0] === 0 && pays(sizeOf(operands[1].shape))) {
    return ([x, indices], [lasts]) => {
      if (!isKind(x, "dense") || !isKind(indices, "dense")) return undefined;
      return inTable(result, [{ rows: indices.data as Int32Array, values: x.data }], lasts);
    };
  }
  const signs = primitive?.scalar && signsOf(primitive.scalar);
  if (signs?.[1] !== 1 || !operands.every((x) => x.dtype === dtype && `${x.shape}` === `${shape}`))
    return undefined;
  return (given, [lasts]) => {
    if (!given.every((x) => isKind(x, "rowSparse"))) return undefined;
    const [a, b] = given as RowSparse[];
    return pays(a.rows.length + b.rows.length) ? inTable(result, [a, b], lasts) : undefined;
  };
}

/** The graph in which such calls try a kernel before their verb. */
export function withIndexKernels(graph: Graph): Graph {
  const consumers = consumersOf(graph.nodes);
  // Gathers, scatters and kernels keep no indices in a dense or `rowSparse` result.
  const keepsNone = ({ primitive, results }: Node) =>
    (!primitive || primitive.hasIndices) && results.every((x) => ["dense", "rowSparse"].includes(kindOf(x)));
  const kernelFor = (node: Node) => {
    const [[x], [result]] = [node.operands, node.results];
    if (!node.primitive || (result.example as AnyArray).device || (result.example as AnyArray).origin)
      return undefined;
    if (!node.primitive.checksIndices) return sumOfShortRows(node);
    const isPrivate = !graph.outputs.includes(result) && consumers.get(result)?.every(keepsNone);
    return isPrivate && x.dtype === "int32" && result.dtype === "int32" && sizeOf(x.shape) >= MIN_ROWS
      ? checkInPlace(node)
      : undefined;
  };
  const nodes = graph.nodes.map((node): Node => {
    const kernel = kernelFor(node);
    return kernel
      ? {
          ...node,
          primitive: undefined,
          run: (operands, lasts) => kernel(operands, lasts) ?? node.run(operands, lasts),
        }
      : node;
  });
  return { ...graph, nodes };
}
