// Single passes for verbs that would otherwise take several. An array is `[outer, length, inner]` around its axis.
import type { Storage } from "../../protocol/dtype";
import { checkInt32 } from "../../protocol/sums";
import { INT32 } from "../types";

declare const TYPE: number;

export function progression(out: Storage, start: number, step: number): void {
  for (let i = 0; i < out.length; i++) out[i] = start + i * step;
}

/** Each slice less the one before it. */
export function differences(out: Storage, x: Storage, outer: number, length: number, inner: number): void {
  const run = (length - 1) * inner;
  for (let block = 0, to = 0, from = 0; block < outer; block++, from += inner) {
    let i = 0;
    for (; i + 1 < run; i += 2, to += 2, from += 2) {
      out[to] = x[from + inner] - x[from];
      out[to + 1] = x[from + inner + 1] - x[from + 1];
    }
    for (; i < run; i++, to++, from++) out[to] = x[from + inner] - x[from];
  }
}

/** Cross products of 3-vectors. An operand's step is 3, or 0 if it is one vector for all. */
export function crossProducts(out: Storage, a: Storage, aStep: number, b: Storage, bStep: number): void {
  for (let to = 0, i = 0, j = 0; to < out.length; to += 3, i += aStep, j += bStep) {
    const a0 = a[i];
    const a1 = a[i + 1];
    const a2 = a[i + 2];
    const b0 = b[j];
    const b1 = b[j + 1];
    const b2 = b[j + 2];
    out[to] = a1 * b2 - a2 * b1;
    out[to + 1] = a2 * b0 - a0 * b2;
    out[to + 2] = a0 * b1 - a1 * b0;
  }
}

/** Picks `count` elements of each lane. It stops at an index that is outside the axis, and then gives `false`. */
export function pickAlong(
  out: Storage,
  x: Storage,
  indices: Int32Array,
  outer: number,
  length: number,
  inner: number,
  count: number,
): boolean {
  for (let block = 0, to = 0; block < outer; block++) {
    const start = block * length * inner;
    for (let j = 0, end = to + count * inner; to < end; to++) {
      const index = indices[to];
      if (index >>> 0 >= length) return false;
      out[to] = x[start + index * inner + j];
      if (++j === inner) j = 0;
    }
  }
  return true;
}

export function runningProducts(
  out: Storage,
  x: Storage,
  outer: number,
  length: number,
  inner: number,
): void {
  const products = new Float64Array(inner);
  for (let block = 0, i = 0; block < outer; block++) {
    const end = i + length * inner;
    for (let product = 1; inner === 1 && i < end; i++) {
      product *= x[i];
      out[i] = TYPE === INT32 ? checkInt32("cumprod", product) : product;
    }
    if (inner > 1) products.fill(1);
    while (i < end) {
      for (let j = 0; j < inner; j++, i++) {
        products[j] *= x[i];
        out[i] = TYPE === INT32 ? checkInt32("cumprod", products[j]) : products[j];
      }
    }
  }
}

/** `out[i] = factors[i]·out[i − 1] + terms[i]` along each lane, which starts with its first term. */
export function recur(
  out: Storage,
  factors: Storage,
  terms: Storage,
  outer: number,
  length: number,
  inner: number,
): void {
  for (let block = 0, i = 0; block < outer; block++) {
    const end = i + length * inner;
    for (const second = i + inner; i < second; i++) out[i] = terms[i];
    for (; i < end; i++) out[i] = factors[i] * out[i - inner] + terms[i];
  }
}

/** Replaces each lane's centre by the sum of its squared distances from that. */
export function squaredDistances(
  centres: Float64Array,
  x: Storage,
  outer: number,
  length: number,
  inner: number,
): void {
  if (inner === 1) {
    for (let lane = 0; lane < outer; lane++)
      centres[lane] = squaresAround(centres[lane], x, lane * length, length);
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

/** A long run is summed in halves, so that rounding errors do not build up. */
function squaresAround(centre: number, x: Storage, start: number, length: number): number {
  if (length > 2048) {
    const half = length >> 1;
    return squaresAround(centre, x, start, half) + squaresAround(centre, x, start + half, length - half);
  }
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
