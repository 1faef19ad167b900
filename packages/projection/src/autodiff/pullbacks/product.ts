// The product that the pullbacks of `matmul`, `inv` and `solve` come down to.
import { matmul, mul, reshape, sum, take, transpose } from "@structured-arrays/core";
import {
  type AnyArray,
  elementsOf,
  floating,
  makeSparse,
  newStorage,
  promote,
  type Shape,
  type Sparse,
  sizeOf,
} from "@structured-arrays/core/protocol";
import { isPatterned } from "../../pattern";
import { unbroadcast } from "./broadcast";

/** Each matrix of a stack, transposed. */
export function swap(x: AnyArray): AnyArray {
  const last = x.shape.length - 1;
  return transpose(
    x,
    x.shape.map((_, axis) => (axis < last - 1 ? axis : 2 * last - 1 - axis)),
  );
}

/** A stack of matrices as one tall matrix. */
function fold(x: AnyArray): AnyArray {
  const last = x.shape.length - 1;
  return last === 1 ? x : reshape(x, [sizeOf(x.shape, 0, last), x.shape[last]]);
}

/** `p·qᵀ` at the positions of `support` alone: one dot product of two rows for each. */
function sampledProduct(p: AnyArray, q: AnyArray, { positions }: Sparse): Sparse {
  const shape = [p.shape[0], q.shape[0]];
  const dtype = floating(promote(p.dtype, q.dtype));
  const columns = positions.map((position) => position % shape[1]);
  const rows = positions.map((position, i) => (position - columns[i]) / shape[1]);
  const values = newStorage("grad", dtype, positions.length);
  if (isPatterned(p) || isPatterned(q)) {
    values.set(elementsOf("grad", sum(mul(take(p, rows, 0), take(q, columns, 0)), 1)).data);
  } else {
    const left = elementsOf("grad", p).data;
    const right = elementsOf("grad", q).data;
    for (let i = 0, depth = p.shape[1]; i < values.length; i++) {
      let total = 0;
      for (let j = rows[i] * depth, k = columns[i] * depth, end = j + depth; j < end; )
        total += left[j++] * right[k++];
      values[i] = total;
    }
  }
  return makeSparse(dtype, shape, positions, values);
}

/**
 * `pᵀ·q` for stacks of matrices, summed to `shape`. A single matrix takes its whole sum from one product,
 * so that a lookup by one-hot arrays of any rank has a `rowSparse` gradient.
 */
export function contract(p: AnyArray, q: AnyArray, shape: Shape, support?: Sparse): AnyArray {
  if (shape.length > 2) return unbroadcast(matmul(swap(p), q), shape) as AnyArray;
  const left = transpose(fold(p));
  const result =
    support && !q.device && !p.device
      ? sampledProduct(left, transpose(fold(q)), support)
      : matmul(left, fold(q));
  return shape.length === 2 ? (result as AnyArray) : reshape(result as AnyArray, shape);
}
