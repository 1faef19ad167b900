import {
  add,
  div,
  equal,
  log,
  mul,
  reluPullback,
  sigmoidPullback,
  sign,
  sub,
  tanhPullback,
} from "@structured-arrays/core";
import type { BinaryVerb, Operand, UnaryVerb } from "@structured-arrays/core/protocol";
import { withoutOrigin } from "../../pattern";
import { shapeOf } from "../operands";
import { unbroadcast } from "./broadcast";
import { overPattern } from "./stored";
import type { ConstantVerb, Forward, PullbacksOf } from "./types";

type Run = (...args: Operand[]) => Operand;
/** A pullback in the result's shape, from the operands `a` and `b` and the result `y`. */
type Rule = (dy: Operand, index: number, y: Operand, a: Operand, b: Operand, run: Run) => Operand;
type LooseForward = Pick<Forward, "value"> & { readonly args: readonly unknown[]; readonly run: unknown };

/** A rule whose own verbs keep the pattern of a cotangent. */
function linear(rule: Rule) {
  return (dy: Operand, { args, value, run }: LooseForward, index: number): Operand => {
    const a = args[0] as Operand;
    const b = (args[1] ?? 0) as Operand;
    const gradient = rule(dy, index, withoutOrigin(value), withoutOrigin(a), withoutOrigin(b), run as Run);
    return typeof gradient === "number" ? gradient : unbroadcast(gradient, shapeOf(index ? b : a));
  };
}

/**
 * Any other rule. It runs on the stored entries of a patterned cotangent alone, which costs less, and keeps
 * the rest exactly zero beside an infinite slope.
 */
function curved(rule: Rule) {
  return linear((dy, index, y, a, b, run) =>
    overPattern(dy, (stored, pick) => rule(stored, index, pick(y), pick(a), pick(b), run)),
  );
}

/** Operands that tie share the cotangent equally. */
const extreme = curved((dy, index, y, a, b) => div(mul(dy, equal(index ? b : a, y)), add(equal(a, b), 1)));

/** Where `b` is 0 the power is flat in `a`, and where `a` is 0 it is flat in `b`. The nudges avoid 0 · ∞ there. */
const power = curved((dy, index, y, a, b, pow) => {
  if (index) return mul(dy, mul(y, log(add(a, equal(a, 0)))));
  return mul(mul(dy, b), b === 2 ? a : pow(a, add(sub(b, 1), equal(b, 0))));
});

export const elementwisePullbacks: PullbacksOf<Exclude<UnaryVerb | BinaryVerb, ConstantVerb>> = {
  neg: linear((dy) => mul(dy, -1)),
  add: linear((dy) => dy),
  sub: linear((dy, index) => (index ? mul(dy, -1) : dy)),
  mul: linear((dy, index, _, a, b) => mul(dy, index ? a : b)),
  div: curved((dy, index, y, _, b) => (index ? mul(div(mul(dy, y), b), -1) : div(dy, b))),
  pow: power,
  maximum: extreme,
  minimum: extreme,
  abs: curved((dy, _, __, x) => mul(dy, sign(x))),
  exp: curved((dy, _, y) => mul(dy, y)),
  log: curved((dy, _, __, x) => div(dy, x)),
  sqrt: curved((dy, _, y) => div(mul(dy, 0.5), y)),
  tanh: curved((dy, _, y) => tanhPullback(dy, y)),
  sigmoid: curved((dy, _, y) => sigmoidPullback(dy, y)),
  relu: curved((dy, _, y) => reluPullback(dy, y)),
  tanhPullback: curved((dy, index, _, a, b, run) => (index ? mul(mul(dy, a), mul(b, -2)) : run(dy, b))),
  sigmoidPullback: curved((dy, index, _, a, b, run) =>
    index ? mul(mul(dy, a), sub(1, mul(b, 2))) : run(dy, b),
  ),
  reluPullback: curved((dy, index, _, __, b, run) => (index ? mul(dy, 0) : run(dy, b))),
};
