// Each elementwise verb in WGSL, on vectors `a` and `b` of type `V`. Built-ins are wrapped where WGSL gives
// them a smaller domain or less accuracy than the CPU has.
import type { BinaryVerb, UnaryVerb } from "@structured-arrays/core/protocol";

export const OPERATIONS: Readonly<Record<UnaryVerb | BinaryVerb, string>> = {
  neg: "-a",
  abs: "abs(a)",
  sign: "select(sign(a), a, isNan(vec4f(a)))",
  exp: "exp(a)",
  log: "wholeLog(a)",
  sqrt: "select(sqrt(a), fromBits(NAN), a < V())",
  tanh: "wholeTanh(a)",
  sigmoid: "select(exp(-abs(a)), V(1), a > V()) / (1 + exp(-abs(a)))",
  relu: "select(a, V(), a < V())",
  add: "a + b",
  sub: "a - b",
  mul: "a * b",
  div: "a / b",
  pow: "wholePow(a, b)",
  maximum: "select(b, a, (a > b) | isNan(vec4f(a)))",
  minimum: "select(b, a, (a < b) | isNan(vec4f(a)))",
  equal: "a == b",
  notEqual: "a != b",
  less: "a < b",
  lessEqual: "a <= b",
  greater: "a > b",
  greaterEqual: "a >= b",
  tanhPullback: "a * (1 - b * b)",
  sigmoidPullback: "a * b * (1 - b)",
  reluPullback: "select(V(), a, b > V())",
};

/** Non-finite values are made and told by their bits: WGSL has no literal for them, and may assume `x == x`. */
export const NON_FINITE = `
const NAN = 0x7fc00000u;
const INFINITY = 0x7f800000u;
fn fromBits(bits: u32) -> vec4f { return vec4f(bitcast<f32>(bits)); }
fn isNan(x: vec4f) -> vec4<bool> { return (bitcast<vec4u>(x) & vec4u(0x7fffffffu)) > vec4u(INFINITY); }`;

const WRAPPERS = {
  // The built-in's error near 1 is absolute, so there the series of 2·atanh((x − 1) / (x + 1)) takes over.
  wholeLog: `
fn wholeLog(x: vec4f) -> vec4f {
  let z = (x - 1) / (x + 1);
  let s = z * z;
  let nearOne = 2 * z * (1 + s * (1.0 / 3 + s * (1.0 / 5 + s * (1.0 / 7 + s / 9))));
  let inside = select(log(x), nearOne, abs(x - 1) < vec4f(0.3));
  return select(select(inside, -fromBits(INFINITY), x == vec4f()), fromBits(NAN), x < vec4f());
}`,
  // The built-in overflows to NaN on some drivers, and cancels near 0.
  wholeTanh: `
fn wholeTanh(x: vec4f) -> vec4f {
  let s = x * x;
  let nearZero = x * (1 + s * (-1.0 / 3 + s * (2.0 / 15 + s * (-17.0 / 315 + s * 62.0 / 2835))));
  let e = exp(-2 * abs(x));
  let far = select(sign(x) * (1 - e) / (1 + e), sign(x), abs(x) > vec4f(10));
  return select(far, nearZero, abs(x) < vec4f(0.3));
}`,
  // The built-in is undefined for a base of 0 or less, and inexact for whole exponents.
  wholePow: `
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
}`,
};

/** The functions that an expression calls. */
export function declarationsFor(expression: string): string {
  const called = Object.entries(WRAPPERS).filter(([name]) => expression.includes(name));
  return NON_FINITE + called.map(([, source]) => source).join("");
}
