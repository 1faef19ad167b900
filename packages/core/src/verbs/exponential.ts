import * as exponential from "../scalar/exponential";
import * as logistic from "../scalar/logistic";
import * as power from "../scalar/power";
import { type BinaryFunction, elementwise, type UnaryFunction } from "./elementwise";

/**
 * `a` to the power `b`. Integers give `float64`. A positive scalar power keeps the structure.
 * @example
 * toArray(pow(dense([2, 3]), 2)); // => [4, 9]
 */
export const pow: BinaryFunction = /* @__PURE__ */ elementwise(power.pow);

/**
 * `e` to the power `x`. Structural zeros become stored ones.
 * @example
 * toArray(exp(dense([0, 1]))); // => [1, 2.71828]
 */
export const exp: UnaryFunction = /* @__PURE__ */ elementwise(exponential.exp);

/**
 * `exp(x) − 1`, accurate near 0. Keeps the structure.
 * @example
 * expm1(1e-20); // => 1e-20
 */
export const expm1: UnaryFunction = /* @__PURE__ */ elementwise(exponential.expm1);

/**
 * The natural logarithm. Structural zeros become −Infinity.
 * @example
 * toArray(log(dense([1, 0]))); // => [0, -Infinity]
 */
export const log: UnaryFunction = /* @__PURE__ */ elementwise(exponential.log);

/**
 * `log(1 + x)`, accurate near 0. Keeps the structure.
 * @example
 * log1p(1e-20); // => 1e-20
 */
export const log1p: UnaryFunction = /* @__PURE__ */ elementwise(exponential.log1p);

/**
 * The logarithm to base 2.
 * @example
 * toArray(log2(dense([1, 8]))); // => [0, 3]
 */
export const log2: UnaryFunction = /* @__PURE__ */ elementwise(exponential.log2);

/**
 * The logarithm to base 10.
 * @example
 * toArray(log10(dense([1, 1000]))); // => [0, 3]
 */
export const log10: UnaryFunction = /* @__PURE__ */ elementwise(exponential.log10);

/**
 * `log(exp(a) + exp(b))`, without overflow.
 * @example
 * logaddexp(1000, 1000); // => 1000.69315
 */
export const logaddexp: BinaryFunction = /* @__PURE__ */ elementwise(logistic.logaddexp);
