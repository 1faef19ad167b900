import type { AnyArray, Rules, Transposed } from "@structured-arrays/core/protocol";

/** The shape and dtype of a result. */
export type Layout = Pick<AnyArray, "shape" | "dtype">;

/** Whether `x` holds all its elements in memory, so that a walk over its entries would gain nothing. */
export function storesAll(x: AnyArray): boolean {
  return "data" in ((x as Transposed).parent ?? x);
}

type OneOperandRule =
  | "unary"
  | "reduce"
  | "astype"
  | "transpose"
  | "reshape"
  | "broadcastTo"
  | "slice"
  | "take"
  | "diag"
  | "cumsum"
  | "softmax"
  | "logSoftmax"
  | "norm"
  | "trace";

/** A table of rules in which a verb's only array operand is known to be an `X`. */
export type OwnRules<X> = Omit<Rules, OneOperandRule> & {
  readonly [V in OneOperandRule]?: Rules[V] extends
    | ((x: AnyArray, ...rest: infer Rest) => infer Answer)
    | undefined
    ? (x: X, ...rest: Rest) => Answer
    : never;
};
