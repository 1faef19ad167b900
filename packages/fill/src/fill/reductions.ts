import {
  type Call,
  type FillFields,
  type Operand,
  type ReduceVerb,
  sizeOf,
} from "@structured-arrays/core/protocol";
import { numberIn, repeated } from "../scalars";
import { derivedFill, makeFill } from "./array";

/** A power as repeated `int32` multiplication gives it. */
function wrappedPower(base: number, exponent: number): number {
  if (exponent === 0) return 1;
  return Math.imul(exponent % 2 ? base : 1, wrappedPower(Math.imul(base, base), Math.floor(exponent / 2)));
}

function reducedValue(verb: ReduceVerb, value: number, count: number, wraps: boolean): number {
  if (verb === "sum") return wraps ? Math.imul(value, count) : count && value * count;
  if (verb === "prod") return wraps ? wrappedPower(value, count) : value ** count;
  if (verb === "mean") return count ? value : NaN;
  return verb === "max" || verb === "min" ? value : 0;
}

export function reduce(x: FillFields, axis: number | undefined, call: Call<ReduceVerb>): Operand {
  const count = axis === undefined ? sizeOf(x.shape) : x.shape[axis];
  // A total that comes back as a number is not limited to 32 bits.
  if (call.shape.length === 0) return reducedValue(call.verb, x.value, count, false);
  return derivedFill(reducedValue(call.verb, x.value, count, call.dtype === "int32"), [x], call);
}

/** Both come from the verb's answer for one class, which is NaN for a value that is not finite. */
export function softmax(x: FillFields, call: Call<"softmax" | "logSoftmax">): Operand {
  const alone = numberIn(call.run(repeated(x.value, x.dtype, [1])));
  const classes = x.shape.at(-1) ?? 1;
  return makeFill(call.verb === "softmax" ? alone / classes : alone - Math.log(classes), call);
}
