import { sumRows } from "../kernels";
import {
  checkDType,
  checkIndex,
  checkShape,
  type Dense,
  type DTypeOption,
  dtypeIn,
  fail,
  type HostArray,
  type Index,
  MAX_STORED,
  makeDense,
  makeRowSparse,
  newStorage,
  type RowSparse,
  type Shape,
  type Sparse,
  showList,
  sizeOf,
  sparseFromEntries,
} from "../protocol";
import { convert, elementsIn } from "../standard/elements";
import { checkIndices } from "../verbs/indices";
import { arrayFrom, type NestedNumbers } from "./dense";

type Values = NestedNumbers | HostArray;

export interface MatrixEntries {
  readonly shape: Shape;
  readonly rows: ArrayLike<number>;
  readonly cols: ArrayLike<number>;
  readonly values: Values;
}

export interface IndexedEntries {
  readonly shape: Shape;
  /** The index of each value: one position for each axis, or in a vector just the position. */
  readonly indices: ArrayLike<Index | number>;
  readonly values: Values;
}

export interface RowEntries {
  readonly shape: Shape;
  readonly rows: ArrayLike<number>;
  /** The rows one after another, flat or nested. */
  readonly values: Values;
}

function checkValues(verb: string, values: Values, count: number, options: DTypeOption): Dense {
  const array = arrayFrom(verb, values, dtypeIn(options));
  const dtype = checkDType(verb, dtypeIn(options) ?? array.dtype);
  if (sizeOf(array.shape) !== count)
    fail("shape", verb, `${sizeOf(array.shape)} values for ${count} positions`);
  return makeDense(dtype, [count], elementsIn(verb, array, dtype));
}

function positionsOf(entries: MatrixEntries | IndexedEntries, shape: Shape): Float64Array {
  if ("indices" in entries) {
    const { indices } = entries;
    if (typeof indices?.length !== "number")
      fail("dtype", "sparse", "indices must be a list, such as [[0, 1], [2, 0]]");
    return Float64Array.from(indices, (index) =>
      checkIndex("sparse", typeof index === "number" ? [index] : index, shape),
    );
  }
  if (shape.length !== 2)
    fail("shape", "sparse", `rows and cols need a matrix; for ${showList(shape)} pass indices`);
  const rows = checkIndices("sparse", entries.rows, shape[0]).data;
  const cols = checkIndices("sparse", entries.cols, shape[1]).data;
  if (rows.length !== cols.length) fail("shape", "sparse", `${rows.length} rows but ${cols.length} cols`);
  const positions = new Float64Array(rows.length);
  for (let i = 0; i < positions.length; i++) positions[i] = rows[i] * shape[1] + cols[i];
  return positions;
}

/**
 * An array that stores a copy of these entries, given in any order; values at a repeated position add up.
 * Memory follows the entries, not the shape.
 * @example
 * toArray(sparse({ shape: [2, 3], rows: [1, 0, 1], cols: [2, 0, 2], values: [1, 5, 1] })); // => [[5, 0, 0], [0, 0, 2]]
 * sum(sparse({ shape: [1e5, 1e5, 1e5], indices: [[1, 2, 3]], values: [7] })); // => 7
 */
export function sparse(entries: MatrixEntries | IndexedEntries, options: DTypeOption = {}): Sparse {
  const shape = checkShape("sparse", entries?.shape);
  const positions = positionsOf(entries, shape);
  const { dtype, data } = checkValues("sparse", entries.values, positions.length, options);
  return sparseFromEntries(dtype, shape, positions, data);
}

/**
 * An array that stores a copy of some slices of its first axis; repeated rows add up.
 * @example
 * toArray(rowSparse({ shape: [3, 2], rows: [2], values: [[1, 2]] })); // => [[0, 0], [0, 0], [1, 2]]
 */
export function rowSparse(entries: RowEntries, options: DTypeOption = {}): RowSparse {
  const verb = "rowSparse";
  const shape = checkShape(verb, entries?.shape);
  if (shape.length === 0) fail("shape", verb, "a 0-d array has no rows");
  if (shape[0] > MAX_STORED) fail("limit", verb, `${shape[0]} rows are more than ${MAX_STORED}; use sparse`);
  const rows = checkIndices(verb, entries.rows, shape[0]).data as Int32Array;
  const width = sizeOf(shape, 1);
  const { dtype, data } = checkValues(verb, entries.values, rows.length * width, options);
  const sumIn = dtype === "bool" ? "int32" : dtype;
  const summed = sumRows(
    convert(verb, data, dtype, sumIn),
    rows,
    width,
    (length) => newStorage(verb, sumIn, length),
    verb,
  );
  return makeRowSparse(dtype, shape, summed.rows, convert(verb, summed.values, sumIn, dtype));
}
