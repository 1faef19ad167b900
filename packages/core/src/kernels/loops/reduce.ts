// Each function reduces the middle axis of `x`, which is [outer, length, inner].

import type { Storage } from "../../protocol/dtype";
import { checkInt32 } from "../../protocol/sums";
import { INT32 } from "../types";

declare const TYPE: number;

export function sums(
  out: Storage,
  x: Storage,
  outer: number,
  length: number,
  inner: number,
  divisor: number,
): void {
  if (inner === 1) {
    for (let to = 0, i = 0; to < outer; to++) {
      let total = 0;
      for (const end = i + length; i < end; i++) total += x[i];
      out[to] = divisor === 1 ? total : total / divisor;
    }
    return;
  }
  for (let to = 0, first = 0, column = 0, count = outer * inner; to < count; to++) {
    let total = 0;
    let i = first;
    for (let k = 0; k < length; k++, i += inner) total += x[i];
    out[to] = divisor === 1 ? total : total / divisor;
    if (++column < inner) first++;
    else {
      first = i - inner + 1;
      column = 0;
    }
  }
}

export function products(out: Storage, x: Storage, outer: number, length: number, inner: number): void {
  for (let block = 0, to = 0; block < outer; block++) {
    for (let first = block * length * inner, end = first + length * inner, j = 0; j < inner; j++) {
      let total = 1;
      for (let i = first + j; i < end; i += inner) total *= x[i];
      // Integers have no −0, and give NaN only where a zero meets an overflow.
      out[to++] = TYPE >= INT32 ? total || 0 : total;
    }
  }
}

/** The first NaN, else the first of the `largest` or smallest; or its `position`. `length` is at least 1. */
export function extremes(
  out: Storage,
  x: Storage,
  outer: number,
  length: number,
  inner: number,
  largest: boolean,
  position: boolean,
): void {
  for (let block = 0, to = 0; block < outer; block++) {
    for (let first = block * length * inner, j = 0; j < inner; j++) {
      let best = x[first + j];
      let found = 0;
      for (let k = 1, i = first + j + inner; k < length; k++, i += inner) {
        const value = x[i];
        if (largest ? value <= best : value >= best) continue;
        if (Number.isNaN(best)) break;
        best = value;
        found = k;
      }
      out[to++] = position ? found : best;
    }
  }
}

/** Running sums, carried in float64. */
export function runningSums(out: Storage, x: Storage, outer: number, length: number, inner: number): void {
  if (inner === 1) {
    for (let lane = 0, i = 0; lane < outer; lane++) {
      let total = 0;
      for (const end = i + length; i < end; i++) {
        total += x[i];
        out[i] = fitted(total);
      }
    }
    return;
  }
  const totals = new Float64Array(inner);
  for (let block = 0, i = 0; block < outer; block++) {
    totals.fill(-0);
    const end = i + length * inner;
    // Two rows at a time halve the trips to the totals.
    for (; i + inner < end; i += inner) {
      for (let j = 0; j < inner; j++, i++) {
        const first = totals[j] + x[i];
        totals[j] = first + x[i + inner];
        out[i] = fitted(first);
        out[i + inner] = fitted(totals[j]);
      }
    }
    for (let j = 0; i < end; j++, i++) out[i] = fitted(totals[j] + x[i]);
  }
}

function fitted(total: number): number {
  return TYPE === INT32 ? checkInt32("cumsum", total) : total;
}

export function dotLoop(a: Storage, b: Storage): number {
  let total = 0;
  for (let i = 0, length = a.length; i < length; i++) total += a[i] * b[i];
  return total;
}
