// The same elements under other axes: transpose, reshape and broadcast.
import { allocate, broadcastCopy, gather, identical, permute, transfer } from "../kernels";
import {
  type AnyArray,
  type Dense,
  entriesOf,
  MAX_STORED,
  makeDense,
  makeRowSparse,
  makeSparse,
  makeSquare,
  makeTransposed,
  type Shape,
  type Sparse,
  type StandardArray,
  type Storage,
  sameShape,
  sizeOf,
  sparseFromEntries,
  toStandard,
} from "../protocol";
import { elementsIn } from "./elements";
import { transpositionOf } from "./pattern";
import { broadcastEntries, pairwiseSums, restride, steps, stridesOf } from "./positions";
import { blockOf, placeBlock } from "./row-blocks";
import { isSparse } from "./structure";

export function transposeStandard(verb: string, array: AnyArray, axes: readonly number[]): StandardArray {
  const x = toStandard(verb, array);
  if (x.kind === "diagonal" || x.kind === "symmetric" || axes.every((axis, i) => axis === i)) return x;
  if (x.kind === "transposed") return x.parent;
  if (axes.length === 2 && (x.kind === "dense" || x.kind === "rowSparse")) return makeTransposed(x);
  const shape = axes.map((axis) => x.shape[axis]);
  if (x.kind === "rowSparse" && axes[0] === 0)
    return placeBlock(transposeStandard(verb, blockOf(x), axes) as Dense, x.rows, shape[0]);
  if (isSparse(x)) {
    const entries = entriesOf(verb, x);
    if (shape.length === 2) return transposeEntries(verb, entries);
    const { positions, values } = entries;
    const strides = stridesOf(shape);
    const moved = x.shape.map((_, axis) => strides[axes.indexOf(axis)]);
    return sparseFromEntries(x.dtype, shape, restride(positions, x.shape, moved), values);
  }
  const result = makeDense(x.dtype, shape, allocate(verb, x.dtype, sizeOf(shape)));
  permute(result.data, elementsIn(verb, x, x.dtype), x.shape, axes);
  if (x.kind === "dense") return result;
  return makeSquare(x.kind === "upper" ? "lower" : "upper", result, true);
}

/** Fewer values than this are in the cache, where reordering them is as quick as comparing them. */
const WORTH_KEEPING = 65536;

/** What is known of a matrix's values that have been put in this `order` before. */
interface Reordering {
  readonly order: Int32Array;
  count: number;
  kept?: { readonly before: Storage; readonly after: Storage } | undefined;
}

const reorderings = /* @__PURE__ */ new WeakMap<Storage, Reordering>();

/** Values that come a second time, as a graph's do in every step, keep their result for as long as they stay the same. */
function reorder(out: Storage, values: Storage, order: Int32Array): void {
  const last = reorderings.get(values);
  const known: Reordering = last?.order === order ? last : { order, count: 0 };
  if (known.kept && identical(known.kept.before, values)) return void transfer(out, 0, known.kept.after);
  gather(out, values, order, 1, values.length, 1);
  known.kept = ++known.count === 2 ? { before: values.slice(), after: out.slice() } : undefined;
  if (values.length >= WORTH_KEEPING) reorderings.set(values, known);
}

export function transposeEntries(verb: string, x: Sparse): Sparse {
  const { positions, order } = transpositionOf(x);
  const values = allocate(verb, x.dtype, positions.length);
  if (order) reorder(values, x.values, order);
  else values.set(x.values);
  return makeSparse(x.dtype, x.shape.toReversed(), positions, values);
}

export function reshapeStandard(verb: string, array: AnyArray, shape: Shape): StandardArray {
  const x = toStandard(verb, array);
  if (x.kind === "dense") return makeDense(x.dtype, shape, x.data);
  if (sameShape(x.shape, shape)) return x;
  if (x.kind === "rowSparse") {
    // Each row stays whole, or is cut into whole rows.
    if (shape[0] === x.shape[0]) return makeRowSparse(x.dtype, shape, x.rows, x.values);
    const parts = shape[0] / x.shape[0];
    if (Number.isInteger(parts) && shape.length > 1 && shape[0] <= MAX_STORED && x.values.length) {
      const rows = pairwiseSums(
        verb,
        x.rows.map((row) => row * parts),
        steps(verb, parts, 1),
      );
      return makeRowSparse(x.dtype, shape, new Int32Array(rows), x.values);
    }
  }
  if (isSparse(x)) {
    const { positions, values } = entriesOf(verb, x);
    return makeSparse(x.dtype, shape, positions, values);
  }
  // A dense view of a square kind would let a write break its other half.
  const data = x.kind === "transposed" ? elementsIn(verb, x, x.dtype) : x.values.slice();
  return makeDense(x.dtype, shape, data);
}

export function broadcastStandard(verb: string, array: AnyArray, shape: Shape): StandardArray {
  const x = toStandard(verb, array);
  if (x.kind === "rowSparse" && x.shape.length === shape.length && x.shape[0] === shape[0]) {
    const block = broadcastStandard(verb, blockOf(x), shape.with(0, x.rows.length));
    return placeBlock(block as Dense, x.rows.slice(), shape[0]);
  }
  if (isSparse(x)) {
    const { positions, values } = broadcastEntries(verb, x, shape);
    return makeSparse(x.dtype, shape, positions, values.slice());
  }
  const result = makeDense(x.dtype, shape, allocate(verb, x.dtype, sizeOf(shape)));
  broadcastCopy(result, makeDense(x.dtype, x.shape, elementsIn(verb, x, x.dtype)));
  return result;
}
