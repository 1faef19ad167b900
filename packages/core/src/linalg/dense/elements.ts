// Moving and scaling the elements of flat matrices.
import { exponentOf, scaleFor, timesPowerOfTwo } from "../scaling";
import type { Floats, Scratch } from "./scratch";

/** A sum of squares below this may have lost terms to underflow. */
export const SMALLEST_SQUARE = 1e-290;

/** From this length on, a typed array's own methods beat a loop. */
const LONG_RUN = 64;
const TILE = 16;

/** Copies `size` elements, from `x[from]` to `out[to]`. */
export function copy<Out extends Floats>(out: Out, x: Floats, size: number, to = 0, from = 0): Out {
  if (size >= LONG_RUN && !Array.isArray(x)) (out as Float64Array).set(x.subarray(from, from + size), to);
  else for (let i = 0; i < size; i++) out[to + i] = x[from + i];
  return out;
}

export function fill(out: Floats, value: number, start: number, end: number): Floats {
  if (end - start >= LONG_RUN) out.fill(value, start, end);
  else for (let i = start; i < end; i++) out[i] = value;
  return out;
}

export function writeIdentity<Out extends Floats>(out: Out, m: number, n: number, value = 1): Out {
  fill(out, 0, 0, m * n);
  for (let i = 0; i < m && i < n; i++) out[i * n + i] = value;
  return out;
}

/** Writes the transpose of an m×n matrix to another array. The rows of each may be further apart than they are long. */
export function writeTranspose<Out extends Floats>(
  out: Out,
  x: Floats,
  m: number,
  n: number,
  outRow = m,
  xRow = n,
): Out {
  for (let top = 0; top < m; top += TILE) {
    const bottom = Math.min(top + TILE, m);
    for (let j = 0; j < n; j++) {
      for (
        let to = j * outRow + top, end = to + bottom - top, from = top * xRow + j;
        to < end;
        from += xRow
      ) {
        out[to++] = x[from];
      }
    }
  }
  return out;
}

/** Writes the symmetric matrix that has the lower triangle of `x`. */
export function mirrorLower(out: Floats, x: Floats, n: number): Floats {
  for (let i = 0; i < n; i++) for (let j = 0; j <= i; j++) out[i * n + j] = out[j * n + i] = x[i * n + j];
  return out;
}

export function swapRows(x: Floats, first: number, second: number, width: number): void {
  if (first === second) return;
  for (let p = first * width, q = second * width, end = p + width; p < end; p++, q++) {
    const held = x[p];
    x[p] = x[q];
    x[q] = held;
  }
}

export function negateRow(x: Floats, row: number, width: number): void {
  for (let p = row * width, end = p + width; p < end; p++) x[p] = 0 - x[p];
}

/** The largest magnitude among `count` elements, or NaN if one is NaN. */
export function largestMagnitude(x: Floats, start: number, count: number): number {
  let largest = 0;
  for (let p = start, end = start + count; p < end; p++) {
    const magnitude = Math.abs(x[p]);
    if (!(magnitude <= largest)) largest = Math.max(largest, magnitude);
  }
  return largest;
}

export const isFiniteMatrix = (x: Floats, size: number): boolean => largestMagnitude(x, 0, size) < Infinity;

export function sumOfSquares(x: Floats, start: number, count: number): number {
  let squares = 0;
  for (let p = start, end = start + count; p < end; p++) squares += x[p] * x[p];
  return squares;
}

/** The Euclidean norm of `count` elements, with no overflow or underflow on the way. */
export function normOf(x: Floats, start: number, count: number): number {
  const squares = sumOfSquares(x, start, count);
  return squares > SMALLEST_SQUARE && squares < Infinity ? Math.sqrt(squares) : extremeNorm(x, start, count);
}

function extremeNorm(x: Floats, start: number, count: number): number {
  const largest = largestMagnitude(x, start, count);
  if (!(largest > 0 && largest < Infinity)) return largest;
  let squares = 0;
  for (let p = start; p < start + count; p++) squares += (x[p] / largest) * (x[p] / largest);
  return largest * Math.sqrt(squares);
}

/** Multiplies `count` elements by `2^exponent`. */
export function rescale(x: Floats, exponent: number, start: number, count: number): void {
  for (let rest = exponent; rest !== 0; ) {
    const part = Math.max(-1000, Math.min(rest, 1000));
    const factor = timesPowerOfTwo(1, part);
    for (let p = start, end = start + count; p < end; p++) x[p] *= factor;
    rest -= part;
  }
}

/**
 * Brings `count` elements near 1 if they are far from it, and gives the exponent that `rescale` undoes it by. That
 * is NaN if an element is not finite.
 */
export function moderate(x: Floats, start: number, count: number): number {
  const largest = largestMagnitude(x, start, count);
  if ((largest > 1e-20 && largest < 1e20) || largest === 0) return 0;
  if (!(largest < Infinity)) return NaN;
  const exponent = exponentOf(largest);
  rescale(x, -exponent, start, count);
  return exponent;
}

/**
 * Copies `x[m, n]` to `out`, which may be `x`, with each row divided by `2^exponents[i]` so that its largest element is
 * near 1. It says whether all are finite, and writes the sum of the squares of each column to `squares`.
 */
export function normaliseRows(
  scratch: Scratch,
  out: Floats,
  exponents: Floats,
  x: Floats,
  m: number,
  n: number,
  squares?: Floats,
): boolean {
  let allFinite = scratch.blocked?.normaliseRows(out, exponents, x, m, n, squares);
  if (allFinite !== undefined) return allFinite;
  allFinite = true;
  if (squares) fill(squares, 0, 0, n);
  for (let i = 0, row = 0; i < m; i++, row += n) {
    let largest = 0;
    for (let p = row; p < row + n; p++) {
      const magnitude = Math.abs(x[p]);
      out[p] = x[p];
      if (!(magnitude <= largest)) largest = Math.max(largest, magnitude);
    }
    // Most rows are near enough already.
    const exponent = largest > 0.125 && largest < 8 ? 0 : scaleFor(exponentOf(largest));
    if (!(largest < Infinity)) allFinite = false;
    if (exponent) rescale(out, -exponent, row, n);
    exponents[i] = exponent;
    if (squares) for (let j = 0; j < n; j++) squares[j] += out[row + j] * out[row + j];
  }
  return allFinite;
}
