// Reductions of a function of the elements, in one pass. They take four elements at a time, as a loop's own checks cost
// more than the work.
import type { Storage } from "../../protocol/dtype";

/** A longer run is summed in halves, so that rounding errors do not build up. */
const LONG_SUM = 2048;

export function hasNonzero(x: Storage, start: number, end: number): number {
  let i = start;
  while (i + 3 < end && x[i] === 0 && x[i + 1] === 0 && x[i + 2] === 0 && x[i + 3] === 0) i += 4;
  while (i < end && x[i] === 0) i++;
  return +(i < end);
}

export function lacksZero(x: Storage, start: number, end: number): number {
  let i = start;
  while (i + 3 < end && x[i] !== 0 && x[i + 1] !== 0 && x[i + 2] !== 0 && x[i + 3] !== 0) i += 4;
  while (i < end && x[i] !== 0) i++;
  return +(i === end);
}

export function nonzeroCount(x: Storage, start: number, end: number): number {
  let count = 0;
  let i = start;
  for (; i + 3 < end; i += 4)
    count += +(x[i] !== 0) + +(x[i + 1] !== 0) + +(x[i + 2] !== 0) + +(x[i + 3] !== 0);
  for (; i < end; i++) count += +(x[i] !== 0);
  return count;
}

export function sumOfSizes(x: Storage, start: number, end: number): number {
  const middle = (start + end) >>> 1;
  if (end - start > LONG_SUM) return sumOfSizes(x, start, middle) + sumOfSizes(x, middle, end);
  let total = 0;
  let i = start;
  for (; i + 3 < end; i += 4)
    total += Math.abs(x[i]) + Math.abs(x[i + 1]) + (Math.abs(x[i + 2]) + Math.abs(x[i + 3]));
  for (; i < end; i++) total += Math.abs(x[i]);
  return total;
}

export function largestSize(x: Storage, start: number, end: number): number {
  let size = 0;
  let i = start;
  for (; i + 3 < end; i += 4) {
    const a = Math.abs(x[i]);
    const b = Math.abs(x[i + 1]);
    const c = Math.abs(x[i + 2]);
    const d = Math.abs(x[i + 3]);
    if (!(a <= size && b <= size && c <= size && d <= size)) size = Math.max(size, a, b, c, d);
  }
  for (; i < end; i++) size = Math.max(size, Math.abs(x[i]));
  return size;
}

/** Replaces each lane's centre by the sum of its squared distances from that. */
export function squaredDistances(
  centres: Float64Array,
  x: Storage,
  outer: number,
  length: number,
  inner: number,
): void {
  if (inner === 1 && length < 8) {
    for (let lane = 0, i = 0; lane < outer; lane++) {
      const centre = centres[lane];
      let total = 0;
      for (const end = i + length; i < end; i++) total += (x[i] - centre) * (x[i] - centre);
      centres[lane] = total;
    }
    return;
  }
  if (inner === 1) {
    for (let lane = 0, start = 0; lane < outer; lane++, start += length) {
      if (length > LONG_SUM) centres[lane] = squaresInHalves(centres[lane], x, start, length);
      else centres[lane] = squaresAround(centres[lane], x, start, length);
    }
    return;
  }
  const totals = new Float64Array(centres.length);
  for (let first = 0, start = 0; first < totals.length; first += inner) {
    let row = 0;
    for (; row + 1 < length; row += 2, start += 2 * inner) {
      for (let j = 0; j < inner; j++) {
        const a = x[start + j] - centres[first + j];
        const b = x[start + inner + j] - centres[first + j];
        totals[first + j] += a * a + b * b;
      }
    }
    for (let j = 0; row < length && j < inner; j++)
      totals[first + j] += (x[start++] - centres[first + j]) ** 2;
  }
  centres.set(totals);
}

function squaresInHalves(centre: number, x: Storage, start: number, length: number): number {
  if (length <= LONG_SUM) return squaresAround(centre, x, start, length);
  const half = length >> 1;
  return squaresInHalves(centre, x, start, half) + squaresInHalves(centre, x, start + half, length - half);
}

function squaresAround(centre: number, x: Storage, start: number, length: number): number {
  const end = start + length;
  let total = 0;
  let i = start;
  for (; i + 3 < end; i += 4) {
    const a = x[i] - centre;
    const b = x[i + 1] - centre;
    const c = x[i + 2] - centre;
    const d = x[i + 3] - centre;
    total += a * a + b * b + (c * c + d * d);
  }
  for (; i < end; i++) total += (x[i] - centre) * (x[i] - centre);
  return total;
}

/** Writes each total over `divisor`, or its root, and gives the smallest total; NaN if one is infinite. */
export function finishSpreads(
  out: Storage,
  totals: Float64Array,
  divisor: number,
  takesRoot: boolean,
): number {
  let smallest = Infinity;
  for (let i = 0; i < totals.length; i++) {
    const total = totals[i];
    if (total === Infinity) return NaN;
    if (total < smallest) smallest = total;
    const mean = divisor === 1 ? total : total / divisor;
    out[i] = takesRoot ? Math.sqrt(mean) : mean;
  }
  return smallest;
}
