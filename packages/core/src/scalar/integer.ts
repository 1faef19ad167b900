// Division with a remainder, and the functions of bits that a processor lacks. All follow NumPy.
import { integral, summable } from "../protocol/dtype";
import { defineScalar, type Expr, type ScalarOp, type Term } from "./expression";
import {
  abs,
  add,
  assume,
  bitwiseAnd,
  bitwiseXor,
  byPrecision,
  copysign,
  div,
  equal,
  floor,
  greater,
  greaterEqual,
  leadingBits,
  less,
  logicalAnd,
  logicalNot,
  logicalOr,
  mul,
  neg,
  notEqual,
  quotient,
  rarely,
  round,
  select,
  shiftDown,
  sub,
  trunc,
} from "./instructions";

type Division = [quotient: Expr, remainder: Expr];

/** `a − q·b` without the rounding error of the product, for a `q` near `a / b`. */
function residual(a: Expr, q: Expr, b: Expr): Expr {
  const [qs, bs] = [q, b].map((x) => [leadingBits(x), sub(x, leadingBits(x))]);
  const rounded = mul(q, b);
  const error = qs
    .flatMap((x) => bs.map((y) => mul(x, y)))
    .reduce((sum, term) => add(sum, term), neg(rounded));
  return sub(sub(a, rounded), error);
}

/** The remainder is exact while the quotient has a few bits fewer than a float. */
function divideFloats(a: Expr, b: Expr): Division {
  const [x, y] = [abs(a), abs(b)];
  const guess = trunc(div(x, y));
  const left = select(less(x, y), x, residual(x, guess, y));
  // Rounding can put the guess off by one.
  const [isOver, isUnder] = [less(left, 0), greaterEqual(left, y)];
  const rest = select(isOver, add(left, y), select(isUnder, sub(left, y), left));
  const goesDown = logicalAnd(less(mul(copysign(1, a), b), 0), greater(rest, 0));
  const whole = add(guess, add(sub(isUnder, isOver), goesDown));
  return [copysign(whole, div(a, b)), copysign(select(goesDown, sub(y, rest), rest), b)];
}

/** Whether a computed quotient is so far from a whole number that its rounding error cannot have crossed one. */
function isClearOfWhole(q: Expr): Expr {
  return greater(abs(sub(q, round(q))), mul(abs(q), byPrecision(2 ** -21, 2 ** -50)));
}

/** The remainder for any operands. A long quotient is taken in two steps, of which the first must not overflow. */
function carefulRemainder(a: Expr, b: Expr): Expr {
  const size = abs(div(a, b));
  const isDefined = logicalAnd(less(abs(a), Infinity), notEqual(b, 0));
  const isBeyond = logicalOr(
    greater(abs(a), byPrecision(3.4e38, 1.79e308)),
    greater(size, byPrecision(2 ** 44, 2 ** 52)),
  );
  const shortened = select(greater(size, byPrecision(2 ** 21, 2 ** 50)), residual(a, round(div(a, b)), b), a);
  return assume(logicalNot(logicalAnd(isDefined, isBeyond)), divideFloats(shortened, b)[1]);
}

function divideIntegers(a: Expr, b: Expr): Division {
  const isTrivial = logicalOr(equal(b, 0), equal(b, -1));
  const whole = select(isTrivial, mul(a, b), quotient(a, select(isTrivial, 1, b)));
  const rest = select(isTrivial, 0, sub(a, mul(whole, b)));
  const goesDown = logicalAnd(notEqual(rest, 0), less(bitwiseXor(rest, b), 0));
  return [sub(whole, goesDown), add(rest, select(goesDown, b, 0))];
}

/** What is left of `a` after `floorDivide`, with the sign of `b`. An integer divided by 0 leaves 0. */
export const remainder: ScalarOp = /* @__PURE__ */ defineScalar({
  name: "remainder",
  dtype: summable,
  value(a, b) {
    const rest = a % b;
    if (rest === 0) return b < 0 ? -0 : 0;
    return rest < 0 !== b < 0 ? rest + b : rest;
  },
  expr(a, b) {
    // A short quotient has exact products with the two halves of `b`.
    const q = div(a, b);
    const [whole, high] = [trunc(q), leadingBits(b)];
    const rest = sub(sub(a, mul(whole, high)), mul(whole, sub(b, high)));
    const isSimple = logicalAnd(isClearOfWhole(q), less(abs(q), byPrecision(2 ** 12, 2 ** 26)));
    return rarely(logicalNot(isSimple), carefulRemainder(a, b), add(rest, select(less(q, 0), b, 0)));
  },
  slopes: (_, a, b) => [1, neg(floorDivide(a, b))],
  integerExpr: (a, b) => divideIntegers(a, b)[1],
  keepsIntegers: true,
});

/** The exact quotient, rounded down. An integer divided by 0 gives 0. */
export const floorDivide: ScalarOp = /* @__PURE__ */ defineScalar({
  name: "floorDivide",
  dtype: summable,
  value(a, b) {
    const rounded = a / b;
    if (!Number.isInteger(rounded) || a === 0 || Math.abs(rounded) > 2 ** 53) return Math.floor(rounded);
    // A whole quotient may have been rounded up to, in which case nearly all of `b` is left.
    const rest = Math.abs(remainder.value(a, b));
    return rest > 0 && rest >= Math.abs(b) / 2 ? rounded - 1 : rounded;
  },
  expr: (a, b) => rarely(logicalNot(isClearOfWhole(div(a, b))), divideFloats(a, b)[0], floor(div(a, b))),
  slopes: "flat",
  integer: (a, b) => Math.floor(a / b) | 0,
  integerExpr: (a, b) => divideIntegers(a, b)[0],
  keepsIntegers: true,
});

/** A shift by any count, from one by each of its bits, as the lanes of a vector can only shift together. */
function shifted(x: Expr, count: Expr, shift: (x: Expr, by: number) => Term): Expr {
  const inRange = [1, 2, 4, 8, 16].reduce((y, bit) => select(bitwiseAnd(count, bit), shift(y, bit), y), x);
  return select(bitwiseAnd(count, -32), 0, inRange);
}

/** The bits of an int32, each inverted. */
export const bitwiseInvert: ScalarOp = /* @__PURE__ */ defineScalar({
  name: "bitwiseInvert",
  dtype: (dtype) => summable(integral("bitwiseInvert", dtype)),
  value: (x) => ~x,
  expr: (x) => bitwiseXor(x, -1),
  slopes: "flat",
  keepsIntegers: true,
});

/** `x << count` on int32. A count outside 0 to 31 shifts every bit out. */
export const bitwiseLeftShift: ScalarOp = /* @__PURE__ */ defineScalar({
  name: "bitwiseLeftShift",
  dtype: (dtype) => summable(integral("bitwiseLeftShift", dtype)),
  value: (x, count) => (count & -32 ? 0 : x << count),
  expr: (x, count) => shifted(x, count, (y, by) => mul(y, 2 ** by)),
  slopes: "flat",
  keepsIntegers: true,
});

/** `x >> count` on int32. A count outside 0 to 31 leaves only the sign. */
export const bitwiseRightShift: ScalarOp = /* @__PURE__ */ defineScalar({
  name: "bitwiseRightShift",
  dtype: (dtype) => summable(integral("bitwiseRightShift", dtype)),
  value: (x, count) => x >> (count & -32 ? 31 : count),
  expr(x, count) {
    const sign = select(less(x, 0), -1, 0);
    return bitwiseXor(shifted(bitwiseXor(x, sign), count, shiftDown), sign);
  },
  slopes: "flat",
  keepsIntegers: true,
});
