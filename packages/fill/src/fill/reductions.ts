import {
  type Call,
  checkFiniteTotal,
  checkInt32,
  type FillFields,
  type Fold,
  foldOf,
  isSum,
  multiplies,
  type Operand,
  type ReduceVerb,
  sizeOf,
} from "@structured-arrays/core/protocol";
import { numberIn, repeated } from "../scalars";
import type { FillMakers } from "../types";

/** The number nearest to a power of an integer. */
function integerPower(base: number, exponent: number): number {
  const power = checkFiniteTotal("prod", base ** exponent);
  return Math.abs(base) < 2 ? power : Number(BigInt(base) ** BigInt(exponent));
}

function reducedValue(fold: Fold, value: number, count: number, isInteger: boolean): number {
  if (isSum(fold)) return count && value * count;
  if (multiplies(fold)) return isInteger ? integerPower(value, count) : value ** count;
  if (fold.gives === "mean") return count ? value : NaN;
  return fold.gives === "position" ? 0 : value;
}

export function reductionRules({ makeFill, derivedFill }: FillMakers) {
  function reduce(x: FillFields, axis: number | undefined, call: Call<ReduceVerb>): Operand {
    const count = axis === undefined ? sizeOf(x.shape) : x.shape[axis];
    const isInteger = call.dtype === "int32";
    // A total that comes back as a number is not limited to 32 bits.
    if (call.shape.length === 0) return reducedValue(foldOf(call), x.value, count, isInteger);
    const value = sizeOf(call.shape) ? reducedValue(foldOf(call), x.value, count, isInteger) : 0;
    return derivedFill(isInteger ? checkInt32(call.verb, value) : value, [x], call);
  }

  /** A softmax comes from its answer for one class, which is NaN for a value that is not finite. */
  const sharing =
    (share: (alone: number, classes: number) => number) =>
    (x: FillFields, call: Call<"softmax" | "logSoftmax">): Operand =>
      makeFill(share(numberIn(call.run(repeated(x.value, x.dtype, [1]))), x.shape.at(-1) ?? 1), call);

  return {
    reduce,
    softmax: sharing((alone, classes) => alone / classes),
    logSoftmax: sharing((alone, classes) => alone - Math.log(classes)),
  };
}
