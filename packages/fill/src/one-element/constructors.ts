import {
  type AnyArray,
  checkDType,
  checkIndex,
  checkReadable,
  checkValue,
  type DTypeOption,
  type HostArray,
  type Index,
  indexAt,
  type Operand,
  type Shape,
  strict,
  type Traced,
} from "@structured-arrays/core/protocol";
import { isArrayValue, scalarOf } from "../fill/value";
import { checkModel, type Like, placeLike } from "../like";
import type { Fill, OneElement } from "../types";
import { checkedOneElement } from "./array";

function uncheckedOneElement(
  value: number | boolean | HostArray,
  index: Index,
  shape: Shape,
  options?: DTypeOption,
): OneElement;
function uncheckedOneElement(value: Operand, index: Index, shape: Shape, options?: DTypeOption): AnyArray;
function uncheckedOneElement(
  value: Operand | boolean,
  index: Index,
  shape: Shape,
  options?: DTypeOption,
): AnyArray {
  if (!isArrayValue(value)) return checkedOneElement(value, index, shape, options);
  const x = scalarOf("oneElement", value, options);
  const element = checkedOneElement(x.tracer ? 1 : (x as Fill).value, index, shape, x);
  return (x.tracer?.verbs.mul(element, x) as AnyArray | undefined) ?? element;
}

/**
 * An array with one value at one index and structural zeros elsewhere: the gradient of reading that element.
 * It takes constant memory. The dtype is `float64`, or `bool` for a boolean. The value may be traced.
 * @example
 * toArray(oneElement(5, [0, 1], [2, 2])); // => [[0, 5], [0, 0]]
 * oneElement(5, [2], [2]); // throws "oneElement: [2] is not an index into [2]"
 */
export const oneElement = /* @__PURE__ */ strict(
  "oneElement(value, index, shape, { dtype })",
  uncheckedOneElement,
);

/** What `oneElementLike` gives for an array of type `X`. */
export type OneElementLike<X> = Like<X, OneElement>;

/**
 * A `oneElement` with the shape, dtype, origin and device of `x`, whose values are not read. The index counts
 * from the origin of `x`; with an origin the result is an `offset` view of a `oneElement`.
 * @example
 * const x = offset(dense([1, 2, 3]), [-1]);
 * get(oneElementLike(x, 5, [-1]), [-1]); // => 5
 */
export const oneElementLike = /* @__PURE__ */ strict(
  "oneElementLike(x, value, index, { dtype })",
  <X extends AnyArray, V extends Operand | boolean>(x: X, value: V, index: Index, options?: DTypeOption) => {
    const verb = "oneElementLike";
    const { shape, origin } = checkModel(verb, x);
    const dtype = checkDType(verb, options?.dtype ?? x.dtype);
    const position = checkIndex(verb, index, shape, origin);
    const checked = isArrayValue(value) ? value : checkValue(verb, value, dtype);
    const element = uncheckedOneElement(checked, indexAt(position, shape), shape, { dtype });
    if (origin) checkReadable(verb, element);
    return placeLike(x, element as HostArray) as OneElementLike<V extends Traced ? V : X>;
  },
);
