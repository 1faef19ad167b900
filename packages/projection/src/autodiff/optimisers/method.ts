// What tells one optimiser from another. Its arithmetic is a list of formulas, which run in SIMD and on a GPU alike.
import { type DType, fail, type StepRule } from "@structured-arrays/core/protocol";
import { abs, add, type Expr, equal, inputs, less, mul, select } from "@structured-arrays/core/scalar";

/** What the step of one leaf depends on. */
export interface Situation {
  readonly learningRate: number;
  readonly weightDecay: number;
  /** Counts the leaf's updates, from 1. */
  readonly step: number;
  /** The smallest normal number of the leaf's dtype. */
  readonly least: number;
}

export interface Method {
  readonly name: string;
  /** How many arrays it remembers for each leaf. */
  readonly moments: number;
  rule(situation: Situation): StepRule;
}

/** The new parameter and moments, as formulas of the gradient, the old ones and then the settings. */
export function formulasOf(step: (...xs: Expr[]) => Expr[]): Expr[] {
  return step(...inputs(step.length));
}

export function leastNormal(dtype: DType): number {
  return dtype === "float32" ? 2 ** -126 : 2 ** -1022;
}

/** A mean of gradients stays this many times above the subnormal numbers, so that the products made of it do too. */
export const MEAN_MARGIN = 67108864;

/** A moment that has all but decayed counts as 0, as arithmetic on subnormal numbers is many times slower. */
export function flushed(moment: Expr, least: Expr): Expr {
  return select(less(abs(moment), least), 0, moment);
}

/** The gradient with weight decay's share. Without decay, not even an infinite parameter adds to it. */
export function withDecay(gradient: Expr, param: Expr, decay: Expr): Expr {
  return select(equal(decay, 0), gradient, add(gradient, mul(decay, param)));
}

/** Squares underflow below this size. An epsilon of at least that keeps a step bounded, and never divides 0 by 0. */
export function usableEpsilon(epsilon: number, least: number): number {
  return Math.max(epsilon, Math.sqrt(2 * least));
}

/** A setting that is a finite number from 0, and below any `limit`. */
export function checkSetting(verb: string, name: string, value: unknown, limit = Infinity): number {
  if (typeof value === "number" && value >= 0 && value < limit) return value;
  return fail("bounds", verb, `${name} is ${String(value)}; use a number from 0 and below ${limit}`);
}
