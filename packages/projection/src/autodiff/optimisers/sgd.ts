import { sgdUpdate } from "@structured-arrays/core/kernels";
import { checkOptions, offerVerb, type SgdSettings } from "@structured-arrays/core/protocol";
import {
  checkSetting,
  createOptimiser,
  type Method,
  type Optimiser,
  type OptimiserOptions,
  refuseUnknown,
} from "./optimiser";

export interface SgdOptions extends OptimiserOptions {
  /** How much of the last velocity each step keeps; 0 by default. */
  readonly momentum?: number;
}

/**
 * Gradient descent: `velocity ← momentum·velocity + gradient + weightDecay·p`, `p ← p − learningRate·velocity`.
 * Without momentum and weight decay a step costs the gradient's stored entries, and otherwise the parameter's.
 * @example
 * const params = { w: dense([1, 2]) };
 * sgd({ learningRate: 0.5 }).step(params, { w: dense([2, 2]) });
 * toArray(params.w); // => [0, 1]
 */
export function sgd(options: SgdOptions): Optimiser {
  const {
    learningRate,
    momentum = 0,
    weightDecay = 0,
    state,
    ...rest
  } = checkOptions("sgd", options) as SgdOptions;
  refuseUnknown("sgd", rest);
  checkSetting("sgd", "momentum", momentum);
  checkSetting("sgd", "weightDecay", weightDecay);
  const method: Method<SgdSettings> = {
    name: "sgd",
    moments: momentum ? 1 : 0,
    wholeRows: false,
    settings: (rate) => ({ learningRate: rate, momentum, weightDecay }),
    onHost: (param, gradient, [velocity], settings) => sgdUpdate(param, ...gradient, velocity, settings),
    onDevice: (param, gradient, [velocity], settings) =>
      offerVerb("sgdStep", [param, gradient], [velocity, settings], param),
  };
  return createOptimiser(method, learningRate, state);
}
