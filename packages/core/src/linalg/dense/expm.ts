// Scaling and squaring, around a Taylor polynomial of degree 16 that is evaluated in powers of A⁴.
import { exponentOf, scaleFor } from "../scaling";
import { copy, fill, largestMagnitude, rescale } from "./elements";
import { multiply } from "./elimination";
import type { Floats, Scratch } from "./scratch";

/** The product of two n×n matrices, into another array. The static package has unrolled ones. */
export type SquareProduct = (out: Floats, a: Floats, b: Floats, n: number) => void;

/** Up to this size of the matrix, the terms past degree 16 are below rounding. */
const RADIUS = 0.75;
/** 1/16!, the last coefficient. */
const LAST_COEFFICIENT = 4.779477332387385e-14;

/** The largest sum of magnitudes in a row. */
function rowNorm(a: Floats, n: number): number {
  let largest = 0;
  for (let i = 0; i < n; i++) {
    let total = 0;
    for (let j = 0; j < n; j++) total += Math.abs(a[i * n + j]);
    if (total > largest) largest = total;
  }
  return largest;
}

/** Writes exp(A / 2^s) − I for the A in `first`, and gives the least `s` that brings A within the radius. */
function scaledSeries(
  scratch: Scratch,
  times: SquareProduct,
  sum: Floats,
  spare: Floats,
  first: Floats,
  n: number,
): number {
  const size = n * n;
  const second = scratch.take(size);
  const third = scratch.take(size);
  const fourth = scratch.take(size);
  times(second, first, first, n);
  times(third, second, first, n);
  times(fourth, second, second, n);
  // Powers measure the matrix better than its norm, which overscales one such as [[1, 1e8], [0, -1]].
  const reach = Math.max(Math.cbrt(rowNorm(third, n)), Math.sqrt(Math.sqrt(rowNorm(fourth, n))));
  const halvings = Math.max(0, exponentOf(reach / RADIUS) + 1);
  rescale(first, -halvings, 0, size);
  rescale(second, -2 * halvings, 0, size);
  rescale(third, -3 * halvings, 0, size);
  rescale(fourth, -4 * halvings, 0, size);

  let constant = LAST_COEFFICIENT;
  for (let p = 0; p < size; p++) spare[p] = constant * fourth[p];
  for (let degree = 12; degree >= 0; degree -= 4) {
    const cubic = constant * (degree + 4);
    const quadratic = cubic * (degree + 3);
    const linear = degree ? quadratic * (degree + 2) : 1;
    constant = linear * (degree + 1);
    for (let p = 0; p < size; p++)
      sum[p] = spare[p] + (cubic * third[p] + quadratic * second[p] + linear * first[p]);
    if (degree === 0) break;
    for (let p = 0; p < size; p += n + 1) sum[p] += constant;
    times(spare, sum, fourth, n);
  }
  return halvings;
}

/** Writes the exponential of an n×n matrix, which `out` may be. It is NaN if an element is not finite. */
export function exponential(scratch: Scratch, times: SquareProduct, out: Floats, a: Floats, n: number): void {
  const size = n * n;
  const largest = largestMagnitude(a, 0, size);
  if (!(largest < Infinity)) {
    fill(out, NaN, 0, size);
    return;
  }
  const scaled = copy(scratch.take(size), a, size);
  const rest = scratch.take(size);
  const square = scratch.take(size);
  // These halvings keep the fourth power finite.
  const early = largest < 1e60 ? 0 : Math.max(0, exponentOf(largest) - 200);
  rescale(scaled, -early, 0, size);
  const squarings = early + scaledSeries(scratch, times, rest, square, scaled, n);
  // The result is `rest` plus a diagonal of ones, kept apart so that a slow mode beside a fast one is not
  // rounded away. A one joins `rest` once its entry has decayed, so that a tiny entry keeps its digits too.
  const ones = fill(scaled, 1, 0, n);
  for (let step = 0; step < squarings; step++) {
    for (let i = 0; i < n; i++) {
      if (!ones[i] || rest[i * n + i] > -0.5) continue;
      rest[i * n + i] += 1;
      ones[i] = 0;
    }
    times(square, rest, rest, n);
    for (let i = 0, p = 0; i < n; i++) {
      for (let j = 0; j < n; j++, p++) rest[p] = square[p] + (ones[i] + ones[j]) * rest[p];
    }
  }
  copy(out, rest, size);
  for (let i = 0; i < n; i++) out[i * n + i] += ones[i];
}

/** Writes the derivative of the exponential at `a` along `e`: the upper right block of that of [[a, e], [0, a]]. */
export function exponentialAlong(scratch: Scratch, out: Floats, a: Floats, e: Floats, n: number): void {
  const width = 2 * n;
  const half = n * width;
  const repeatCorner = (x: Floats) => {
    for (let row = 0; row < half; row += width)
      copy(fill(x, 0, half + row, half + row + n), x, n, half + row + n, row);
  };
  const blocks = scratch.take(2 * half);
  // A large direction would add squarings, and a small one underflow.
  const exponent = scaleFor(exponentOf(largestMagnitude(e, 0, n * n) * n));
  for (let i = 0; i < n; i++) {
    copy(blocks, a, n, i * width, i * n);
    rescale(copy(blocks, e, n, i * width + n, i * n), -exponent, i * width + n, n);
  }
  repeatCorner(blocks);
  const times: SquareProduct = (to, x, y) => repeatCorner(multiply(scratch, to, x, y, n, width, width));
  exponential(scratch, times, blocks, blocks, width);
  for (let i = 0; i < n; i++) copy(out, blocks, n, i * n, i * width + n);
  rescale(out, exponent, 0, n * n);
}
