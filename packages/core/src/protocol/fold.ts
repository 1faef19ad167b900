// What a reduction does. Its identity tells how it combines elements, so no rule needs to know its name.
import type { ScalarOp } from "../scalar/expression";
import type { ReduceVerb } from "./verbs";

/** As much of a fold as a rule for numbers needs. */
export interface FoldFacts {
  /** For messages, and for families' rules. */
  readonly name: ReduceVerb;
  readonly identity: number;
  /** The combined value, that value over the count, or the first position that holds it. */
  readonly gives: "total" | "mean" | "position";
}

/** How a reduction combines the elements along an axis. */
export interface Fold extends FoldFacts {
  readonly combine: ScalarOp;
}

export const SUM: FoldFacts = { name: "sum", identity: 0, gives: "total" };

export function adds({ identity }: FoldFacts): boolean {
  return identity === 0;
}

export function isSum(fold: FoldFacts): boolean {
  return adds(fold) && fold.gives === "total";
}

export function multiplies({ identity }: FoldFacts): boolean {
  return identity === 1;
}

/** 1 if it chooses the largest element, −1 if the smallest, and 0 if it adds or multiplies. */
export function directionOf({ identity }: FoldFacts): number {
  return Number.isFinite(identity) ? 0 : -Math.sign(identity);
}

/** Whether it is a plain sum or product, which of integers may not fit their dtype. */
export function canOverflow(fold: FoldFacts): boolean {
  return fold.gives === "total" && directionOf(fold) === 0;
}
