// Scalar functions in WGSL, written from their formulas, on vectors of type `V`.
import type { DType } from "@structured-arrays/core/protocol";
import {
  type Expr,
  type Instruction,
  inputs,
  lower,
  nodesOf,
  type ScalarOp,
} from "@structured-arrays/core/scalar";

/** What an elementwise shader calls its inputs. */
export const INPUT_NAMES = "abcdefg";

/** The operands of one instruction, as numbers and as truths. */
type Writer = (value: string[], truth: string[]) => string;

const infix =
  (sign: string): Writer =>
  ([a, b]) =>
    `${a} ${sign} ${b}`;
const builtIn =
  (name: string): Writer =>
  (args) =>
    `${name}(${args.join(", ")})`;
const choose: Writer = ([, a, b], [condition]) => `select(${b}, ${a}, ${condition})`;

const INSTRUCTIONS: Record<Exclude<Instruction, "byPrecision">, Writer> = {
  add: infix("+"),
  sub: infix("-"),
  mul: infix("*"),
  div: infix("/"),
  neg: ([x]) => `-${x}`,
  abs: builtIn("abs"),
  sqrt: ([x]) => `select(sqrt(${x}), fromBits(NAN), ${x} < V())`,
  maximum: ([a, b]) => `select(${b}, ${a}, (${a} > ${b}) | isNan(vec4f(${a})))`,
  minimum: ([a, b]) => `select(${b}, ${a}, (${a} < ${b}) | isNan(vec4f(${a})))`,
  atLeast: ([x, limit]) => `select(${x}, ${limit}, ${x} < ${limit})`,
  atMost: ([x, limit]) => `select(${x}, ${limit}, ${x} > ${limit})`,
  floor: builtIn("floor"),
  ceil: builtIn("ceil"),
  trunc: builtIn("trunc"),
  round: builtIn("round"),
  equal: infix("=="),
  notEqual: infix("!="),
  less: infix("<"),
  lessEqual: infix("<="),
  greater: infix(">"),
  greaterEqual: infix(">="),
  logicalAnd: (_, [a, b]) => `${a} & ${b}`,
  logicalOr: (_, [a, b]) => `${a} | ${b}`,
  logicalNot: (_, [x]) => `!${x}`,
  bitwiseAnd: infix("&"),
  bitwiseOr: infix("|"),
  bitwiseXor: infix("^"),
  shiftDown: ([x, count]) => `bitcast<V>(bitcast<vec4u>(${x}) >> vec4u(${count}))`,
  select: choose,
  rarely: choose,
  assume: ([, x]) => x,
  copysign: ([a, b]) =>
    `bitcast<V>((bitcast<vec4u>(${a}) & vec4u(0x7fffffffu)) | (bitcast<vec4u>(${b}) & vec4u(0x80000000u)))`,
  powerOfTwo: ([n]) => `bitcast<V>((vec4i(${n}) + 127) << vec4u(23))`,
  exponent: ([x]) => `V((bitcast<vec4i>(${x}) >> vec4u(23)) - 127)`,
  mantissa: ([x]) => `bitcast<V>((bitcast<vec4u>(${x}) & vec4u(0x7fffffu)) | vec4u(0x3f800000u))`,
};

/** Functions whose formula needs float64 or an assumption, neither of which a device has. */
const OWN_FORMS: Record<string, Writer | undefined> = { pow: builtIn("wholePow") };

function literal(value: number): string {
  if (Number.isFinite(value) && !Object.is(value, -0))
    return `V(${Math.abs(value) < 2 ** 31 ? value : value.toExponential()})`;
  return `fromBits(${new Uint32Array(Float32Array.of(value).buffer)[0]}u)`;
}

/** The body of a WGSL function of the inputs. */
function statements(formula: Expr, dtype: DType): string {
  const [result] = lower([formula], dtype === "float32" ? dtype : "int32", (op) => op.name in OWN_FORMS);
  const nodes = nodesOf([result]);
  const held = (node: Expr) => `t${nodes.indexOf(node)}`;
  const value = (node: Expr) => (node.op?.isTruth ? `V(${held(node)})` : held(node));
  const truth = (node: Expr) => (node.op?.isTruth ? held(node) : `(${held(node)} != V())`);
  const write = ({ op, args, input, constant }: Expr): string => {
    if (!op) return input === undefined ? literal(constant as number) : INPUT_NAMES[input];
    const writer = OWN_FORMS[op.name] ?? INSTRUCTIONS[op.name as keyof typeof INSTRUCTIONS];
    return writer(args.map(value), args.map(truth));
  };
  return `${nodes.map((node) => `let ${held(node)} = ${write(node)};`).join("\n")} return ${value(result)};`;
}

const calls = /* @__PURE__ */ new WeakMap<ScalarOp, Partial<Record<DType, string>>>();
/** The declaration of each function that `expressionOf` has named. */
const functions = /* @__PURE__ */ new Map<string, string>();

/** The expression for an elementwise shader that applies a scalar function in this dtype. */
export function expressionOf(op: ScalarOp, dtype: DType): string {
  const known = calls.get(op) ?? {};
  if (known[dtype]) return known[dtype];
  const names = [...INPUT_NAMES.slice(0, op.arity)];
  const name = `formula${functions.size}`;
  const call = `${name}(${names.join(", ")})`;
  const body = statements(op(...inputs(op.arity)), dtype === "float64" ? "float32" : dtype);
  functions.set(call, `fn ${name}(${names.map((input) => `${input}: V`).join(", ")}) -> V { ${body} }`);
  calls.set(op, { ...known, [dtype]: call });
  return call;
}

/** Non-finite values are made and told by their bits: WGSL has no literal for them, and may assume `x == x`. */
export const NON_FINITE = `
const NAN = 0x7fc00000u;
const INFINITY = 0x7f800000u;
fn fromBits(bits: u32) -> vec4f { return vec4f(bitcast<f32>(bits)); }
fn isNan(x: vec4f) -> vec4<bool> { return (bitcast<vec4u>(x) & vec4u(0x7fffffffu)) > vec4u(INFINITY); }`;

// The built-in is undefined for a base of 0 or less, and inexact for whole exponents.
const WHOLE_POW = `
fn scalarPow(x: f32, y: f32) -> f32 {
  let whole = y == trunc(y);
  if (whole && abs(y) <= 64) {
    var result = 1.0;
    var square = select(x, 1 / x, y < 0);
    for (var bits = u32(abs(y)); bits > 0; bits >>= 1) {
      if ((bits & 1) == 1) { result *= square; }
      square *= square;
    }
    return result;
  }
  if (x == 0) { return select(fromBits(INFINITY).x, 0, y > 0); }
  let magnitude = select(pow(abs(x), y), 1, abs(x) == 1);
  if (x > 0) { return magnitude; }
  return select(fromBits(NAN).x, select(magnitude, -magnitude, fract(y / 2) > 0), whole);
}
fn wholePow(x: vec4f, y: vec4f) -> vec4f {
  return vec4f(scalarPow(x.x, y.x), scalarPow(x.y, y.y), scalarPow(x.z, y.z), scalarPow(x.w, y.w));
}`;

/** The functions that an expression calls. */
export function declarationsFor(expression: string): string {
  const own = functions.get(expression) ?? "";
  return NON_FINITE + own + (own.includes("wholePow") ? WHOLE_POW : "");
}
