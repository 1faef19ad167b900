import {
  checkDType,
  checkShape,
  checkValue,
  type DTypeOption,
  dtypeIn,
  type Shape,
} from "@structured-arrays/core/protocol";
import type { Fill } from "../types";
import { FillArray } from "./array";

export function checkedFill<K extends Fill["kind"]>(
  kind: K,
  value: number | boolean,
  shape: Shape,
  options?: DTypeOption,
): Fill<K> {
  const dtype = checkDType(kind, dtypeIn(options) ?? (typeof value === "boolean" ? "bool" : "float64"));
  return new FillArray(kind, dtype, checkShape(kind, shape), checkValue(kind, value, dtype));
}

/**
 * An array with one value everywhere, in constant memory. The dtype is `float64`, or `bool` for a boolean.
 * The value counts as stored: unlike `zeros`, `fill(0, shape)` times NaN is NaN.
 * @example
 * toArray(fill(7, [2, 2])); // => [[7, 7], [7, 7]]
 * sum(fill(0.5, [1e7, 1e7])); // => 5e13
 * fill(0.5, [2], { dtype: "int32" }); // throws "fill: 0.5 does not fit int32"
 */
export function fill(value: number | boolean, shape: Shape, options?: DTypeOption): Fill<"fill"> {
  return checkedFill("fill", value, shape, options);
}

/**
 * An array that stores nothing. Its zeros are structural: in a product they give 0 even beside NaN.
 * @example
 * toArray(mul(zeros([2]), dense([NaN, 1]))); // => [0, 0]
 */
export function zeros(shape: Shape, options?: DTypeOption): Fill<"zeros"> {
  return checkedFill("zeros", 0, shape, options);
}

/**
 * An array of ones, in constant memory.
 * @example
 * toArray(matmul(dense([[1, 2], [3, 4]]), ones([2]))); // => [3, 7]
 */
export function ones(shape: Shape, options?: DTypeOption): Fill<"ones"> {
  return checkedFill("ones", 1, shape, options);
}
