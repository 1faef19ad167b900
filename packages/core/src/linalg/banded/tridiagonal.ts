// Most tridiagonal systems need no pivoting and are plainly regular, and one sweep can check both while it solves.
import { type Weak, weakly } from "../../kernels/memory";
import type { Storage } from "../../protocol";
import { SAFE } from "../sparse/singular";

let spare: Weak<Float64Array> | undefined;

function scratch(length: number): Float64Array {
  const kept = spare?.deref();
  if (kept && kept.length >= length) return kept;
  const fresh = new Float64Array(length);
  spare = weakly(fresh);
  return fresh;
}

/**
 * Writes the solution for `b` to `x`, or gives false if the general solver is needed. `bands` holds those below, on and
 * above the diagonal, of order 2 or more. Elimination runs from both ends to the middle, since each step must wait for a
 * division in the one before, and two such chains take no longer than one.
 */
export function solveTridiagonal(x: Float64Array, bands: Storage, b: Storage, noise: number): boolean {
  const n = x.length;
  const main = n - 1;
  const above = 2 * n - 1;
  // Row `i` becomes `x[i] + ratios[i]·x[next] = value`, where `next` is nearer the middle.
  const ratios = scratch(n);
  let topRatio = 0;
  let topValue = 0;
  let bottomRatio = 0;
  let bottomValue = 0;
  // The same elimination on the magnitudes of the diagonal bounds the row sums of |A⁻¹|·|A|.
  let topGrowth = 0;
  let bottomGrowth = 0;
  let growth = 0;
  let largestRatio = 0;
  const middle = n >> 1;
  for (let i = 0, j = n - 1; i < middle; i++, j--) {
    const before = i > 0 ? bands[i - 1] : 0;
    const top = 1 / (bands[main + i] - before * topRatio);
    topRatio = bands[above + i] * top;
    topValue = (b[i] - before * topValue) * top;
    topGrowth = (Math.abs(bands[main + i]) + Math.abs(before) * (1 + topGrowth)) * Math.abs(top);
    ratios[i] = topRatio;
    x[i] = topValue;
    if (Math.abs(topRatio) > largestRatio) largestRatio = Math.abs(topRatio);
    if (!(topGrowth <= growth)) growth = Math.max(growth, topGrowth);
    if (j === middle) break;
    const after = i > 0 ? bands[above + j] : 0;
    const bottom = 1 / (bands[main + j] - after * bottomRatio);
    bottomRatio = bands[j - 1] * bottom;
    bottomValue = (b[j] - after * bottomValue) * bottom;
    bottomGrowth = (Math.abs(bands[main + j]) + Math.abs(after) * (1 + bottomGrowth)) * Math.abs(bottom);
    ratios[j] = bottomRatio;
    x[j] = bottomValue;
    if (Math.abs(bottomRatio) > largestRatio) largestRatio = Math.abs(bottomRatio);
    if (!(bottomGrowth <= growth)) growth = Math.max(growth, bottomGrowth);
  }
  const before = bands[middle - 1];
  const after = n > 2 ? bands[above + middle] : 0;
  const pivot = bands[main + middle] - before * topRatio - after * bottomRatio;
  const sizes =
    Math.abs(bands[main + middle]) +
    Math.abs(before) * (1 + topGrowth) +
    Math.abs(after) * (1 + bottomGrowth);
  // Partial pivoting would have chosen the same pivots if no ratio is above 1. Then growth at most adds up on the way back.
  const condition = sizes / Math.abs(pivot) + (1 + growth) * Math.min(middle + 1, 1 / (1 - largestRatio));
  if (!(largestRatio <= 1 && condition * noise < SAFE)) return false;

  topValue = bottomValue = x[middle] = (b[middle] - before * topValue - after * bottomValue) / pivot;
  for (let i = middle - 1, j = middle + 1; i >= 0; i--, j++) {
    x[i] = topValue = x[i] - ratios[i] * topValue;
    if (j < n) x[j] = bottomValue = x[j] - ratios[j] * bottomValue;
  }
  // An overflow anywhere reaches an end, and the general solver scales to avoid it.
  return Number.isFinite(topValue + bottomValue);
}
