import * as gaussian from "../scalar/gaussian";
import * as logistic from "../scalar/logistic";
import { elementwise, type UnaryFunction } from "./elementwise";

/**
 * `1 / (1 + exp(−x))`, without overflow. Structural zeros become 0.5.
 * @example
 * toArray(sigmoid(dense([0, 1000]))); // => [0.5, 1]
 */
export const sigmoid: UnaryFunction = /* @__PURE__ */ elementwise(logistic.sigmoid);

/**
 * `log(sigmoid(x))`, which is finite and accurate however far out `x` is.
 * @example
 * toArray(logSigmoid(dense([-1000, 0]))); // => [-1000, -0.69315]
 */
export const logSigmoid: UnaryFunction = /* @__PURE__ */ elementwise(logistic.logSigmoid);

/**
 * `log(1 + exp(x))`, a smooth `relu`, without overflow.
 * @example
 * toArray(softplus(dense([0, 1000]))); // => [0.69315, 1000]
 */
export const softplus: UnaryFunction = /* @__PURE__ */ elementwise(logistic.softplus);

/**
 * `x · sigmoid(x)`, also known as swish. Keeps the structure.
 * @example
 * toArray(silu(dense([0, 1]))); // => [0, 0.73106]
 */
export const silu: UnaryFunction = /* @__PURE__ */ elementwise(logistic.silu);

/**
 * The tanh form of `gelu`, which GPT-2 uses. Keeps the structure.
 * @example
 * toArray(geluTanh(dense([0, 1]))); // => [0, 0.84119]
 */
export const geluTanh: UnaryFunction = /* @__PURE__ */ elementwise(logistic.geluTanh);

/**
 * `x` times the normal distribution function of `x`. Keeps the structure.
 * @example
 * toArray(gelu(dense([0, 1]))); // => [0, 0.84134]
 */
export const gelu: UnaryFunction = /* @__PURE__ */ elementwise(gaussian.gelu);

/**
 * The error function. Keeps the structure.
 * @example
 * toArray(erf(dense([0, 1]))); // => [0, 0.8427]
 */
export const erf: UnaryFunction = /* @__PURE__ */ elementwise(gaussian.erf);
