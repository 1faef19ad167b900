import type { AnyArray, CrossEntropySettings, Shape, VerbArgs } from "@structured-arrays/core/protocol";
import {
  abs,
  add,
  div,
  exp,
  expm1,
  greaterEqual,
  mul,
  neg,
  type ScalarOp,
  select,
  sub,
} from "@structured-arrays/core/scalar";
import { hotOf, storedOf } from "../arrays/forms";
import { Hot } from "../arrays/known";
import { Selection } from "../arrays/selection";
import { allocate, type Stored } from "../arrays/stored";
import { sendValues } from "../arrays/transfer";
import { elementwise, type Input } from "../kernels/elementwise";
import { type Formula, formula } from "../kernels/formula";
import { checkLargest } from "../kernels/instructions";
import { gather } from "../kernels/move";
import { reduce } from "../kernels/reduce";
import { crossEntropyRows, softmax } from "../kernels/softmax";
import type { Runtime } from "../runtime/runtime";
import type { DeviceRule } from "./rule";

interface Loss {
  /** What sums to the loss. */
  readonly terms: Stored;
  readonly gradient: Stored | undefined;
}

function weightsOn({ gpu }: Stored, { classWeights }: CrossEntropySettings): Stored | undefined {
  return classWeights && sendValues(gpu, "float64", [classWeights.length], classWeights);
}

const IS_COUNTED = /* @__PURE__ */ formula((label) => greaterEqual(label, 0));

/** The total weight of the rows, which the loss is divided by. It is a number if the host knows the labels. */
function totalWeight(
  target: Hot | Selection,
  { classWeights }: CrossEntropySettings,
  weights?: Stored,
): number | Stored {
  if (target instanceof Hot) {
    const { indices } = target;
    let total = 0;
    for (let i = 0; i < indices.length; i++)
      if (indices[i] >= 0) total += classWeights ? classWeights[indices[i]] : 1;
    return total;
  }
  const { gpu, classes } = target;
  const each = weights
    ? gather(weights, classes.buffer, classes.size, 0)
    : elementwise(gpu, IS_COUNTED, [classes], classes.shape, "float32");
  return reduce("sum", each, undefined);
}

/** One kernel, for a one-hot target. */
function fused(
  logits: Stored,
  target: Hot | Selection,
  settings: CrossEntropySettings,
  withGradient: boolean,
): Loss {
  const { classWeights, labelSmoothing } = settings;
  const classes = target.shape[target.axis];
  const weights = weightsOn(logits, settings);
  const total = totalWeight(target, settings, weights);
  const perUnit = typeof total === "number" ? total && 1 / total : 1;
  const spread = classes && (labelSmoothing * perUnit) / classes;
  const rows = {
    labels: target instanceof Hot ? target.indexTable : target.buffer,
    weights: weights?.buffer,
    divisor: typeof total === "number" ? undefined : total.buffer,
    hit: (1 - labelSmoothing) * perUnit,
    spread,
    spreadTotal: spread * (classWeights?.reduce((sum, weight) => sum + weight, 0) ?? classes),
  };
  const gradient = withGradient ? allocate(logits.gpu, logits.dtype, logits.shape) : undefined;
  return { terms: crossEntropyRows(logits, rows, gradient), gradient };
}

const RATIO_OR_ONE = /* @__PURE__ */ formula((a, b) => select(b, div(a, b), 1));
const SMOOTHED = /* @__PURE__ */ formula((x, mean, share) => add(mul(sub(1, share), x), mul(share, mean)));
const SHARE = /* @__PURE__ */ formula((x, weight, total) => select(total, div(mul(x, weight), total), 0));
// A term with no share is left out, not multiplied by 0, because its logit may be −Infinity.
const TERM = /* @__PURE__ */ formula((share, logarithm) => select(share, neg(mul(share, logarithm)), 0));
// This is `mass·p − share`, arranged so that nothing cancels where the probability `p` is nearly 1.
const SLOPE = /* @__PURE__ */ formula((share, logarithm, mass) =>
  select(mass, add(mul(sub(mass, share), exp(logarithm)), mul(share, expm1(logarithm))), neg(share)),
);

function composed(
  logits: Stored,
  given: AnyArray,
  settings: CrossEntropySettings,
  withGradient: boolean,
): Loss {
  const { gpu, shape } = logits;
  const column = shape.with(-1, 1);
  const each = (over: Shape, f: Formula | ScalarOp, ...inputs: Input[]) =>
    elementwise(gpu, f, inputs, over, "float32");
  const rowSums = (x: Stored) => reduce("sum", x, shape.length - 1).reshaped(column);
  const target = storedOf(gpu, given, "float32");
  const weights = weightsOn(logits, settings);
  const totals = rowSums(target);
  const meanWeights =
    weights && each(column, RATIO_OR_ONE, rowSums(each(shape, mul, target, weights)), totals);
  const rowWeights = each(column, select, rowSums(each(shape, abs, target)), meanWeights ?? 1, 0);
  const divisor = reduce("sum", rowWeights, undefined);
  const means = each(column, div, totals, shape[shape.length - 1]);
  const smoothed = each(shape, SMOOTHED, target, means, settings.labelSmoothing);
  const shares = each(shape, SHARE, smoothed, weights ?? 1, divisor);
  const logarithms = softmax(logits, true);
  return {
    terms: each(shape, TERM, shares, logarithms),
    gradient: withGradient ? each(shape, SLOPE, shares, logarithms, rowSums(shares)) : undefined,
  };
}

function crossEntropy(
  gpu: Runtime,
  [given, target, settings]: VerbArgs["softmaxCrossEntropy"],
  withGradient: boolean,
): Stored[] {
  const logits = storedOf(gpu, given, "float32");
  const hot = target instanceof Selection ? target : hotOf(gpu, target);
  const { terms, gradient } =
    hot?.axis === logits.shape.length - 1
      ? fused(logits, hot, settings, withGradient)
      : composed(logits, target, settings, withGradient);
  const loss = reduce("sum", terms, undefined);
  return gradient ? [loss, gradient] : [loss];
}

export const softmaxCrossEntropy: DeviceRule<"softmaxCrossEntropy"> = (gpu, args) =>
  crossEntropy(gpu, args, false)[0];

export function lossAndGradient(gpu: Runtime, args: VerbArgs["softmaxCrossEntropy"]): Stored[] {
  return crossEntropy(gpu, args, true);
}

export function checkLargestLogits(gpu: Runtime, [largest]: [AnyArray]): Stored {
  gpu.begin("categorical");
  return elementwise(gpu, checkLargest, [storedOf(gpu, largest)], largest.shape, "float32");
}
