// Eigenvalues and singular values, as users get them. All the results are NaN if an element is not finite.
import { copy, fill, mirrorLower, moderate, negateRow, rescale, swapRows, writeTranspose } from "./elements";
import { multiply } from "./elimination";
import { diagonalise, orthogonalise, selectNext } from "./jacobi";
import type { Floats, Scratch } from "./scratch";

/**
 * Whether the largest element of a row is negative. Vectors are turned so that it is not, which makes their signs
 * independent of the method. Of elements that are equal but for rounding, the first counts.
 */
function pointsBack(x: Floats, row: number, width: number): boolean {
  let largest = 0;
  for (let p = row * width, end = p + width; p < end; p++) {
    if (Math.abs(x[p]) > 1.0001 * Math.abs(largest)) largest = x[p];
  }
  return largest < 0;
}

/** The ascending eigenvalues of the symmetric matrix with the lower triangle of `a`, and its eigenvectors as columns. */
export function factorEigh(scratch: Scratch, values: Floats, vectors: Floats, a: Floats, n: number): void {
  const symmetric = mirrorLower(scratch.take(n * n), a, n);
  const exponent = moderate(symmetric, 0, n * n);
  if (Number.isNaN(exponent)) {
    fill(values, NaN, 0, n);
    fill(vectors, NaN, 0, n * n);
    return;
  }
  const rows = scratch.take(n * n);
  diagonalise(scratch, symmetric, values, rows, n);
  for (let i = 0; i < n; i++) {
    swapRows(rows, i, selectNext(values, i, n, 1), n);
    if (pointsBack(rows, i, n)) negateRow(rows, i, n);
  }
  rescale(values, exponent, 0, n);
  writeTranspose(vectors, rows, n, n);
}

/** The rows of a matrix or its columns, whichever are longer, as rows. */
const longRows = (scratch: Scratch, a: Floats, m: number, n: number): Floats =>
  m > n ? writeTranspose(scratch.take(m * n), a, m, n) : copy(scratch.take(m * n), a, m * n);

/** The reduced decomposition `u·diag(s)·vt` of `a[m, n]`, with `s` descending. */
export function factorSvd(
  scratch: Scratch,
  u: Floats,
  s: Floats,
  vt: Floats,
  a: Floats,
  m: number,
  n: number,
): void {
  const count = Math.min(m, n);
  const long = longRows(scratch, a, m, n);
  const exponent = moderate(long, 0, m * n);
  if (count === 0 || Number.isNaN(exponent)) {
    fill(u, NaN, 0, m * count);
    fill(s, NaN, 0, count);
    fill(vt, NaN, 0, count * n);
    return;
  }
  const short = scratch.take(count * count);
  orthogonalise(scratch, long, s, short, count, Math.max(m, n));
  const left = m > n ? long : short;
  const right = m > n ? short : long;
  for (let i = 0; i < count; i++) {
    if (!pointsBack(right, i, n)) continue;
    negateRow(left, i, m);
    negateRow(right, i, n);
  }
  rescale(s, exponent, 0, count);
  writeTranspose(u, left, count, m);
  copy(vt, right, count * n);
}

/** How many of the descending `values` exceed `tolerance` times the first. */
function countAbove(values: Floats, count: number, tolerance: number): number {
  let rank = 0;
  while (rank < count && values[rank] > tolerance * values[0]) rank++;
  return rank;
}

/** How many singular values exceed `tolerance` times the largest, or NaN if an element is not finite. */
export function rankOf(scratch: Scratch, a: Floats, m: number, n: number, tolerance: number): number {
  const count = Math.min(m, n);
  const long = longRows(scratch, a, m, n);
  const values = scratch.take(count);
  if (Number.isNaN(moderate(long, 0, m * n))) return NaN;
  if (count > 0) orthogonalise(scratch, long, values, undefined, count, Math.max(m, n));
  return countAbove(values, count, tolerance);
}

/** The pseudo-inverse `[n, m]`, in which singular values up to `tolerance` times the largest count as 0. */
export function pseudoInvert(
  scratch: Scratch,
  out: Floats,
  a: Floats,
  m: number,
  n: number,
  tolerance: number,
): void {
  const count = Math.min(m, n);
  const length = Math.max(m, n);
  const long = longRows(scratch, a, m, n);
  const exponent = moderate(long, 0, m * n);
  if (count === 0 || Number.isNaN(exponent)) {
    fill(out, NaN, 0, m * n);
    return;
  }
  const values = scratch.take(count);
  const short = scratch.take(count * count);
  orthogonalise(scratch, long, values, short, count, length);
  const rank = countAbove(values, count, tolerance);
  for (let i = 0; i < rank; i++) for (let j = 0; j < count; j++) short[i * count + j] /= values[i];
  const right = writeTranspose(scratch.take(n * rank), m > n ? short : long, rank, n);
  rescale(multiply(scratch, out, right, m > n ? long : short, n, rank, m), -exponent, 0, m * n);
}
