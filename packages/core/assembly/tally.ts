// Reductions of a function of the elements. A block is first widened to float64, so each has one loop for all types.
import { leading, loadPair, splat, swapHalves, Type } from "./vector/lanes";

/** As in src/kernels/tally.ts. */
enum Term {
  Any,
  All,
  Count,
  Size,
  LargestSize,
  Square,
  Share,
}

/* @inline */ function termOf(term: Term, x: v128, centre: v128): v128 {
  if (term <= Term.Count) return v128.and(f64x2.ne(x, splat<f64>(0)), splat<f64>(1));
  if (term === Term.Share) return f64x2.mul(x, splat<f64>(1.0 / 4294967296.0));
  if (term !== Term.Square) return f64x2.abs(x);
  const distance = f64x2.sub(x, centre);
  return f64x2.mul(distance, distance);
}

/* @inline */ function join(term: Term, a: v128, b: v128): v128 {
  if (term === Term.Any) return v128.or(a, b);
  if (term === Term.All) return v128.and(a, b);
  // The quick maximum ignores a NaN in `b`.
  return term === Term.LargestSize ? v128.or(f64x2.pmax(a, b), f64x2.ne(b, b)) : f64x2.add(a, b);
}

/* @inline */ function identityOf(term: Term): v128 {
  return splat<f64>(term === Term.All ? 1 : 0);
}

/** Joins to `total` the terms of the vectors from `x` up to `end`, which lie `step` bytes apart. */
/* @inline */ function fold(term: Term, total: v128, centre: v128, x: usize, end: usize, step: usize): v128 {
  for (; x + 3 * step < end; x += 4 * step) {
    const a = join(term, termOf(term, v128.load(x), centre), termOf(term, v128.load(x + step), centre));
    const later = x + 2 * step;
    const b = join(
      term,
      termOf(term, v128.load(later), centre),
      termOf(term, v128.load(later + step), centre),
    );
    total = join(term, total, join(term, a, b));
  }
  for (; x < end; x += step) total = join(term, total, termOf(term, v128.load(x), centre));
  return total;
}

/* @inline */ function tallyOf(
  term: Term,
  totals: usize,
  centres: usize,
  x: usize,
  outer: usize,
  length: usize,
  inner: usize,
): void {
  const step = inner * 8;
  const span = length * step;
  if (inner === 1) {
    const last = (span - 1) & ~15;
    const inRow = leading(span - last);
    const identity = identityOf(term);
    do {
      const centre = v128.load64_splat(centres);
      const tail = v128.bitselect(termOf(term, v128.load(x + last), centre), identity, inRow);
      const pair = fold(term, tail, centre, x, x + last, 16);
      v128.store64_lane(totals, join(term, v128.load64_zero(totals), join(term, pair, swapHalves(pair))), 0);
      x += span;
      totals += 8;
      centres += 8;
    } while (--outer);
    return;
  }
  for (; outer; outer--, x += span, totals += step, centres += step) {
    for (let at: usize = 0; at < step; at += 16) {
      const pair = fold(term, v128.load(totals + at), v128.load(centres + at), x + at, x + span, step);
      if (at + 8 < step) v128.store(totals + at, pair);
      else v128.store64_lane(totals + at, pair, 0);
    }
  }
}

/** Joins the middle axis of `x`, which is `[outer, length, inner]`, to each lane's total. All are float64. */
export function tally(
  term: Term,
  totals: usize,
  centres: usize,
  x: usize,
  outer: usize,
  length: usize,
  inner: usize,
): void {
  if (term === Term.Any) tallyOf(Term.Any, totals, centres, x, outer, length, inner);
  else if (term === Term.All) tallyOf(Term.All, totals, centres, x, outer, length, inner);
  else if (term === Term.Count) tallyOf(Term.Count, totals, centres, x, outer, length, inner);
  else if (term === Term.Size) tallyOf(Term.Size, totals, centres, x, outer, length, inner);
  else if (term === Term.LargestSize) tallyOf(Term.LargestSize, totals, centres, x, outer, length, inner);
  else if (term === Term.Square) tallyOf(Term.Square, totals, centres, x, outer, length, inner);
  else tallyOf(Term.Share, totals, centres, x, outer, length, inner);
}

function widenOf<T>(out: usize, x: usize, count: usize): void {
  const end = out + count * 8;
  do {
    v128.store(out, loadPair<T>(x));
    v128.store(out, loadPair<T>(x + 2 * sizeof<T>()), 16);
    x += 4 * sizeof<T>();
    out += 32;
  } while (out < end);
}

/** Writes elements of another type as float64. `out` is scratch, and is overrun. */
export function widen(type: Type, out: usize, x: usize, count: usize): void {
  if (type === Type.Float32) widenOf<f32>(out, x, count);
  else if (type === Type.Int32) widenOf<i32>(out, x, count);
  else widenOf<u8>(out, x, count);
}

/**
 * Writes each total over `divisor`, or the root of that, in a type. `out` is scratch, which may be `totals`, and is
 * overrun. The result has bit 0 set if a total is infinite, and bit 1 if one is below `tiny`.
 */
export function finish(
  type: Type,
  out: usize,
  totals: usize,
  count: usize,
  divisor: f64,
  takesRoot: bool,
  tiny: f64,
): i32 {
  const end = totals + count * 8;
  store<f64>(end, 1);
  let large = splat<f64>(0);
  let small = large;
  do {
    let pair = v128.load(totals);
    large = v128.or(large, f64x2.eq(pair, splat<f64>(Infinity)));
    small = v128.or(small, f64x2.lt(pair, f64x2.splat(tiny)));
    if (divisor !== 1) pair = f64x2.div(pair, f64x2.splat(divisor));
    if (takesRoot) pair = f64x2.sqrt(pair);
    if (type === Type.Float64) {
      v128.store(out, pair);
      out += 16;
    } else if (type === Type.Float32) {
      v128.store64_lane(out, f32x4.demote_f64x2_zero(pair), 0);
      out += 8;
    } else {
      // Adding 2^52 leaves a whole number in the low bits.
      const whole = f64x2.add(pair, splat<f64>(4503599627370496.0));
      if (type === Type.Int32) {
        v128.store64_lane(out, i32x4.shuffle(whole, whole, 0, 2, 0, 2), 0);
        out += 8;
      } else {
        v128.store8_lane(out, whole, 0);
        v128.store8_lane(out + 1, whole, 8);
        out += 2;
      }
    }
    totals += 16;
  } while (totals < end);
  return i32(v128.any_true(large)) | (i32(v128.any_true(small)) << 1);
}
