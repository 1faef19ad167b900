// The scalar functions that a processor has. All others are written with them.
import { type DType, floating, integral, summable, truth, unchanged } from "../protocol/dtype";
import { defineScalar, type Expr, type ScalarDefinition, type ScalarOp, type Term } from "./expression";

function instruction(
  name: string,
  dtype: (operands: DType) => DType,
  value: ScalarDefinition["value"],
  slopes: ScalarDefinition["slopes"],
  more?: Partial<ScalarDefinition>,
): ScalarOp {
  return defineScalar({ name, dtype, value, slopes, expr: "instruction", ...more });
}

function test(name: string, value: ScalarDefinition["value"]): ScalarOp {
  return instruction(name, truth, value, "flat", { isTruth: true });
}

function rounding(name: string, value: ScalarDefinition["value"]): ScalarOp {
  return instruction(name, unchanged, value, "flat", { integerExpr: (x) => x });
}

function bitwise(name: string, value: ScalarDefinition["value"]): ScalarOp {
  return instruction(name, (dtype) => integral(name, dtype), value, "flat", { keepsIntegers: true });
}

function choose(condition: number, a: number, b: number): number {
  return condition !== 0 ? a : b;
}

function slopesOfChoice(_: Expr, condition: Expr): Term[] {
  return [0, notEqual(condition, 0), logicalNot(condition)];
}

/** `a + b` */
export const add: ScalarOp = /* @__PURE__ */ instruction(
  "add",
  summable,
  (a, b) => a + b,
  () => [1, 1],
);
/** `a − b` */
export const sub: ScalarOp = /* @__PURE__ */ instruction(
  "sub",
  summable,
  (a, b) => a - b,
  () => [1, -1],
);
/** `a · b` */
export const mul: ScalarOp = /* @__PURE__ */ instruction(
  "mul",
  unchanged,
  (a, b) => a * b,
  (_, a, b) => [b, a],
  {
    integer: Math.imul,
    absorbs: [0, 1],
  },
);
/** `a / b` */
export const div: ScalarOp = /* @__PURE__ */ instruction(
  "div",
  floating,
  (a, b) => a / b,
  (y, _, b) => [div(1, b), neg(div(y, b))],
);
/** `−x` */
export const neg: ScalarOp = /* @__PURE__ */ instruction(
  "neg",
  summable,
  (x) => -x,
  () => [-1],
);
/** The absolute value, whose slope at 0 counts as 0. */
export const abs: ScalarOp = /* @__PURE__ */ instruction("abs", unchanged, Math.abs, (_, x) => [
  select(greater(x, 0), 1, select(less(x, 0), -1, mul(x, 0))),
]);
/** The square root. */
export const sqrt: ScalarOp = /* @__PURE__ */ instruction("sqrt", floating, Math.sqrt, (y) => [div(0.5, y)]);

/** The larger, or NaN if either is. Equal operands share the slope. */
export const maximum: ScalarOp = /* @__PURE__ */ instruction("maximum", unchanged, Math.max, (_, a, b) =>
  [greater(a, b), less(a, b)].map((wins) => select(equal(a, b), 0.5, wins)),
);
/** The smaller, or NaN if either is. Equal operands share the slope. */
export const minimum: ScalarOp = /* @__PURE__ */ instruction("minimum", unchanged, Math.min, (_, a, b) =>
  [less(a, b), greater(a, b)].map((wins) => select(equal(a, b), 0.5, wins)),
);
/** `limit` where `x` is below it, and `x` elsewhere. It is quicker than `maximum`, as a NaN limit is ignored. */
export const atLeast: ScalarOp = /* @__PURE__ */ instruction(
  "atLeast",
  unchanged,
  (x, limit) => (Number.isNaN(limit) || x === limit ? x : Math.max(x, limit)),
  (_, x, limit) => [logicalNot(less(x, limit)), less(x, limit)],
);
/** `limit` where `x` is above it, and `x` elsewhere. */
export const atMost: ScalarOp = /* @__PURE__ */ instruction(
  "atMost",
  unchanged,
  (x, limit) => (Number.isNaN(limit) || x === limit ? x : Math.min(x, limit)),
  (_, x, limit) => [logicalNot(greater(x, limit)), greater(x, limit)],
);

/** The largest whole number that is not above `x`. */
export const floor: ScalarOp = /* @__PURE__ */ rounding("floor", Math.floor);
/** The smallest whole number that is not below `x`. */
export const ceil: ScalarOp = /* @__PURE__ */ rounding("ceil", Math.ceil);
/** `x` without its fraction. */
export const trunc: ScalarOp = /* @__PURE__ */ rounding("trunc", Math.trunc);
/** The nearest whole number, and of two the even one. */
export const round: ScalarOp = /* @__PURE__ */ rounding("round", (x) =>
  Math.abs(x % 1) === 0.5 ? 2 * Math.round(x / 2) : Math.round(x),
);

/** The nearest float32. */
export const fround: ScalarOp = /* @__PURE__ */ instruction("fround", unchanged, Math.fround, () => [1]);

/** `a === b` */
export const equal: ScalarOp = /* @__PURE__ */ test("equal", (a, b) => +(a === b));
/** `a !== b` */
export const notEqual: ScalarOp = /* @__PURE__ */ test("notEqual", (a, b) => +(a !== b));
/** `a < b` */
export const less: ScalarOp = /* @__PURE__ */ test("less", (a, b) => +(a < b));
/** `a <= b` */
export const lessEqual: ScalarOp = /* @__PURE__ */ test("lessEqual", (a, b) => +(a <= b));
/** `a > b` */
export const greater: ScalarOp = /* @__PURE__ */ test("greater", (a, b) => +(a > b));
/** `a >= b` */
export const greaterEqual: ScalarOp = /* @__PURE__ */ test("greaterEqual", (a, b) => +(a >= b));

/** Whether `x` is NaN. A GPU may take `x !== x` to be false. */
export const isnan: ScalarOp = /* @__PURE__ */ instruction("isnan", truth, (x) => +Number.isNaN(x), "flat", {
  isTruth: true,
  integerExpr: () => 0,
});

/** Whether both are true. */
export const logicalAnd: ScalarOp = /* @__PURE__ */ instruction(
  "logicalAnd",
  truth,
  (a, b) => +(a !== 0 && b !== 0),
  "flat",
  { isTruth: true, absorbs: [0, 1] },
);
/** Whether either is true. */
export const logicalOr: ScalarOp = /* @__PURE__ */ test("logicalOr", (a, b) => +(a !== 0 || b !== 0));
/** Whether `x` is false. */
export const logicalNot: ScalarOp = /* @__PURE__ */ test("logicalNot", (x) => +(x === 0));

/** The bits that are set in both int32 operands. */
export const bitwiseAnd: ScalarOp = /* @__PURE__ */ bitwise("bitwiseAnd", (a, b) => a & b);
/** The bits that are set in either int32 operand. */
export const bitwiseOr: ScalarOp = /* @__PURE__ */ bitwise("bitwiseOr", (a, b) => a | b);
/** The bits that are set in just one int32 operand. */
export const bitwiseXor: ScalarOp = /* @__PURE__ */ bitwise("bitwiseXor", (a, b) => a ^ b);
/** `x >>> count` on int32, for a constant count from 1 to 31. */
export const shiftDown: ScalarOp = /* @__PURE__ */ instruction(
  "shiftDown",
  unchanged,
  (x, count) => x >>> count,
  "flat",
);

/** `a / b` on int32, rounded toward zero, for a `b` that is neither 0 nor −1. */
export const quotient: ScalarOp = /* @__PURE__ */ instruction(
  "quotient",
  unchanged,
  (a, b) => Math.trunc(a / b),
  "flat",
);

/** `a` where the condition holds and `b` elsewhere. The other side has no effect, even if it is NaN. */
export const select: ScalarOp = /* @__PURE__ */ instruction("select", unchanged, choose, slopesOfChoice);
/** As `select`, for a condition that seldom holds: a kernel computes `a` only for vectors that need it. */
export const rarely: ScalarOp = /* @__PURE__ */ instruction("rarely", unchanged, choose, slopesOfChoice);
/**
 * `x`, which is right only where the condition holds. Where it fails, a kernel on the host gives way to the functions'
 * `value`. That is many times slower, so it suits only inputs that real programs hardly have.
 */
export const assume: ScalarOp = /* @__PURE__ */ instruction(
  "assume",
  unchanged,
  (_, x) => x,
  () => [0, 1],
);
/** The first operand in a float32 kernel, and the second in any other. Only the one is emitted. */
export const byPrecision: ScalarOp = /* @__PURE__ */ instruction(
  "byPrecision",
  unchanged,
  (_, x) => x,
  () => [0, 1],
);

/** The size of `a` with the sign of `b`. */
export const copysign: ScalarOp = /* @__PURE__ */ instruction(
  "copysign",
  floating,
  (a, b) => (b < 0 || Object.is(b, -0) ? -Math.abs(a) : Math.abs(a)),
  (y, a) => [mul(copysign(1, y), copysign(1, a)), 0],
);
/** `2^n`, for a whole `n` that gives a normal number. */
export const powerOfTwo: ScalarOp = /* @__PURE__ */ instruction(
  "powerOfTwo",
  floating,
  (n) => 2 ** n,
  "flat",
);
/** The whole `n` for which a positive normal `x` is from `2^n` up to `2^(n + 1)`. */
export const exponent: ScalarOp = /* @__PURE__ */ instruction(
  "exponent",
  floating,
  (x) => {
    const n = Math.floor(Math.log2(x));
    return 2 ** n > x ? n - 1 : n;
  },
  "flat",
);
/** A positive normal `x`, scaled by a power of two to lie from 1 up to 2. */
export const mantissa: ScalarOp = /* @__PURE__ */ instruction(
  "mantissa",
  floating,
  (x) => x / 2 ** exponent.value(x),
  (y, x) => [div(y, x)],
);
/** A finite `x` with the lower half of its bits cleared, so that the product of two such numbers is exact. */
export const leadingBits: ScalarOp = /* @__PURE__ */ instruction(
  "leadingBits",
  floating,
  (x) => x - (x % 2 ** Math.max(exponent.value(Math.abs(x)) - 25, -1047)),
  "flat",
);
