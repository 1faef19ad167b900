// Matrix products with a thin factor. A row or column of the result that no entry reaches is not stored.
import { allocateZeros, denseTimesSparse, sparseTimesDense } from "../kernels";
import {
  checkStorable,
  type Dense,
  type DType,
  entriesOf,
  type HostArray,
  lowerBound,
  MAX_STORED,
  makeDense,
  makeRowSparse,
  makeSparse,
  makeTransposed,
  newStorage,
  type RowSparse,
  type Shape,
  type StandardArray,
  type Storage,
  sizeOf,
} from "../protocol";
import { convert, elementsIn } from "./elements";
import { transposeStandard } from "./layout";
import { fullProduct } from "./matmul";
import { coordinates, distinctKeys, pairwiseSums, steps } from "./positions";
import { takeFull } from "./select";

/** The stored rows of `x` as a dense matrix. */
function blockOf({ dtype, rows, shape, values }: RowSparse): Dense {
  return makeDense(dtype, [rows.length, shape[1]], values);
}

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
 * The elements of the full factor, and the index into them for each entry of the thin one. If they would have
 * to be converted or transposed first, only the slices that the entries meet are.
 */
function reachedBy(verb: string, x: StandardArray, axis: number, along: Float64Array, dtype: DType) {
  const indices = new Int32Array(along);
  const length = x.shape[axis];
  if (along.length >= length || (x.kind !== "transposed" && x.dtype === dtype)) {
    return { data: elementsIn(verb, x, dtype), indices, length };
  }
  const data = elementsIn(verb, takeFull(verb, x, indices, axis), dtype);
  return { data, indices: indices.map((_, i) => i), length: indices.length };
}

export function thinTimesFull(verb: string, a: StandardArray, b: StandardArray, dtype: DType): HostArray {
  const shape = [a.shape[0], b.shape[1]];
  if (a.kind === "rowSparse") {
    return makeRowSparse(dtype, shape, a.rows.slice(), blockProduct(verb, blockOf(a), b, dtype).data);
  }
  if (a.kind === "transposed" && a.parent.kind === "rowSparse") {
    return blockProduct(verb, makeTransposed(blockOf(a.parent)), takeFull(verb, b, a.parent.rows, 0), dtype);
  }
  const { positions, values } = entriesOf(verb, a);
  const { distinct, slots } = distinctKeys(coordinates(positions, a.shape, 0), shape[0]);
  const { data, indices } = reachedBy(verb, b, 0, coordinates(positions, a.shape, 1), dtype);
  const sums = allocateZeros(verb, dtype, distinct.length * shape[1]);
  sparseTimesDense(sums, slots, indices, convert(verb, values, a.dtype, dtype), data, shape[1]);
  return fromRows(verb, dtype, shape, distinct, sums);
}

export function fullTimesThin(verb: string, a: StandardArray, b: StandardArray, dtype: DType): HostArray {
  const [m, n] = [a.shape[0], b.shape[1]];
  const flip = (x: HostArray) => transposeStandard(verb, x, [1, 0]);
  if (b.kind === "rowSparse") return blockProduct(verb, takeFull(verb, a, b.rows, 1), blockOf(b), dtype);
  if (b.kind === "transposed") return flip(thinTimesFull(verb, b.parent, flip(a), dtype));
  const { positions, values } = entriesOf(verb, b);
  const { distinct, slots } = distinctKeys(coordinates(positions, b.shape, 1), n);
  const { data, indices, length } = reachedBy(verb, a, 1, coordinates(positions, b.shape, 0), dtype);
  const sums = makeDense(dtype, [m, distinct.length], allocateZeros(verb, dtype, m * distinct.length));
  denseTimesSparse(
    sums.data,
    data,
    m,
    length,
    distinct.length,
    indices,
    slots,
    convert(verb, values, b.dtype, dtype),
  );
  if (distinct.length === n) return sums;
  return flip(fromRows(verb, dtype, [n, m], distinct, elementsIn(verb, makeTransposed(sums), dtype)));
}

/** Gustavson's algorithm: each row of the result is a sum of rows of `b`, gathered in one accumulator. */
export function thinTimesThin(
  verb: string,
  left: StandardArray,
  right: StandardArray,
  dtype: DType,
): HostArray {
  const [a, b] = [entriesOf(verb, left), entriesOf(verb, right)];
  const shape = [a.shape[0], b.shape[1]];
  const n = shape[1];
  const [x, y] = [convert(verb, a.values, a.dtype, dtype), convert(verb, b.values, b.dtype, dtype)];
  const rows = coordinates(a.positions, a.shape, 0);
  const inner = coordinates(a.positions, a.shape, 1);
  const { distinct, slots } = distinctKeys(coordinates(b.positions, b.shape, 1), n);
  const [firsts, lasts] = rowRuns(b.positions, b.shape, inner);
  const sums = new Float64Array(distinct.length);
  const lastRowOf = new Float64Array(distinct.length).fill(-1);
  const touched = new Int32Array(distinct.length);
  let positions = new Float64Array(Math.min(x.length + y.length, sizeOf(shape)));
  let values = newStorage(verb, dtype, positions.length);
  let count = 0;
  for (let entry = 0; entry < rows.length; ) {
    const row = rows[entry];
    let width = 0;
    for (; entry < rows.length && rows[entry] === row; entry++) {
      for (let i = firsts[entry]; i < lasts[entry]; i++) {
        const slot = slots[i];
        if (lastRowOf[slot] !== row) {
          lastRowOf[slot] = row;
          sums[slot] = 0;
          touched[width++] = slot;
        }
        sums[slot] =
          dtype === "int32" ? (sums[slot] + Math.imul(x[entry], y[i])) | 0 : sums[slot] + x[entry] * y[i];
      }
    }
    if (count + width > positions.length) {
      const capacity = Math.min(2 * checkStorable(verb, count + width), MAX_STORED);
      const [oldPositions, oldValues] = [positions, values];
      positions = new Float64Array(capacity);
      values = newStorage(verb, dtype, capacity);
      positions.set(oldPositions);
      values.set(oldValues);
    }
    if (width > 1) touched.subarray(0, width).sort();
    for (let i = 0; i < width; i++, count++) {
      positions[count] = row * n + distinct[touched[i]];
      values[count] = sums[touched[i]];
    }
  }
  return makeSparse(dtype, shape, positions.slice(0, count), values.slice(0, count));
}

/** For each wanted row of a sparse matrix, its first entry and the one after its last. */
function rowRuns(positions: Float64Array, [m, n]: Shape, wanted: Float64Array): [Int32Array, Int32Array] {
  const firsts = new Int32Array(wanted.length);
  const lasts = new Int32Array(wanted.length);
  const starts = m <= 4 * wanted.length ? new Int32Array(m + 1) : undefined;
  for (let row = 1, entry = 0; starts && row <= m; row++) {
    while (entry < positions.length && positions[entry] < row * n) entry++;
    starts[row] = entry;
  }
  for (let i = 0; i < wanted.length; i++) {
    firsts[i] = starts ? starts[wanted[i]] : lowerBound(positions, wanted[i] * n);
    lasts[i] = starts ? starts[wanted[i] + 1] : lowerBound(positions, (wanted[i] + 1) * n);
  }
  return [firsts, lasts];
}
