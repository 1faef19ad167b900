import {
  type AnyArray,
  checkAxis,
  checkShape,
  type Dense,
  type Family,
  FamilyArray,
  makeDense,
  newStorage,
  oneHotToSparse,
  type Shape,
  sizeOf,
} from "@structured-arrays/core/protocol";
import { checkIndices } from "./indices";
import { flatten } from "./input";
import { oneHotRules } from "./rules";
import { isOneHot, type OneHot } from "./types";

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
    const data = newStorage("toDense", "bool", sizeOf(this.shape));
    const { positions } = oneHotToSparse(this);
    for (let i = 0; i < positions.length; i++) data[positions[i]] = 1;
    return makeDense("bool", this.shape, data);
  }
}

/** Takes over `indices`, unchecked. */
export function makeOneHot(shape: Shape, axis: number, indices: Int32Array): OneHot {
  return new OneHotArray(shape, axis, indices);
}

/** A one-hot array over `rows` with the class axis put in. */
export function withClassAxis(
  verb: string,
  rows: Shape,
  depth: number,
  indices: Int32Array,
  axis = -1,
): OneHot {
  const classAxis = checkAxis(verb, axis, rows.length + 1);
  return makeOneHot(checkShape(verb, rows.toSpliced(classAxis, 0, depth)), classAxis, indices);
}

/** The one-hot array of a caller's plain indices. */
export function encode(indices: unknown, depth: number, axis?: number, ignore?: number): OneHot {
  const { shape, data } = flatten("oneHot", indices);
  return withClassAxis("oneHot", shape, depth, checkIndices(data, depth, ignore), axis);
}

/** Checks the fields, as they may come from a file. */
export function rebuild(x: AnyArray): OneHot | undefined {
  if (!isOneHot(x)) return undefined;
  const { shape, axis, indices } = x;
  return encode({ shape: shape.toSpliced(axis, 1), data: indices }, shape[axis], axis, -1);
}

/**
 * The family of one-hot arrays. Pass it to core's `revive` to restore them after `postMessage` or loading.
 * @example
 * const posted = structuredClone(oneHot([1, 0], 2));
 * oneHotFamily.rebuild?.(posted)?.kind; // => "oneHot"
 */
export const oneHotFamily: Family = {
  version: 1,
  rules: /* @__PURE__ */ oneHotRules(makeOneHot),
  standard: oneHotToSparse,
  rebuild,
};
