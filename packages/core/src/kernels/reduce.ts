import type { Storage } from "../protocol/dtype";
import { adds, directionOf, type FoldFacts, multiplies } from "../protocol/fold";
import { checkFiniteTotal, checkInt32 } from "../protocol/sums";
import { reduceKernels } from "./groups";
import { extremes, products } from "./loops/reduce.gen";
import { reduceInBlocks } from "./reduce-blocks";
import { sumAxis } from "./sum";
import { INT32, typeIndex } from "./types";

const result = /* @__PURE__ */ new Float64Array(1);

function multiplyAxis(
  fold: FoldFacts,
  out: Storage,
  x: Storage,
  outer: number,
  length: number,
  inner: number,
): void {
  const type = typeIndex(x);
  const checks = typeIndex(out) === INT32;
  const totals = checks ? new Float64Array(out.length) : out;
  if (type === INT32 || !reduceInBlocks(reduceKernels, fold, totals, x, outer, length, inner))
    products[type](totals, x, outer, length, inner);
  if (checks) for (let i = 0; i < out.length; i++) out[i] = checkInt32(fold.name, totals[i]);
}

/** Reduces the middle axis of `x`, which is `[outer, length, inner]`. Totals are kept in float64, and must fit `out`. */
export function reduceAxis(
  fold: FoldFacts,
  out: Storage,
  x: Storage,
  outer: number,
  length: number,
  inner: number,
): void {
  if (!out.length) return;
  if (adds(fold)) sumAxis(fold, out, x, outer, length, inner);
  else if (multiplies(fold)) multiplyAxis(fold, out, x, outer, length, inner);
  else if (!reduceInBlocks(reduceKernels, fold, out, x, outer, length, inner))
    extremes[typeIndex(x)](out, x, outer, length, inner, directionOf(fold) > 0, fold.gives === "position");
}

/** Reduces all of `x` in float64. Extremes propagate NaN, and their positions are of the first NaN or the first extreme. */
export function reduceAll(fold: FoldFacts, x: Storage): number {
  reduceAxis(fold, result, x, 1, x.length, 1);
  if (!multiplies(fold) || typeIndex(x) !== INT32 || Number.isSafeInteger(result[0])) return result[0];
  checkFiniteTotal(fold.name, result[0]);
  return Number((x as Int32Array).reduce((total, factor) => total * BigInt(factor), BigInt(1)));
}
