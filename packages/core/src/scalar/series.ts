// The range reductions and polynomials that the exponentials and the logarithms share. Each polynomial in this folder
// interpolates its function at Chebyshev points, with the fewest terms that are accurate to a float's last place.
import type { Expr, Term } from "./expression";
import {
  abs,
  add,
  byPrecision,
  div,
  exponent,
  floor,
  greater,
  less,
  mantissa,
  mul,
  neg,
  powerOfTwo,
  rarely,
  round,
  select,
  sub,
} from "./instructions";
import { polynomial } from "./polynomial";

/** ln 2 in two parts. The first is short, so that its product with an exponent is exact. */
export function ln2Parts(): [high: Expr, low: Expr] {
  return [byPrecision(0.693359375, 0.6931471803691238), byPrecision(-2.1219444e-4, 1.9082149292705877e-10)];
}

/** `n` and `f` with `exp(x) = 2^n·(1 + f)`. An `x` that is known to more than a float's precision comes in two `parts`. */
export function reduceExp(x: Expr, parts?: readonly [high: Term, low: Term]): [n: Expr, f: Expr] {
  const n = round(mul(x, Math.LOG2E));
  const [ln2High, ln2Low] = ln2Parts();
  const exact = sub(parts?.[0] ?? x, mul(n, ln2High));
  const small = parts && sub(parts[1], mul(n, ln2Low));
  const r = small ? add(exact, small) : sub(exact, mul(n, ln2Low));
  const series = polynomial(
    r,
    [
      0.5, 0.1666666666666667, 0.04166666666662381, 0.008333333333326082, 0.0013888888917368966,
      1.9841269875003976e-4, 2.4801521055364205e-5, 2.7557255168123067e-6, 2.76202026313159e-7,
      2.510531342307852e-8,
    ],
    [0.5, 0.166665766, 0.0416664642, 0.00836323538, 0.00139337332],
  );
  const rest = mul(series, mul(r, r));
  return [n, small ? add(add(rest, small), exact) : add(rest, r)];
}

/** Whether `exp(x)` is near either end of the floats, or past it. */
export function isExtreme(x: Term): Expr {
  return greater(abs(x), byPrecision(70, 660));
}

/** `exp(x)` over the whole range, with `parts` as for `reduceExp`. */
export function exponential(x: Expr, parts?: readonly [high: Term, low: Term]): Expr {
  const [n, f] = reduceExp(x, parts);
  const scale = powerOfTwo(n);
  // Far out, 2^n comes as two factors, so that results may be subnormal or overflow.
  const half = floor(mul(n, 0.5));
  const far = mul(mul(add(f, 1), powerOfTwo(half)), powerOfTwo(sub(n, half)));
  const beyond = select(greater(abs(x), byPrecision(105, 746)), select(greater(x, 0), Infinity, 0), far);
  return rarely(isExtreme(x), beyond, add(mul(f, scale), scale));
}

/** `exp(x) − 1`, for an `x` that is not extreme. */
export function expMinusOne(x: Expr): Expr {
  const [n, f] = reduceExp(x);
  const scale = powerOfTwo(n);
  return add(mul(f, scale), sub(scale, 1));
}

/** `n` and `f` with `x = 2^n·(1 + f)` and `1 + f` between √½ and √2, for a positive normal `x`. */
export function reduceNormal(x: Expr): [n: Expr, f: Expr] {
  const m = mantissa(x);
  const isLarge = greater(m, Math.SQRT2);
  return [add(exponent(x), isLarge), sub(select(isLarge, mul(m, 0.5), m), 1)];
}

/** As `reduceNormal`, for any positive finite `x`. */
export function reduceLog(x: Expr): [n: Expr, f: Expr] {
  const isSubnormal = less(x, byPrecision(2 ** -126, 2 ** -1022));
  const [n, f] = reduceNormal(rarely(isSubnormal, mul(x, 2 ** 64), x));
  return [sub(n, select(isSubnormal, 64, 0)), f];
}

/** `log(1 + f) − f`, for a reduced `f`. With `s = f / (2 + f)`, the logarithm is `2·atanh(s)`. */
export function logCorrection(f: Expr): Expr {
  const s = div(f, add(f, 2));
  const z = mul(s, s);
  const series = polynomial(
    z,
    [
      0.666666666666667, 0.39999999999899505, 0.28571428625975487, 0.2222221113479508, 0.18182889125261723,
      0.15331721600556042, 0.14616449685043406,
    ],
    [0.66666687, 0.3998878, 0.2957995],
  );
  // 2s = f − s·f, so the rounding error of s touches only this small part.
  return mul(s, sub(mul(series, z), f));
}

/** `log(1 + exp(−|x|))`. The logarithm's operand is at most 2, so it needs no reduction. */
export function logOnePlusDecay(x: Expr): Expr {
  const e = exponential(neg(abs(x)));
  const w = div(e, add(mul(e, 0.5), 1));
  const z = mul(w, w);
  return add(
    mul(
      mul(w, z),
      polynomial(
        z,
        [
          0.08333333333333333, 0.012500000000004558, 0.0022321428568053718, 0.00043402778744976297,
          8.877826873111747e-5, 1.8781213458201444e-5, 4.063154360856609e-6, 9.156091926262446e-7,
          1.6786076519288395e-7, 7.707617574664846e-8,
        ],
        [0.0833333, 0.012502363, 0.0022059858, 0.00052444334],
      ),
    ),
    w,
  );
}
