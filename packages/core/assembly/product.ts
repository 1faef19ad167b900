// Dense products in float32 and float64. Addresses, strides and widths are in bytes. The module
// keeps no state outside its memory, so threads can each run an instance on a shared one.
import { pack, transpose } from "./product/pack";
import { combineRows, dotRows } from "./product/rows";
import { multiplyTiles } from "./product/tiles";
import { PANEL } from "./product/vectors";

/** How many terms a tile sums before it adds them to the result. Rounding depends on nothing else. */
const DEPTH: i32 = 256;
/** Rows further apart than this evict each other from the cache, and are packed if they are read often. */
const NEAR: i32 = 256;
// A thread's scratch holds the panels of `b`, one tile, and the rows of `a`. Its size is also in src/kernels/product/kernels.ts.
const SPILL: i32 = 9 << 15;
const A_ROWS: i32 = 5 << 16;
export const PANEL_BYTES: i32 = 14 << 16;

/** Which operand of the whole product is a vector, and so contiguous. */
enum Vector {
  Neither,
  Right,
  Left,
}

/** `count` elements of a product with a vector. With `across`, each row of `x` gives one of them. */
function multiplyVector(
  size: i32,
  out: i32,
  x: i32,
  xRow: i32,
  across: bool,
  vector: i32,
  count: i32,
  depth: i32,
  sign: i32,
): void {
  // As in a tile, each lane sums `DEPTH` terms before it adds them to the result.
  const run = across ? (DEPTH * PANEL) / size : DEPTH;
  for (; depth > 0; depth -= run, x += run * (across ? size : xRow), vector += run * size) {
    const terms = min(depth, run);
    if (across) {
      if (size === 4) dotRows<f32>(out, x, xRow, vector, count, terms * size, sign);
      else dotRows<f64>(out, x, xRow, vector, count, terms * size, sign);
    } else if (size === 4) combineRows<f32>(out, x, xRow, vector, terms, count * size, sign);
    else combineRows<f64>(out, x, xRow, vector, terms, count * size, sign);
    if (!sign) sign = 1;
  }
}

/**
 * `out[rows, columns] = a[rows, k]·b[k, columns]`, or `+=` or `−=` for a `sign` of ±1, for at most 256 rows of 1024
 * bytes. Elements have `size` bytes. `panels` has `PANEL_BYTES` of scratch for each thread, and before them the `Tile` to use.
 */
export function multiply(
  size: i32,
  out: i32,
  outRow: i32,
  a: i32,
  aRow: i32,
  aTransposed: bool,
  b: i32,
  bRow: i32,
  bTransposed: bool,
  rows: i32,
  columns: i32,
  k: i32,
  sign: i32,
  vector: Vector,
  panels: i32,
  thread: i32,
): void {
  if (vector === Vector.Right) {
    multiplyVector(size, out, a, aRow, !aTransposed || aRow === size, b, rows, k, sign);
    return;
  }
  if (vector === Vector.Left) {
    multiplyVector(size, out, b, bRow, bTransposed, a, columns, k, sign);
    return;
  }
  const scratch = panels + thread * PANEL_BYTES;
  const tile = load<i32>(panels - 4);
  const width = columns * size;
  const packsA = aTransposed && aRow > NEAR && width > 2 * PANEL;
  const packsB = bTransposed || (bRow > NEAR && rows > 8);
  const aStep = aTransposed ? aRow : size;
  for (let left = k; left > 0; left -= DEPTH) {
    const depth = min(left, DEPTH);
    const panel = (depth + 4) * PANEL;
    const packedRow = (DEPTH + 16) * size;
    if (packsA) transpose(scratch + A_ROWS, packedRow, a, aRow, depth, rows * size, size);
    if (packsB) pack(scratch, panel, b, bRow, bTransposed, depth, columns, size);
    const x = packsA ? scratch + A_ROWS : a;
    const xRow = packsA ? packedRow : aTransposed ? size : aRow;
    const xStep = packsA ? size : aStep;
    const y = packsB ? scratch : b;
    const yPanel = packsB ? panel : PANEL;
    const yStep = packsB ? PANEL : bRow;
    const spill = scratch + SPILL;
    if (size === 4)
      multiplyTiles<f32>(
        tile,
        out,
        outRow,
        x,
        xRow,
        xStep,
        y,
        yPanel,
        yStep,
        rows,
        width,
        depth,
        sign,
        spill,
      );
    else
      multiplyTiles<f64>(
        tile,
        out,
        outRow,
        x,
        xRow,
        xStep,
        y,
        yPanel,
        yStep,
        rows,
        width,
        depth,
        sign,
        spill,
      );
    a += DEPTH * aStep;
    b += DEPTH * (bTransposed ? size : bRow);
    if (!sign) sign = 1;
  }
}

/** `count` contiguous products, each small enough for `multiply`, of the items of `a` and `b` that two lists name. */
export function multiplyItems(
  size: i32,
  out: i32,
  a: i32,
  aItems: i32,
  aTransposed: bool,
  b: i32,
  bItems: i32,
  bTransposed: bool,
  m: i32,
  n: i32,
  k: i32,
  count: i32,
  panels: i32,
  thread: i32,
): void {
  const aRow = (aTransposed ? m : k) * size;
  const bRow = (bTransposed ? k : n) * size;
  const vector = n === 1 ? Vector.Right : m === 1 ? Vector.Left : Vector.Neither;
  for (let i = 0; i < count; i++, out += m * n * size) {
    const x = a + load<i32>(aItems + 4 * i) * m * k * size;
    const y = b + load<i32>(bItems + 4 * i) * k * n * size;
    multiply(
      size,
      out,
      n * size,
      x,
      aRow,
      aTransposed,
      y,
      bRow,
      bTransposed,
      m,
      n,
      k,
      0,
      vector,
      panels,
      thread,
    );
  }
}
