// Each function reduces the middle axis of `x`, which is [outer, length, inner].
import type { Storage } from "../../protocol/dtype";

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

/** In int32 arithmetic, which wraps: sums, or else products. */
export function wrapped(
  out: Storage,
  x: Storage,
  outer: number,
  length: number,
  inner: number,
  adds: boolean,
): void {
  for (let slab = 0, to = 0; slab < outer; slab++) {
    for (let first = slab * length * inner, end = first + length * inner, j = 0; j < inner; j++) {
      let total = adds ? 0 : 1;
      if (adds) for (let i = first + j; i < end; i += inner) total = (total + x[i]) | 0;
      else for (let i = first + j; i < end; i += inner) total = Math.imul(total, x[i]);
      out[to++] = total;
    }
  }
}

export function products(out: Storage, x: Storage, outer: number, length: number, inner: number): void {
  for (let slab = 0, to = 0; slab < outer; slab++) {
    for (let first = slab * length * inner, end = first + length * inner, j = 0; j < inner; j++) {
      let total = 1;
      for (let i = first + j; i < end; i += inner) total *= x[i];
      out[to++] = total;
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
  for (let slab = 0, to = 0; slab < outer; slab++) {
    for (let first = slab * length * inner, j = 0; j < inner; j++) {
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

/** Running sums. Along the last axis they are carried in float64, unless they wrap. */
export function runningSums(
  out: Storage,
  x: Storage,
  outer: number,
  length: number,
  inner: number,
  wraps: boolean,
): void {
  for (let slab = 0, i = 0; slab < outer; slab++) {
    const end = i + length * inner;
    if (inner > 1) {
      for (const second = i + inner; i < second; i++) out[i] = x[i];
      for (; i < end; i++) out[i] = out[i - inner] + x[i];
    } else if (wraps) for (let total = 0; i < end; i++) out[i] = total = (total + x[i]) | 0;
    else for (let total = 0; i < end; i++) out[i] = total += x[i];
  }
}

export function dotLoop(a: Storage, b: Storage): number {
  let total = 0;
  for (let i = 0, length = a.length; i < length; i++) total += a[i] * b[i];
  return total;
}
