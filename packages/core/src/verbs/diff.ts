import { operand } from "../dispatch/operand";
import { allocate } from "../kernels";
import { differences } from "../kernels/loops/lanes.gen";
import { typeIndex } from "../kernels/types";
import { type AnyArray, checkAxis, makeDense, type Result, sizeOf, strict, summable } from "../protocol";
import { aroundAxis } from "../standard/positions";
import { sub } from "./arithmetic";
import { inOwnPass, isPlainDense } from "./composite";
import { slice } from "./slice";

/**
 * Each element less the one before it along an axis, by default the last, which gets shorter by one.
 * @example
 * toArray(diff(dense([1, 4, 9]))); // => [3, 5]
 */
export const diff = /* @__PURE__ */ strict(
  "diff(x, axis)",
  <X extends AnyArray>(given: X, along = -1): Result<X> => {
    const x = operand("diff", given);
    const axis = checkAxis("diff", along, x.shape.length);
    return inOwnPass(x, "diff", summable(x.dtype), (y) => differencesOf(y, axis)) as Result<X>;
  },
);

function differencesOf(x: AnyArray, axis: number): AnyArray {
  if (!isPlainDense(x) || x.data.length === 0) return sub(slice(x, axis, 1), slice(x, axis, 0, -1));
  const shape = x.shape.with(axis, x.shape[axis] - 1);
  const dtype = summable(x.dtype);
  const data = allocate("diff", dtype, sizeOf(shape));
  differences[typeIndex(x.data)](data, x.data, ...aroundAxis(x.shape, axis));
  return makeDense(dtype, shape, data);
}
