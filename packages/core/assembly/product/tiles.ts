// The register tiles of a product. All sum an element's terms in the same order, so the choice changes no bits.
import { multiplyAdd, PANEL, storeRow, zeros } from "./vectors";

/** The largest tile to use, as rows by vectors. src/kernels/product/tiles.ts finds the best for the runtime. */
export enum Tile {
  /** With its operands and a product, it fills the 15 vector registers that V8 has on x64. */
  FourByTwo,
  /** The same where multiplying and adding are fused. */
  SixByTwo,
  /** For 32 registers, or for an engine that joins pairs of vectors. */
  SixByFour,
}

/** The row length of the scratch for a tile that cannot be stored as it is. */
const SPILL_ROW: i32 = 2 * PANEL;

// What the tiles of one call have in common, as `multiplyTiles` describes it. Each thread has its own instance.
let rowOfA = 0,
  stepOfA = 0,
  panelOfB = 0,
  stepOfB = 0,
  terms = 0;

/** An engine joins vectors only if they are stored side by side, with no branch or load between. */
/* @inline */ function storeSums(vectors: i32, out: i32, a: v128, b: v128, c: v128, d: v128): void {
  v128.store(out, a);
  if (vectors > 1) v128.store(out, b, 16);
  if (vectors > 2) {
    v128.store(out, c, 32);
    v128.store(out, d, 48);
  }
}

/** Stores one whole tile of 4 or 6 `rows` by 1, 2 or 4 `vectors`, which are constants. Rows after `last` repeat it. */
/* @inline */ function sumTile<T>(
  rows: i32,
  vectors: i32,
  out: i32,
  outRow: i32,
  x: i32,
  last: i32,
  y: i32,
): void {
  const xRow = rowOfA,
    xStep = stepOfA,
    yPanel = panelOfB,
    yStep = stepOfB;
  const x1 = min(1, last) * xRow;
  const x2 = min(2, last) * xRow;
  const x3 = min(3, last) * xRow;
  const x4 = min(4, last) * xRow;
  const x5 = min(5, last) * xRow;
  const end = x + terms * xStep;
  const zero = zeros();
  // biome-ignore format: a line for each row
  let a0 = zero, b0 = zero, c0 = zero, d0 = zero,
    a1 = zero, b1 = zero, c1 = zero, d1 = zero,
    a2 = zero, b2 = zero, c2 = zero, d2 = zero,
    a3 = zero, b3 = zero, c3 = zero, d3 = zero,
    a4 = zero, b4 = zero, c4 = zero, d4 = zero,
    a5 = zero, b5 = zero, c5 = zero, d5 = zero;
  do {
    const a = v128.load(y);
    const b = vectors > 1 ? v128.load(y, 16) : zero;
    const c = vectors > 2 ? v128.load(y + yPanel) : zero;
    const d = vectors > 2 ? v128.load(y + yPanel, 16) : zero;
    let factor = v128.load_splat<T>(x);
    a0 = multiplyAdd<T>(factor, a, a0);
    if (vectors > 1) b0 = multiplyAdd<T>(factor, b, b0);
    if (vectors > 2) c0 = multiplyAdd<T>(factor, c, c0);
    if (vectors > 2) d0 = multiplyAdd<T>(factor, d, d0);
    factor = v128.load_splat<T>(x + x1);
    a1 = multiplyAdd<T>(factor, a, a1);
    if (vectors > 1) b1 = multiplyAdd<T>(factor, b, b1);
    if (vectors > 2) c1 = multiplyAdd<T>(factor, c, c1);
    if (vectors > 2) d1 = multiplyAdd<T>(factor, d, d1);
    factor = v128.load_splat<T>(x + x2);
    a2 = multiplyAdd<T>(factor, a, a2);
    if (vectors > 1) b2 = multiplyAdd<T>(factor, b, b2);
    if (vectors > 2) c2 = multiplyAdd<T>(factor, c, c2);
    if (vectors > 2) d2 = multiplyAdd<T>(factor, d, d2);
    factor = v128.load_splat<T>(x + x3);
    a3 = multiplyAdd<T>(factor, a, a3);
    if (vectors > 1) b3 = multiplyAdd<T>(factor, b, b3);
    if (vectors > 2) c3 = multiplyAdd<T>(factor, c, c3);
    if (vectors > 2) d3 = multiplyAdd<T>(factor, d, d3);
    if (rows > 4) {
      factor = v128.load_splat<T>(x + x4);
      a4 = multiplyAdd<T>(factor, a, a4);
      if (vectors > 1) b4 = multiplyAdd<T>(factor, b, b4);
      if (vectors > 2) c4 = multiplyAdd<T>(factor, c, c4);
      if (vectors > 2) d4 = multiplyAdd<T>(factor, d, d4);
      factor = v128.load_splat<T>(x + x5);
      a5 = multiplyAdd<T>(factor, a, a5);
      if (vectors > 1) b5 = multiplyAdd<T>(factor, b, b5);
      if (vectors > 2) c5 = multiplyAdd<T>(factor, c, c5);
      if (vectors > 2) d5 = multiplyAdd<T>(factor, d, d5);
    }
    y += yStep;
    x += xStep;
  } while (x !== end);
  storeSums(vectors, out, a0, b0, c0, d0);
  storeSums(vectors, out + outRow, a1, b1, c1, d1);
  storeSums(vectors, out + 2 * outRow, a2, b2, c2, d2);
  storeSums(vectors, out + 3 * outRow, a3, b3, c3, d3);
  if (rows > 4) {
    storeSums(vectors, out + 4 * outRow, a4, b4, c4, d4);
    storeSums(vectors, out + 5 * outRow, a5, b5, c5, d5);
  }
}

// Each shape is a function of its own, so that it has the registers to itself.
function tile4x1<T>(out: i32, outRow: i32, x: i32, last: i32, y: i32): void {
  sumTile<T>(4, 1, out, outRow, x, last, y);
}
function tile6x1<T>(out: i32, outRow: i32, x: i32, last: i32, y: i32): void {
  sumTile<T>(6, 1, out, outRow, x, last, y);
}
function tile4x2<T>(out: i32, outRow: i32, x: i32, last: i32, y: i32): void {
  sumTile<T>(4, 2, out, outRow, x, last, y);
}
function tile6x2<T>(out: i32, outRow: i32, x: i32, last: i32, y: i32): void {
  sumTile<T>(6, 2, out, outRow, x, last, y);
}
function tile6x4<T>(out: i32, outRow: i32, x: i32, last: i32, y: i32): void {
  sumTile<T>(6, 4, out, outRow, x, last, y);
}

/** Moves part of a tile from scratch to the result, or adds it. */
function deliver<T>(out: i32, outRow: i32, spill: i32, rows: i32, width: i32, sign: i32): void {
  for (; rows > 0; rows--, out += outRow, spill += SPILL_ROW) {
    storeRow<T>(out, v128.load(spill), v128.load(spill, 16), width, sign);
    if (width > PANEL)
      storeRow<T>(out + PANEL, v128.load(spill, 32), v128.load(spill, 48), width - PANEL, sign);
  }
}

/**
 * `rows` rows of a product. Element (i, p) of `a` is at `i·aRow + p·aStep`, and row p of panel j of `b` at
 * `j·bPanel + p·bStep`. Smaller tiles do the edges. `spill` is scratch for one tile.
 */
export function multiplyTiles<T>(
  tile: Tile,
  out: i32,
  outRow: i32,
  a: i32,
  aRow: i32,
  aStep: i32,
  b: i32,
  bPanel: i32,
  bStep: i32,
  rows: i32,
  width: i32,
  depth: i32,
  sign: i32,
  spill: i32,
): void {
  rowOfA = aRow;
  stepOfA = aStep;
  panelOfB = bPanel;
  stepOfB = bStep;
  terms = depth;
  for (let height = 0; rows > 0; rows -= height, out += height * outRow, a += height * aRow) {
    height = tile !== Tile.FourByTwo && rows > 4 && rows !== 8 ? 6 : 4;
    for (let done = 0, bytes = 0; done < width; done += bytes) {
      const left = width - done;
      const isWide = height === 6 && tile === Tile.SixByFour && left > PANEL + 16;
      bytes = left <= 16 ? 16 : isWide ? 2 * PANEL : PANEL;
      const isWhole = !sign && rows >= height && left >= bytes;
      const to = isWhole ? out + done : spill;
      const toRow = isWhole ? outRow : SPILL_ROW;
      const y = b + (done >> 5) * bPanel;
      if (isWide) tile6x4<T>(to, toRow, a, rows - 1, y);
      else if (height === 6 && bytes === PANEL) tile6x2<T>(to, toRow, a, rows - 1, y);
      else if (bytes === PANEL) tile4x2<T>(to, toRow, a, rows - 1, y);
      else if (height === 6) tile6x1<T>(to, toRow, a, rows - 1, y);
      else tile4x1<T>(to, toRow, a, rows - 1, y);
      if (!isWhole) deliver<T>(out + done, outRow, spill, min(rows, height), min(left, bytes), sign);
    }
  }
}
