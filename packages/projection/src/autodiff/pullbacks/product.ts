// The product that the pullbacks of `matmul`, `inv` and `solve` come down to.
import { matmul, reshape, transpose } from "@structured-arrays/core";
import { type AnyArray, type Shape, type Sparse, sizeOf } from "@structured-arrays/core/protocol";
import { unbroadcast } from "./broadcast";
import { sampledProduct } from "./sampled-product";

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
