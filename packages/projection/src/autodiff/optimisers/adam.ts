import { adamUpdate } from "@structured-arrays/core/kernels";
import { type AdamSettings, checkOptions, offerVerb } from "@structured-arrays/core/protocol";
import {
  checkSetting,
  createOptimiser,
  type Method,
  type Optimiser,
  type OptimiserOptions,
  refuseUnknown,
} from "./optimiser";

/** `learningRate` is 0.001 by default. `weightDecay` is decoupled from the moments, as in AdamW. */
export interface AdamOptions extends Partial<OptimiserOptions> {
  /** The decay of the gradient's mean; 0.9 by default. */
  readonly beta1?: number;
  /** The decay of its mean square; 0.999 by default. */
  readonly beta2?: number;
  /** Added to the root of the mean square; 1e-8 by default. */
  readonly epsilon?: number;
}

function createAdam(name: string, storedRowsOnly: boolean, options: AdamOptions): Optimiser {
  const {
    learningRate = 1e-3,
    beta1 = 0.9,
    beta2 = 0.999,
    epsilon = 1e-8,
    weightDecay = 0,
    state,
    ...rest
  } = checkOptions(name, options);
  refuseUnknown(name, rest);
  checkSetting(name, "beta1", beta1, 1);
  checkSetting(name, "beta2", beta2, 1);
  checkSetting(name, "epsilon", epsilon);
  checkSetting(name, "weightDecay", weightDecay);
  const method: Method<AdamSettings> = {
    name,
    moments: 2,
    wholeRows: storedRowsOnly,
    settings: (rate, step) => ({
      learningRate: rate,
      beta1,
      beta2,
      epsilon,
      weightDecay,
      step,
      storedRowsOnly,
    }),
    onHost: (param, gradient, [mean, variance], settings) =>
      adamUpdate(param, ...gradient, mean, variance, settings),
    onDevice: (param, gradient, [mean, variance], settings) =>
      offerVerb("adamStep", [param, gradient, mean, variance], [settings], param),
  };
  return createOptimiser(method, learningRate, state);
}

/**
 * Adam, with the same result however the gradient is stored. Every row moves with its momentum, so a step is
 * one pass over the parameter and its two moments, though a sparse gradient is never made dense.
 * @example
 * const w = dense([0, 0]);
 * const optimiser = adam({ learningRate: 0.1 });
 * optimiser.step(w, dense([1, 1]));
 * toArray(optimiser.step(w, rowSparse({ shape: [2], rows: [0], values: [1] }))); // => [-0.2, -0.167]
 */
export function adam(options: AdamOptions = {}): Optimiser {
  return createAdam("adam", false, options);
}

/**
 * Adam for the rows that the gradient stores. Other rows and their moments stay as they are, so a step costs
 * the stored rows alone. On a dense gradient it equals `adam`.
 * @example
 * const w = dense([0, 0]);
 * const optimiser = sparseAdam({ learningRate: 0.1 });
 * optimiser.step(w, dense([1, 1]));
 * toArray(optimiser.step(w, rowSparse({ shape: [2], rows: [0], values: [1] }))); // => [-0.2, -0.1]
 */
export function sparseAdam(options: AdamOptions = {}): Optimiser {
  return createAdam("sparseAdam", true, options);
}
