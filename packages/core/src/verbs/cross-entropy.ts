import { apply } from "../dispatch/dispatch";
import { operand } from "../dispatch/operand";
import {
  type AnyArray,
  type BasicVerbs,
  type CrossEntropySettings,
  castStorage,
  checkAxis,
  elementsOf,
  fail,
  floating,
  type HostArray,
  type Layout,
  makeDense,
  type Operand,
  type Primitive,
  type Result,
  type Scalar,
  sameShape,
  showList,
  strict,
} from "../protocol";
import { crossEntropyStandard } from "../standard/cross-entropy";
import { notEqual } from "./comparison";
import { logSoftmax } from "./softmax";

export interface CrossEntropyOptions {
  /** A weight for each class, not negative. The loss is then the weighted mean over rows. */
  readonly classWeights?: ArrayLike<number> | HostArray | undefined;
  /** The share of each target, from 0 to 1, that is spread evenly over the classes. */
  readonly labelSmoothing?: number | undefined;
}

type Pair = [logits: AnyArray, target: AnyArray];
type Loss = Primitive<Pair, [CrossEntropySettings]>;

const VERB = "softmaxCrossEntropy";

function checkSettings(classes: number, options: CrossEntropyOptions): CrossEntropySettings {
  const { classWeights: given, labelSmoothing = 0 } = options;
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

function applyLoss<R>(loss: Loss, given: AnyArray, wanted: AnyArray, options: CrossEntropyOptions = {}): R {
  const logits = operand(VERB, given);
  const classes = logits.shape[checkAxis(VERB, -1, logits.shape.length)];
  return apply(loss, [logits, operand(VERB, wanted)], [checkSettings(classes, options)]);
}

/**
 * The mean over rows of `−Σ target · logSoftmax(logits)`, with classes on the last axis. A one-hot or sparse
 * target is read by index. Rows whose target is all zeros (ignored rows) do not count, and if all are the loss is 0.
 * @example
 * import { oneHot } from "@structured-arrays/onehot";
 * softmaxCrossEntropy(dense([[-Infinity, 0, 0]]), oneHot([1], 3)); // => 0.693147
 */
export const softmaxCrossEntropy = /* @__PURE__ */ strict(
  "softmaxCrossEntropy(logits, target, { classWeights, labelSmoothing })",
  <L extends AnyArray, T extends AnyArray>(
    logits: L,
    target: T,
    options?: CrossEntropyOptions,
  ): Scalar<L | T> => applyLoss(LOSS, logits, target, options),
);

/** `softmaxCrossEntropy` and its gradient in the logits, from one pass. */
export const softmaxCrossEntropyWithGradient = /* @__PURE__ */ strict(
  "softmaxCrossEntropyWithGradient(logits, target, { classWeights, labelSmoothing })",
  <L extends AnyArray, T extends AnyArray>(logits: L, target: T, options?: CrossEntropyOptions) => {
    const [loss, gradient] = lossAndGradient(logits, target, options) as [Scalar<L | T>, Result<L>];
    return { loss, gradient };
  },
);

function lossAndGradient(logits: AnyArray, target: AnyArray, options?: CrossEntropyOptions): Operand[] {
  return applyLoss(LOSS_AND_GRADIENT, logits, target, options);
}

function lossLayout([logits, target]: Pair): Layout {
  if (!sameShape(logits.shape, target.shape)) {
    fail("shape", VERB, `logits are ${showList(logits.shape)} and the target is ${showList(target.shape)}`);
  }
  return { shape: [], dtype: floating(logits.dtype) };
}

/** The formula in `CrossEntropySettings`, as the logarithms of the probabilities and each one's share of the loss. */
function termsOf([logits, given]: Pair, [settings]: [CrossEntropySettings], verbs: BasicVerbs) {
  const { add, astype, div, equal, mul, sum, where } = verbs;
  const { classWeights, labelSmoothing } = settings;
  const dtype = floating(logits.dtype);
  const classes = logits.shape[logits.shape.length - 1];
  const beside = (x: AnyArray) => logits.device?.upload(x) ?? x;
  const rowSums = (x: Operand) => sum(x, -1, { keepDims: true });
  const nonzero = (x: Operand) => add(x, equal(x, 0));
  const target = astype(beside(given), dtype);
  const weights = classWeights && beside(makeDense(dtype, [classes], castStorage(VERB, classWeights, dtype)));
  const totals = rowSums(target);
  const isCounted = astype(notEqual(rowSums(notEqual(target, 0)), 0), dtype);
  const meanWeights =
    weights && where(equal(totals, 0), 1, div(rowSums(mul(target, weights)), nonzero(totals)));
  const divisor = sum(meanWeights ? mul(isCounted, meanWeights) : isCounted);
  const smoothed = labelSmoothing
    ? add(mul(target, 1 - labelSmoothing), mul(totals, labelSmoothing / classes))
    : target;
  const shares = div(weights ? mul(smoothed, weights) : smoothed, nonzero(divisor));
  const logs = logSoftmax(logits);
  // A class with no share adds nothing, even if its logit is −Infinity.
  const loss = mul(verbs.dot(shares, where(mul(equal(logs, -Infinity), equal(shares, 0)), 0, logs)), -1);
  return { loss, gradient: () => verbs.sub(mul(verbs.exp(logs), rowSums(shares)), shares) };
}

const LOSS: Loss = {
  name: VERB,
  run: softmaxCrossEntropy,
  infer: lossLayout,
  host: crossEntropyStandard,
  derivative: {
    covers: [0],
    withResiduals: (operands, params) => lossAndGradient(...operands, ...params),
    forward: ([t], { results: [, gradient] }, { dot }) => dot(gradient, t as Operand),
    backward: (dy, { results: [, gradient] }, _, { mul }) => (dy === 1 ? gradient : mul(gradient, dy)),
    reads: () => false,
  },
  batch: "composite",
  composite: (operands, params, verbs) => termsOf(operands, params, verbs).loss,
  givesNumber: true,
  neverFails: true,
};

const LOSS_AND_GRADIENT: Loss = {
  name: "softmaxCrossEntropyWithGradient",
  run: lossAndGradient,
  infer: (operands) => [
    lossLayout(operands),
    { shape: operands[0].shape, dtype: floating(operands[0].dtype) },
  ],
  host: crossEntropyStandard,
  derivative: "composite",
  batch: "composite",
  composite(operands, params, verbs) {
    const { loss, gradient } = termsOf(operands, params, verbs);
    return [loss, gradient()];
  },
  givesNumber: true,
  neverFails: true,
};
