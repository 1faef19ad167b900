import type { Storage } from "../../protocol/dtype";
import { multiplyBlocks } from "./blocks";
import { matrixIn, partOf } from "./matrix";

/** Narrower bands would skip more zeros, but make worse products. */
const MIN_BAND = 128;
const MAX_BANDS = 8;

/**
 * As `product`, where the operand on one `side` is a triangle with zeros beside it. It multiplies in bands that leave out
 * most of those. False where that does not pay, or the loops have to do it.
 */
export function triangularProduct(
  out: Storage,
  a: Storage,
  b: Storage,
  [m, n, k]: readonly number[],
  side: "left" | "right",
  isLower: boolean,
  otherTransposed: boolean,
): boolean {
  const isLeft = side === "left";
  if (k < 2 * MIN_BAND || Math.min(m, n) < MIN_BAND / 4) return false;
  const x = !isLeft && otherTransposed ? matrixIn(a, 0, m, true) : matrixIn(a, 0, k);
  const y = isLeft && otherTransposed ? matrixIn(b, 0, k, true) : matrixIn(b, 0, n);
  const band = Math.max(MIN_BAND, Math.ceil(k / MAX_BANDS));
  for (let start = 0; start < k; start += band) {
    const end = Math.min(start + band, k);
    const [first, last] = isLower === isLeft ? [0, end] : [start, k];
    const [i, j, rows, columns] = isLeft ? [start, 0, end - start, n] : [0, start, m, end - start];
    const part = partOf(matrixIn(out, 0, n), i, j);
    if (
      !multiplyBlocks(
        out.BYTES_PER_ELEMENT,
        part,
        partOf(x, i, first),
        partOf(y, first, j),
        rows,
        columns,
        last - first,
        0,
      )
    )
      return false;
  }
  return true;
}
