import type { AnyArray, CrossEntropySettings, Shape, VerbArgs } from "@structured-arrays/core/protocol";
import { hotOf, storedOf } from "../arrays/forms";
import type { Hot } from "../arrays/known";
import { allocate, type Stored } from "../arrays/stored";
import { sendValues } from "../arrays/transfer";
import { elementwise, type Input } from "../kernels/elementwise";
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

/** One kernel. The host knows the labels, so it also knows the total weight that the loss is divided by. */
function fused(logits: Stored, target: Hot, settings: CrossEntropySettings, withGradient: boolean): Loss {
  const { classWeights, labelSmoothing } = settings;
  const classes = target.shape[target.axis];
  let total = 0;
  for (const label of target.indices) if (label >= 0) total += classWeights ? classWeights[label] : 1;
  const perUnit = total && 1 / total;
  const spread = classes && (labelSmoothing * perUnit) / classes;
  const rows = {
    labels: target.indexTable,
    weights: weightsOn(logits, settings)?.buffer,
    hit: (1 - labelSmoothing) * perUnit,
    spread,
    spreadTotal: spread * (classWeights?.reduce((sum, weight) => sum + weight, 0) ?? classes),
  };
  const gradient = withGradient ? allocate(logits.gpu, logits.dtype, logits.shape) : undefined;
  return { terms: crossEntropyRows(logits, rows, gradient), gradient };
}

function composed(
  logits: Stored,
  given: AnyArray,
  settings: CrossEntropySettings,
  withGradient: boolean,
): Loss {
  const { gpu, shape } = logits;
  const column = shape.with(-1, 1);
  const each = (over: Shape, expression: string, ...inputs: Input[]) =>
    elementwise(gpu, expression, inputs, over, "float32");
  const rowSums = (x: Stored) => reduce("sum", x, shape.length - 1).reshaped(column);
  const target = storedOf(gpu, given, "float32");
  const weights = weightsOn(logits, settings);
  const totals = rowSums(target);
  const meanWeights =
    weights &&
    each(column, "select(a / b, V(1), b == V())", rowSums(each(shape, "a * b", target, weights)), totals);
  const rowWeights = each(
    column,
    "select(b, V(), a == V())",
    rowSums(each(shape, "abs(a)", target)),
    meanWeights ?? 1,
  );
  const divisor = reduce("sum", rowWeights, undefined);
  const means = each(column, "a / b", totals, shape[shape.length - 1]);
  const smoothed = each(shape, "(1 - c) * a + c * b", target, means, settings.labelSmoothing);
  const shares = each(shape, "select(a * b / c, V(), c == V())", smoothed, weights ?? 1, divisor);
  const logarithms = softmax(logits, true);
  // A term with no share is left out, not multiplied by 0, because its logit may be −Infinity.
  const terms = each(shape, "select(-a * b, V(), a == V())", shares, logarithms);
  const slope = "select(c * exp(b), V(), c == V()) - a";
  return {
    terms,
    gradient: withGradient ? each(shape, slope, shares, logarithms, rowSums(shares)) : undefined,
  };
}

function crossEntropy(
  gpu: Runtime,
  [given, target, settings]: VerbArgs["softmaxCrossEntropy"],
  withGradient: boolean,
): Stored[] {
  const logits = storedOf(gpu, given, "float32");
  const hot = hotOf(gpu, target);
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
