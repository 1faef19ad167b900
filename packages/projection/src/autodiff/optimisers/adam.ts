import { strict } from "@structured-arrays/core/protocol";
import { add, div, mul, sqrt, sub } from "@structured-arrays/core/scalar";
import { checkSetting, flushed, formulasOf, MEAN_MARGIN, type Method, usableEpsilon } from "./method";
import { createOptimiser, type Optimiser, type OptimiserOptions } from "./optimiser";

/** `learningRate` is 0.001 by default. `weightDecay` is decoupled from the moments, as in AdamW. */
export interface AdamOptions extends Partial<OptimiserOptions> {
  /** The decay of the gradient's mean; 0.9 by default. */
  readonly beta1?: number;
  /** The decay of its mean square; 0.999 by default. */
  readonly beta2?: number;
  /** Added to the root of the mean square; 1e-8 by default. */
  readonly epsilon?: number;
}

/** `rate` and `epsilon` include the bias corrections, and `kept` is the share that weight decay leaves. */
const ADAM = /* @__PURE__ */ formulasOf(
  (
    gradient,
    param,
    oldMean,
    oldSquare,
    rate,
    epsilon,
    kept,
    beta1,
    rest1,
    beta2,
    rest2,
    leastMean,
    leastSquare,
  ) => {
    const mean = add(mul(beta1, flushed(oldMean, leastMean)), mul(rest1, gradient));
    const square = add(mul(beta2, flushed(oldSquare, leastSquare)), mul(mul(rest2, gradient), gradient));
    return [sub(mul(kept, param), div(mul(rate, mean), add(sqrt(square), epsilon))), mean, square];
  },
);

function defineAdam(name: string, storedRowsOnly: boolean): (options?: AdamOptions) => Optimiser {
  const usage = `${name}({ learningRate, beta1, beta2, epsilon, weightDecay, state })`;
  return strict(
    usage,
    ({ learningRate = 1e-3, beta1 = 0.9, beta2 = 0.999, epsilon = 1e-8, ...shared }: AdamOptions = {}) => {
      checkSetting(name, "beta1", beta1, 1);
      checkSetting(name, "beta2", beta2, 1);
      checkSetting(name, "epsilon", epsilon);
      // The complements are taken here, in float64: 1 − 0.999 in float32 has only four digits right.
      const decays = [beta1, 1 - beta1, beta2, 1 - beta2];
      const rule: Method["rule"] = ({ learningRate, weightDecay, step, least }) => {
        const correction = Math.sqrt(1 - beta2 ** step);
        const rate = (learningRate * correction) / (1 - beta1 ** step);
        const kept = 1 - learningRate * weightDecay;
        const settings = [
          rate,
          usableEpsilon(epsilon * correction, least),
          kept,
          ...decays,
          MEAN_MARGIN * least,
          2 * least,
        ];
        return { formulas: ADAM, settings, storedRowsOnly, wholeRows: storedRowsOnly };
      };
      return createOptimiser({ name, moments: 2, rule }, { learningRate, ...shared });
    },
  );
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
export const adam = /* @__PURE__ */ defineAdam("adam", false);

/**
 * Adam for the rows that the gradient stores. Other rows and their moments stay as they are, so a step costs
 * the stored rows alone. On a dense gradient it equals `adam`.
 * @example
 * const w = dense([0, 0]);
 * const optimiser = sparseAdam({ learningRate: 0.1 });
 * optimiser.step(w, dense([1, 1]));
 * toArray(optimiser.step(w, rowSparse({ shape: [2], rows: [0], values: [1] }))); // => [-0.2, -0.1]
 */
export const sparseAdam = /* @__PURE__ */ defineAdam("sparseAdam", true);
