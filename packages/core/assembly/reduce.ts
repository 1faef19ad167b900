// Extremes and products. The kernels begin with the same parameters as those of sums.ts.
import { larger, largestLane, loadPair, splat, Type } from "./vector/lanes";

// A `direction` is 1 to choose the largest element, −1 to choose the smallest, and 0 for a product.

/** One extreme of a run of at least 32 bytes, or its position: a pass for the value, and one to find it. */
/* @inline */ function extremeOf<T>(direction: i32, givesPosition: bool, x: usize, bytes: usize): f64 {
  // Flipping these bits reverses the order.
  const flip = direction < 0 ? splat<T>(isFloat<T>() ? -0.0 : -1) : splat<T>(0);
  let best = v128.xor(v128.load(x), flip);
  let unordered = splat<T>(0);
  const last = x + bytes - 32;
  for (let next = x; next < last + 32; next += 32) {
    // The last turn steps back to stay inside the run.
    const at = min(next, last);
    const a = v128.xor(v128.load(at), flip);
    const b = v128.xor(v128.load(at, 16), flip);
    best = larger<T>(best, larger<T>(a, b));
    unordered = v128.or(unordered, v128.or(v128.ne<T>(a, a), v128.ne<T>(b, b)));
  }
  // With a NaN the target has every bit set, so that it equals nothing and only a NaN is found.
  const target = v128.or(v128.xor(largestLane<T>(best), flip), i32x4.splat(-i32(v128.any_true(unordered))));
  const value = <f64>v128.extract_lane<T>(target, 0);
  if (!givesPosition && value !== 0) return value;
  let at = x - 16;
  let found = 0;
  while (!found) {
    at += 16;
    const a = v128.load(at);
    found = i8x16.bitmask(v128.or(v128.eq<T>(a, target), v128.ne<T>(a, a)));
  }
  at += ctz(found);
  return !givesPosition ? <f64>load<T>(at) : <f64>((at - x) / sizeof<T>());
}

/** The same for a short run. It has no branch on the values, which would be mispredicted. */
/* @inline */ function scalarExtremeOf<T>(direction: i32, givesPosition: bool, x: usize, length: usize): f64 {
  const smallest = direction < 0;
  let found = x;
  let best = load<T>(x);
  for (let at = x + sizeof<T>(), end = x + length * sizeof<T>(); at < end; at += sizeof<T>()) {
    const value = load<T>(at);
    // biome-ignore lint/suspicious/noGlobalIsNan: this is AssemblyScript's generic built-in
    const loses = i32(smallest ? value >= best : value <= best) | i32(isNaN<T>(best));
    found = at - ((at - found) & <usize>-loses);
    best = load<T>(found);
  }
  return !givesPosition ? <f64>best : <f64>((found - x) / sizeof<T>());
}

function rowsOf<T>(
  out: usize,
  x: usize,
  rows: usize,
  length: usize,
  direction: i32,
  givesPosition: bool,
): void {
  const bytes = length * sizeof<T>();
  for (; rows; rows--, x += bytes, out += 8) {
    const best =
      bytes < 32
        ? scalarExtremeOf<T>(direction, givesPosition, x, length)
        : extremeOf<T>(direction, givesPosition, x, bytes);
    store<f64>(out, best);
  }
}

/** Writes a float64 for each row. There is no product. */
export function reduceRows(
  type: Type,
  out: usize,
  x: usize,
  rows: usize,
  length: usize,
  direction: i32,
  givesPosition: bool,
): void {
  if (type === Type.Float32) rowsOf<f32>(out, x, rows, length, direction, givesPosition);
  else if (type === Type.Float64) rowsOf<f64>(out, x, rows, length, direction, givesPosition);
  else rowsOf<i32>(out, x, rows, length, direction, givesPosition);
}

function columnsOf<T>(
  values: usize,
  x: usize,
  rows: i32,
  width: usize,
  direction: i32,
  positions: usize,
  first: i32,
): void {
  const flip = f64x2.splat(direction < 0 ? -0.0 : 0);
  const bytes = width * 8;
  for (let row = first; row < first + rows; row++, x += width * sizeof<T>()) {
    const position = f64x2.splat(<f64>row);
    let from = x;
    let i: usize = 0;
    if (direction === 0) {
      for (; i < bytes; i += 16, from += 2 * sizeof<T>())
        v128.store(values + i, f64x2.mul(v128.load(values + i), loadPair<T>(from)));
    }
    for (; i < bytes; i += 16, from += 2 * sizeof<T>()) {
      const held = v128.load(values + i);
      const next = loadPair<T>(from);
      const wins = v128.andnot(f64x2.eq(held, held), f64x2.le(v128.xor(next, flip), v128.xor(held, flip)));
      if (v128.any_true(wins)) {
        v128.store(values + i, v128.bitselect(next, held, wins));
        v128.store(positions + i, v128.bitselect(position, v128.load(positions + i), wins));
      }
    }
  }
}

/** Folds rows, numbered from `first`, into a float64 value and position for each column. Both are scratch. */
export function reduceColumns(
  type: Type,
  values: usize,
  x: usize,
  rows: i32,
  width: usize,
  direction: i32,
  positions: usize,
  first: i32,
): void {
  if (type === Type.Float32) columnsOf<f32>(values, x, rows, width, direction, positions, first);
  else if (type === Type.Float64) columnsOf<f64>(values, x, rows, width, direction, positions, first);
  else if (type === Type.Int32) columnsOf<i32>(values, x, rows, width, direction, positions, first);
  else columnsOf<u8>(values, x, rows, width, direction, positions, first);
}
