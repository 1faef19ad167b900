// Powers and lengths. `pow` is `exp(b·log(a))`, and needs that product to more digits than a float has.
import { floating, unchanged } from "../protocol/dtype";
import { log } from "./exponential";
import { defineScalar, type Expr, type ScalarOp, type Term } from "./expression";
import {
  abs,
  add,
  byPrecision,
  div,
  equal,
  greater,
  leadingBits,
  less,
  logicalAnd,
  logicalNot,
  logicalOr,
  mul,
  neg,
  rarely,
  round,
  select,
  sqrt,
  sub,
} from "./instructions";
import { isinf, signbit } from "./piecewise";
import { polynomial } from "./polynomial";
import { exponential, ln2Parts, reduceLog } from "./series";

/** A number as a sum, of which the second part is much the smaller. */
type Pair = readonly [high: Term, low: Term];

/** The sum of some terms, largest first, as a pair whose first part has half a float's bits. */
function shortened(first: Term, ...rest: Term[]): Pair {
  const sum = (start: Term) => rest.reduce((total, term) => add(total, term), start);
  const high = leadingBits(sum(first));
  return [high, sum(sub(first, high))];
}

/** The product of two shortened pairs. */
function product([a, aLow]: Pair, [b, bLow]: Pair): Pair {
  return [mul(a, b), add(mul(aLow, b), mul(add(a, aLow), bLow))];
}

/** `log(x)` as a shortened pair. With `s = f / (2 + f)`, `log(1 + f)` is `⅔·s·(3 + s² + …)`. */
function preciseLog(x: Expr): Pair {
  const [n, f] = reduceLog(x);
  const inverse = div(1, add(f, 2));
  const rounded = mul(f, inverse);
  const high = leadingBits(rounded);
  const excess = shortened(f).reduce((left, part) => sub(left, mul(high, part)), sub(f, add(high, high)));
  const s: Pair = [high, mul(excess, inverse)];
  const [square, squareLow] = product(s, s);
  const z = mul(rounded, rounded);
  const series = shortened(
    3,
    square,
    add(
      squareLow,
      mul(
        mul(z, z),
        polynomial(
          z,
          [
            0.6, 0.4285714285714405, 0.3333333333248435, 0.27272727502971605, 0.23076892456343187,
            0.20002206357338018, 0.17559372811383578, 0.1758457654214663,
          ],
          [0.6000002, 0.42843357, 0.3457223],
        ),
      ),
    ),
  );
  const twoThirds: Pair = [
    byPrecision(0.666748046875, 0.6666666716337204),
    byPrecision(-8.138021e-5, -4.967053731282552e-9),
  ];
  const [fraction, fractionLow] = product(shortened(...product(s, series)), twoThirds);
  const [ln2High, ln2Low] = ln2Parts();
  return shortened(mul(n, ln2High), fraction, add(fractionLow, mul(n, ln2Low)));
}

function anyPower(a: Expr, b: Expr): Expr {
  const size = abs(a);
  const parts = product(preciseLog(size), shortened(b));
  const ordinary = exponential(add(...parts), parts);
  // With a base of 0 or Infinity, or a huge exponent, the power is 0, 1 or Infinity.
  const trend = mul(b, sub(size, 1));
  const limit = select(greater(trend, 0), Infinity, select(less(trend, 0), 0, trend));
  const isInRange = logicalAnd(less(size, Infinity), less(abs(b), 2 ** 64));
  const unsigned = select(
    logicalAnd(greater(size, 0), isInRange),
    ordinary,
    select(logicalOr(equal(b, 0), equal(size, 1)), 1, limit),
  );
  const isOdd = equal(abs(sub(b, mul(round(mul(b, 0.5)), 2))), 1);
  const signed = select(logicalAnd(isOdd, signbit(a)), neg(unsigned), unsigned);
  const isComplex = logicalAnd(logicalAnd(less(a, 0), greater(a, -Infinity)), logicalNot(equal(b, round(b))));
  return rarely(logicalNot(logicalAnd(greater(a, 0), isInRange)), select(isComplex, NaN, signed), ordinary);
}

/** The powers that are a few products, or `undefined`. */
function simplePower(a: Expr, b: number): Term | undefined {
  if (b < 0)
    return b === -0.5
      ? div(1, simplePower(a, -b) as Term)
      : simplePower(div(1, a), Number.isInteger(b) ? -b : NaN);
  // Unlike a square root, this power is never negative, and is defined at −Infinity.
  if (b === 0.5) return select(isinf(a), Infinity, abs(sqrt(a)));
  const square = mul(a, a);
  return [1, a, square, mul(square, a), mul(square, square)][b];
}

/** `a` to the power `b`. As in NumPy, 1 to any power is 1. */
export const pow: ScalarOp = /* @__PURE__ */ defineScalar({
  name: "pow",
  dtype: floating,
  value: (a, b) => (a === 1 || (a === -1 && Math.abs(b) === Infinity) ? 1 : a ** b),
  expr: (a, b) => simplePower(a, b.constant ?? NaN) ?? anyPower(a, b),
  slopes(y, a, b) {
    // Where `b` is 0 the power is flat in `a`, even if `1 / a` overflows. Where `a` is 0 it is flat in `b`.
    const lowered = select(
      equal(b, 0),
      select(greater(abs(a), byPrecision(2 ** -126, 2 ** -1022)), -1, 0),
      sub(b, 1),
    );
    return [mul(b, pow(a, lowered)), mul(y, log(add(a, equal(a, 0))))];
  },
});

/** `x · x` */
export const square: ScalarOp = /* @__PURE__ */ defineScalar({
  name: "square",
  dtype: unchanged,
  value: (x) => x * x,
  expr: (x) => mul(x, x),
  slopes: (_, x) => [add(x, x)],
  integer: (x) => Math.imul(x, x),
});

/** `1 / x` */
export const reciprocal: ScalarOp = /* @__PURE__ */ defineScalar({
  name: "reciprocal",
  dtype: floating,
  value: (x) => 1 / x,
  expr: (x) => div(1, x),
  slopes: (y) => [neg(mul(y, y))],
});

/** `√(a² + b²)`, without overflow or underflow. Its slopes at the origin count as 0. */
export const hypot: ScalarOp = /* @__PURE__ */ defineScalar({
  name: "hypot",
  dtype: floating,
  value(a, b) {
    const sum = a * a + b * b;
    return sum > 1e-270 && sum < Infinity ? Math.sqrt(sum) : Math.hypot(a, b);
  },
  expr(a, b) {
    const sum = add(square(a), square(b));
    const scale = select(greater(sum, 1), byPrecision(2 ** -100, 2 ** -600), byPrecision(2 ** 100, 2 ** 600));
    const rescaled = div(sqrt(add(square(mul(a, scale)), square(mul(b, scale)))), scale);
    const isOrdinary = logicalAnd(greater(sum, byPrecision(1e-30, 1e-270)), less(sum, Infinity));
    return rarely(
      logicalNot(isOrdinary),
      select(logicalOr(isinf(a), isinf(b)), Infinity, rescaled),
      sqrt(sum),
    );
  },
  slopes: (y, a, b) => [a, b].map((x) => div(x, add(y, equal(y, 0)))),
});

/** `1 − x²`, which neither cancels near ±1 nor has a slope that cancels near 0. */
export const oneMinusSquare: ScalarOp = /* @__PURE__ */ defineScalar({
  name: "oneMinusSquare",
  dtype: floating,
  value: (x) => (1 - x) * (1 + x),
  expr: (x) => mul(sub(1, x), add(1, x)),
  slopes: (_, x) => [mul(x, -2)],
});
