import { dispatch } from "../dispatch/dispatch";
import { operandWithOrigin } from "../dispatch/operand";
import {
  type AnyArray,
  type Dense,
  type DType,
  type ElementwiseResult,
  floating,
  type Operand,
  type Plain,
  summable,
  type UnaryVerb,
} from "../protocol";
import { unaryStandard } from "../standard/unary";

/** An elementwise function of one array or number. With `out`, it fills and returns that array. */
export interface UnaryFunction {
  <X extends Operand>(x: X): ElementwiseResult<X>;
  <Out extends AnyArray>(x: Operand, out: Out): Out;
}

/** As `UnaryFunction`, with no derivative: the result is plain even if the operand is traced. */
export interface StepFunction {
  <X extends Operand>(x: X): ElementwiseResult<Plain<X>>;
  <Out extends AnyArray>(x: Operand, out: Out): Out;
}

function unaryVerb<F>(verb: UnaryVerb, dtypeOf: (dtype: DType) => DType): F {
  const run = (given: Operand, out?: AnyArray): Operand => {
    const x = operandWithOrigin(verb, given);
    const args: [AnyArray] = [x];
    const result = dispatch(
      {
        verb,
        run,
        args,
        operands: args,
        shape: x.shape,
        dtype: dtypeOf(x.dtype),
        fallback: unaryStandard,
      },
      out,
      "unary",
    );
    return typeof given === "number" && !out ? (result as Dense).data[0] : result;
  };
  return run as F;
}

function unchanged(dtype: DType): DType {
  return dtype;
}

/**
 * `−x`. Keeps the structure.
 * @example
 * toArray(neg(diagonal([1, 2]))); // => [[-1, 0], [0, -2]]
 */
export const neg: UnaryFunction = /* @__PURE__ */ unaryVerb("neg", summable);

/** The absolute value. Keeps the structure. */
export const abs: UnaryFunction = /* @__PURE__ */ unaryVerb("abs", unchanged);

/** −1, 0 or 1, and NaN for NaN. Keeps the structure. */
export const sign: StepFunction = /* @__PURE__ */ unaryVerb("sign", unchanged);

/**
 * `e` to the power `x`. Structural zeros become stored ones.
 * @example
 * toArray(exp(dense([0, 1]))); // => [1, 2.71828]
 */
export const exp: UnaryFunction = /* @__PURE__ */ unaryVerb("exp", floating);

/** The natural logarithm. Structural zeros become −Infinity. */
export const log: UnaryFunction = /* @__PURE__ */ unaryVerb("log", floating);

/** The square root. Keeps the structure. */
export const sqrt: UnaryFunction = /* @__PURE__ */ unaryVerb("sqrt", floating);

/** The hyperbolic tangent. Keeps the structure. */
export const tanh: UnaryFunction = /* @__PURE__ */ unaryVerb("tanh", floating);

/** `1 / (1 + exp(−x))`, without overflow. Structural zeros become 0.5. */
export const sigmoid: UnaryFunction = /* @__PURE__ */ unaryVerb("sigmoid", floating);

/** `maximum(x, 0)`. Keeps the structure. */
export const relu: UnaryFunction = /* @__PURE__ */ unaryVerb("relu", unchanged);
