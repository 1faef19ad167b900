import { dispatch, dispatchScalar } from "../dispatch/dispatch";
import { operand } from "../dispatch/operand";
import { logSoftmaxRows, softmaxRows } from "../kernels";
import {
  type AnyArray,
  type Call,
  type CrossEntropySettings,
  checkAxis,
  checkOptions,
  elementsOf,
  fail,
  floating,
  type HostArray,
  type Operand,
  type Result,
  type Scalar,
  sameShape,
  showList,
  type VerbArgs,
} from "../protocol";
import { crossEntropyStandard } from "../standard/cross-entropy";
import { elementsIn, resultFor } from "../standard/elements";

/** A function along the last axis. With `out`, it fills and returns that array. */
export interface RowFunction {
  <X extends AnyArray>(x: X): Result<X>;
  <Out extends AnyArray>(x: AnyArray, out: Out): Out;
}

function rowVerb(verb: "softmax" | "logSoftmax", kernel: typeof logSoftmaxRows): RowFunction {
  const fallback = ([x]: [AnyArray], call: Call<typeof verb>): HostArray => {
    const values = elementsIn(verb, x, call.dtype);
    const result = resultFor(call);
    const width = x.shape[x.shape.length - 1];
    if (values.length > 0) kernel(result.data, values, values.length / width, width);
    return result;
  };
  const run = (given: AnyArray, out?: AnyArray): Operand => {
    const x = operand(verb, given);
    checkAxis(verb, -1, x.shape.length);
    const args: [AnyArray] = [x];
    return dispatch(
      {
        verb,
        run,
        args,
        operands: args,
        shape: x.shape,
        dtype: floating(x.dtype),
        fallback,
      },
      out,
    );
  };
  return run as RowFunction;
}

/**
 * Probabilities along the last axis, without overflow.
 * @example
 * toArray(softmax(dense([1000, 1000]))); // => [0.5, 0.5]
 */
export const softmax: RowFunction = /* @__PURE__ */ rowVerb("softmax", softmaxRows);

/** The logarithm of `softmax`, accurate where the probabilities underflow. */
export const logSoftmax: RowFunction = /* @__PURE__ */ rowVerb("logSoftmax", logSoftmaxRows);

export interface CrossEntropyOptions {
  /** A weight for each class, not negative. The loss is then the weighted mean over rows. */
  readonly classWeights?: ArrayLike<number> | HostArray | undefined;
  /** The share of each target, from 0 to 1, that is spread evenly over the classes. */
  readonly labelSmoothing?: number | undefined;
}

const VERB = "softmaxCrossEntropy";

function checkSettings(classes: number, options: CrossEntropyOptions): CrossEntropySettings {
  const { classWeights: given, labelSmoothing = 0 } = checkOptions(VERB, options);
  if (!(labelSmoothing >= 0 && labelSmoothing <= 1)) {
    fail("bounds", VERB, `labelSmoothing is ${labelSmoothing}; use a number from 0 to 1`);
  }
  if (given === undefined) return { classWeights: undefined, labelSmoothing };
  const weights = "kind" in given ? elementsOf(VERB, given).data : given;
  if (weights.length !== classes)
    fail("shape", VERB, `${weights.length} class weights for ${classes} classes`);
  const classWeights = new Float64Array(weights);
  const bad = classWeights.findIndex((weight) => !(weight >= 0 && weight < Infinity));
  if (bad >= 0) fail("bounds", VERB, `classWeights[${bad}] is ${weights[bad]}; use a finite number from 0`);
  return { classWeights, labelSmoothing };
}

function crossEntropy(
  given: AnyArray,
  wanted: AnyArray,
  options: CrossEntropyOptions,
  onGradient: VerbArgs[typeof VERB][3],
): Operand {
  const logits = operand(VERB, given);
  const target = operand(VERB, wanted);
  if (!sameShape(logits.shape, target.shape)) {
    fail("shape", VERB, `logits are ${showList(logits.shape)} and the target is ${showList(target.shape)}`);
  }
  const settings = checkSettings(logits.shape[checkAxis(VERB, -1, logits.shape.length)], options);
  return dispatchScalar({
    verb: VERB,
    run: crossEntropy,
    args: [logits, target, settings, onGradient],
    operands: [logits, target],
    shape: [],
    dtype: floating(logits.dtype),
    fallback: crossEntropyStandard,
  });
}

/**
 * The mean over rows of `−Σ target · logSoftmax(logits)`, with classes on the last axis. A one-hot or sparse
 * target is read by index. Rows whose target is all zeros (ignored rows) do not count, and if all are the loss is 0.
 * @example
 * import { oneHot } from "@structured-arrays/onehot";
 * softmaxCrossEntropy(dense([[-Infinity, 0, 0]]), oneHot([1], 3)); // => 0.693147
 */
export function softmaxCrossEntropy<L extends AnyArray, T extends AnyArray>(
  logits: L,
  target: T,
  options: CrossEntropyOptions = {},
): Scalar<L | T> {
  return crossEntropy(logits, target, options, undefined) as Scalar<L | T>;
}

/** `softmaxCrossEntropy` and its gradient in the logits, from one pass. For authors of pullbacks. */
export function softmaxCrossEntropyWithGradient<L extends AnyArray, T extends AnyArray>(
  logits: L,
  target: T,
  options: CrossEntropyOptions = {},
): { loss: Scalar<L | T>; gradient: Result<L> } {
  if (logits?.tracer || target?.tracer)
    fail("autodiff", `${VERB}WithGradient`, `cannot be differentiated; use ${VERB}`);
  let gradient: AnyArray | undefined;
  const loss = crossEntropy(logits, target, options, (found) => {
    gradient = found;
  });
  return { loss: loss as Scalar<L | T>, gradient: gradient as Result<L> };
}
