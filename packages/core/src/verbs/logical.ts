import { asTruth, type Truth } from "../dispatch/operand";
import { type AnyArray, type BroadcastResult, type Operand, type Plain, rerun, strict } from "../protocol";
import type { ScalarOp } from "../scalar/expression";
import * as instructions from "../scalar/instructions";
import * as integer from "../scalar/integer";
import * as piecewise from "../scalar/piecewise";
import { type ComparisonFunction, elementwise, primitiveOf, type StepFunction } from "./elementwise";

/** A function of two truths, which may also be booleans. */
export interface Connective extends ComparisonFunction {
  <A extends Operand | boolean, B extends Operand | boolean>(
    a: A,
    b: B,
  ): BroadcastResult<Plain<Truth<A>>, Plain<Truth<B>>>;
}

export interface Negation extends StepFunction {
  (x: boolean): number;
}

function connective(op: ScalarOp): Connective {
  return strict(`${op.name}(a, b, out)`, (a: Operand | boolean, b: Operand | boolean, out?: AnyArray) =>
    rerun({ primitive: primitiveOf(op), params: [out] }, [asTruth(a), asTruth(b)]),
  ) as Connective;
}

/**
 * Whether each element is NaN, as `bool`. Keeps the structure.
 * @example
 * toArray(isnan(dense([1, NaN]))); // => [0, 1]
 */
export const isnan: StepFunction = /* @__PURE__ */ elementwise(instructions.isnan);

/**
 * Whether each element is Infinity or −Infinity, as `bool`. Keeps the structure.
 * @example
 * toArray(isinf(dense([NaN, -Infinity]))); // => [0, 1]
 */
export const isinf: StepFunction = /* @__PURE__ */ elementwise(piecewise.isinf);

/**
 * Whether each element is neither infinite nor NaN, as `bool`.
 * @example
 * toArray(isfinite(dense([1, NaN]))); // => [1, 0]
 */
export const isfinite: StepFunction = /* @__PURE__ */ elementwise(piecewise.isfinite);

/**
 * Whether each element is negative or −0, as `bool`. NaN has no sign. Keeps the structure.
 * @example
 * toArray(signbit(dense([0, -0, -2]))); // => [0, 1, 1]
 */
export const signbit: StepFunction = /* @__PURE__ */ elementwise(piecewise.signbit);

/**
 * Whether both are other than 0, as `bool`. It is computed only where both store something.
 * @example
 * toArray(logicalAnd(dense([0, 2]), 1)); // => [0, 1]
 */
export const logicalAnd: Connective = /* @__PURE__ */ connective(instructions.logicalAnd);

/**
 * Whether either is other than 0, as `bool`.
 * @example
 * toArray(logicalOr(dense([0, 2]), 0)); // => [0, 1]
 */
export const logicalOr: Connective = /* @__PURE__ */ connective(instructions.logicalOr);

/**
 * Whether each element is 0, as `bool`.
 * @example
 * toArray(logicalNot(dense([0, 2]))); // => [1, 0]
 */
export const logicalNot = /* @__PURE__ */ strict(
  "logicalNot(x, out)",
  (x: Operand | boolean, out?: AnyArray) =>
    rerun({ primitive: primitiveOf(instructions.logicalNot), params: [out] }, [asTruth(x)]),
) as Negation;

/**
 * Whether just one is other than 0, as `bool`.
 * @example
 * toArray(logicalXor(dense([0, 2]), 1)); // => [1, 0]
 */
export const logicalXor: Connective = /* @__PURE__ */ connective(piecewise.logicalXor);

/**
 * `a & b`. The bitwise verbs take `int32`, `bool` and whole numbers, and refuse floats.
 * @example
 * toArray(bitwiseAnd(dense([5, 6], { dtype: "int32" }), 3)); // => [1, 2]
 */
export const bitwiseAnd: ComparisonFunction = /* @__PURE__ */ elementwise(instructions.bitwiseAnd);

/**
 * `a | b`, on the operands that `bitwiseAnd` takes.
 * @example
 * toArray(bitwiseOr(dense([5, 6], { dtype: "int32" }), 3)); // => [7, 7]
 */
export const bitwiseOr: ComparisonFunction = /* @__PURE__ */ elementwise(instructions.bitwiseOr);

/**
 * `a ^ b`, on the operands that `bitwiseAnd` takes.
 * @example
 * toArray(bitwiseXor(dense([5, 6], { dtype: "int32" }), 3)); // => [6, 5]
 */
export const bitwiseXor: ComparisonFunction = /* @__PURE__ */ elementwise(instructions.bitwiseXor);

/**
 * `a << b` in `int32`. A count outside 0 to 31 gives 0.
 * @example
 * toArray(bitwiseLeftShift(dense([1, -3], { dtype: "int32" }), 2)); // => [4, -12]
 */
export const bitwiseLeftShift: ComparisonFunction = /* @__PURE__ */ elementwise(integer.bitwiseLeftShift);

/**
 * `a >> b` in `int32`, which keeps the sign. A count outside 0 to 31 gives 0 or −1.
 * @example
 * toArray(bitwiseRightShift(dense([9, -9], { dtype: "int32" }), 2)); // => [2, -3]
 */
export const bitwiseRightShift: ComparisonFunction = /* @__PURE__ */ elementwise(integer.bitwiseRightShift);

/**
 * `~x` of `int32`, and `logicalNot` of `bool`.
 * @example
 * toArray(bitwiseInvert(dense([0, 5], { dtype: "int32" }))); // => [-1, -6]
 */
export const bitwiseInvert = /* @__PURE__ */ strict("bitwiseInvert(x, out)", (x: Operand, out?: AnyArray) => {
  const op = (x as AnyArray | undefined)?.dtype === "bool" ? instructions.logicalNot : integer.bitwiseInvert;
  return rerun({ primitive: primitiveOf(op), params: [out] }, [x]);
}) as StepFunction;
