// These round where assembly/optimise.ts does, and flush the same moments, so that both give the same bits.
import type { Storage } from "../../protocol/dtype";
import type { AdamSettings, SgdSettings } from "../../protocol/verbs";
import { FLOAT32, typeIndex } from "../types";

type SgdFactors = [rate: number, momentum: number, decay: number, leastMean: number];

/** `rate` and `epsilon` include the bias corrections, and `kept` is the share that weight decay leaves. */
type AdamFactors = [
  rate: number,
  old1: number,
  new1: number,
  old2: number,
  new2: number,
  epsilon: number,
  kept: number,
  leastMean: number,
  leastVariance: number,
  movesAtRest: number,
];

const same = (x: number): number => x;
const roundingOf = (x: Storage): ((x: number) => number) => (typeIndex(x) === FLOAT32 ? Math.fround : same);
const flush = (x: number, least: number): number => (Math.abs(x) < least ? 0 : x);
const leastNormalOf = (x: Storage): number => (typeIndex(x) === FLOAT32 ? 2 ** -126 : 2 ** -1022);
/** A first moment stays this far above the subnormal numbers, so that the products made of it do too. */
const MEAN_MARGIN = 67108864;

export function sgdFactors(param: Storage, { learningRate, momentum, weightDecay }: SgdSettings): SgdFactors {
  return [learningRate, momentum, weightDecay, MEAN_MARGIN * leastNormalOf(param)].map(
    roundingOf(param),
  ) as SgdFactors;
}

export function adamFactors(
  param: Storage,
  { learningRate, beta1, beta2, epsilon, weightDecay, step }: AdamSettings,
): AdamFactors {
  const correction = Math.sqrt(1 - beta2 ** step);
  const rate = (learningRate * correction) / (1 - beta1 ** step);
  const least = leastNormalOf(param);
  const movesAtRest = weightDecay !== 0 || epsilon * correction < least;
  return [
    rate,
    beta1,
    1 - beta1,
    beta2,
    1 - beta2,
    epsilon * correction,
    1 - learningRate * weightDecay,
    MEAN_MARGIN * least,
    2 * least,
    +movesAtRest,
  ].map(roundingOf(param)) as AdamFactors;
}

export function plainSgd(
  [rate, momentum, decay, leastMean]: SgdFactors,
  gradient: Storage,
  param: Storage,
  velocity?: Storage,
): void {
  const round = roundingOf(param);
  for (let i = 0; i < param.length; i++) {
    let g = gradient[i];
    if (decay) g = round(g + round(decay * param[i]));
    if (velocity) {
      velocity[i] = round(momentum * flush(velocity[i], leastMean)) + g;
      g = velocity[i];
    }
    param[i] -= round(rate * g);
  }
}

export function plainAdam(
  [rate, old1, new1, old2, new2, epsilon, kept, leastMean, leastVariance]: AdamFactors,
  gradient: Storage,
  param: Storage,
  mean: Storage,
  variance: Storage,
): void {
  const round = roundingOf(param);
  for (let i = 0; i < param.length; i++) {
    const g = gradient[i];
    mean[i] = round(old1 * flush(mean[i], leastMean)) + round(new1 * g);
    variance[i] = round(old2 * flush(variance[i], leastVariance)) + round(round(new2 * g) * g);
    const spread = round(round(Math.sqrt(variance[i])) + epsilon);
    param[i] = round(kept * param[i]) - round(round(rate * mean[i]) / spread);
  }
}
