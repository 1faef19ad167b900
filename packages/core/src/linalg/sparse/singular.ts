// The test of singularity for factors whose inverse is too large to compute. Near a singular matrix the inverse is nearly
// `right·leftᵀ / (leftᵀ·A·right)`, for the two vectors that the matrix nearly sends to 0. The sum that defines "singular"
// is then that of the terms of `leftᵀ·A·right`, over their total.
import type { Dominance } from "./dominance";
import { probeVector } from "./matrix";
import type { Factored } from "./scaled";

/** A matrix is plainly regular if a bound on its condition, times the noise of its elements, is below this. */
export const SAFE = 1 / 16;
/** By how much the growth of a random vector may fall short of the norm of the inverse, but for a chance of 1 in 10⁴. */
const MARGIN = 1e5;

/** Pivots are poor if they leave a relative error above this, which is also this many times what the elements do. */
const POOR_ERROR = 1e-9;
const POOR_FACTOR = 1000;

export interface Verdict {
  readonly isSingular: boolean;
  readonly hasPoorPivots: boolean;
}

const REGULAR: Verdict = { isSingular: false, hasPoorPivots: false };

function lengthOf(x: Float64Array): number {
  let squares = 0;
  for (let i = 0; i < x.length; i++) squares += x[i] * x[i];
  return Math.sqrt(squares);
}

/**
 * Whether rounding, of relative size `noise` in the elements, could account for the determinant. It takes up to two
 * solves.
 */
export function judge(
  { scaled, factors, smallestPivot }: Factored,
  noise: number,
  dominance?: Dominance,
): Verdict {
  if (
    dominance &&
    Math.min(dominance.condition, dominance.conditionTimesPivot / smallestPivot) * noise < SAFE
  )
    return REGULAR;
  const { n, starts, columns, values } = scaled;
  const right = probeVector(n);
  factors.solve(right, false);
  const growth = lengthOf(right);
  if (growth * noise * MARGIN < 1) return REGULAR;
  for (let i = 0; i < n; i++) right[i] /= growth;
  const left = right.slice();
  factors.solve(left, true);
  // The factors would give a total of 1, so any other shows the rounding of the elimination.
  let total = 0;
  let sizes = 0;
  let squares = 0;
  for (let row = 0; row < n; row++) {
    let sum = 0;
    for (let e = starts[row]; e < starts[row + 1]; e++) {
      const term = left[row] * values[e] * right[columns[e]];
      sum += term;
      sizes += Math.abs(term);
      squares += term * term;
    }
    total += sum;
  }
  // A stencil repeats its elements, whose roundings then add up and do not cancel.
  const rounding = Math.max(noise * Math.sqrt(squares), Number.EPSILON * sizes);
  // Rounding alone stays far below overflow; only extreme scaling gets there.
  if (!(rounding < Infinity && growth < Infinity)) return REGULAR;
  const error = Math.abs(total - 1);
  return {
    isSingular: rounding >= Math.abs(total) || error >= 0.5,
    hasPoorPivots: error > Math.max(POOR_ERROR, POOR_FACTOR * Number.EPSILON * sizes),
  };
}
