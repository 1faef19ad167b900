// A constructor's one value may be an array with no axes, which may be traced.
import {
  type AnyArray,
  checkDType,
  checkReadable,
  checkValue,
  type DTypeOption,
  type FillFields,
  fail,
  fromParts,
  isNumberLike,
  type Maker,
  type Operand,
  showList,
  storageOf,
} from "@structured-arrays/core/protocol";
import { standardOf } from "../operands";
import { makeFill } from "./array";

export function isArrayValue(value: Operand | boolean): value is AnyArray {
  return typeof value === "object" && value?.kind !== undefined;
}

/** The element of an array with no axes, also of a clone that has lost its family. */
function onlyValue(verb: string, x: AnyArray): number {
  checkReadable(verb, x);
  return storageOf(standardOf(x, verb))[0] ?? (x as FillFields).value ?? 0;
}

const fillOfPart: Maker = (verb, [x], layout) => {
  const value = typeof x === "number" ? x : onlyValue(verb, x);
  return makeFill(checkValue(verb, value, layout.dtype), layout);
};

/** The value as a fill with no axes, in the dtype that was asked for or else its own. */
export function scalarOf(verb: string, value: AnyArray, options: DTypeOption | undefined): AnyArray {
  if (value.shape.length)
    fail("shape", verb, `the value must be a number, not an array of shape ${showList(value.shape)}`);
  const dtype = checkDType(verb, options?.dtype ?? (isNumberLike(value) ? "float64" : value.dtype));
  return fromParts(verb, [value], [], dtype, fillOfPart);
}
