import type {
  AnyArray,
  Dense,
  DenseData,
  DeviceArray,
  HostArray,
  Operand,
  SArray,
  StaticBatch,
  Traced,
} from "@structured-arrays/core/protocol";
import type { NoTangent, ZeroTangent } from "../tangents";
import type { Constant, Projected } from "../types";

/** A tree of parameters as the function under `grad` sees it: `(p: TracedTree<typeof params>) => …`. Static arrays keep their types. */
export type TracedTree<P> = P extends Constant | SArray | StaticBatch
  ? P
  : P extends Operand | DenseData
    ? Traced
    : { -readonly [K in keyof P]: TracedTree<P[K]> };

/** The trees that can be given for a function whose parameters have type `P`. */
export type Untraced<P> = P extends SArray | StaticBatch
  ? P
  : P extends Operand
    ? Operand | DenseData
    : P extends Constant
      ? P
      : { readonly [K in keyof P]: Untraced<P[K]> };

/** The gradient of a tree of type `P`: the same tree, with each leaf as `projectTo` makes it. */
export type Gradient<P> = P extends Constant
  ? NoTangent
  : P extends Operand | DenseData
    ? Projected<P, HostArray>
    : { -readonly [K in keyof P]: Gradient<P[K]> };

/** What `step` takes beside parameters of type `P`. A marker may stand for a leaf or a whole branch. */
export type Tangents<P> =
  | NoTangent
  | ZeroTangent
  | (P extends Constant
      ? unknown
      : P extends Operand | DenseData
        ? Operand | DenseData
        : { readonly [K in keyof P]: Tangents<P[K]> });

/** Parameters of type `P` after a step, in which lazy leaves have become dense. */
export type Stepped<P> = P extends Constant
  ? P
  : P extends number
    ? number
    : P extends { readonly kind: "fill" | "zeros" | "ones" | "eye" | "oneElement" }
      ? P extends DeviceArray
        ? DeviceArray
        : Dense
      : P extends Dense<Int32Array>
        ? Dense
        : P extends AnyArray | DenseData
          ? P
          : { [K in keyof P]: Stepped<P[K]> };

type Leaves<P> = unknown extends P
  ? P
  : P extends Operand | DenseData | Constant
    ? P
    : P extends readonly (infer Item)[]
      ? Leaves<Item>
      : Leaves<P[keyof P]>;

/** An array computed from the tree `P`: on the host, unless `P` is on a GPU. */
export type ArrayOf<P> = ScalarOf<P> extends number ? HostArray : DeviceArray;

/** A scalar computed from the tree `P`: a number, or a 0-d array if `P` is on a GPU. */
export type ScalarOf<P> = [Extract<Leaves<P>, DeviceArray>] extends [never] ? number : DeviceArray;

/** A tree with plain values for its traced arrays. A scalar among them is a number on the host. */
export type Value<T, Array = AnyArray> = T extends Traced
  ? Array
  : T extends Operand | Constant
    ? T
    : { [K in keyof T]: Value<T[K], Array> };
