// Single passes for verbs that would otherwise take several. An array is `[outer, length, inner]` around its axis.
import type { Storage } from "../../protocol/dtype";
import { checkInt32 } from "../../protocol/sums";
import { INT32 } from "../types";

declare const TYPE: number;

// Several loops take four elements at a time, as their own checks cost more than the work.

export function progression(out: Storage, start: number, step: number): void {
  let i = 0;
  for (const end = out.length - 3; i < end; i += 4) {
    out[i] = start + i * step;
    out[i + 1] = start + (i + 1) * step;
    out[i + 2] = start + (i + 2) * step;
    out[i + 3] = start + (i + 3) * step;
  }
  for (; i < out.length; i++) out[i] = start + i * step;
}

/** Each slice less the one before it. */
export function differences(out: Storage, x: Storage, outer: number, length: number, inner: number): void {
  const width = (length - 1) * inner;
  if (width < 4) {
    // Narrow blocks go column by column.
    for (let j = 0, span = width + inner; j < width; j++)
      for (let to = j, from = j; to < out.length; to += width, from += span)
        out[to] = x[from + inner] - x[from];
    return;
  }
  for (let block = 0, to = 0, from = 0; block < outer; block++, from += inner) {
    const end = to + width;
    for (; to + 3 < end; to += 4, from += 4) {
      const next = from + inner;
      out[to] = x[next] - x[from];
      out[to + 1] = x[next + 1] - x[from + 1];
      out[to + 2] = x[next + 2] - x[from + 2];
      out[to + 3] = x[next + 3] - x[from + 3];
    }
    for (; to < end; to++, from++) out[to] = x[from + inner] - x[from];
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
  if (inner === 1 && count < 4) {
    // Narrow results go column by column.
    for (let j = 0; j < count; j++) {
      for (let to = j, start = 0; to < out.length; to += count, start += length) {
        const index = indices[to];
        if (index >>> 0 >= length) return false;
        out[to] = x[start + index];
      }
    }
    return true;
  }
  for (let block = 0, to = 0; block < outer; block++) {
    const start = block * length * inner;
    const end = to + count * inner;
    for (; inner === 1 && to + 3 < end; to += 4) {
      const a = indices[to];
      const b = indices[to + 1];
      const c = indices[to + 2];
      const d = indices[to + 3];
      if ((a | b | c | d) < 0 || a >= length || b >= length || c >= length || d >= length) return false;
      out[to] = x[start + a];
      out[to + 1] = x[start + b];
      out[to + 2] = x[start + c];
      out[to + 3] = x[start + d];
    }
    for (let j = 0; to < end; to++) {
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
  if (inner === 1) {
    for (let lane = 0; lane < outer; lane++) multiplyAlong(out, x, lane * length, (lane + 1) * length);
    return;
  }
  const products = new Float64Array(inner);
  for (let block = 0, i = 0; block < outer; block++) {
    products.fill(1);
    const end = i + length * inner;
    for (; i + inner < end; i += inner) {
      for (let j = 0; j < inner; j++, i++) {
        const first = products[j] * x[i];
        const second = first * x[i + inner];
        out[i] = fitted(first);
        out[i + inner] = fitted(second);
        products[j] = second;
      }
    }
    for (let j = 0; i < end; j++, i++) out[i] = fitted(products[j] * x[i]);
  }
}

function multiplyAlong(out: Storage, x: Storage, start: number, end: number): void {
  let product = 1;
  let i = start;
  for (; i + 1 < end; i += 2) {
    const first = product * x[i];
    product = first * x[i + 1];
    out[i] = fitted(first);
    out[i + 1] = fitted(product);
  }
  if (i < end) out[i] = fitted(product * x[i]);
}

function fitted(product: number): number {
  return TYPE === INT32 ? checkInt32("cumprod", product) : product;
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
