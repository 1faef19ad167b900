import { elementwisePullbacks } from "./elementwise";
import { linearPullbacks } from "./linear";
import { lossPullbacks } from "./loss";
import { rearrangingPullbacks } from "./rearrange";
import { reductionPullbacks } from "./reductions";
import type { Pullbacks } from "./types";

/**
 * The pullback of every verb, for use in another autodiff system. Each is written with core's verbs, so it
 * keeps structure and device, and costs about what its verb costs.
 * @example
 * const [a, b] = [dense([[1, 2]]), dense([[3], [4]])];
 * const forward = { args: [a, b] as [typeof a, typeof b], value: matmul(a, b), run: matmul };
 * toArray(pullbacks.matmul(dense([[10]]), forward, 0)); // => [[30, 40]]
 * pullbacks.argmax; // => "constant"
 */
export const pullbacks: Pullbacks = {
  ...elementwisePullbacks,
  ...reductionPullbacks,
  ...rearrangingPullbacks,
  ...linearPullbacks,
  ...lossPullbacks,
  sign: "constant",
  equal: "constant",
  notEqual: "constant",
  less: "constant",
  lessEqual: "constant",
  greater: "constant",
  greaterEqual: "constant",
  argmax: "constant",
  argmin: "constant",
  map: "unsupported",
  accumulate: "unsupported",
  sgdStep: "unsupported",
  adamStep: "unsupported",
};
