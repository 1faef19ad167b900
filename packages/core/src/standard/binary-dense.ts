import { binary, binaryBroadcast } from "../kernels";
import {
  type AnyArray,
  type BinaryVerb,
  type Call,
  cast,
  checkStorable,
  type Dense,
  type DType,
  floating,
  type Operand,
  promote,
  type Storage,
  sizeOf,
} from "../protocol";
import { elementsIn, resultFor } from "./elements";

/** The dtype in which two operands meet. A number keeps a float array's dtype and makes any other `float64`. */
export function commonDType(a: Operand, b: Operand): DType {
  if (typeof a === "number") return typeof b === "number" ? "float64" : floating(b.dtype);
  return typeof b === "number" ? floating(a.dtype) : promote(a.dtype, b.dtype);
}

/** The dtype that the operands are converted to: the result's, except in a comparison. */
export function workingDType(a: Operand, b: Operand, call: Call<BinaryVerb>): DType {
  return call.dtype === "bool" ? commonDType(a, b) : call.dtype;
}

function valuesOf(verb: string, x: Operand, dtype: DType, spare: Storage | undefined): Storage | number {
  if (typeof x === "number") return cast(x, dtype);
  if (x.kind === "dense" && x.dtype === dtype) return (x as Dense).data;
  return elementsIn(verb, x, dtype, sizeOf(x.shape) === spare?.length ? spare : undefined);
}

/** The elementwise result over every element. At least one operand is an array. */
export function binaryDense(a: Operand, b: Operand, call: Call<BinaryVerb>): Dense {
  const { verb, shape } = call;
  const size = checkStorable(verb, sizeOf(shape));
  const dtype = workingDType(a, b, call);
  const result = resultFor(call);
  // One operand that needs converting can be converted into the result, unless that holds the other.
  const free = dtype === call.dtype && (a as Dense).data !== result.data && (b as Dense).data !== result.data;
  const x = valuesOf(verb, a, dtype, free ? result.data : undefined);
  const y = valuesOf(verb, b, dtype, free && x !== result.data ? result.data : undefined);
  if (typeof x === "number" || typeof y === "number" || (x.length === size && y.length === size)) {
    binary(verb, result.data, x, y);
  } else if (x.length === 1) binary(verb, result.data, x[0], y);
  else if (y.length === 1) binary(verb, result.data, x, y[0]);
  else binaryBroadcast(verb, result.data, shape, x, (a as AnyArray).shape, y, (b as AnyArray).shape);
  return result;
}
