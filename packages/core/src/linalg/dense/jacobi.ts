// Jacobi's methods, which are the quickest and most accurate for small matrices. They keep vectors as rows, so that a
// rotation reads memory in order.
import { copy, normOf, SMALLEST_SQUARE, swapRows, writeIdentity } from "./elements";
import { orthonormalise } from "./qr";
import type { Floats, Scratch } from "./scratch";

/** Convergence is quadratic and takes about ten sweeps; the bound is there so that no input can hang. */
const MAX_SWEEPS = 60;
/** Beside a matrix of moderate size, a vector this short is noise that rotations cannot make orthogonal. */
const NEGLIGIBLE = 1e-60;

/** The tangent of the smaller angle that makes [[first, off], [off, second]] diagonal. */
function rotationTangent(first: number, second: number, off: number): number {
  const half = 0.5 * (second - first);
  const length = Math.sqrt(half * half + off * off);
  return off / (half < 0 ? half - length : half + length);
}

function rotateRows(data: Floats, p: number, q: number, width: number, cosine: number, sine: number): void {
  for (let i = p * width, j = q * width, end = i + width; i < end; i++, j++) {
    const x = data[i];
    const y = data[j];
    data[i] = cosine * x - sine * y;
    data[j] = sine * x + cosine * y;
  }
}

/** Moves the value that is next in ascending (1) or descending (−1) order to place `i`, and says from where. */
export function selectNext(values: Floats, i: number, count: number, direction: number): number {
  let best = i;
  for (let j = i + 1; j < count; j++) if (direction * values[j] < direction * values[best]) best = j;
  swapRows(values, i, best, 1);
  return best;
}

/** Rotates away each off-diagonal element of a symmetric matrix in turn, and says whether any needed it. */
function sweepSymmetric(a: Floats, vectors: Floats, n: number): boolean {
  let rotated = false;
  for (let p = 0; p < n; p++) {
    for (let q = p + 1; q < n; q++) {
      const off = a[p * n + q];
      const first = a[p * n + p];
      const second = a[q * n + q];
      if (!(off * off > 1e-32 * Math.abs(first * second) + SMALLEST_SQUARE)) continue;
      rotated = true;
      const tangent = rotationTangent(first, second, off);
      const cosine = 1 / Math.sqrt(1 + tangent * tangent);
      rotateRows(vectors, p, q, n, cosine, tangent * cosine);
      rotateRows(a, p, q, n, cosine, tangent * cosine);
      for (let i = 0; i < n; i++) {
        a[i * n + p] = a[p * n + i];
        a[i * n + q] = a[q * n + i];
      }
      a[p * n + p] = first - tangent * off;
      a[q * n + q] = second + tangent * off;
      a[p * n + q] = a[q * n + p] = 0;
    }
  }
  return rotated;
}

/** The eigenvalues of a moderate symmetric matrix, which is overwritten, in any order, and its eigenvectors as rows. */
export function diagonalise(scratch: Scratch, a: Floats, values: Floats, vectors: Floats, n: number): void {
  writeIdentity(vectors, n, n);
  if (scratch.blocked?.diagonalise(a, values, vectors, n)) return;
  for (let count = 0; count < MAX_SWEEPS; count++) if (!sweepSymmetric(a, vectors, n)) break;
  for (let i = 0; i < n; i++) values[i] = a[i * n + i];
}

/** Makes each pair of rows orthogonal in turn, and says whether any was not. */
function sweepRows(x: Floats, rotations: Floats | undefined, count: number, length: number): boolean {
  const tolerance = length * Number.EPSILON * Number.EPSILON;
  let rotated = false;
  for (let p = 0; p < count; p++) {
    for (let q = p + 1; q < count; q++) {
      let first = 0;
      let second = 0;
      let off = 0;
      for (let i = 0; i < length; i++) {
        const left = x[p * length + i];
        const right = x[q * length + i];
        first += left * left;
        second += right * right;
        off += left * right;
      }
      if (off * off <= tolerance * first * second || Math.min(first, second) < NEGLIGIBLE * NEGLIGIBLE)
        continue;
      rotated = true;
      const tangent = rotationTangent(first, second, off);
      const cosine = 1 / Math.sqrt(1 + tangent * tangent);
      rotateRows(x, p, q, length, cosine, tangent * cosine);
      if (rotations) rotateRows(rotations, p, q, count, cosine, tangent * cosine);
    }
  }
  return rotated;
}

/** Sorts singular values into descending order, and the rows of both factors with them. */
function sortSingular(
  x: Floats,
  values: Floats,
  rotations: Floats | undefined,
  count: number,
  length: number,
): void {
  for (let i = 0; i < count; i++) {
    const from = selectNext(values, i, count, -1);
    if (!rotations) continue;
    swapRows(x, i, from, length);
    swapRows(rotations, i, from, count);
  }
}

/**
 * Overwrites a moderate `x[count, length]`, which is not tall, with the orthonormal rows for which it was
 * `rotationsᵀ·diag(values)·x`. The values descend. Without `rotations`, only they are found.
 */
export function orthogonalise(
  scratch: Scratch,
  x: Floats,
  values: Floats,
  rotations: Floats | undefined,
  count: number,
  length: number,
): void {
  if (rotations) writeIdentity(rotations, count, count);
  const isDone = scratch.blocked?.orthogonalise(scratch, x, values, rotations, count, length);
  if (!isDone) {
    for (let i = 0; i < MAX_SWEEPS; i++) if (!sweepRows(x, rotations, count, length)) break;
    for (let i = 0; i < count; i++) values[i] = normOf(x, i * length, length);
  }
  sortSingular(x, values, rotations, count, length);
  if (isDone || !rotations) return;
  // Negligible rows give way to any that complete the set.
  if (values[count - 1] <= 2 * NEGLIGIBLE)
    copy(x, orthonormalise(scratch, x, count, length)[1], count * length);
  else for (let i = 0; i < count; i++) for (let j = 0; j < length; j++) x[i * length + j] /= values[i];
}
