// The instructions of scalar formulas in WGSL, on vectors of type `V`.
import { type DType, unchanged } from "@structured-arrays/core/protocol";
import { defineScalar, type Instruction, mul, type ScalarOp } from "@structured-arrays/core/scalar";
import type { Fault } from "../runtime/faults";
import { OVERFLOW, wraps } from "./arithmetic";
import { CIRCULAR, REMAINDERS } from "./functions";

/** An operand in WGSL: as a number, as a truth, and as a test for NaN, which is empty if it cannot be one. */
export interface Value {
  readonly text: string;
  readonly truth: string;
  readonly nan: string;
}

export interface Form {
  readonly float?: Writer;
  readonly integer?: Writer;
  /** What the writers call. */
  readonly declarations?: readonly string[];
  /** Where the result is wrong, and what that means to the caller. */
  readonly refuses?: readonly [where: Writer, fault: Fault];
}

type Writer = (...operands: Value[]) => string;

const any = (write: Writer): Form => ({ float: write, integer: write });
const infix =
  (sign: string): Writer =>
  (a, b) =>
    `${a.text} ${sign} ${b.text}`;
const call =
  (name: string): Writer =>
  (...operands) =>
    `${name}(${operands.map(({ text }) => text).join(", ")})`;
const first: Writer = (x) => x.text;
const choice = any((condition, a, b) => `select(${b.text}, ${a.text}, ${condition.truth})`);
const bits = (x: Value) => `bitcast<vec4u>(${x.text})`;

/** A compiler may assume that there is no NaN, so a comparison asks the bits. */
const holds =
  (sign: string): Writer =>
  (a, b) =>
    [`(${infix(sign)(a, b)})`, ...[a.nan, b.nan].filter(Boolean).map((nan) => `!${nan}`)].join(" & ");
const extreme = (sign: string) =>
  any((a, b) => `select(${b.text}, ${a.text}, (${holds(sign)(a, b)})${a.nan && ` | ${a.nan}`})`);
const limit = (sign: string) =>
  any((x, bound) => `select(${x.text}, ${bound.text}, ${holds(sign)(x, bound)})`);

/** WGSL defines division only by less than 2^126, as devices multiply by a reciprocal. */
const DIVIDE = `
fn divide(a: V, b: V) -> V {
  let scale = select(V(1), V(0.25), abs(b) > V(0x1p126f));
  return (a * scale) / (b * scale);
}`;

const INSTRUCTIONS: Record<Exclude<Instruction, "byPrecision">, Form> = {
  add: any(infix("+")),
  sub: any(infix("-")),
  mul: any(infix("*")),
  div: { float: call("divide"), declarations: [DIVIDE] },
  neg: { float: (x) => `bitcast<V>(${bits(x)} ^ vec4u(SIGN))`, integer: (x) => `-${x.text}` },
  abs: any(call("abs")),
  sqrt: {
    float: ({ text: x }) => `select(select(${x}, sqrt(${x}), isFinite(${x})), fromBits(NAN), ${x} < V())`,
  },
  maximum: extreme(">"),
  minimum: extreme("<"),
  atLeast: limit("<"),
  atMost: limit(">"),
  floor: { float: call("floor") },
  ceil: { float: call("ceil") },
  trunc: { float: call("trunc") },
  round: { float: call("round") },
  equal: any(holds("==")),
  notEqual: any((a, b) => `!(${holds("==")(a, b)})`),
  less: any(holds("<")),
  lessEqual: any(holds("<=")),
  greater: any(holds(">")),
  greaterEqual: any(holds(">=")),
  isnan: { float: (x) => `isNan(${x.text})` },
  logicalAnd: any((a, b) => `${a.truth} & ${b.truth}`),
  logicalOr: any((a, b) => `${a.truth} | ${b.truth}`),
  logicalNot: any((x) => `!${x.truth}`),
  bitwiseAnd: { integer: infix("&") },
  bitwiseOr: { integer: infix("|") },
  bitwiseXor: { integer: infix("^") },
  shiftDown: { integer: (x, count) => `bitcast<V>(${bits(x)} >> ${bits(count)})` },
  quotient: { integer: infix("/") },
  select: choice,
  rarely: choice,
  assume: {
    ...any((_, x) => x.text),
    refuses: [
      (condition) => `!${condition.truth}`,
      { code: "device", problem: "an operand is outside the range that a GPU computes; download it first" },
    ],
  },
  fround: { float: (x) => `${x.text}` },
  copysign: { float: (a, b) => `bitcast<V>(magnitudeBits(${a.text}) | (${bits(b)} & vec4u(SIGN)))` },
  powerOfTwo: { float: (n) => `bitcast<V>((vec4i(${n.text}) + 127) << vec4u(23))` },
  exponent: { float: (x) => `V(vec4i(${bits(x)} >> vec4u(23)) - 127)` },
  mantissa: { float: (x) => `bitcast<V>((${bits(x)} & vec4u(0x7fffff)) | vec4u(0x3f800000))` },
  leadingBits: { float: (x) => `bitcast<V>(${bits(x)} & vec4u(0xfffff000))` },
};

/** A function that passes its first operand on, unless the device finds it at fault. */
function check(name: string, arity: number): ScalarOp {
  return defineScalar(
    { name, dtype: unchanged, value: (x) => x, expr: "instruction", slopes: "flat" },
    arity,
  );
}

/** A float that int32 can hold once its fraction is dropped. */
export const checkInt32 = /* @__PURE__ */ check("checkInt32", 1);
/** The largest of a row of logits, which must be finite. */
export const checkLargest = /* @__PURE__ */ check("checkLargest", 1);
/** An index from 0 up to the second operand, unless the third excuses it. */
export const checkIndex = /* @__PURE__ */ check("checkIndex", 3);
const exactMul = /* @__PURE__ */ defineScalar({ ...mul, name: "exactMul" });

/** The multiplication within a product of arrays, which never wraps. */
export function timesIn(dtype: DType): ScalarOp {
  return dtype === "int32" ? exactMul : mul;
}

const CHECKS: Record<string, Form> = {
  checkInt32: {
    float: first,
    refuses: [
      ({ text: x }) => `!isFinite(${x}) | (${x} >= V(0x1p31f)) | (${x} < V(-0x1p31f))`,
      { code: "dtype", problem: "a value is not finite or does not fit int32" },
    ],
  },
  checkLargest: {
    float: first,
    refuses: [
      (x) => `!isFinite(${x.text})`,
      { code: "bounds", problem: "the largest logit of a row is not finite" },
    ],
  },
  checkIndex: {
    ...any(first),
    refuses: [
      (x, last, excused) => {
        const isInside = `${holds("<=")(x, last)} & (${x.text} == V(vec4i(${x.text}))) & (${x.text} >= V())`;
        return `!((${isInside}) | ${excused.truth})`;
      },
      { code: "bounds", problem: "an index is not a whole number inside its axis" },
    ],
  },
  exactMul: { integer: infix("*"), refuses: [(a, b) => wraps(a.text, "*", b.text, "vec4f"), OVERFLOW] },
};

const OWN_FORMS: Record<string, Form> = {
  sin: { float: call("sine"), declarations: [CIRCULAR] },
  cos: { float: call("cosine"), declarations: [CIRCULAR] },
  tan: { float: call("tangent"), declarations: [CIRCULAR] },
  remainder: { float: call("remainder"), declarations: [DIVIDE, REMAINDERS] },
  floorDivide: { float: call("floorDivide"), declarations: [DIVIDE, REMAINDERS] },
};

/** How a device computes a function, or `undefined` if it goes by the function's formula. */
export function formOf({ name, expr }: ScalarOp): Form | undefined {
  if (expr === "instruction") return INSTRUCTIONS[name as keyof typeof INSTRUCTIONS] ?? CHECKS[name];
  return Object.hasOwn(OWN_FORMS, name) ? OWN_FORMS[name] : undefined;
}
