import {
  type AnyArray,
  checkAxis,
  checkReadable,
  checkShape,
  type DenseData,
  type DeviceArray,
  dtypeOfStorage,
  fail,
  type HostArray,
  MAX_STORED,
  newStorage,
  offerVerb,
  type Shape,
  strict,
} from "@structured-arrays/core/protocol";
import { makeOneHot, type OneHot } from "./array";
import { flatten, type Nested } from "./input";

export interface AxisOption {
  /** The class axis; a negative one counts from the end. By default it is the last. */
  readonly axis?: number | undefined;
}

export interface OneHotOptions extends AxisOption {
  /** An index that stands for padding. It gives a row with no class. */
  readonly ignore?: number | undefined;
}

export function isIndex(index: number, end: number, ignore: number | undefined): boolean {
  return Number.isInteger(index) && ((index >= 0 && index < end) || index === ignore);
}

export function refuseIndex(verb: string, place: string, index: unknown, end: number): never {
  checkReadable(verb, Object(index));
  const found = typeof index === "number" ? index : `of type ${typeof index}`;
  return fail("bounds", verb, `${place} is ${found}; use an integer from 0 to ${end - 1}`);
}

/** Two from each end at a time, as the loop's own cost is most of it. Unsigned, a negative index is too large. */
function allBelow(indices: Int32Array, limit: number): boolean {
  const end = limit >>> 0;
  for (let i = 0, j = indices.length - 1; i <= j; i += 2, j -= 2) {
    if (
      indices[i] >>> 0 >= end ||
      indices[j] >>> 0 >= end ||
      indices[i + 1] >>> 0 >= end ||
      indices[j - 1] >>> 0 >= end
    )
      return false;
  }
  return true;
}

/** A checked copy of a caller's indices, with −1 for `ignore`. */
function checkIndices(values: ArrayLike<unknown>, depth: number, ignore?: number): Int32Array {
  const end = Math.min(depth, MAX_STORED);
  // A tight scan and a block copy take less than half the time of the loop below.
  const whole = values as Int32Array;
  if (ignore === undefined && dtypeOfStorage(whole) === "int32" && allBelow(whole, end)) return whole.slice();
  const indices = newStorage("oneHot", "int32", values.length);
  for (let i = 0; i < indices.length; i++) {
    const index = whole[i];
    if (!isIndex(index, end, ignore)) refuseIndex("oneHot", `indices[${i}]`, index, end);
    indices[i] = index === ignore ? -1 : index;
  }
  return indices;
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

type IndexInput = Nested<number | ArrayLike<number>> | DenseData | HostArray;

function uncheckedOneHot(indices: DeviceArray, depth: number, options?: OneHotOptions): DeviceArray;
function uncheckedOneHot(indices: IndexInput, depth: number, options?: OneHotOptions): OneHot;
function uncheckedOneHot(indices: IndexInput | AnyArray, depth: number, options?: OneHotOptions): AnyArray;
function uncheckedOneHot(indices: IndexInput | AnyArray, depth: number, options?: OneHotOptions): AnyArray {
  checkShape("oneHot", [depth]);
  const { ignore, axis } = options ?? {};
  const array = indices as AnyArray;
  if (array?.device && !array.tracer) {
    const encoded = withClassAxis("oneHot", array.shape, depth, new Int32Array(), axis);
    return offerVerb("oneHot", [array], [encoded.axis, ignore, makeOneHot], encoded);
  }
  const { shape, data } = flatten("oneHot", indices);
  return withClassAxis("oneHot", shape, depth, checkIndices(data, depth, ignore), axis);
}

/**
 * Encodes each index as a row of `depth` classes with a single 1. Stores one integer per row, whatever the depth.
 * The indices are a number, a list, nested lists or an array, and are checked and copied. Those on a GPU stay there.
 * @example
 * toArray(oneHot([1, 0], 3)); // => [[0, 1, 0], [1, 0, 0]]
 * toArray(oneHot([-1, 1], 2, { ignore: -1 })); // => [[0, 0], [0, 1]]
 * oneHot([1, 7], 3); // throws "oneHot: indices[1] is 7; use an integer from 0 to 2"
 */
export const oneHot = /* @__PURE__ */ strict("oneHot(indices, depth, { axis, ignore })", uncheckedOneHot);
