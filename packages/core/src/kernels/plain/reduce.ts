import type { Storage } from "../../protocol/dtype";
import type { ReduceVerb } from "../../protocol/verbs";
import { extremes, longIntegerSums, products, sums } from "../loops/reduce.gen";
import { INT32, typeIndex } from "../types";

/** A float64 holds the sum of this many int32 values exactly. */
export const EXACT_INTEGER_TERMS = 4194304;

/** Reduces the middle axis of `[outer, length, inner]`. */
export function plainReduce(
  op: ReduceVerb,
  out: Storage,
  x: Storage,
  outer: number,
  length: number,
  inner: number,
): void {
  const type = typeIndex(x);
  if (op !== "sum" && op !== "mean" && op !== "prod") {
    extremes[type](
      out,
      x,
      outer,
      length,
      inner,
      op === "max" || op === "argmax",
      op === "argmax" || op === "argmin",
    );
  } else if (op === "prod") products[type](out, x, outer, length, inner);
  else if (op === "sum" && type === INT32 && length > EXACT_INTEGER_TERMS)
    longIntegerSums[type](out, x, outer, length, inner);
  else sums[type](out, x, outer, length, inner, op === "mean" ? length : 1);
}
