// Rounding rarely leaves an exact 0 in the factors of a singular matrix. What shows is a pair of vectors that
// the matrix nearly sends to 0, `left` and `right`, for which `leftᵀ·A·right` is no more than the rounding of
// its own terms. Both sides of that comparison change alike when a row or a column is scaled.
import { matrixIn } from "../kernels/product/matrix";
import { fail, type Shape, type Storage, showList } from "../protocol";
import type { Factors } from "./lu";
import { timesPowerOfTwo } from "./scaling";
import { substitute } from "./substitute";

/** Bounds on relative rounding, with room for it to add up: in elimination, and in storing float32 values. */
export const FLOAT64_NOISE = 4 * Number.EPSILON;
export const FLOAT32_NOISE = 2 ** -22;

export function failSingular(verb: string, shape: Shape, item = 0): never {
  const which =
    shape.length > 2 ? `matrix ${item} of the ${showList(shape)} stack` : `the ${showList(shape)} matrix`;
  const problem = shape.at(-2) === shape.at(-1) ? "is singular" : "has dependent columns";
  return fail(
    "singular",
    verb,
    `${which} ${problem}, to within rounding; remove the dependence or regularise it`,
  );
}

/** Sets `left` and `right` by a step of inverse iteration, so that `leftᵀ·L·U·right` is 1. */
function findWeakestPair({ n, lu, left, right }: Factors): void {
  // Any start will do that has no pattern in common with the matrix.
  for (let i = 0, seed = 1; i < n; i++) {
    seed = Math.imul(seed, 747796405) + 1;
    right[i] = seed;
  }
  const vector = matrixIn(right, 0, 1);
  substitute(matrixIn(lu, 0, n), vector, n, 1, true, true);
  substitute(matrixIn(lu, 0, n), vector, n, 1, false, false);
  let squares = 0;
  for (let i = 0; i < n; i++) squares += right[i] * right[i];
  const scale = 1 / Math.sqrt(squares);
  for (let i = 0; i < n; i++) left[i] = right[i] *= scale;
  const covector = matrixIn(left, 0, 1);
  substitute(matrixIn(lu, 0, n, true), covector, n, 1, true, false);
  substitute(matrixIn(lu, 0, n, true), covector, n, 1, false, true);
}

/** The sum of the squares of all the terms of `leftᵀ·L·U·right`. It overwrites `right`. */
function eliminationSquares({ n, lu, left, right }: Factors): number {
  let total = 0;
  for (let i = 0, row = 0; i < n; i++, row += n) {
    let sum = 0;
    for (let j = i; j < n; j++) sum += (lu[row + j] * right[j]) ** 2;
    right[i] = sum;
    for (let j = 0; j < i; j++) sum += lu[row + j] ** 2 * right[j];
    total += left[i] ** 2 * sum;
  }
  return total;
}

/** The same for `leftᵀ·A·right`, from the matrix at `a[at]`. */
function elementSquares(
  { n, order, rowScales, columnScales, left, right }: Factors,
  a: Storage,
  at: number,
): number {
  let total = 0;
  for (let i = 0; i < n; i++) {
    const row = order[i];
    for (let j = 0; j < n; j++) {
      total +=
        (left[i] * timesPowerOfTwo(a[at + row * n + j], -rowScales[row] - columnScales[j]) * right[j]) ** 2;
    }
  }
  return total;
}

/**
 * Whether the pivots alone rule rounding out, as they mostly do for a small matrix. Its scaled elements are below
 * 2, so the norm of its inverse, and of `left`, is below (2n)^(n − 1) / |det|.
 */
function isClearlyRegular({ n, lu }: Factors): boolean {
  let bound = 1 / (2 * n);
  for (let i = 0; i < n; i++) bound *= (2 * n) / Math.abs(lu[i * n + i]);
  return bound * FLOAT32_NOISE < 0.25;
}

/**
 * Whether the factorised matrix is singular to within rounding, in O(n²). Pass a float32 matrix as `rounded`
 * to count the rounding of its elements too.
 */
export function isSingular(factors: Factors, rounded?: Storage, at = 0): boolean {
  if (factors.zeroPivot >= 0) return true;
  if (isClearlyRegular(factors)) return false;
  findWeakestPair(factors);
  const stored = rounded ? FLOAT32_NOISE ** 2 * elementSquares(factors, rounded, at) : 0;
  const noise = stored + FLOAT64_NOISE ** 2 * eliminationSquares(factors);
  // Rounding alone stays far below overflow; only extreme scaling gets there.
  return noise >= 1 && noise < Infinity;
}
