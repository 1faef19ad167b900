// Adding runs of elements. Each rounds and wraps as the WebAssembly kernels do.

import type { Storage } from "../../protocol/dtype";
import { roundingError } from "../../protocol/sums";
import { FLOAT32, INT32 } from "../types";

declare const TYPE: number;

function scaled(scale: number, x: number): number {
  if (TYPE === FLOAT32) return Math.fround(Math.fround(scale) * x);
  return TYPE === INT32 ? Math.imul(scale, x) : scale * x;
}

export function addRun(
  dst: Storage,
  to: number,
  x: Storage,
  from: number,
  length: number,
  scale: number,
): void {
  // Four at a time, as the loop's own checks cost more than the arithmetic.
  for (; length > 3; length -= 4, to += 4, from += 4) {
    dst[to] += scaled(scale, x[from]);
    dst[to + 1] += scaled(scale, x[from + 1]);
    dst[to + 2] += scaled(scale, x[from + 2]);
    dst[to + 3] += scaled(scale, x[from + 3]);
  }
  for (; length > 0; length--) dst[to++] += scaled(scale, x[from++]);
}

export function scatterAddLoop(
  dst: Storage,
  x: Storage,
  indices: Int32Array,
  outer: number,
  length: number,
  inner: number,
  scale: number,
): void {
  for (let block = 0, from = 0; block < outer; block++) {
    for (let i = 0; i < indices.length; i++, from += inner) {
      if (indices[i] < 0) continue;
      if (inner === 1) dst[block * length + indices[i]] += scaled(scale, x[from]);
      else addRun(dst, (block * length + indices[i]) * inner, x, from, inner, scale);
    }
  }
}

/**
 * Adds the rows of `x` from element `from` on to the float64 `totals` at their slots, and skips −1. Rounding is
 * tallied in `errors`, except for float32, which has digits to spare.
 */
export function addToTotals(
  totals: Float64Array,
  errors: Float64Array,
  x: Storage,
  from: number,
  slots: Int32Array,
  width: number,
): void {
  for (let i = 0; i < slots.length; i++, from += width) {
    if (slots[i] < 0) continue;
    for (let at = from, to = slots[i] * width, end = to + width; to < end; to++, at++) {
      const total = totals[to] + x[at];
      if (TYPE !== FLOAT32) errors[to] += roundingError(totals[to], x[at], total);
      totals[to] = total;
    }
  }
}
