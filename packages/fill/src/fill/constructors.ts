import {
  type AnyArray,
  checkShape,
  type DTypeOption,
  type HostArray,
  type Operand,
  type Shape,
  strict,
} from "@structured-arrays/core/protocol";
import type { Fill } from "../types";
import { checkedFill } from "./array";
import { isArrayValue, scalarOf } from "./value";

function uncheckedFill(
  value: number | boolean | HostArray,
  shape: Shape,
  options?: DTypeOption,
): Fill<"fill">;
function uncheckedFill(value: Operand, shape: Shape, options?: DTypeOption): AnyArray;
function uncheckedFill(value: Operand | boolean, shape: Shape, options?: DTypeOption): AnyArray {
  if (!isArrayValue(value)) return checkedFill("fill", value, shape, options);
  const x = scalarOf("fill", value, options);
  return (
    x.tracer?.verbs.broadcastTo(x, checkShape("fill", shape)) ??
    checkedFill("fill", (x as Fill).value, shape, x)
  );
}

/**
 * An array with one value everywhere, in constant memory. The dtype is `float64`, or `bool` for a boolean.
 * The value may also be an array with no axes, or traced.
 * The value counts as stored: unlike `zeros`, `fill(0, shape)` times NaN is NaN.
 * @example
 * toArray(fill(7, [2, 2])); // => [[7, 7], [7, 7]]
 * sum(fill(0.5, [1e7, 1e7])); // => 5e13
 * fill(0.5, [2], { dtype: "int32" }); // throws "fill: 0.5 does not fit int32"
 */
export const fill = /* @__PURE__ */ strict("fill(value, shape, { dtype })", uncheckedFill);

/**
 * An array that stores nothing. Its zeros are structural: in a product they give 0 even beside NaN.
 * @example
 * toArray(mul(zeros([2]), dense([NaN, 1]))); // => [0, 0]
 */
export const zeros = /* @__PURE__ */ strict(
  "zeros(shape, { dtype })",
  (shape: Shape, options?: DTypeOption): Fill<"zeros"> => checkedFill("zeros", 0, shape, options),
);

/**
 * An array of ones, in constant memory.
 * @example
 * toArray(matmul(dense([[1, 2], [3, 4]]), ones([2]))); // => [3, 7]
 */
export const ones = /* @__PURE__ */ strict(
  "ones(shape, { dtype })",
  (shape: Shape, options?: DTypeOption): Fill<"ones"> => checkedFill("ones", 1, shape, options),
);
