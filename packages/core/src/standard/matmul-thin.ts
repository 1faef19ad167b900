// Matrix products of a thin and a full factor. A row or column of the result that no entry reaches is not stored.
import { allocateZeros, denseTimesSparse, sparseTimesDense } from "../kernels";
import {
  type Dense,
  type DType,
  entriesOf,
  type HostArray,
  MAX_STORED,
  makeDense,
  makeRowSparse,
  makeSparse,
  makeTransposed,
  type RowSparse,
  type Shape,
  type Sparse,
  type StandardArray,
  type Storage,
} from "../protocol";
import { convert, elementsIn } from "./elements";
import { type Lanes, lanesOf } from "./lanes";
import { transposeStandard } from "./layout";
import { fullProduct, type ProductCall } from "./matmul";
import { coordinates, pairwiseSums, steps } from "./positions";
import { blockOf, findRows } from "./row-blocks";
import { takeFull } from "./select";

function blockProduct(verb: string, a: StandardArray, b: StandardArray, dtype: DType): Dense {
  return fullProduct(a, b, {
    verb: verb as "matmul",
    dtype,
    shape: [a.shape[0], b.shape[1]],
    out: undefined,
  });
}

/** Ascending rows of a matrix and their values, as the cheapest kind that stores just those. */
function fromRows(
  verb: string,
  dtype: DType,
  shape: Shape,
  rows: Float64Array,
  values: Storage,
): StandardArray {
  if (rows.length === shape[0]) return makeDense(dtype, shape, values);
  if (shape[0] <= MAX_STORED) return makeRowSparse(dtype, shape, new Int32Array(rows), values);
  const starts = rows.map((row) => row * shape[1]);
  return makeSparse(dtype, shape, pairwiseSums(verb, starts, steps(verb, shape[1], 1)), values);
}

/**
 * The elements of the full factor, and each entry's index into them along `axis`. If it would have to be
 * converted or transposed, or each slice serves several entries, the slices that they meet are copied first.
 */
function reachedBy(verb: string, x: StandardArray, axis: number, { used, slots }: Lanes, dtype: DType) {
  const length = x.shape[axis];
  if (used.length === length) return { data: elementsIn(verb, x, dtype), indices: slots, length };
  if (x.kind === "transposed" || x.dtype !== dtype || slots.length > 2 * used.length) {
    const data = elementsIn(verb, takeFull(verb, x, new Int32Array(used), axis), dtype);
    return { data, indices: slots, length: used.length };
  }
  const indices = new Int32Array(slots.length);
  for (let i = 0; i < slots.length; i++) indices[i] = used[slots[i]];
  return { data: elementsIn(verb, x, dtype), indices, length };
}

export function thinTimesFull(verb: string, a: StandardArray, b: StandardArray, dtype: DType): HostArray {
  const shape = [a.shape[0], b.shape[1]];
  if (a.kind === "rowSparse") {
    return makeRowSparse(dtype, shape, a.rows.slice(), blockProduct(verb, blockOf(a), b, dtype).data);
  }
  if (a.kind === "transposed" && a.parent.kind === "rowSparse") {
    return blockProduct(verb, makeTransposed(blockOf(a.parent)), takeFull(verb, b, a.parent.rows, 0), dtype);
  }
  const entries = entriesOf(verb, a);
  const { data, indices } = reachedBy(verb, b, 0, lanesOf(entries, 0), dtype);
  return sumsOfRows(verb, entries, indices, data, shape, dtype);
}

/** Adds each entry, times the row of `table` that `indices` has for it, to the entry's own row of the result. */
function sumsOfRows(
  verb: string,
  entries: Sparse,
  indices: Int32Array,
  table: Storage,
  shape: Shape,
  dtype: DType,
): HostArray {
  const { used, slots } = lanesOf(entries, 1);
  const sums = allocateZeros(verb, dtype, used.length * shape[1]);
  sparseTimesDense(
    sums,
    slots,
    indices,
    convert(verb, entries.values, entries.dtype, dtype),
    table,
    shape[1],
  );
  return fromRows(verb, dtype, shape, used, sums);
}

/** Only what meets a stored row of `b` takes part. It is `undefined` if nothing does. */
export function thinTimesRows(
  verb: string,
  a: StandardArray,
  b: RowSparse,
  dtype: DType,
): HostArray | undefined {
  if (a.kind === "transposed" && a.parent.kind === "rowSparse") {
    const [inA, inB] = findRows(b, a.parent.rows);
    return inA.length
      ? blockProduct(verb, makeTransposed(blockOf(a.parent, inA)), blockOf(b, inB), dtype)
      : undefined;
  }
  const { positions, values } = entriesOf(verb, a);
  const [found, slots] = findRows(b, coordinates(positions, a.shape, 1));
  if (!found.length) return undefined;
  const pick = (from: DType, list: Storage) =>
    takeFull(verb, makeDense(from, [list.length], list), found, 0).data;
  const entries = makeSparse(
    a.dtype,
    a.shape,
    pick("float64", positions) as Float64Array,
    pick(a.dtype, values),
  );
  return sumsOfRows(
    verb,
    entries,
    slots,
    convert(verb, b.values, b.dtype, dtype),
    [a.shape[0], b.shape[1]],
    dtype,
  );
}

export function fullTimesThin(
  a: StandardArray,
  b: StandardArray,
  { verb, dtype, shape }: ProductCall,
): HostArray {
  const [m, n] = [a.shape[0], b.shape[1]];
  const flip = (x: HostArray) => transposeStandard(verb, x, [1, 0]);
  if (b.kind === "rowSparse") return blockProduct(verb, takeFull(verb, a, b.rows, 1), blockOf(b), dtype);
  if (b.kind === "transposed") return flip(thinTimesFull(verb, b.parent, flip(a), dtype));
  const entries = entriesOf(verb, b);
  const { used, slots } = lanesOf(entries, 0);
  const { data, indices, length } = reachedBy(verb, a, 1, lanesOf(entries, 1), dtype);
  const values = convert(verb, entries.values, b.dtype, dtype);
  const sums = makeDense(dtype, [m, used.length], allocateZeros(verb, dtype, m * used.length));
  denseTimesSparse(sums.data, data, m, length, used.length, indices, slots, values);
  if (used.length === n) return sums;
  if (shape.length === 1) return makeSparse(dtype, shape, used.slice(), sums.data);
  return flip(fromRows(verb, dtype, [n, m], used, elementsIn(verb, makeTransposed(sums), dtype)));
}
