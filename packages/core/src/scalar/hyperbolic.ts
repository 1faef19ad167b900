// The hyperbolic functions and their inverses, in forms that neither cancel near 0 nor overflow early.
import { floating } from "../protocol/dtype";
import { exp, log1p } from "./exponential";
import { defineScalar, type Expr, type ScalarOp } from "./expression";
import {
  abs,
  add,
  atMost,
  byPrecision,
  copysign,
  div,
  greater,
  less,
  mul,
  neg,
  powerOfTwo,
  rarely,
  select,
  sqrt,
  sub,
} from "./instructions";
import { hypot, oneMinusSquare } from "./power";
import { expMinusOne, isExtreme, reduceExp } from "./series";

/** `exp(|x|) / 2`, which is finite a little further than `exp` is. */
function halfExp(x: Expr): Expr {
  const root = exp(mul(abs(x), 0.5));
  // The limit changes no result. It stops a shader compiler from squaring first.
  return mul(atMost(mul(root, 0.5), byPrecision(1e30, 1e300)), root);
}

/** `exp(2|x|) − 1`, up to where `tanh` rounds to 1. */
function doubledExp(x: Expr): Expr {
  return expMinusOne(mul(atMost(abs(x), 20), 2));
}

/** `log(1 + excess)`, where `1 + excess` tends to twice `size`, and may overflow on the way. */
function logOfNearlyTwice(size: Expr, excess: Expr): Expr {
  const isHuge = greater(size, 2 ** 60);
  return add(log1p(select(isHuge, size, excess)), select(isHuge, Math.LN2, 0));
}

/** The hyperbolic sine. */
export const sinh: ScalarOp = /* @__PURE__ */ defineScalar({
  name: "sinh",
  dtype: floating,
  value: (x) => Math.sinh(x),
  expr(x) {
    const e = expMinusOne(abs(x));
    return copysign(rarely(isExtreme(x), halfExp(x), mul(add(e, div(e, add(e, 1))), 0.5)), x);
  },
  slopes: (_, x) => [cosh(x)],
});

/** The hyperbolic cosine. */
export const cosh: ScalarOp = /* @__PURE__ */ defineScalar({
  name: "cosh",
  dtype: floating,
  value: (x) => Math.cosh(x),
  expr(x) {
    const [n, f] = reduceExp(abs(x));
    const e = mul(add(f, 1), powerOfTwo(n));
    return rarely(isExtreme(x), halfExp(x), mul(add(e, div(1, e)), 0.5));
  },
  slopes: (_, x) => [sinh(x)],
});

/** The hyperbolic tangent. */
export const tanh: ScalarOp = /* @__PURE__ */ defineScalar({
  name: "tanh",
  dtype: floating,
  value: (x) => Math.tanh(x),
  expr(x) {
    const e = doubledExp(x);
    return copysign(div(e, add(e, 2)), x);
  },
  slopes: (_, x) => [tanhSlope(x)],
});

/** `1 − tanh(x)²`, which as that difference would be 0 in the tails. */
const tanhSlope: ScalarOp = /* @__PURE__ */ defineScalar({
  name: "tanhSlope",
  dtype: floating,
  value(x) {
    const e = Math.exp(-Math.abs(x));
    return ((2 * e) / (1 + e * e)) ** 2;
  },
  expr(x) {
    const e = doubledExp(x);
    const [sum, far] = [add(e, 2), mul(exp(neg(abs(x))), 2)];
    return rarely(greater(abs(x), 20), mul(far, far), div(mul(add(e, 1), 4), mul(sum, sum)));
  },
  slopes: (y, x) => [mul(mul(y, tanh(x)), -2)],
});

/** The inverse of `sinh`. */
export const asinh: ScalarOp = /* @__PURE__ */ defineScalar({
  name: "asinh",
  dtype: floating,
  value: (x) => Math.asinh(x),
  expr(x) {
    const square = mul(x, x);
    const excess = add(abs(x), div(square, add(sqrt(add(square, 1)), 1)));
    return copysign(logOfNearlyTwice(abs(x), excess), x);
  },
  slopes: (_, x) => [div(1, hypot(x, 1))],
});

/** The inverse of `cosh`, and NaN below 1. */
export const acosh: ScalarOp = /* @__PURE__ */ defineScalar({
  name: "acosh",
  dtype: floating,
  value: (x) => Math.acosh(x),
  expr(x) {
    const above = sub(x, 1);
    return select(less(x, 1), NaN, logOfNearlyTwice(x, add(above, sqrt(mul(above, add(x, 1))))));
  },
  slopes: (_, x) => [div(1, mul(sqrt(sub(x, 1)), sqrt(add(x, 1))))],
});

/** The inverse of `tanh`, and NaN beyond ±1. */
export const atanh: ScalarOp = /* @__PURE__ */ defineScalar({
  name: "atanh",
  dtype: floating,
  value: (x) => Math.atanh(x),
  expr: (x) => copysign(mul(log1p(div(mul(abs(x), 2), sub(1, abs(x)))), 0.5), x),
  slopes: (_, x) => [div(1, oneMinusSquare(x))],
});
