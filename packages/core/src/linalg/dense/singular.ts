// The one definition of "singular", for every package, kind and size: rounding could account for the determinant.
//
// A relative change in element (i, j) changes the determinant by that times `a[i, j]·a⁻¹[j, i]`. The matrix is
// singular if the roundings of its elements, and of their elimination, give a root sum of squares of 1 or more. No
// scaling of rows or columns changes that sum. It takes an inverse, so cheaper tests first pass what is far from it.
import { SMALLEST_SQUARE, sumOfSquares, writeIdentity } from "./elements";
import { multiply, substitute } from "./elimination";
import type { Floats, Scratch } from "./scratch";

/** Bounds on relative rounding, with room for it to add up: in elimination, and in storing float32 values. */
export const FLOAT64_NOISE = 2 ** -50;
export const FLOAT32_NOISE = 2 ** -22;

export const noiseOf = (dtype: string): number => (dtype === "float32" ? FLOAT32_NOISE : FLOAT64_NOISE);

/** The sum of the definition, squared, for a balanced `a` and its factors. It is NaN or infinite at a pivot of 0. */
export function roundingSquares(
  scratch: Scratch,
  a: Floats,
  lu: Floats,
  order: Floats,
  n: number,
  dtype: string,
): number {
  const lower = writeIdentity(scratch.take(n * n), n, n);
  const upper = writeIdentity(scratch.take(n * n), n, n);
  for (let i = 0, p = 0; i < n; i++)
    for (let j = 0; j < n; j++, p++) (j < i ? lower : upper)[p] = lu[p] * lu[p];
  const terms = multiply(scratch, scratch.take(n * n), lower, upper, n, n, n);
  // The transposed inverse of L·U.
  const inverse = writeIdentity(lower, n, n);
  substitute(scratch, inverse, lu, n, n, "upper", true);
  substitute(scratch, inverse, lu, n, n, "unitLower", true);
  const stored = dtype === "float32" ? FLOAT32_NOISE ** 2 : 0;
  let total = 0;
  for (let i = 0, p = 0; i < n; i++) {
    for (let from = (order[i] | 0) * n, end = from + n; from < end; from++, p++) {
      const noise = stored * a[from] * a[from] + FLOAT64_NOISE ** 2 * terms[p];
      if (noise !== 0 || lu[i * n + i] === 0) total += noise * inverse[p] * inverse[p];
    }
  }
  return total;
}

/** The limit for `growthOf`, safely short of where a matrix of this dtype could count as singular. */
export const growthLimit = (dtype: string): number => (dtype === "float32" ? 1e8 : 1e24);

/**
 * The product of the columns' norms over the determinant, squared. It bounds the condition number once columns are
 * scaled, and passes most small matrices at no cost. Overflow or underflow makes it large.
 */
export function growthOf(columnSquares: Floats, lu: Floats, n: number): number {
  let growth = 1;
  for (let j = 0; j < n; j++)
    growth *= (columnSquares[j] + SMALLEST_SQUARE) / (lu[j * n + j] * lu[j * n + j]);
  return growth;
}

/** By how much an estimate may fall short: after a step of the power method, and before it. */
const MARGIN = 16;
const FIRST_MARGIN = 1e8;

/**
 * Whether a matrix is far from singular, by an estimate of the norm of its scaled inverse M, which bounds the sum of
 * the definition. `apply` multiplies a vector by M or Mᵀ. A random vector measures many weak directions, and a step
 * of the power method finds a single one.
 */
export function hasSmallInverse(
  scratch: Scratch,
  n: number,
  dtype: string,
  apply: (x: Floats, transposed: boolean) => void,
): boolean {
  const x = scratch.take(n);
  for (let i = 0, seed = 1; i < n; i++) {
    seed = (Math.imul(seed, 747796405) + 1) | 0;
    x[i] = seed / 2 ** 30;
  }
  apply(x, false);
  const first = sumOfSquares(x, 0, n);
  if (first * (FIRST_MARGIN * noiseOf(dtype)) ** 2 < 1) return true;
  apply(x, true);
  return Math.max(first, sumOfSquares(x, 0, n) / first) * (MARGIN * noiseOf(dtype)) ** 2 < 1;
}

/**
 * Whether the `n` rows of a matrix, of `length` elements, are dependent to within rounding. `l` is the triangle that
 * has their lengths and angles. The sum is that of each row's length over its distance from the others.
 */
export function areDependent(scratch: Scratch, l: Floats, n: number, length: number, dtype: string): boolean {
  const inverse = writeIdentity(scratch.take(n * n), n, n);
  substitute(scratch, inverse, l, n, n, "lower", true);
  let total = 0;
  for (let j = 0; j < n; j++) total += sumOfSquares(l, j * n, j + 1) * sumOfSquares(inverse, j * n, n);
  return !(total * Math.max(noiseOf(dtype), length * Number.EPSILON) ** 2 < 1);
}
