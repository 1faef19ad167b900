import { truth, unchanged } from "../protocol/dtype";
import { defineScalar, type ScalarOp, type Term } from "./expression";
import {
  abs,
  copysign,
  equal,
  greater,
  isnan,
  less,
  lessEqual,
  logicalAnd,
  logicalNot,
  maximum,
  minimum,
  mul,
  notEqual,
  select,
} from "./instructions";

/** −1, 0 or 1, and NaN for NaN. */
export const sign: ScalarOp = /* @__PURE__ */ defineScalar({
  name: "sign",
  dtype: unchanged,
  value: (x) => Math.sign(x),
  expr: (x) => select(greater(x, 0), 1, select(less(x, 0), -1, x)),
  slopes: "flat",
});

/** `maximum(x, 0)`, whose slope at 0 counts as 0. */
export const relu: ScalarOp = /* @__PURE__ */ defineScalar({
  name: "relu",
  dtype: unchanged,
  value: (x) => Math.max(x, 0),
  expr: (x) => select(lessEqual(x, 0), 0, x),
  slopes: (y) => [greater(y, 0)],
});

/** `x` within the bounds, or NaN if any of the three is. Where the bounds cross, the upper one wins. */
export const clip: ScalarOp = /* @__PURE__ */ defineScalar({
  name: "clip",
  dtype: unchanged,
  value: (x, min, max) => Math.min(Math.max(x, min), max),
  expr: (x, min, max) => minimum(maximum(x, min), max),
  // On a bound, `x` and the bound share the slope, as in `maximum`.
  slopes(_, x, min, max) {
    const share = (a: Term, b: Term) => select(equal(a, b), 0.5, greater(a, b));
    const raised = maximum(x, min);
    const belowMax = (slope: Term) =>
      select(less(raised, max), slope, select(equal(raised, max), mul(slope, 0.5), 0));
    return [belowMax(share(x, min)), belowMax(share(min, x)), share(raised, max)];
  },
  keepsIntegers: true,
});

/** Whether `x` is Infinity or −Infinity. */
export const isinf: ScalarOp = /* @__PURE__ */ defineScalar({
  name: "isinf",
  dtype: truth,
  value: (x) => +(Math.abs(x) === Infinity),
  expr: (x) => equal(abs(x), Infinity),
  slopes: "flat",
  integerExpr: () => 0,
});

/** Whether `x` is neither infinite nor NaN. */
export const isfinite: ScalarOp = /* @__PURE__ */ defineScalar({
  name: "isfinite",
  dtype: truth,
  value: (x) => +Number.isFinite(x),
  expr: (x) => less(abs(x), Infinity),
  slopes: "flat",
  integerExpr: () => 1,
});

/** Whether `x` is negative or −0. JavaScript gives NaN no sign. */
export const signbit: ScalarOp = /* @__PURE__ */ defineScalar({
  name: "signbit",
  dtype: truth,
  value: (x) => +(x < 0 || Object.is(x, -0)),
  expr: (x) => logicalAnd(less(copysign(1, x), 0), logicalNot(isnan(x))),
  slopes: "flat",
  integerExpr: (x) => less(x, 0),
});

/** Whether just one is true. */
export const logicalXor: ScalarOp = /* @__PURE__ */ defineScalar({
  name: "logicalXor",
  dtype: truth,
  value: (a, b) => +((a !== 0) !== (b !== 0)),
  expr: (a, b) => notEqual(logicalNot(a), logicalNot(b)),
  slopes: "flat",
});
