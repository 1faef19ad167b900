import { dispatch } from "../dispatch/dispatch";
import { elementwiseOperand } from "../dispatch/operand";
import {
  type AnyArray,
  type BinaryVerb,
  broadcastShapes,
  type DType,
  type ElementwiseResult,
  floating,
  type Operand,
  type Plain,
  type Shape,
  summable,
} from "../protocol";
import { binaryStandard } from "../standard/binary";
import { commonDType } from "../standard/binary-dense";

/** An elementwise function of two arrays or numbers, which broadcast. With `out`, it fills and returns that array. */
export interface BinaryFunction {
  <A extends Operand, B extends Operand>(a: A, b: B): ElementwiseResult<A | B>;
  <Out extends AnyArray>(a: Operand, b: Operand, out: Out): Out;
}

/** As `BinaryFunction`, for a `bool` result. It has no derivative, so it is plain even if an operand is traced. */
export interface ComparisonFunction {
  <A extends Operand, B extends Operand>(a: A, b: B): ElementwiseResult<Plain<A | B>>;
  <Out extends AnyArray>(a: Operand, b: Operand, out: Out): Out;
}

const SCALAR: Shape = [];

export function shapeOf(x: Operand): Shape {
  return typeof x === "number" ? SCALAR : x.shape;
}

function tapeOf(x: Operand): AnyArray["tracer"] {
  return typeof x === "number" ? undefined : x.tracer;
}

function binaryVerb<F>(verb: BinaryVerb, dtypeOf: (common: DType) => DType): F {
  const run = (left: Operand, right: Operand, out?: AnyArray): Operand => {
    const a = elementwiseOperand(verb, left);
    const b = elementwiseOperand(verb, right);
    const shape = broadcastShapes(verb, shapeOf(a), shapeOf(b));
    const dtype = dtypeOf(commonDType(a, b));
    if (shape.length === 0 && out === undefined) {
      const recorded = (tapeOf(a) ?? tapeOf(b))?.combine?.(verb, a, b, dtype);
      if (recorded) return recorded;
    }
    const args: [Operand, Operand] = [a, b];
    return dispatch(
      { verb, run, args, operands: args, shape, dtype, fallback: binaryStandard },
      out,
      "binary",
    );
  };
  return run as F;
}

function unchanged(dtype: DType): DType {
  return dtype;
}

function truth(): DType {
  return "bool";
}

/**
 * `a + b`. Two thin arrays give a thin one; a dense and a thin one cost a copy and the entries.
 * @example
 * toArray(add(dense([[1, 2], [3, 4]]), dense([10, 20]))); // => [[11, 22], [13, 24]]
 */
export const add: BinaryFunction = /* @__PURE__ */ binaryVerb("add", summable);

/** `a − b`, with the kinds and costs of `add`. */
export const sub: BinaryFunction = /* @__PURE__ */ binaryVerb("sub", summable);

/**
 * `a · b`, computed only where both store something: a structural zero gives 0 even beside NaN.
 * @example
 * toArray(mul(diagonal([1, 2]), Infinity)); // => [[Infinity, 0], [0, Infinity]]
 */
export const mul: BinaryFunction = /* @__PURE__ */ binaryVerb("mul", unchanged);

/** `a / b`. Integers give `float64`. It keeps the structure of `a` unless `b` holds a zero or a NaN. */
export const div: BinaryFunction = /* @__PURE__ */ binaryVerb("div", floating);

/**
 * `a` to the power `b`. Integers give `float64`. A positive scalar power keeps the structure. The powers 2, 3
 * and 4 of a long array are repeated products.
 * @example
 * toArray(pow(dense([2, 3]), 2)); // => [4, 9]
 */
export const pow: BinaryFunction = /* @__PURE__ */ binaryVerb("pow", floating);

/** The larger of `a` and `b` at each position, or NaN if either is. */
export const maximum: BinaryFunction = /* @__PURE__ */ binaryVerb("maximum", unchanged);

/** The smaller of `a` and `b` at each position, or NaN if either is. */
export const minimum: BinaryFunction = /* @__PURE__ */ binaryVerb("minimum", unchanged);

/** `a === b` at each position, as `bool`. To compare whole arrays, use `equals`. */
export const equal: ComparisonFunction = /* @__PURE__ */ binaryVerb("equal", truth);

/** `a !== b` at each position, as `bool`. */
export const notEqual: ComparisonFunction = /* @__PURE__ */ binaryVerb("notEqual", truth);

/**
 * `a < b` at each position, as `bool`.
 * @example
 * toArray(less(dense([1, 5]), 3)); // => [1, 0]
 */
export const less: ComparisonFunction = /* @__PURE__ */ binaryVerb("less", truth);

/** `a <= b` at each position, as `bool`. */
export const lessEqual: ComparisonFunction = /* @__PURE__ */ binaryVerb("lessEqual", truth);

/** `a > b` at each position, as `bool`. */
export const greater: ComparisonFunction = /* @__PURE__ */ binaryVerb("greater", truth);

/** `a >= b` at each position, as `bool`. */
export const greaterEqual: ComparisonFunction = /* @__PURE__ */ binaryVerb("greaterEqual", truth);

/** `dy · (1 − y²)` in one pass, for a cotangent `dy` of `y = tanh(x)`. */
export const tanhPullback: BinaryFunction = /* @__PURE__ */ binaryVerb("tanhPullback", floating);

/** `dy · y · (1 − y)` in one pass, for a cotangent `dy` of `y = sigmoid(x)`. */
export const sigmoidPullback: BinaryFunction = /* @__PURE__ */ binaryVerb("sigmoidPullback", floating);

/** `dy` where `y > 0` and 0 elsewhere, for a cotangent `dy` of `y = relu(x)`. */
export const reluPullback: BinaryFunction = /* @__PURE__ */ binaryVerb("reluPullback", floating);
