import { strict } from "@structured-arrays/core/protocol";
import { add, mul, sub } from "@structured-arrays/core/scalar";
import { checkSetting, flushed, formulasOf, MEAN_MARGIN, type Method, withDecay } from "./method";
import { createOptimiser, type Optimiser, type OptimiserOptions } from "./optimiser";

export interface SgdOptions extends OptimiserOptions {
  /** How much of the last velocity each step keeps; 0 by default. */
  readonly momentum?: number;
}

const DESCENT = /* @__PURE__ */ formulasOf((gradient, param, rate, decay) => [
  sub(param, mul(rate, withDecay(gradient, param, decay))),
]);

const MOMENTUM = /* @__PURE__ */ formulasOf((gradient, param, oldVelocity, rate, decay, momentum, least) => {
  const velocity = add(mul(momentum, flushed(oldVelocity, least)), withDecay(gradient, param, decay));
  return [sub(param, mul(rate, velocity)), velocity];
});

/**
 * Gradient descent: `velocity ← momentum·velocity + gradient + weightDecay·p`, `p ← p − learningRate·velocity`.
 * Without momentum and weight decay a step costs the gradient's stored entries, and otherwise the parameter's.
 * @example
 * const params = { w: dense([1, 2]) };
 * sgd({ learningRate: 0.5 }).step(params, { w: dense([2, 2]) });
 * toArray(params.w); // => [0, 1]
 */
export const sgd = /* @__PURE__ */ strict(
  "sgd({ learningRate, momentum, weightDecay, state })",
  (options: SgdOptions): Optimiser => {
    const { momentum = 0, ...shared } = { ...options };
    checkSetting("sgd", "momentum", momentum);
    const rule: Method["rule"] = ({ learningRate: rate, weightDecay: decay, least }) =>
      momentum
        ? { formulas: MOMENTUM, settings: [rate, decay, momentum, MEAN_MARGIN * least] }
        : { formulas: DESCENT, settings: [rate, decay], scale: decay ? undefined : -rate };
    return createOptimiser({ name: "sgd", moments: momentum ? 1 : 0, rule }, shared);
  },
);
