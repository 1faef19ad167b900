import { checkBatches, inBroadcasting } from "../dispatch/batches";
import { type Operand, strict } from "../protocol";
import type { ScalarOp } from "../scalar/expression";
import * as instructions from "../scalar/instructions";
import * as piecewise from "../scalar/piecewise";
import * as power from "../scalar/power";
import {
  type BinaryFunction,
  elementwise,
  primitiveOf,
  type StepFunction,
  type UnaryFunction,
} from "./elementwise";

/** An elementwise verb that the static package has too. */
function arithmetic(op: ScalarOp): BinaryFunction {
  const run = primitiveOf(op).run as (...args: unknown[]) => unknown;
  return strict(`${op.name}(a, b, out)`, (a: Operand, b: Operand, out?: unknown) => {
    checkBatches(op.name, inBroadcasting, a, b);
    return run(a, b, out);
  }) as BinaryFunction;
}

/**
 * `a + b`. Two sparse arrays give a sparse one; a dense and a sparse one cost a copy and the entries.
 * @example
 * toArray(add(dense([[1, 2], [3, 4]]), dense([10, 20]))); // => [[11, 22], [13, 24]]
 */
export const add: BinaryFunction = /* @__PURE__ */ arithmetic(instructions.add);

/**
 * `a − b`, with the kinds and costs of `add`.
 * @example
 * toArray(sub(10, dense([1, 2]))); // => [9, 8]
 */
export const sub: BinaryFunction = /* @__PURE__ */ arithmetic(instructions.sub);

/**
 * `a · b`, computed only where both store something: a structural zero gives 0 even beside NaN.
 * @example
 * toArray(mul(diagonal([1, 2]), Infinity)); // => [[Infinity, 0], [0, Infinity]]
 */
export const mul: BinaryFunction = /* @__PURE__ */ arithmetic(instructions.mul);

/**
 * `a / b`. Integers give `float64`. It keeps the structure of `a`, filled in where `b` is zero or NaN.
 * @example
 * toArray(div(dense([1, 6]), 4)); // => [0.25, 1.5]
 */
export const div: BinaryFunction = /* @__PURE__ */ arithmetic(instructions.div);

/**
 * The larger of `a` and `b` at each position, or NaN if either is.
 * @example
 * toArray(maximum(dense([1, 5]), 3)); // => [3, 5]
 */
export const maximum: BinaryFunction = /* @__PURE__ */ elementwise(instructions.maximum);

/**
 * The smaller of `a` and `b` at each position, or NaN if either is.
 * @example
 * toArray(minimum(dense([1, 5]), 3)); // => [1, 3]
 */
export const minimum: BinaryFunction = /* @__PURE__ */ elementwise(instructions.minimum);

/**
 * `−x`. Keeps the structure.
 * @example
 * toArray(neg(diagonal([1, 2]))); // => [[-1, 0], [0, -2]]
 */
export const neg: UnaryFunction = /* @__PURE__ */ elementwise(instructions.neg);

/**
 * The absolute value. Keeps the structure.
 * @example
 * toArray(abs(dense([-2, 3]))); // => [2, 3]
 */
export const abs: UnaryFunction = /* @__PURE__ */ elementwise(instructions.abs);

/**
 * −1, 0 or 1, and NaN for NaN. Keeps the structure.
 * @example
 * toArray(sign(dense([-2, 0, 3]))); // => [-1, 0, 1]
 */
export const sign: StepFunction = /* @__PURE__ */ elementwise(piecewise.sign);

/**
 * The square root. Keeps the structure.
 * @example
 * toArray(sqrt(dense([4, 9]))); // => [2, 3]
 */
export const sqrt: UnaryFunction = /* @__PURE__ */ elementwise(instructions.sqrt);

/**
 * `maximum(x, 0)`. Keeps the structure.
 * @example
 * toArray(relu(dense([-2, 3]))); // => [0, 3]
 */
export const relu: UnaryFunction = /* @__PURE__ */ elementwise(piecewise.relu);

/**
 * `x · x`. Keeps the structure.
 * @example
 * toArray(square(dense([-2, 3]))); // => [4, 9]
 */
export const square: UnaryFunction = /* @__PURE__ */ elementwise(power.square);

/**
 * `1 / x`. Integers give `float64`.
 * @example
 * toArray(reciprocal(dense([2, 0]))); // => [0.5, Infinity]
 */
export const reciprocal: UnaryFunction = /* @__PURE__ */ elementwise(power.reciprocal);

/**
 * `√(a² + b²)`, without overflow or underflow. Its gradient at the origin is 0.
 * @example
 * hypot(3e200, 4e200); // => 5e200
 */
export const hypot: BinaryFunction = /* @__PURE__ */ elementwise(power.hypot);

/**
 * The size of `a` with the sign of `b`.
 * @example
 * toArray(copysign(dense([2, -3]), -1)); // => [-2, -3]
 */
export const copysign: BinaryFunction = /* @__PURE__ */ elementwise(instructions.copysign);
