// Files that other programs wrote have tensors and no tree.
import { defaultDType, toStorage } from "../interop/elements";
import type { DType } from "../protocol/dtype";
import { fail, isArrayError } from "../protocol/errors";
import type { Dense } from "../protocol/kinds";
import { makeDense } from "../protocol/standard";
import { type Tensor, valuesOf } from "./tensor";
import { quote } from "./values";

/** A tensor in the narrowest dtype that holds it exactly: integers are `int32`, or `float64` if one is too large. */
export function toDenseArray(verb: string, name: string, tensor: Tensor, copy: boolean): Dense {
  const needsConversion = /^[UI]/.test(tensor.type) && tensor.type !== "I32";
  const values = valuesOf(tensor, copy && !needsConversion);
  const dtypes: DType[] = tensor.type === "BOOL" ? ["bool"] : [defaultDType(values), "float64"];
  for (const dtype of dtypes) {
    try {
      return makeDense(dtype, tensor.shape, toStorage(verb, values, dtype));
    } catch (error) {
      if (!isArrayError(error, "dtype")) throw error;
    }
  }
  const problem =
    tensor.type === "BOOL" ? "a byte other than 0 and 1" : "an integer of 2^53 or more, which fits no dtype";
  return fail("format", verb, `tensor ${quote(name)} is ${tensor.type} and holds ${problem}`);
}
