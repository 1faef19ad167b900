// What the losses share.
import type { Result, Scalar } from "../protocol";
import { checkChoice } from "./arguments";

export type LossReduction = "mean" | "sum" | "none";

export interface LossOptions<R extends LossReduction = LossReduction> {
  /** Whether the loss is the mean of its terms, which is the default, their sum, or the array of them. */
  readonly reduction?: R | undefined;
}

/** The loss of arrays of type `X`: a number if they are plain, unless its terms are not reduced. */
export type Loss<X, R extends LossReduction> = R extends "none" ? Result<X> : Scalar<X>;

export function checkReduction(verb: string, options: LossOptions | undefined): LossReduction {
  return checkChoice(verb, "reduction", options?.reduction, ["mean", "sum", "none"]);
}
