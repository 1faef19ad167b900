import { arrayFrom, type NestedNumbers } from "../create/dense";
import { operand } from "../dispatch/operand";
import {
  type AnyArray,
  type Dense,
  fail,
  floating,
  type Operand,
  sameShape,
  showList,
  strict,
} from "../protocol";
import { defineScalar } from "../scalar/expression";
import { add, equal, less, mul, neg, select, sub } from "../scalar/instructions";
import { sigmoid } from "../scalar/logistic";
import { logOnePlusDecay } from "../scalar/series";
import { astype } from "./convert";
import { elementwise } from "./elementwise";
import { checkReduction, type Loss, type LossOptions, type LossReduction } from "./loss";
import { mean, sum } from "./reduce";

const VERB = "sigmoidCrossEntropy";

/** The part that grows with the logit has the weight of the class that the logit is against, which may be exactly 0. */
const terms = /* @__PURE__ */ elementwise(
  /* @__PURE__ */ defineScalar({
    name: VERB,
    dtype: floating,
    value(x, target) {
      const weight = x < 0 ? -target : 1 - target;
      return (weight === 0 ? 0 : weight * x) + Math.log1p(Math.exp(-Math.abs(x)));
    },
    expr(x, target) {
      const weight = select(less(x, 0), neg(target), sub(1, target));
      return add(select(equal(weight, 0), 0, mul(weight, x)), logOnePlusDecay(x));
    },
    // This is `sigmoid(x) − target`, which as written would cancel for a confident, right answer.
    slopes(_, x, target) {
      const doubt = sigmoid(select(less(x, 0), x, neg(x)));
      return [select(less(x, 0), sub(doubt, target), sub(sub(1, target), doubt)), neg(x)];
    },
  }),
);

/**
 * The loss of logistic regression, `−target·log(p) − (1 − target)·log(1 − p)` with `p = sigmoid(logits)`, by default as
 * the mean over all elements. The target has the shape of the logits. It is accurate for logits of any size.
 * @example
 * sigmoidCrossEntropy(dense([0, 1000]), dense([1, 1]), { reduction: "sum" }); // => 0.693147
 */
export const sigmoidCrossEntropy = /* @__PURE__ */ strict(
  "sigmoidCrossEntropy(logits, target, { reduction })",
  <L extends Operand, T extends AnyArray | NestedNumbers, R extends LossReduction = "mean">(
    given: L,
    wanted: T,
    options?: LossOptions<R>,
  ): Loss<L | (T extends AnyArray ? T : Dense), R> => {
    const reduction = checkReduction(VERB, options);
    const logits = operand(VERB, given);
    const target = arrayFrom(VERB, wanted, undefined);
    if (!sameShape(logits.shape, target.shape))
      fail("shape", VERB, `logits are ${showList(logits.shape)} and the target is ${showList(target.shape)}`);
    const dtype = floating(logits.dtype);
    const each = terms(logits, target.dtype === dtype ? target : astype(target, dtype));
    return (reduction === "none" ? each : reduction === "sum" ? sum(each) : mean(each)) as never;
  },
);
