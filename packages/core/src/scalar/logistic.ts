// The sigmoid and its relatives. Each works from `exp(−|x|)`, so nothing overflows, and the tails keep their digits.
import { floating } from "../protocol/dtype";
import { exp } from "./exponential";
import { defineScalar, type Expr, type ScalarOp } from "./expression";
import { tanh } from "./hyperbolic";
import {
  abs,
  add,
  atLeast,
  atMost,
  div,
  equal,
  less,
  logicalAnd,
  mul,
  neg,
  select,
  sub,
} from "./instructions";
import { isinf } from "./piecewise";
import { logOnePlusDecay } from "./series";

/** `x`, kept finite where the factor beside it has long been 0. */
function bounded(x: Expr): Expr {
  return atMost(atLeast(x, -1000), 1000);
}

/** `a − b`, and 0 for equal infinities. */
function gap(a: Expr, b: Expr): Expr {
  return select(logicalAnd(equal(a, b), isinf(a)), 0, sub(a, b));
}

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
  slopes: (_, x) => [sigmoidSlope(x)],
});

/** `y·(1 − y)` of the sigmoid `y`, which as that product would be 0 in the upper tail. */
const sigmoidSlope: ScalarOp = /* @__PURE__ */ defineScalar({
  name: "sigmoidSlope",
  dtype: floating,
  value(x) {
    const small = Math.exp(-Math.abs(x));
    return small / (1 + small) ** 2;
  },
  expr(x) {
    const small = exp(neg(abs(x)));
    const sum = add(small, 1);
    return div(small, mul(sum, sum));
  },
  slopes: (y, x) => [mul(y, tanh(mul(x, -0.5)))],
});

/** `log(1 + exp(x))` */
export const softplus: ScalarOp = /* @__PURE__ */ defineScalar({
  name: "softplus",
  dtype: floating,
  value: (x) => Math.max(x, 0) + Math.log1p(Math.exp(-Math.abs(x))),
  expr: (x) => add(atLeast(x, 0), logOnePlusDecay(x)),
  slopes: (_, x) => [sigmoid(x)],
});

/** `log(sigmoid(x))` */
export const logSigmoid: ScalarOp = /* @__PURE__ */ defineScalar({
  name: "logSigmoid",
  dtype: floating,
  value: (x) => Math.min(x, 0) - Math.log1p(Math.exp(-Math.abs(x))),
  expr: (x) => sub(atMost(x, 0), logOnePlusDecay(x)),
  slopes: (_, x) => [sigmoid(neg(x))],
});

/** `log(exp(a) + exp(b))` */
export const logaddexp: ScalarOp = /* @__PURE__ */ defineScalar({
  name: "logaddexp",
  dtype: floating,
  value: (a, b) => Math.max(a, b) + Math.log1p(Math.exp(a === b ? 0 : -Math.abs(a - b))),
  expr: (a, b) => add(atLeast(a, b), logOnePlusDecay(select(equal(a, b), 0, sub(a, b)))),
  slopes: (_, a, b) => [sigmoid(gap(a, b)), sigmoid(neg(gap(a, b)))],
});

/** `x · sigmoid(x)` */
export const silu: ScalarOp = /* @__PURE__ */ defineScalar({
  name: "silu",
  dtype: floating,
  value: (x) => Math.max(x, -1000) * sigmoid.value(x),
  expr: (x) => mul(atLeast(x, -1000), sigmoid(x)),
  slopes: (_, x) => [add(sigmoid(x), mul(bounded(x), sigmoidSlope(x)))],
});

// ½·(1 + tanh(u)) is sigmoid(2u), so these are twice the usual √(2/π) and 0.044715·√(2/π).
const LINEAR = 1.5957691216057308;
const CUBIC = 0.07135481627260025;

function geluLogit(x: Expr): Expr {
  return mul(x, add(mul(mul(x, x), CUBIC), LINEAR));
}

/** The tanh form of `gelu`. */
export const geluTanh: ScalarOp = /* @__PURE__ */ defineScalar({
  name: "geluTanh",
  dtype: floating,
  value: (x) => Math.max(x, -1000) * sigmoid.value(x * (x * x * CUBIC + LINEAR)),
  expr: (x) => mul(atLeast(x, -1000), sigmoid(geluLogit(bounded(x)))),
  slopes(_, given) {
    const x = bounded(given);
    const logit = geluLogit(x);
    const growth = mul(x, add(mul(mul(x, x), 3 * CUBIC), LINEAR));
    return [add(sigmoid(logit), mul(growth, sigmoidSlope(logit)))];
  },
});
