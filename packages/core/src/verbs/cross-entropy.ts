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
import * as s from "../scalar/instructions";
import { crossEntropyStandard } from "../standard/cross-entropy";
import { add, mul } from "./arithmetic";
import { notEqual } from "./comparison";
import { beside } from "./composite";
import { astype } from "./convert";
import { formula } from "./formula";
import { checkReduction, type Loss, type LossOptions, type LossReduction } from "./loss";
import { sum } from "./reduce";
import { logSoftmax, pullLogs } from "./softmax";

export interface CrossEntropyOptions {
  /** A weight for each class, not negative. The loss is then the weighted mean over rows. */
  readonly classWeights?: ArrayLike<number> | HostArray | undefined;
  /** The share of each target, from 0 to 1, that is spread evenly over the classes. */
  readonly labelSmoothing?: number | undefined;
}

type Pair = [logits: AnyArray, target: AnyArray];
type LossPrimitive = Primitive<Pair, [CrossEntropySettings]>;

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

function checkCall(
  given: AnyArray,
  target: AnyArray,
  options: CrossEntropyOptions = {},
): [Pair, [CrossEntropySettings]] {
  const logits = operand(VERB, given);
  const classes = logits.shape[checkAxis(VERB, -1, logits.shape.length)];
  return [[logits, operand(VERB, target)], [checkSettings(classes, options)]];
}

/**
 * `−Σ target · logSoftmax(logits)` for each row, with classes on the last axis, and by default the mean over rows. A
 * one-hot or sparse target is read by index. Rows whose target is all zeros (ignored rows) do not count, and if all are
 * the loss is 0.
 * @example
 * import { oneHot } from "@structured-arrays/onehot";
 * softmaxCrossEntropy(dense([[-Infinity, 0, 0]]), oneHot([1], 3)); // => 0.693147
 * toArray(softmaxCrossEntropy(dense([[0, 0], [0, 99]]), oneHot([1, 1], 2), { reduction: "none" })); // => [0.693147, 0]
 */
export const softmaxCrossEntropy = /* @__PURE__ */ strict(
  "softmaxCrossEntropy(logits, target, { classWeights, labelSmoothing, reduction })",
  <L extends AnyArray, T extends AnyArray, R extends LossReduction = "mean">(
    logits: L,
    target: T,
    options?: CrossEntropyOptions & LossOptions<R>,
  ): Loss<L | T, R> => {
    const reduction = checkReduction(VERB, options);
    const [operands, params] = checkCall(logits, target, options);
    if (reduction === "mean") return apply(LOSS, operands, params);
    lossLayout(operands);
    const { shares, logs } = termsOf(operands, params);
    return sum(surprise(shares, logs) as AnyArray, reduction === "none" ? -1 : undefined) as never;
  },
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
  return apply(LOSS_AND_GRADIENT, ...checkCall(logits, target, options));
}

function lossLayout([logits, target]: Pair): Layout {
  if (!sameShape(logits.shape, target.shape)) {
    fail("shape", VERB, `logits are ${showList(logits.shape)} and the target is ${showList(target.shape)}`);
  }
  return { shape: [], dtype: floating(logits.dtype) };
}

/** `−share·log`. A class with no share adds nothing, even if its logit is −Infinity. */
const surprise = /* @__PURE__ */ formula(
  "surprise",
  2,
  (share, log) =>
    s.select(s.logicalAnd(s.equal(share, 0), s.equal(log, -Infinity)), 0, s.neg(s.mul(share, log))),
  [0],
);

const meanWeight = /* @__PURE__ */ formula("meanWeight", 2, (weighted, total) =>
  s.select(s.equal(total, 0), 1, s.div(weighted, total)),
);

function rowSums(x: AnyArray): AnyArray {
  return sum(x, -1, { keepDims: true });
}

/** The formula in `CrossEntropySettings`, as the logarithms of the probabilities and each one's share of the total. */
function termsOf([logits, given]: Pair, [{ classWeights, labelSmoothing }]: [CrossEntropySettings]) {
  const dtype = floating(logits.dtype);
  const classes = logits.shape[logits.shape.length - 1];
  const target = astype(beside(logits, given), dtype);
  const weights =
    classWeights && beside(logits, makeDense(dtype, [classes], castStorage(VERB, classWeights, dtype)));
  const smoothed = labelSmoothing
    ? add(mul(target, 1 - labelSmoothing), mul(rowSums(target), labelSmoothing / classes))
    : target;
  return { target, weights, shares: weights ? mul(smoothed, weights) : smoothed, logs: logSoftmax(logits) };
}

/** The mean loss and its gradient, from other verbs. */
function meanOf(operands: Pair, params: [CrossEntropySettings], verbs: BasicVerbs) {
  const { div, equal } = verbs;
  const { target, weights, logs, ...terms } = termsOf(operands, params);
  const nonzero = (x: Operand) => add(x, equal(x, 0));
  const isCounted = astype(notEqual(rowSums(notEqual(target, 0)), 0), target.dtype);
  const meanWeights = weights && meanWeight(rowSums(mul(target, weights)), rowSums(target));
  const shares = div(
    terms.shares,
    nonzero(sum(meanWeights ? mul(isCounted, meanWeights) : isCounted)),
  ) as AnyArray;
  return {
    loss: sum(surprise(shares, logs)),
    gradient: () => mul(pullLogs(shares, logs, verbs), -1),
  };
}

const LOSS: LossPrimitive = {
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
  composite: (operands, params, verbs) => meanOf(operands, params, verbs).loss,
  givesNumber: true,
  neverFails: true,
};

const LOSS_AND_GRADIENT: LossPrimitive = {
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
    const { loss, gradient } = meanOf(operands, params, verbs);
    return [loss, gradient()];
  },
  givesNumber: true,
  neverFails: true,
};
