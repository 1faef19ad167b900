import { PANEL } from "./vectors";

/**
 * Transposes `rows` rows of `width` bytes, whose elements have `size` bytes. It writes whole vectors in both
 * directions, so `out` needs room for up to three more rows and columns.
 */
export function transpose(out: i32, outRow: i32, x: i32, xRow: i32, rows: i32, width: i32, size: i32): void {
  const lanes = size === 4 ? 4 : 2;
  for (; rows > 0; rows -= lanes, x += lanes * xRow, out += 16) {
    // A missing row repeats the one before it.
    const x1 = rows > 1 ? x + xRow : x;
    const x2 = rows > 2 ? x1 + xRow : x1;
    const x3 = rows > 3 ? x2 + xRow : x2;
    for (let at = 0, to = out; at < width; at += 16, to += 2 * outRow) {
      let first = v128.load(x + at);
      let second = v128.load(x1 + at);
      if (size === 4) {
        const third = v128.load(x2 + at);
        const fourth = v128.load(x3 + at);
        storePairs(
          to,
          outRow,
          f32x4.shuffle(first, second, 0, 4, 1, 5),
          f32x4.shuffle(third, fourth, 0, 4, 1, 5),
        );
        to += 2 * outRow;
        first = f32x4.shuffle(first, second, 2, 6, 3, 7);
        second = f32x4.shuffle(third, fourth, 2, 6, 3, 7);
      }
      storePairs(to, outRow, first, second);
    }
  }
}

/** Stores the low halves of two vectors in one row and their high halves in the next. */
/* @inline */
function storePairs(out: i32, outRow: i32, x: v128, y: v128): void {
  v128.store(out, f64x2.shuffle(x, y, 0, 2));
  v128.store(out + outRow, f64x2.shuffle(x, y, 1, 3));
}

/**
 * Copies a matrix of `depth` rows and `count` columns into panels, `panel` bytes apart, that a tile reads in
 * order. With `across`, it is stored as its transpose.
 */
export function pack(
  out: i32,
  panel: i32,
  x: i32,
  xRow: i32,
  across: bool,
  depth: i32,
  count: i32,
  size: i32,
): void {
  if (across) {
    const lanes = size === 4 ? 8 : 4;
    for (; count > 0; count -= lanes, x += lanes * xRow, out += panel) {
      transpose(out, PANEL, x, xRow, min(count, lanes), depth * size, size);
    }
    return;
  }
  for (; depth > 0; depth--, x += xRow, out += PANEL) {
    for (let from = x, to = out; from < x + count * size; from += PANEL, to += panel) {
      v128.store(to, v128.load(from));
      v128.store(to, v128.load(from, 16), 16);
    }
  }
}
