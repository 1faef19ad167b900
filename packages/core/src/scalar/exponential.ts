// The exponential, the logarithm and their relatives, each within a few units in the last place.
import { floating } from "../protocol/dtype";
import { defineScalar, type Expr, type ScalarOp } from "./expression";
import {
  abs,
  add,
  assume,
  atMost,
  byPrecision,
  copysign,
  div,
  equal,
  exponent,
  floor,
  greater,
  less,
  logicalAnd,
  logicalNot,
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

// ln 2 in two parts. The first is short, so that its product with an exponent is exact.
const ln2High = () => byPrecision(0.693359375, 0.6931471803691238);
const ln2Low = () => byPrecision(-2.1219444e-4, 1.9082149292705877e-10);

/** `n` and `f` with `exp(x) = 2^n·(1 + f)`, from the Taylor series economised on ±½·ln 2 by Chebyshev polynomials. */
function reduceExp(x: Expr): [n: Expr, f: Expr] {
  const n = round(mul(x, Math.LOG2E));
  const r = sub(sub(x, mul(n, ln2High())), mul(n, ln2Low()));
  const series = polynomial(
    r,
    [
      0.5, 0.1666666666666667, 0.04166666666662381, 0.008333333333326082, 0.0013888888917368966,
      1.9841269875003976e-4, 2.4801521055364205e-5, 2.7557255168123067e-6, 2.76202026313159e-7,
      2.510531342307852e-8,
    ],
    [0.5, 0.166665766, 0.0416664642, 0.00836323538, 0.00139337332],
  );
  return [n, add(mul(series, mul(r, r)), r)];
}

/** `e` to the power `x`. */
export const exp: ScalarOp = /* @__PURE__ */ defineScalar({
  name: "exp",
  dtype: floating,
  value: (x) => Math.exp(x),
  expr(x) {
    const [n, f] = reduceExp(x);
    const scale = powerOfTwo(n);
    // Far out, 2^n comes as two factors, so that results may be subnormal or overflow.
    const half = floor(mul(n, 0.5));
    const far = mul(mul(add(f, 1), powerOfTwo(half)), powerOfTwo(sub(n, half)));
    const beyond = select(greater(abs(x), byPrecision(105, 746)), select(greater(x, 0), Infinity, 0), far);
    return rarely(greater(abs(x), byPrecision(70, 660)), beyond, add(mul(f, scale), scale));
  },
  slopes: (y) => [y],
});

/** The natural logarithm. With `x = 2^n·(1 + f)` and `s = f / (2 + f)`, it is `n·ln 2 + 2·atanh(s)`. */
export const log: ScalarOp = /* @__PURE__ */ defineScalar({
  name: "log",
  dtype: floating,
  value: (x) => Math.log(x),
  expr(x) {
    const isSubnormal = less(x, byPrecision(2 ** -126, 2 ** -1022));
    const normal = rarely(isSubnormal, mul(x, 2 ** 64), x);
    const m = mantissa(normal);
    const isLarge = greater(m, Math.SQRT2);
    const n = sub(add(exponent(normal), isLarge), select(isSubnormal, 64, 0));
    const f = sub(select(isLarge, mul(m, 0.5), m), 1);
    const s = div(f, add(f, 2));
    const z = mul(s, s);
    const odd = (count: number) => Array.from({ length: count }, (_, i) => 2 / (2 * i + 3));
    // 2s = f − s·f, so the rounding error of s touches only a small correction.
    const correction = add(mul(s, sub(mul(polynomial(z, odd(9), odd(4)), z), f)), mul(n, ln2Low()));
    const special = select(equal(x, 0), -Infinity, select(less(x, 0), NaN, x));
    const isOrdinary = logicalAnd(greater(x, 0), less(x, Infinity));
    return rarely(logicalNot(isOrdinary), special, add(mul(n, ln2High()), add(f, correction)));
  },
  slopes: (_, x) => [div(1, x)],
});

/** The hyperbolic tangent, as `e / (e + 2)` with `e = exp(2x) − 1`, which does not cancel near 0. */
export const tanh: ScalarOp = /* @__PURE__ */ defineScalar({
  name: "tanh",
  dtype: floating,
  value: (x) => Math.tanh(x),
  expr(x) {
    const [n, f] = reduceExp(mul(atMost(abs(x), 20), 2));
    const scale = powerOfTwo(n);
    const e = add(mul(f, scale), sub(scale, 1));
    return copysign(div(e, add(e, 2)), x);
  },
  slopes: (y) => [mul(sub(1, y), add(1, y))],
});

/** `1 / (1 + exp(−x))`, without overflow. */
export const sigmoid: ScalarOp = /* @__PURE__ */ defineScalar({
  name: "sigmoid",
  dtype: floating,
  value(x) {
    const small = Math.exp(-Math.abs(x));
    return (x < 0 ? small : 1) / (1 + small);
  },
  expr(x) {
    const small = exp(neg(abs(x)));
    return div(select(less(x, 0), small, 1), add(small, 1));
  },
  slopes: (y) => [mul(y, sub(1, y))],
});

/** `a` to the power `b`. As in NumPy, 1 to any power is 1. */
export const pow: ScalarOp = /* @__PURE__ */ defineScalar({
  name: "pow",
  dtype: floating,
  value: (a, b) => (a === 1 || (a === -1 && Math.abs(b) === Infinity) ? 1 : a ** b),
  expr(a, b) {
    const square = mul(a, a);
    const product = [1, a, square, mul(square, a), mul(square, square)][b.constant ?? -1];
    return product ?? assume(0, exp(mul(b, log(a))));
  },
  // Where `b` is 0 the power is flat in `a`, and where `a` is 0 it is flat in `b`.
  slopes: (y, a, b) => [select(equal(b, 0), 0, mul(b, pow(a, sub(b, 1)))), mul(y, log(add(a, equal(a, 0))))],
});
