import {
  type AnyArray,
  type Dense,
  type Family,
  FamilyArray,
  type HostArray,
  type Index,
  makeDense,
  newStorage,
  type OneHotFields,
  type Shape,
  sizeOf,
} from "@structured-arrays/core/protocol";
import { oneHotFamily } from "./family";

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

class OneHotArray extends FamilyArray implements OneHot {
  override readonly kind = "oneHot";
  override readonly dtype = "bool";
  constructor(
    override readonly shape: Shape,
    readonly axis: number,
    readonly indices: Int32Array,
  ) {
    super();
  }
  get family(): Family {
    return oneHotFamily;
  }
  stored(position: number): number | undefined {
    const inner = sizeOf(this.shape, this.axis + 1);
    const depth = this.shape[this.axis];
    const line = Math.floor(position / inner);
    return this.indices[Math.floor(line / depth) * inner + (position % inner)] === line % depth
      ? 1
      : undefined;
  }
  toDense(): Dense {
    const { shape, axis, indices } = this;
    const inner = sizeOf(shape, axis + 1);
    const data = newStorage("toDense", "bool", sizeOf(shape));
    for (let i = 0, start = 0; i < indices.length; start += shape[axis] * inner) {
      for (let j = 0; j < inner; j++, i++) if (indices[i] >= 0) data[start + indices[i] * inner + j] = 1;
    }
    return makeDense("bool", shape, data);
  }
}

/** Takes over `indices`, unchecked. */
export function makeOneHot(shape: Shape, axis: number, indices: Int32Array): OneHot {
  return new OneHotArray(shape, axis, indices);
}

export function isOneHot(x: AnyArray): x is OneHotFields {
  return x?.kind === "oneHot";
}
