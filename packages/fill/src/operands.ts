import type {
  AnyArray,
  Operand,
  PrintableArray,
  RowSparse,
  Transposed,
  TypedRules,
} from "@structured-arrays/core/protocol";

/** The shape and dtype of a result. */
export type Layout = Pick<AnyArray, "shape" | "dtype">;

// The readers here know less than the protocol's, which would add a quarter to this package in a bundle. What they
// cannot read, such as a clone without its family, is left to core.

export function standardOf(x: AnyArray, verb: string): AnyArray {
  return x.family?.standard(x, verb) ?? x;
}

/** Just the values that `x` stores, in any order, if one list holds them. */
export function storageOf(x: AnyArray): ArrayLike<number> | undefined {
  const holder = (x as Transposed).parent ?? x;
  return holder.kind === "rowSparse" || (holder as AnyArray).kind === "sparse"
    ? (holder as RowSparse).values
    : holder.data;
}

export function isReadable(x: Operand): x is AnyArray & PrintableArray {
  return typeof x === "object" && "stored" in x;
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
export type OwnRules<X> = Omit<TypedRules, OneOperandRule> & {
  readonly [V in OneOperandRule]?: TypedRules[V] extends
    | ((x: AnyArray, ...rest: infer Rest) => infer Answer)
    | undefined
    ? (x: X, ...rest: Rest) => Answer
    : never;
};
