import * as hyperbolic from "../scalar/hyperbolic";
import * as trigonometric from "../scalar/trigonometric";
import { type BinaryFunction, elementwise, type UnaryFunction } from "./elementwise";

/**
 * The sine of an angle in radians. Keeps the structure.
 * @example
 * toArray(sin(dense([0, Math.PI / 2]))); // => [0, 1]
 */
export const sin: UnaryFunction = /* @__PURE__ */ elementwise(trigonometric.sin);

/**
 * The cosine of an angle in radians.
 * @example
 * toArray(cos(dense([0, Math.PI]))); // => [1, -1]
 */
export const cos: UnaryFunction = /* @__PURE__ */ elementwise(trigonometric.cos);

/**
 * The tangent of an angle in radians. Keeps the structure.
 * @example
 * tan(1); // => 1.55741
 */
export const tan: UnaryFunction = /* @__PURE__ */ elementwise(trigonometric.tan);

/**
 * The inverse of `sin`, from −π/2 to π/2, and NaN beyond ±1. Keeps the structure.
 * @example
 * asin(1); // => 1.5708
 */
export const asin: UnaryFunction = /* @__PURE__ */ elementwise(trigonometric.asin);

/**
 * The inverse of `cos`, from 0 to π, and NaN beyond ±1.
 * @example
 * acos(-1); // => 3.14159
 */
export const acos: UnaryFunction = /* @__PURE__ */ elementwise(trigonometric.acos);

/**
 * The inverse of `tan`, from −π/2 to π/2. Keeps the structure.
 * @example
 * atan(1); // => 0.7854
 */
export const atan: UnaryFunction = /* @__PURE__ */ elementwise(trigonometric.atan);

/**
 * `atan2(y, x)` is the angle of the point `(x, y)`, from −π to π. Its gradient at the origin is 0.
 * @example
 * toArray(atan2(dense([1, -1]), -1)); // => [2.35619, -2.35619]
 */
export const atan2: BinaryFunction = /* @__PURE__ */ elementwise(trigonometric.atan2);

/**
 * The hyperbolic sine. Keeps the structure.
 * @example
 * sinh(1); // => 1.1752
 */
export const sinh: UnaryFunction = /* @__PURE__ */ elementwise(hyperbolic.sinh);

/**
 * The hyperbolic cosine.
 * @example
 * cosh(1); // => 1.54308
 */
export const cosh: UnaryFunction = /* @__PURE__ */ elementwise(hyperbolic.cosh);

/**
 * The hyperbolic tangent. Keeps the structure.
 * @example
 * tanh(1); // => 0.76159
 */
export const tanh: UnaryFunction = /* @__PURE__ */ elementwise(hyperbolic.tanh);

/**
 * The inverse of `sinh`. Keeps the structure.
 * @example
 * asinh(1); // => 0.88137
 */
export const asinh: UnaryFunction = /* @__PURE__ */ elementwise(hyperbolic.asinh);

/**
 * The inverse of `cosh`, and NaN below 1.
 * @example
 * acosh(2); // => 1.31696
 */
export const acosh: UnaryFunction = /* @__PURE__ */ elementwise(hyperbolic.acosh);

/**
 * The inverse of `tanh`, and NaN beyond ±1. Keeps the structure.
 * @example
 * atanh(0.5); // => 0.54931
 */
export const atanh: UnaryFunction = /* @__PURE__ */ elementwise(hyperbolic.atanh);
