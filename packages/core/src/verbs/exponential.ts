import * as exponential from "../scalar/exponential";
import { type BinaryFunction, elementwise, type UnaryFunction } from "./elementwise";

/**
 * `a` to the power `b`. Integers give `float64`. A positive scalar power keeps the structure. The powers 2, 3
 * and 4 of a long array are repeated products.
 * @example
 * toArray(pow(dense([2, 3]), 2)); // => [4, 9]
 */
export const pow: BinaryFunction = /* @__PURE__ */ elementwise(exponential.pow);

/**
 * `e` to the power `x`. Structural zeros become stored ones.
 * @example
 * toArray(exp(dense([0, 1]))); // => [1, 2.71828]
 */
export const exp: UnaryFunction = /* @__PURE__ */ elementwise(exponential.exp);

/** The natural logarithm. Structural zeros become −Infinity. */
export const log: UnaryFunction = /* @__PURE__ */ elementwise(exponential.log);

/** The hyperbolic tangent. Keeps the structure. */
export const tanh: UnaryFunction = /* @__PURE__ */ elementwise(exponential.tanh);

/** `1 / (1 + exp(−x))`, without overflow. Structural zeros become 0.5. */
export const sigmoid: UnaryFunction = /* @__PURE__ */ elementwise(exponential.sigmoid);
