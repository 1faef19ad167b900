// variant separate: --maximumMemory 65536
// variant fused: --maximumMemory 65536 --enable relaxed-simd
//
// Dense and sparse products in float32 and float64. Addresses, strides and widths are in bytes. The module
// keeps no state outside its memory, so threads can each run an instance on a shared one.
import { pack } from "./product/pack";
import { combineRows, dotRows } from "./product/rows";
import { multiplyTiles } from "./product/tiles";
import { PANEL } from "./product/vectors";

export { transpose } from "./product/pack";

// Where `describe` keeps the job.
const SIZE = 0;
const M = 4;
const N = 8;
const K = 12;
const OUT_ROW = 16;
const A_ROW = 20;
const B_ROW = 24;
const A_TRANSPOSED = 28;
const B_TRANSPOSED = 32;
const SIGN = 36;

/** How many terms a tile sums before it adds them to the result. Rounding depends on nothing else. */
const DEPTH: i32 = 256;
/** Rows further apart than this evict each other from the cache, and are packed if they are read often. */
const NEAR: i32 = 256;
/** Where the panels of `a` start in a thread's scratch. Those of `b` come first. */
const A_PANELS: i32 = 5 << 16;

/**
 * Sets up `out[m, n] = a[m, k]·b[k, n]`, or `+=` or `−=` for a `sign` of ±1. Elements have `size` bytes, and
 * an operand with one row or column is contiguous.
 */
export function describe(
  size: i32,
  m: i32,
  n: i32,
  k: i32,
  outRow: i32,
  aRow: i32,
  bRow: i32,
  aTransposed: i32,
  bTransposed: i32,
  sign: i32,
): void {
  store<i32>(SIZE, size);
  store<i32>(M, m);
  store<i32>(N, n);
  store<i32>(K, k);
  store<i32>(OUT_ROW, outRow);
  store<i32>(A_ROW, aRow);
  store<i32>(B_ROW, bRow);
  store<i32>(A_TRANSPOSED, aTransposed);
  store<i32>(B_TRANSPOSED, bTransposed);
  store<i32>(SIGN, sign);
}

/** `count` elements of a product with a vector. With `across`, each row of `x` gives one of them. */
function multiplyVector(out: i32, x: i32, xRow: i32, across: bool, vector: i32, count: i32): void {
  const size = load<i32>(SIZE);
  const depth = load<i32>(K);
  const sign = load<i32>(SIGN);
  if (across) {
    if (size === 4) dotRows<f32>(out, x, xRow, vector, count, depth * size, sign);
    else dotRows<f64>(out, x, xRow, vector, count, depth * size, sign);
  } else if (size === 4) combineRows<f32>(out, x, xRow, 0, vector, depth, count * size, sign);
  else combineRows<f64>(out, x, xRow, 0, vector, depth, count * size, sign);
}

/** A part of the described product, of at most 256 rows of 1024 bytes. `scratch` has 1 MiB for its panels. */
export function multiply(out: i32, a: i32, b: i32, rows: i32, columns: i32, scratch: i32): void {
  const size = load<i32>(SIZE);
  const outRow = load<i32>(OUT_ROW);
  const aRow = load<i32>(A_ROW);
  const bRow = load<i32>(B_ROW);
  const aTransposed = load<bool>(A_TRANSPOSED);
  const bTransposed = load<bool>(B_TRANSPOSED);
  const narrow = load<i32>(N) === 1;
  if (narrow || load<i32>(M) === 1) {
    const across = narrow ? !aTransposed || aRow === size : bTransposed;
    multiplyVector(out, narrow ? a : b, narrow ? aRow : bRow, across, narrow ? b : a, rows * columns);
    return;
  }
  const width = columns * size;
  const packsA = aTransposed && aRow > NEAR && width > 2 * PANEL;
  const packsB = bTransposed || (bRow > NEAR && rows > 8);
  const aNext = aTransposed ? size : aRow;
  const aStep = aTransposed ? aRow : size;
  let sign = load<i32>(SIGN);
  for (let left = load<i32>(K); left > 0; left -= DEPTH) {
    const depth = min(left, DEPTH);
    const panel = (depth + 4) * PANEL;
    if (packsA) pack(scratch + A_PANELS, panel, a, aRow, false, depth, rows, size);
    if (packsB) pack(scratch, panel, b, bRow, bTransposed, depth, columns, size);
    const y = packsB ? scratch : b;
    const yPanel = packsB ? panel : PANEL;
    const yStep = packsB ? PANEL : bRow;
    const xStep = packsA ? PANEL : aStep;
    for (let i = 0; i < rows; i += 4) {
      const at = i * aNext;
      const x = packsA ? scratch + A_PANELS + (at >> 5) * panel + (at & (PANEL - 1)) : a + at;
      const to = out + i * outRow;
      if (size === 4)
        multiplyTiles<f32>(to, outRow, x, aNext, xStep, y, yPanel, yStep, rows - i, width, depth, sign);
      else multiplyTiles<f64>(to, outRow, x, aNext, xStep, y, yPanel, yStep, rows - i, width, depth, sign);
    }
    a += DEPTH * aStep;
    b += DEPTH * (bTransposed ? size : bRow);
    if (!sign) sign = 1;
  }
}

/**
 * Adds `values[e]` times row `columns[e]` of `x` to row `rows[e]` of `out`, for `count` entries. Both have
 * rows of `width` bytes. If `columns` is 0, entry `e` takes row `e`.
 */
export function addEntries(
  out: i32,
  x: i32,
  width: i32,
  rows: i32,
  columns: i32,
  values: i32,
  count: i32,
  size: i32,
): void {
  for (let first = 0, end = 0; first < count; first = end) {
    const row = load<i32>(rows + 4 * first);
    while (++end < count && load<i32>(rows + 4 * end) === row);
    const to = out + row * width;
    const from = columns ? x : x + first * width;
    const indices = columns ? columns + 4 * first : 0;
    const weights = values + first * size;
    if (size === 4) combineRows<f32>(to, from, width, indices, weights, end - first, width, 1);
    else combineRows<f64>(to, from, width, indices, weights, end - first, width, 1);
  }
}
