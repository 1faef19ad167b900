import { multiplyAdd, storeRow } from "../product/vectors";
import { scratchOf } from "./vectors";

/** The bytes of a row of the strip. */
const STRIP = 64;

/** Rotates a vector of a row, `x`, with the one below it. It stores the first, and gives the second. */
/* @inline */ function rotate(at: i32, x: v128, cosine: v128, sine: v128): v128 {
  const y = v128.load(at, STRIP);
  v128.store(at, multiplyAdd<f64>(sine, y, f64x2.mul(cosine, x)));
  return f64x2.sub(f64x2.mul(cosine, y), f64x2.mul(sine, x));
}

/**
 * Applies the sweeps in a log to the rows of `x[n, columns]`, for at most eight columns. A sweep is its first row, its
 * number of rotations, and the cosine and sine with which each row in turn is rotated with the next.
 */
export function rotateStrip(
  x: i32,
  xRow: i32,
  n: i32,
  columns: i32,
  log: i32,
  logEnd: i32,
  panels: i32,
  thread: i32,
): void {
  const strip = scratchOf(panels, thread);
  for (let i = 0; i < n; i++) {
    for (let at = 0; at < STRIP; at += 16) v128.store(strip + i * STRIP + at, v128.load(x + i * xRow + at));
  }
  while (log < logEnd) {
    let at = strip + (load<f64>(log) as i32) * STRIP;
    const end = at + (load<f64>(log, 8) as i32) * STRIP;
    let x0 = v128.load(at);
    let x1 = v128.load(at, 16);
    let x2 = v128.load(at, 32);
    let x3 = v128.load(at, 48);
    for (log += 16; at < end; at += STRIP, log += 16) {
      const cosine = v128.load_splat<f64>(log);
      const sine = v128.load_splat<f64>(log, 8);
      x0 = rotate(at, x0, cosine, sine);
      x1 = rotate(at + 16, x1, cosine, sine);
      x2 = rotate(at + 32, x2, cosine, sine);
      x3 = rotate(at + 48, x3, cosine, sine);
    }
    v128.store(at, x0);
    v128.store(at, x1, 16);
    v128.store(at, x2, 32);
    v128.store(at, x3, 48);
  }
  for (let i = 0, from = strip; i < n; i++, from += STRIP, x += xRow) {
    storeRow<f64>(x, v128.load(from), v128.load(from, 16), 8 * columns, 0);
    if (columns > 4) storeRow<f64>(x + 32, v128.load(from, 32), v128.load(from, 48), 8 * columns - 32, 0);
  }
}
