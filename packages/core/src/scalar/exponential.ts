// The exponential and the logarithms, each within a few units in the last place.
import { floating } from "../protocol/dtype";
import { defineScalar, type Expr, type ScalarOp } from "./expression";
import {
  add,
  copysign,
  div,
  equal,
  greater,
  less,
  logicalAnd,
  logicalNot,
  mul,
  rarely,
  select,
  sub,
} from "./instructions";
import {
  expMinusOne,
  exponential,
  isExtreme,
  ln2Parts,
  logCorrection,
  reduceLog,
  reduceNormal,
} from "./series";

/** `e` to the power `x`. */
export const exp: ScalarOp = /* @__PURE__ */ defineScalar({
  name: "exp",
  dtype: floating,
  value: (x) => Math.exp(x),
  expr: (x) => exponential(x),
  slopes: (y) => [y],
});

/** `exp(x) − 1`, which does not cancel near 0. */
export const expm1: ScalarOp = /* @__PURE__ */ defineScalar({
  name: "expm1",
  dtype: floating,
  value: (x) => Math.expm1(x),
  expr: (x) => rarely(isExtreme(x), sub(exp(x), 1), copysign(expMinusOne(x), x)),
  slopes: (_, x) => [exp(x)],
});

/** A logarithm of `x`, given its value where `x` is positive and finite. */
function withLimits(x: Expr, ordinary: Expr): Expr {
  const special = select(equal(x, 0), -Infinity, select(less(x, 0), NaN, x));
  return rarely(logicalNot(logicalAnd(greater(x, 0), less(x, Infinity))), special, ordinary);
}

/** `n·ln 2 + log(1 + f)` */
function naturalLog(n: Expr, f: Expr): Expr {
  const [high, low] = ln2Parts();
  return add(mul(n, high), add(f, add(logCorrection(f), mul(n, low))));
}

/** The natural logarithm. */
export const log: ScalarOp = /* @__PURE__ */ defineScalar({
  name: "log",
  dtype: floating,
  value: (x) => Math.log(x),
  expr: (x) => withLimits(x, naturalLog(...reduceLog(x))),
  slopes: (_, x) => [div(1, x)],
});

/** `log(1 + x)`, which keeps the digits of a small `x`. */
export const log1p: ScalarOp = /* @__PURE__ */ defineScalar({
  name: "log1p",
  dtype: floating,
  value: (x) => Math.log1p(x),
  expr(x) {
    const sum = add(x, 1);
    const [n, f] = reduceNormal(sum);
    return withLimits(sum, copysign(naturalLog(n, select(equal(n, 0), x, f)), x));
  },
  slopes: (_, x) => [div(1, add(x, 1))],
});

/** The logarithm to base 2, which is exact at powers of two. */
export const log2: ScalarOp = /* @__PURE__ */ defineScalar({
  name: "log2",
  dtype: floating,
  value: (x) => Math.log2(x),
  expr(x) {
    const [n, f] = reduceLog(x);
    return withLimits(x, add(n, mul(add(f, logCorrection(f)), Math.LOG2E)));
  },
  slopes: (_, x) => [div(Math.LOG2E, x)],
});

/** The logarithm to base 10, which is exact at powers of ten. */
export const log10: ScalarOp = /* @__PURE__ */ defineScalar({
  name: "log10",
  dtype: floating,
  value: (x) => Math.log10(x),
  expr(x) {
    const [n, f] = reduceLog(x);
    const fraction = mul(add(f, logCorrection(f)), Math.LOG10E);
    // The logarithm of 2 comes in two parts, so that the first product is exact.
    return withLimits(x, add(mul(n, 0.301025390625), add(fraction, mul(n, 4.605038981195214e-6))));
  },
  slopes: (_, x) => [div(Math.LOG10E, x)],
});
