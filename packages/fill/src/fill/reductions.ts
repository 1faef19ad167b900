import {
  type Call,
  checkFiniteTotal,
  checkInt32,
  type FillFields,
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

function reducedValue(verb: ReduceVerb, value: number, count: number, isInteger: boolean): number {
  if (verb === "sum") return count && value * count;
  if (verb === "prod") return isInteger ? integerPower(value, count) : value ** count;
  if (verb === "mean") return count ? value : NaN;
  return verb === "max" || verb === "min" ? value : 0;
}

export function reductionRules({ makeFill, derivedFill }: FillMakers) {
  function reduce(x: FillFields, axis: number | undefined, call: Call<ReduceVerb>): Operand {
    const count = axis === undefined ? sizeOf(x.shape) : x.shape[axis];
    const isInteger = call.dtype === "int32";
    // A total that comes back as a number is not limited to 32 bits.
    if (call.shape.length === 0) return reducedValue(call.verb, x.value, count, isInteger);
    const value = sizeOf(call.shape) ? reducedValue(call.verb, x.value, count, isInteger) : 0;
    return derivedFill(isInteger ? checkInt32(call.verb, value) : value, [x], call);
  }

  /** Both come from the verb's answer for one class, which is NaN for a value that is not finite. */
  function softmax(x: FillFields, call: Call<"softmax" | "logSoftmax">): Operand {
    const alone = numberIn(call.run(repeated(x.value, x.dtype, [1])));
    const classes = x.shape.at(-1) ?? 1;
    return makeFill(call.verb === "softmax" ? alone / classes : alone - Math.log(classes), call);
  }

  return { reduce, softmax, logSoftmax: softmax };
}
