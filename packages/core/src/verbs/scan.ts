import { apply } from "../dispatch/dispatch";
import { operand } from "../dispatch/operand";
import { cumsum as cumsumKernel } from "../kernels";
import { type AnyArray, checkAxis, linear, type Primitive, type Result, strict, summable } from "../protocol";
import { elementsIn, resultFor } from "../standard/elements";
import { aroundAxis, steps } from "../standard/positions";
import { reshape } from "./layout";

/**
 * Running sums along an axis, or with no axis along all the elements as one vector.
 * @example
 * toArray(cumsum(dense([1, 2, 3]))); // => [1, 3, 6]
 */
export const cumsum = /* @__PURE__ */ strict(
  "cumsum(x, axis)",
  <X extends AnyArray>(given: X, axis?: number): Result<X> => {
    const x = axis === undefined ? reshape(operand("cumsum", given), [-1]) : operand("cumsum", given);
    return apply(CUMSUM, [x], [checkAxis("cumsum", axis ?? 0, x.shape.length)]);
  },
);

const CUMSUM: Primitive<[AnyArray], [axis: number]> = {
  name: "cumsum",
  run: cumsum,
  infer: ([{ shape, dtype }]) => ({ shape, dtype: summable(dtype) }),
  host([x], [axis], call) {
    const values = elementsIn(call.verb, x, call.dtype);
    const result = resultFor(call);
    cumsumKernel(result.data, values, ...aroundAxis(x.shape, axis));
    return result;
  },
  derivative: /* @__PURE__ */ linear((dy, { operands: [x], params: [axis] }, _, { take }) => {
    const backwards = steps("cumsum", x.shape[axis], -1, x.shape[axis] - 1);
    return take(cumsum(take(dy, backwards, axis), axis), backwards, axis);
  }),
  batch: "axis",
  neverFails: true,
};
