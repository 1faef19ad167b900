// The circular functions and their inverses, each within a few units in the last place.
import { floating } from "../protocol/dtype";
import { defineScalar, type Expr, type ScalarOp } from "./expression";
import {
  abs,
  add,
  assume,
  byPrecision,
  copysign,
  div,
  equal,
  greater,
  leadingBits,
  less,
  logicalAnd,
  logicalNot,
  mul,
  neg,
  notEqual,
  rarely,
  round,
  select,
  sqrt,
  sub,
} from "./instructions";
import { polynomial } from "./polynomial";
import { hypot, oneMinusSquare, square } from "./power";

/** A whole `n` and the small `r` with `x = n·π/2 + r`. */
type Reduced = readonly [n: Expr, r: Expr];

/** Subtracts each of the `counts` times π/2, which comes in parts so short that all but the last product are exact. */
function lessQuarterTurns(x: Expr, counts: readonly Expr[], parts: readonly number[]): Expr {
  return parts.flatMap((part) => counts.map((n) => mul(n, part))).reduce((left, term) => sub(left, term), x);
}

/** Whether `x` is within the limit, or is not finite and so gives NaN. */
function isReducible(x: Expr, limit: number): Expr {
  return logicalNot(logicalAnd(greater(abs(x), limit), less(abs(x), Infinity)));
}

function reduceDouble(x: Expr): Reduced {
  const n = round(mul(x, 2 / Math.PI));
  const parts = [1.570796325802803, 9.920935739593517e-10, 5.721188709663575e-18, 1.6446256936324258e-26];
  return [n, assume(isReducible(x, 1e8), lessQuarterTurns(x, [n], parts))];
}

/** A count of more than 12 bits comes in two halves. That serves until floats are a radian apart. */
function reduceSingle(x: Expr): Reduced {
  const parts = [
    1.57080078125, -4.453584551811218e-6, -8.706138032721356e-10, 6.222800053024002e-14, 5.721189e-18,
  ];
  const n = round(mul(x, 2 / Math.PI));
  const high = leadingBits(n);
  const low = round(mul(lessQuarterTurns(x, [high], parts.slice(0, 3)), 2 / Math.PI));
  const far = assume(isReducible(x, 1.2e7), lessQuarterTurns(x, [high, low], parts));
  const near = lessQuarterTurns(x, [n], [...parts.slice(0, 3), parts[3] + parts[4]]);
  const isFar = greater(abs(x), 6000);
  return [rarely(isFar, add(high, low), n), rarely(isFar, far, near)];
}

/** The sine and the cosine, which share all but their last step. */
function sineAndCosine(x: Expr): [sine: Expr, cosine: Expr] {
  const [single, double] = [reduceSingle(x), reduceDouble(x)];
  const [n, r] = single.map((part, i) => byPrecision(part, double[i]));
  const z = mul(r, r);
  const sine = add(
    mul(
      mul(r, z),
      polynomial(
        z,
        [
          -0.16666666666666666, 0.008333333333330901, -0.00019841269836686008, 2.7557316064986773e-6,
          -2.505112403138208e-8, 1.59175674789068e-10,
        ],
        [-0.16666664, 0.008332743, -0.00019586882],
      ),
    ),
    r,
  );
  const cosine = add(
    mul(
      z,
      polynomial(
        z,
        [
          -0.5, 0.04166666666666664, -0.0013888888888880613, 2.4801587293566486e-5, -2.755731552232423e-7,
          2.087587977508042e-9, -1.1367589022546392e-11,
        ],
        [-0.5, 0.04166665, -0.0013887578, 2.4462444e-5],
      ),
    ),
    1,
  );
  // Turn the point by the quarter turns, from −2 to 2, whose own cosine and sine are 0 or ±1.
  const turns = sub(n, mul(round(mul(n, 0.25)), 4));
  const along = sub(1, abs(turns));
  const across = mul(turns, add(along, 1));
  return [
    select(equal(x, 0), x, add(mul(sine, along), mul(cosine, across))),
    sub(mul(cosine, along), mul(sine, across)),
  ];
}

/** The arctangent of a `ratio` from 0 to 1, or where `isInverted`, of its reciprocal. */
function acuteAngle(ratio: Expr, isInverted: Expr): Expr {
  const z = mul(ratio, ratio);
  const angle = add(
    mul(
      mul(ratio, z),
      polynomial(
        z,
        [
          -0.33333333333333315, 0.1999999999998641, -0.14285714284072867, 0.11111111032045885,
          -0.0909090706749639, 0.07692275905014771, -0.06666332509211019, 0.05879865489802981,
          -0.05249518584337663, 0.04705209153071265, -0.04165211802350559, 0.03536066107263382,
          -0.027590832895856107, 0.01880522404364234, -0.01059534604369583, 0.004642163938026353,
          -0.0014627303082646208, 0.00029221739308086863, -2.7633793313601145e-5,
        ],
        [
          -0.3333333, 0.1999974, -0.14278568, 0.110337645, -0.0865688, 0.06250169, -0.03587154, 0.013507771,
          -0.0023869972,
        ],
      ),
    ),
    ratio,
  );
  return select(isInverted, sub(Math.PI / 2, angle), angle);
}

/** The sine of an angle in radians. */
export const sin: ScalarOp = /* @__PURE__ */ defineScalar({
  name: "sin",
  dtype: floating,
  value: (x) => Math.sin(x),
  expr: (x) => sineAndCosine(x)[0],
  slopes: (_, x) => [cos(x)],
});

/** The cosine of an angle in radians. */
export const cos: ScalarOp = /* @__PURE__ */ defineScalar({
  name: "cos",
  dtype: floating,
  value: (x) => Math.cos(x),
  expr: (x) => sineAndCosine(x)[1],
  slopes: (_, x) => [neg(sin(x))],
});

/** The tangent of an angle in radians. */
export const tan: ScalarOp = /* @__PURE__ */ defineScalar({
  name: "tan",
  dtype: floating,
  value: (x) => Math.tan(x),
  expr: (x) => div(...sineAndCosine(x)),
  slopes: (y) => [add(mul(y, y), 1)],
});

/** The angle of the point `(x, y)`, from −π to π. Its slopes at the origin count as 0. */
export const atan2: ScalarOp = /* @__PURE__ */ defineScalar({
  name: "atan2",
  dtype: floating,
  value: (y, x) => Math.atan2(y, x),
  expr(y, x) {
    const [height, width] = [abs(y), abs(x)];
    const isSteep = greater(height, width);
    const ratio = div(select(isSteep, width, height), select(isSteep, height, width));
    const angle = acuteAngle(select(equal(height, width), notEqual(width, 0), ratio), isSteep);
    return copysign(select(less(copysign(1, x), 0), sub(Math.PI, angle), angle), y);
  },
  slopes(_, y, x) {
    const length = hypot(y, x);
    const divisor = add(length, equal(length, 0));
    return [div(div(x, divisor), divisor), neg(div(div(y, divisor), divisor))];
  },
});

/** The inverse of `tan`, from −π/2 to π/2. */
export const atan: ScalarOp = /* @__PURE__ */ defineScalar({
  name: "atan",
  dtype: floating,
  value: (x) => Math.atan(x),
  expr(x) {
    const isSteep = greater(abs(x), 1);
    return copysign(acuteAngle(select(isSteep, div(1, abs(x)), abs(x)), isSteep), x);
  },
  slopes: (_, x) => [rarely(greater(abs(x), 2 ** 60), square(div(1, x)), div(1, add(square(x), 1)))],
});

/** The inverse of `sin`, from −π/2 to π/2, and NaN beyond ±1. */
export const asin: ScalarOp = /* @__PURE__ */ defineScalar({
  name: "asin",
  dtype: floating,
  value: (x) => Math.asin(x),
  expr: (x) => atan2(x, sqrt(oneMinusSquare(x))),
  slopes: (_, x) => [div(1, sqrt(oneMinusSquare(x)))],
});

/** The inverse of `cos`, from 0 to π, and NaN beyond ±1. */
export const acos: ScalarOp = /* @__PURE__ */ defineScalar({
  name: "acos",
  dtype: floating,
  value: (x) => Math.acos(x),
  expr: (x) => atan2(sqrt(oneMinusSquare(x)), x),
  slopes: (_, x) => [div(-1, sqrt(oneMinusSquare(x)))],
});
