import {
  checkReadable,
  dtypeOfStorage,
  fail,
  MAX_STORED,
  newStorage,
} from "@structured-arrays/core/protocol";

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
export function checkIndices(values: ArrayLike<unknown>, depth: number, ignore?: number): Int32Array {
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
