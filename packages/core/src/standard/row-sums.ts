import { allocate, groupByKey, sparseTimesDense, sumRows } from "../kernels";
import {
  type DType,
  isFloat,
  makeRowSparse,
  newStorage,
  type RowSparse,
  type Shape,
  type Storage,
  sizeOf,
} from "../protocol";

/** From these sizes, sorting the indices is repaid by summing each group of rows in registers, and on threads. */
const MANY_ROWS = 512;
const WIDE_ROW = 16;

/** The array of this `shape` in which each row of `x` is added to the row at its index. Index −1 is skipped. */
export function sumIntoRows(
  verb: string,
  dtype: DType,
  x: Storage,
  indices: Int32Array,
  shape: Shape,
): RowSparse {
  const [count, width] = [indices.length, sizeOf(shape, 1)];
  if (!isFloat(dtype) || count < MANY_ROWS || width < WIDE_ROW) {
    const { rows, values } = sumRows(x, indices, width, (length) => allocate(verb, dtype, length), verb);
    return makeRowSparse(dtype, shape, rows, values);
  }
  // The groups are the compressed rows of a matrix of ones.
  const { distinct, table } = groupByKey(indices);
  const pattern = { indices: table.slice(0, count), starts: table.slice(count) };
  const values = allocate(verb, dtype, distinct.length * width);
  sparseTimesDense(values, pattern, newStorage(verb, dtype, count).fill(1), x, width);
  return makeRowSparse(dtype, shape, distinct, values);
}
