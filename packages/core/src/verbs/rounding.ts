import { type AnyArray, type ElementwiseResult, isFloat, type Operand, rerun, strict } from "../protocol";
import * as instructions from "../scalar/instructions";
import * as integer from "../scalar/integer";
import * as piecewise from "../scalar/piecewise";
import {
  type BinaryFunction,
  type ComparisonFunction,
  elementwise,
  primitiveOf,
  type StepFunction,
} from "./elementwise";

/**
 * Rounds down, in the same dtype. Keeps the structure.
 * @example
 * toArray(floor(dense([-1.5, 1.5]))); // => [-2, 1]
 */
export const floor: StepFunction = /* @__PURE__ */ elementwise(instructions.floor);

/**
 * Rounds up, in the same dtype. Keeps the structure.
 * @example
 * toArray(ceil(dense([-1.5, 1.5]))); // => [-1, 2]
 */
export const ceil: StepFunction = /* @__PURE__ */ elementwise(instructions.ceil);

/**
 * Rounds toward zero, in the same dtype. Keeps the structure.
 * @example
 * toArray(trunc(dense([-1.5, 1.5]))); // => [-1, 1]
 */
export const trunc: StepFunction = /* @__PURE__ */ elementwise(instructions.trunc);

/**
 * Rounds to the nearest whole number, and a half to the even one. Keeps the structure.
 * @example
 * toArray(round(dense([0.5, 1.5, 2.6]))); // => [0, 2, 3]
 */
export const round: StepFunction = /* @__PURE__ */ elementwise(instructions.round);

/**
 * `a / b`, rounded down. Integers and whole numbers give `int32`, and then a divisor of 0 gives 0.
 * @example
 * toArray(floorDivide(dense([7, -7], { dtype: "int32" }), 2)); // => [3, -4]
 */
export const floorDivide: ComparisonFunction = /* @__PURE__ */ elementwise(integer.floorDivide);

/**
 * What `floorDivide` leaves, in the same dtype. Unlike `%`, it has the sign of `b`.
 * @example
 * toArray(remainder(dense([7, -7], { dtype: "int32" }), 3)); // => [1, 2]
 */
export const remainder: BinaryFunction = /* @__PURE__ */ elementwise(integer.remainder);

/** A bound of `clip`. `null` and `undefined` are no bound. */
type Bound = Operand | null | undefined;

/** The type of `clip`. With `out`, it fills and returns that array. */
export interface ClipFunction {
  <X extends Operand, Min extends Bound = never, Max extends Bound = never>(
    x: X,
    min?: Min,
    max?: Max,
  ): ElementwiseResult<X | NonNullable<Min | Max>>;
  <Out extends AnyArray>(x: Operand, min: Bound, max: Bound, out: Out): Out;
}

/**
 * `minimum(maximum(x, min), max)` in one pass. Either bound may be left out, and whole bounds keep `int32`. Bounds
 * around 0 keep the structure.
 * @example
 * toArray(clip(dense([-3, 0.5, 3]), -1, 1)); // => [-1, 0.5, 1]
 */
export const clip = /* @__PURE__ */ strict(
  "clip(x, min, max, out)",
  (x: Operand, min: Bound, max: Bound, out?: AnyArray) => {
    const isInteger = (y: Bound) => (typeof y === "number" ? y === (y | 0) : !y || !isFloat(y.dtype));
    const end = typeof x !== "number" && [x, min, max].every(isInteger) ? 2 ** 31 : Infinity;
    return rerun({ primitive: primitiveOf(piecewise.clip), params: [out] }, [x, min ?? -end, max ?? end - 1]);
  },
) as ClipFunction;
