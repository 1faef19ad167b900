import { multiplyAdd, PANEL, storeRow, zeros } from "./vectors";

/**
 * `rows` rows of a product, in tiles of four rows by two vectors. With their operands they fill the 15 vector
 * registers that V8 has on x64. Element (i, p) of `a` is at `i·aRow + p·aStep`, and row p of panel j of `b`
 * at `j·bPanel + p·bStep`.
 */
export function multiplyTiles<T>(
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
): void {
  // A missing row repeats the one before it.
  const a1 = rows > 1 ? aRow : 0;
  const a2 = rows > 2 ? a1 + aRow : a1;
  const a3 = rows > 3 ? a2 + aRow : a2;
  const end = a + depth * aStep;
  for (; width > 0; width -= PANEL, out += PANEL, b += bPanel) {
    let low0 = zeros(),
      low1 = low0,
      low2 = low0,
      low3 = low0;
    let high0 = low0,
      high1 = low0,
      high2 = low0,
      high3 = low0;
    let x = a;
    let y = b;
    if (width > 16) {
      do {
        const low = v128.load(y);
        const high = v128.load(y, 16);
        const x0 = v128.load_splat<T>(x);
        const x1 = v128.load_splat<T>(x + a1);
        const x2 = v128.load_splat<T>(x + a2);
        const x3 = v128.load_splat<T>(x + a3);
        low0 = multiplyAdd<T>(x0, low, low0);
        high0 = multiplyAdd<T>(x0, high, high0);
        low1 = multiplyAdd<T>(x1, low, low1);
        high1 = multiplyAdd<T>(x1, high, high1);
        low2 = multiplyAdd<T>(x2, low, low2);
        high2 = multiplyAdd<T>(x2, high, high2);
        low3 = multiplyAdd<T>(x3, low, low3);
        high3 = multiplyAdd<T>(x3, high, high3);
        y += bStep;
        x += aStep;
      } while (x !== end);
    } else {
      do {
        const low = v128.load(y);
        low0 = multiplyAdd<T>(v128.load_splat<T>(x), low, low0);
        low1 = multiplyAdd<T>(v128.load_splat<T>(x + a1), low, low1);
        low2 = multiplyAdd<T>(v128.load_splat<T>(x + a2), low, low2);
        low3 = multiplyAdd<T>(v128.load_splat<T>(x + a3), low, low3);
        y += bStep;
        x += aStep;
      } while (x !== end);
    }
    storeRow<T>(out, low0, high0, width, sign);
    if (rows > 1) storeRow<T>(out + outRow, low1, high1, width, sign);
    if (rows > 2) storeRow<T>(out + 2 * outRow, low2, high2, width, sign);
    if (rows > 3) storeRow<T>(out + 3 * outRow, low3, high3, width, sign);
  }
}
