// A rule finds the one value of its result by running the verb on scalars, so that rounding, wrapping and
// special values are the dense ones by construction.
import {
  type AnyArray,
  type Call,
  cast,
  checkInt32,
  type Dense,
  type DType,
  type FillFields,
  makeDense,
  newStorage,
  type Operand,
  type Shape,
  sameShape,
  sizeOf,
} from "@structured-arrays/core/protocol";

export function isFill(x: Operand): x is FillFields {
  const kind = (x as AnyArray).kind;
  return kind === "fill" || kind === "ones" || kind === "zeros";
}

export function isScalar(x: Operand): boolean {
  return typeof x === "number" || (x.kind === "dense" && x.shape.length === 0);
}

/** A dense array of one value, by default 0-d. */
export function repeated(value: number, dtype: DType, shape: Shape = [], verb = "fill"): Dense {
  return makeDense(dtype, shape, newStorage(verb, dtype, sizeOf(shape)).fill(value));
}

/** Runs the verb. Its destination goes last, where there is one. */
export function runOn(operands: readonly (Operand | undefined)[], call: Call): Operand {
  return call.run(...operands);
}

/** The one value of a result. */
export function numberIn(result: Operand): number {
  return typeof result === "number" ? result : (result as Dense).data[0];
}

/** The verb's value where each array but a scalar holds `valueIn` of it. */
export function evaluate(operands: readonly Operand[], valueIn: (x: AnyArray) => number, call: Call): number {
  const scalar = (x: AnyArray) => (isScalar(x) ? x : repeated(valueIn(x), x.dtype));
  return numberIn(runOn((operands as AnyArray[]).map(scalar), call));
}

/** Whether an operand that passes the test is one whose structural zeros make the result zero, as a factor's do. */
export function hasAbsorbing(
  operands: readonly Operand[],
  call: Call,
  test: (x: AnyArray) => boolean,
): boolean {
  return call.primitive.scalar?.absorbs?.some((index) => test(operands[index] as AnyArray)) ?? false;
}

/**
 * The verb's value on the positions that its arrays store, if all of them pass `hasPattern` and the result is
 * zero elsewhere.
 */
export function valueOnPattern(
  operands: readonly Operand[],
  hasPattern: (x: AnyArray) => boolean,
  call: Call,
): number | undefined {
  const fits = (x: AnyArray) => isScalar(x) || (sameShape(x.shape, call.shape) && hasPattern(x));
  if (!(operands as AnyArray[]).every(fits)) return undefined;
  if (!hasAbsorbing(operands, call, (x) => !isScalar(x)) && evaluate(operands, () => 0, call) !== 0)
    return undefined;
  return evaluate(operands, (x) => (x as FillFields).value ?? 1, call);
}

/** A product in the dtype of a call. Only in an elementwise one do integers wrap. */
export function times(a: number, b: number, { verb, dtype, primitive }: Call): number {
  if (dtype !== "int32") return cast(a * b, dtype);
  return primitive.scalar ? Math.imul(a, b) : checkInt32(verb, a * b);
}
