// The error function and GELU. Their tails are a bell curve times a polynomial, and so keep their relative accuracy.
import { floating } from "../protocol/dtype";
import { defineScalar, type Expr, type ScalarOp } from "./expression";
import {
  abs,
  add,
  atLeast,
  atMost,
  copysign,
  div,
  leadingBits,
  less,
  mul,
  neg,
  select,
  sub,
} from "./instructions";
import { polynomial, polynomialAt } from "./polynomial";
import { exponential } from "./series";

// `(a + 4)·exp(a²/2)` times the normal distribution's tail beyond `a`, as a polynomial in `(a − 4) / (a + 4)`.
const TAIL = [
  0.7552851304157515, -0.6078966419718917, 0.38713740074221886, -0.18652185795969417, 0.06039657489069947,
  -0.007540188965593059, -0.0034796923622425332, 0.0016308184418903596, 0.00013334425401904912,
  -0.0002310948183193762, -1.9078665316613576e-6, 3.5144181157760973e-5, 7.150055959216099e-7,
  -5.918892731763236e-6, -6.25132104047868e-7, 1.0198048518135172e-6, 2.6368248576407624e-7,
  -1.5426320536771075e-7, -7.63808205349045e-8, 1.457859334703646e-8, 1.392402399350171e-8,
  7.26954547902669e-11, -9.653425420228504e-10,
];
const TAIL_SINGLE = [
  0.75528514, -0.6078966, 0.38713667, -0.186523, 0.06040647, -0.007527213, -0.003523574, 0.0015693137,
  0.00019480185, -0.00012298315,
];
// `erf(x) / x − 1` up to 1, as a polynomial in `x²`.
const CENTRE = [
  0.12837916709551256, -0.37612638903183543, 0.11283791670945006, -0.02686617064323777, 0.0052239776071164225,
  -0.0008548325975389692, 0.00012055294904839707, -1.492473690741966e-5, 1.6447424703317362e-6,
  -1.6208483801871705e-7, 1.3720064546777686e-8, -7.795898827002142e-10,
];
const CENTRE_SINGLE = [
  0.12837917, -0.37612626, 0.11283594, -0.026854211, 0.0051890872, -0.00080168643, 7.875875e-5,
];

/** Beyond this, every bell curve here is 0. */
const END = 40;
const DENSITY_AT_ZERO = 0.3989422804014327;

function bounded(x: Expr): Expr {
  return atMost(atLeast(x, -END), END);
}

function capped(x: Expr): Expr {
  return atMost(abs(x), END);
}

/** The normal distribution's tail beyond `a`, over `exp(−a²/2)`. */
function scaledTail(a: Expr): Expr {
  const inverse = div(1, add(a, 4));
  return mul(polynomial(mul(sub(a, 4), inverse), TAIL, TAIL_SINGLE), inverse);
}

function scaledTailAt(a: number): number {
  return polynomialAt((a - 4) / (a + 4), TAIL) / (a + 4);
}

/** `exp(k·x²)` for a `k` of −1 or −½. The square is split, since `exp` would magnify its rounding error. */
const bell: ScalarOp = /* @__PURE__ */ defineScalar({
  name: "bell",
  dtype: floating,
  value(x, k) {
    const a = Math.min(Math.abs(x), END);
    const high = Math.fround(a);
    return Math.exp(k * high * high) * Math.exp(k * (a - high) * (a + high));
  },
  expr(x, k) {
    const a = capped(x);
    const high = leadingBits(a);
    const parts = [mul(mul(high, high), k), mul(mul(sub(a, high), add(a, high)), k)] as const;
    return exponential(add(...parts), parts);
  },
  slopes: (y, x, k) => [mul(mul(y, bounded(x)), add(k, k)), 0],
});

/** The normal distribution function. */
const normalCdf: ScalarOp = /* @__PURE__ */ defineScalar({
  name: "normalCdf",
  dtype: floating,
  value(x) {
    const tail = bell.value(x, -0.5) * scaledTailAt(Math.min(Math.abs(x), END));
    return x < 0 ? tail : 1 - tail;
  },
  expr(x) {
    const tail = mul(bell(x, -0.5), scaledTail(capped(x)));
    return select(less(x, 0), tail, sub(1, tail));
  },
  slopes: (_, x) => [mul(bell(x, -0.5), DENSITY_AT_ZERO)],
});

/** The error function. */
export const erf: ScalarOp = /* @__PURE__ */ defineScalar({
  name: "erf",
  dtype: floating,
  value(x) {
    const a = Math.min(Math.abs(x), END);
    if (a < 1) return x + x * polynomialAt(x * x, CENTRE);
    return Math.sign(x) * (1 - 2 * Math.exp(-a * a) * scaledTailAt(a * Math.SQRT2));
  },
  expr(x) {
    // Beyond 6 it rounds to 1.
    const a = atMost(abs(x), 6);
    const square = mul(a, a);
    const near = add(mul(a, polynomial(square, CENTRE, CENTRE_SINGLE)), a);
    const far = sub(1, mul(mul(exponential(neg(square)), 2), scaledTail(mul(a, Math.SQRT2))));
    return copysign(select(less(a, 1), near, far), x);
  },
  slopes: (_, x) => [mul(bell(x, -1), 2 / Math.sqrt(Math.PI))],
});

/** `x` times the chance that a standard normal number is below it. */
export const gelu: ScalarOp = /* @__PURE__ */ defineScalar({
  name: "gelu",
  dtype: floating,
  value(x) {
    const a = Math.min(Math.abs(x), END);
    return x === 0 ? x : Math.max(x, 0) - a * scaledTailAt(a) * bell.value(x, -0.5);
  },
  expr: (x) => sub(atLeast(x, 0), mul(mul(capped(x), scaledTail(capped(x))), bell(x, -0.5))),
  slopes: (_, x) => [add(normalCdf(x), mul(mul(bounded(x), DENSITY_AT_ZERO), bell(x, -0.5)))],
});
