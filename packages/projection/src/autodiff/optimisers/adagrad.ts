import { strict } from "@structured-arrays/core/protocol";
import { add, div, mul, sqrt, sub } from "@structured-arrays/core/scalar";
import { checkSetting, formulasOf, type Method, usableEpsilon, withDecay } from "./method";
import { createOptimiser, type Optimiser, type OptimiserOptions } from "./optimiser";

/** `learningRate` is 0.01 by default. `weightDecay` adds to the gradient, as in `sgd`. */
export interface AdagradOptions extends Partial<OptimiserOptions> {
  /** Added to the root of the sum of squares; 1e-10 by default. */
  readonly epsilon?: number;
}

const ADAGRAD = /* @__PURE__ */ formulasOf((gradient, param, squares, rate, decay, epsilon) => {
  const g = withDecay(gradient, param, decay);
  const sum = add(squares, mul(g, g));
  return [sub(param, div(mul(rate, g), add(sqrt(sum), epsilon))), sum];
});

/**
 * Adagrad, which divides each step by the root of the sum of that element's squared gradients so far. The result is the
 * same however the gradient is stored, and without weight decay a step costs its stored entries.
 * @example
 * const w = dense([0, 0]);
 * adagrad({ learningRate: 0.1 }).step(w, rowSparse({ shape: [2], rows: [0], values: [5] }));
 * toArray(w); // => [-0.1, 0]
 */
export const adagrad = /* @__PURE__ */ strict(
  "adagrad({ learningRate, epsilon, weightDecay, state })",
  ({ learningRate = 0.01, epsilon = 1e-10, ...shared }: AdagradOptions = {}): Optimiser => {
    checkSetting("adagrad", "epsilon", epsilon);
    const rule: Method["rule"] = ({ learningRate, weightDecay, least }) => ({
      formulas: ADAGRAD,
      settings: [learningRate, weightDecay, usableEpsilon(epsilon, least)],
      storedRowsOnly: weightDecay === 0,
    });
    return createOptimiser({ name: "adagrad", moments: 1, rule }, { learningRate, ...shared });
  },
);
