import {
  type AnyArray,
  checkDType,
  checkIndex,
  checkReadable,
  checkShape,
  checkValue,
  type DeviceArray,
  type DTypeOption,
  dtypeIn,
  fail,
  type HostArray,
  type Index,
  indexAt,
  makeOffset,
  type Offset,
  type Shape,
} from "@structured-arrays/core/protocol";
import type { OneElement } from "../types";
import { OneElementArray } from "./array";

/**
 * An array with one value at one index and structural zeros elsewhere: the gradient of reading that element.
 * It takes constant memory. The dtype is `float64`, or `bool` for a boolean.
 * @example
 * toArray(oneElement(5, [0, 1], [2, 2])); // => [[0, 5], [0, 0]]
 * oneElement(5, [2], [2]); // throws "oneElement: [2] is not an index into [2]"
 */
export function oneElement(
  value: number | boolean,
  index: Index,
  shape: Shape,
  options?: DTypeOption,
): OneElement {
  const dtype = checkDType(
    "oneElement",
    dtypeIn(options) ?? (typeof value === "boolean" ? "bool" : "float64"),
  );
  const checkedShape = checkShape("oneElement", shape);
  checkIndex("oneElement", index, checkedShape);
  return new OneElementArray(dtype, checkedShape, checkValue("oneElement", value, dtype), [...index]);
}

/** What `oneElementLike` gives for an array of type `X`. */
export type OneElementLike<X> = X extends DeviceArray
  ? DeviceArray
  : X extends Offset
    ? Offset<OneElement>
    : X extends HostArray
      ? OneElement
      : AnyArray;

/**
 * A `oneElement` with the shape, dtype, origin and device of `x`, whose values are not read. The index counts
 * from the origin of `x`; with an origin the result is an `offset` view of a `oneElement`.
 * @example
 * const x = offset(dense([1, 2, 3]), [-1]);
 * get(oneElementLike(x, 5, [-1]), [-1]); // => 5
 */
export function oneElementLike<X extends AnyArray>(
  x: X,
  value: number | boolean,
  index: Index,
  options?: DTypeOption,
): OneElementLike<X> {
  const verb = "oneElementLike";
  if (!x?.kind) fail("dtype", verb, "expected an array; to give a shape, use oneElement");
  if (x.tracer) checkReadable(verb, x);
  const { shape, origin, device } = x;
  const dtype = checkDType(verb, dtypeIn(options) ?? x.dtype);
  const position = checkIndex(verb, index, shape, origin);
  const element = new OneElementArray(dtype, shape, checkValue(verb, value, dtype), indexAt(position, shape));
  const result = origin ? makeOffset(element, origin) : element;
  return (device ? device.upload(result) : result) as OneElementLike<X>;
}
