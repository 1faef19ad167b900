import type {
  AnyArray,
  Dense,
  Family,
  HostArray,
  Index,
  OneHotFields,
  Shape,
} from "@structured-arrays/core/protocol";

/** A `bool` array with at most one 1 along its class axis, stored as the place of each 1. */
export interface OneHot extends HostArray {
  readonly kind: "oneHot";
  readonly dtype: "bool";
  readonly family: Family;
  /** The class axis, counted from 0. */
  readonly axis: number;
  /** The class at each position of the other axes, row-major, or −1 for none. Arrays share it: never write to it. */
  readonly indices: Int32Array;
  /** The element at an index. */
  get(index: Index): number;
  /** Every element, in new storage. */
  toDense(): Dense;
}

export type OneHotMaker = (shape: Shape, axis: number, indices: Int32Array) => OneHot;

export function isOneHot(x: AnyArray): x is OneHotFields {
  return x?.kind === "oneHot";
}
