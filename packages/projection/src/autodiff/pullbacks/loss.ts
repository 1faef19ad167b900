import {
  add,
  div,
  equal,
  exp,
  logSoftmax,
  mul,
  softmaxCrossEntropyWithGradient,
  sub,
  sum,
} from "@structured-arrays/core";
import {
  type AnyArray,
  castStorage,
  floating,
  makeDense,
  type Operand,
} from "@structured-arrays/core/protocol";
import { inDType } from "../operands";
import { sumAlong } from "./reductions";
import type { Forward, PullbacksOf } from "./types";

type Loss = Forward<"softmaxCrossEntropy">;

function logitsGradient({ args: [logits, target, settings] }: Loss): AnyArray {
  return softmaxCrossEntropyWithGradient(logits, target, settings).gradient;
}

/** The loss is linear in the target, over a total of row weights that varies with it only by `classWeights`. */
function targetGradient({ args: [logits, given, { classWeights, labelSmoothing }], value }: Loss): Operand {
  const last = logits.shape.length - 1;
  const classes = logits.shape[last];
  const dtype = floating(given.dtype);
  const target = inDType(given, dtype);
  const onHost = classWeights && makeDense(dtype, [classes], castStorage("grad", classWeights, dtype));
  const weights = onHost ? (logits.device?.upload(onHost) ?? onHost) : 1;
  const mass = sumAlong(target, last);
  const safeMass = add(mass, equal(mass, 0));
  const rowWeights = div(sumAlong(mul(target, weights), last), safeMass);
  const logs = mul(logSoftmax(logits), weights);
  const smoothed = labelSmoothing
    ? add(mul(logs, 1 - labelSmoothing), mul(sumAlong(logs, last), labelSmoothing / classes))
    : logs;
  const throughTotal = onHost ? mul(div(sub(weights, rowWeights), safeMass), value) : 0;
  const total = sum(rowWeights as AnyArray);
  return div(add(smoothed, throughTotal), mul(add(total, equal(total, 0)), -1));
}

export const lossPullbacks: PullbacksOf<"softmax" | "logSoftmax" | "softmaxCrossEntropy"> = {
  softmax(dy, { value }) {
    const weighted = mul(dy, value) as AnyArray;
    return sub(weighted, mul(value, sumAlong(weighted, weighted.shape.length - 1)));
  },
  logSoftmax: (dy, { args: [x], value }) =>
    sub(dy, mul(exp(value), sumAlong(dy as AnyArray, x.shape.length - 1))),
  softmaxCrossEntropy(dy, forward, index) {
    const gradient = index ? targetGradient(forward) : (forward.gradient ?? logitsGradient(forward));
    return dy === 1 ? gradient : mul(gradient, dy);
  },
};
