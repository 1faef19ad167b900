// Loops over runs of `n` float64 elements, and the product of any size.
import { multiply, PANEL_BYTES } from "../product";
import { multiplyAdd, zeros } from "../product/vectors";

/* @inline */ export function total(x: v128): f64 {
  return f64x2.extract_lane(x, 0) + f64x2.extract_lane(x, 1);
}

export function dot(x: i32, y: i32, n: i32): f64 {
  let sum0 = zeros();
  let sum1 = sum0;
  let sum2 = sum0;
  let sum3 = sum0;
  for (; n >= 8; n -= 8, x += 64, y += 64) {
    sum0 = multiplyAdd<f64>(v128.load(x), v128.load(y), sum0);
    sum1 = multiplyAdd<f64>(v128.load(x, 16), v128.load(y, 16), sum1);
    sum2 = multiplyAdd<f64>(v128.load(x, 32), v128.load(y, 32), sum2);
    sum3 = multiplyAdd<f64>(v128.load(x, 48), v128.load(y, 48), sum3);
  }
  let sum = total(f64x2.add(f64x2.add(sum0, sum1), f64x2.add(sum2, sum3)));
  for (; n > 0; n--, x += 8, y += 8) sum += load<f64>(x) * load<f64>(y);
  return sum;
}

/** `out += scale·x`. */
export function addScaled(out: i32, x: i32, scale: f64, n: i32): void {
  const scales = f64x2.splat(scale);
  for (; n >= 4; n -= 4, out += 32, x += 32) {
    v128.store(out, multiplyAdd<f64>(scales, v128.load(x), v128.load(out)));
    v128.store(out, multiplyAdd<f64>(scales, v128.load(x, 16), v128.load(out, 16)), 16);
  }
  for (; n > 0; n--, out += 8, x += 8) store<f64>(out, load<f64>(out) + scale * load<f64>(x));
}

export function scale(x: i32, factor: f64, n: i32): void {
  const factors = f64x2.splat(factor);
  for (; n >= 2; n -= 2, x += 16) v128.store(x, f64x2.mul(v128.load(x), factors));
  if (n > 0) store<f64>(x, load<f64>(x) * factor);
}

export function divide(x: i32, divisor: f64, n: i32): void {
  const divisors = f64x2.splat(divisor);
  for (; n >= 2; n -= 2, x += 16) v128.store(x, f64x2.div(v128.load(x), divisors));
  if (n > 0) store<f64>(x, load<f64>(x) / divisor);
}

export function clear(x: i32, n: i32): void {
  for (; n >= 2; n -= 2, x += 16) v128.store(x, zeros());
  if (n > 0) store<f64>(x, 0);
}

export function copy(out: i32, x: i32, n: i32): void {
  for (; n >= 2; n -= 2, out += 16, x += 16) v128.store(out, v128.load(x));
  if (n > 0) store<f64>(out, load<f64>(x));
}

export function swap(x: i32, y: i32, n: i32): void {
  for (; n >= 2; n -= 2, x += 16, y += 16) {
    const held = v128.load(x);
    v128.store(x, v128.load(y));
    v128.store(y, held);
  }
  if (n > 0) swapElements(x, y);
}

/* @inline */ export function swapElements(x: i32, y: i32): void {
  const held = load<f64>(x);
  store<f64>(x, load<f64>(y));
  store<f64>(y, held);
}

/** The largest magnitude, or NaN if there is one. */
export function largest(x: i32, n: i32): f64 {
  let low = zeros();
  let high = low;
  let unordered = low;
  for (; n >= 4; n -= 4, x += 32) {
    const first = f64x2.abs(v128.load(x));
    const second = f64x2.abs(v128.load(x, 16));
    low = f64x2.pmax(low, first);
    high = f64x2.pmax(high, second);
    unordered = f64x2.add(unordered, f64x2.add(first, second));
  }
  low = f64x2.pmax(low, high);
  let result = max(f64x2.extract_lane(low, 0), f64x2.extract_lane(low, 1));
  for (; n > 0; n--, x += 8) result = max(result, abs(load<f64>(x)));
  return total(unordered) >= 0 ? result : NaN;
}

/** Writes exactly the transpose of `x[rows, columns]`. */
export function transpose(out: i32, outRow: i32, x: i32, xRow: i32, rows: i32, columns: i32): void {
  // Eight rows fill a cache line of the result.
  for (let top = 0; top < rows; top += 8) {
    const bottom = min(top + 8, rows);
    for (let j = 0; j < columns; j += 2) {
      let from = x + top * xRow + 8 * j;
      let to = out + j * outRow + 8 * top;
      const hasSecond = j + 1 < columns;
      let i = top;
      for (; i + 1 < bottom; i += 2, from += 2 * xRow, to += 16) {
        const first = v128.load(from);
        const second = v128.load(from + xRow);
        v128.store(to, f64x2.shuffle(first, second, 0, 2));
        if (hasSecond) v128.store(to + outRow, f64x2.shuffle(first, second, 1, 3));
      }
      if (i === bottom) continue;
      store<f64>(to, load<f64>(from));
      if (hasSecond) store<f64>(to + outRow, load<f64>(from, 8));
    }
  }
}

function addSquares(out: i32, x: i32, n: i32): void {
  for (; n >= 2; n -= 2, out += 16, x += 16) {
    v128.store(out, multiplyAdd<f64>(v128.load(x), v128.load(x), v128.load(out)));
  }
  if (n > 0) store<f64>(out, load<f64>(out) + load<f64>(x) * load<f64>(x));
}

/** As in src/linalg/dense/elements.ts, in place. It adds to `squares`, unless that is 0. */
export function normaliseRows(x: i32, exponents: i32, m: i32, n: i32, squares: i32): bool {
  let allFinite = true;
  for (; m > 0; m--, x += 8 * n, exponents += 8) {
    const size = largest(x, n);
    let exponent: i64 = 0;
    if (!(size < Infinity)) allFinite = false;
    else if (size >= 8 || (size <= 0.125 && size > 0)) {
      // The power of two to multiply by must be a normal number.
      exponent = min<i64>((reinterpret<i64>(size) >> 52) - 1023, 1022);
      scale(x, reinterpret<f64>((1023 - exponent) << 52), n);
    }
    store<f64>(exponents, exponent as f64);
    if (squares) addSquares(squares, x, n);
  }
  return allFinite;
}

/** `out[m, n] = a[m, k]·b[k, n]`, or `+=` or `−=` for a `sign` of ±1. */
export function product(
  out: i32,
  outRow: i32,
  a: i32,
  aRow: i32,
  aTransposed: bool,
  b: i32,
  bRow: i32,
  bTransposed: bool,
  m: i32,
  n: i32,
  k: i32,
  sign: i32,
  panels: i32,
  thread: i32,
): void {
  for (let i = 0; i < m; i += 256) {
    const x = a + i * (aTransposed ? 8 : aRow);
    for (let j = 0; j < n; j += 128) {
      const to = out + i * outRow + 8 * j;
      const y = b + j * (bTransposed ? bRow : 8);
      const rows = min(m - i, 256);
      const columns = min(n - j, 128);
      multiply(
        8,
        to,
        outRow,
        x,
        aRow,
        aTransposed,
        y,
        bRow,
        bTransposed,
        rows,
        columns,
        k,
        sign,
        0,
        panels,
        thread,
      );
    }
  }
}

/** A thread's own scratch, which is free between products. */
/* @inline */ export function scratchOf(panels: i32, thread: i32): i32 {
  return panels + thread * PANEL_BYTES;
}
