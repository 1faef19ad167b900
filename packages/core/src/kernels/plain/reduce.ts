import type { Storage } from "../../protocol/dtype";
import { directionOf, type FoldFacts, multiplies } from "../../protocol/fold";
import { extremes, longIntegerSums, products, sums } from "../loops/reduce.gen";
import { INT32, typeIndex } from "../types";

/** A float64 holds the sum of this many int32 values exactly. */
export const EXACT_INTEGER_TERMS = 4194304;

/** Reduces the middle axis of `[outer, length, inner]`. */
export function plainReduce(
  fold: FoldFacts,
  out: Storage,
  x: Storage,
  outer: number,
  length: number,
  inner: number,
): void {
  const type = typeIndex(x);
  const { gives } = fold;
  const direction = directionOf(fold);
  if (direction !== 0) extremes[type](out, x, outer, length, inner, direction > 0, gives === "position");
  else if (multiplies(fold)) products[type](out, x, outer, length, inner);
  else if (gives === "total" && type === INT32 && length > EXACT_INTEGER_TERMS)
    longIntegerSums[type](out, x, outer, length, inner);
  else sums[type](out, x, outer, length, inner, gives === "mean" ? length : 1);
}
