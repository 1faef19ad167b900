// These round where assembly/optimise.ts does, and flush the same moments, so that both give the same bits.
import type { Storage } from "../../protocol/dtype";
import type { SgdSettings } from "../../protocol/verbs";
import { FLOAT32, typeIndex } from "../types";

/** Adam's settings, with the bias corrections folded into `rate` and `epsilon`. */
export interface AdamStep {
  readonly rate: number;
  readonly beta1: number;
  readonly beta2: number;
  readonly epsilon: number;
  /** The share of a parameter that weight decay leaves. */
  readonly kept: number;
}

const round = (single: boolean, x: number): number => (single ? Math.fround(x) : x);
const times = (single: boolean, setting: number, x: number): number =>
  round(single, round(single, setting) * x);
const flush = (x: number, least: number): number => (Math.abs(x) < least ? 0 : x);
const leastMean = (single: boolean): number => (single ? 2 ** -100 : 2 ** -960);

export function plainSgd(
  param: Storage,
  gradient: Storage,
  velocity: Storage | undefined,
  settings: SgdSettings,
): void {
  const { learningRate, momentum, weightDecay } = settings;
  const single = typeIndex(param) === FLOAT32;
  for (let i = 0; i < param.length; i++) {
    let g = gradient[i];
    if (weightDecay) g = round(single, g + times(single, weightDecay, param[i]));
    if (velocity) {
      velocity[i] = times(single, momentum, flush(velocity[i], leastMean(single))) + g;
      g = velocity[i];
    }
    param[i] -= times(single, learningRate, g);
  }
}

export function plainAdam(
  param: Storage,
  gradient: Storage,
  mean: Storage,
  variance: Storage,
  step: AdamStep,
): void {
  const { rate, beta1, beta2, epsilon, kept } = step;
  const single = typeIndex(param) === FLOAT32;
  const leastVariance = single ? 2 ** -125 : 2 ** -1021;
  for (let i = 0; i < param.length; i++) {
    const g = gradient[i];
    mean[i] = times(single, beta1, flush(mean[i], leastMean(single))) + times(single, 1 - beta1, g);
    variance[i] =
      times(single, beta2, flush(variance[i], leastVariance)) +
      round(single, times(single, 1 - beta2, g) * g);
    const spread = round(single, round(single, Math.sqrt(variance[i])) + round(single, epsilon));
    param[i] = times(single, kept, param[i]) - round(single, times(single, rate, mean[i]) / spread);
  }
}
