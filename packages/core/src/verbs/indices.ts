import { arrayFrom, type NestedNumbers } from "../create/dense";
import { elementsOf, fail, type HostArray, type Indices, MAX_STORED, makeDense } from "../protocol";

/** Positions on one axis: a number, which drops the axis, a typed array, lists to any depth, or an array. */
export type IndicesLike = Exclude<NestedNumbers, boolean> | HostArray;

/** A private copy of a caller's indices, each checked before a typed array can round it. */
export function checkIndices(verb: string, given: IndicesLike, length: number): Indices {
  const isFlat = Array.isArray(given) ? typeof given[0] !== "object" : ArrayBuffer.isView(given);
  const array = isFlat ? undefined : elementsOf(verb, arrayFrom(verb, given as HostArray, undefined));
  if (array?.dtype === "bool")
    fail("dtype", verb, "the indices are bool; use integers, or `where` for a mask");
  const list = array?.data ?? (given as ArrayLike<number>);
  const isWide = length > MAX_STORED;
  const data = isWide ? new Float64Array(list.length) : new Int32Array(list.length);
  for (let i = 0; i < list.length; i++) {
    const index = list[i];
    if (!Number.isInteger(index) || index < 0 || index >= length) {
      fail("bounds", verb, `indices[${i}] is ${String(index)}, outside an axis of length ${length}`);
    }
    data[i] = index;
  }
  return makeDense(isWide ? "float64" : "int32", array?.shape ?? [list.length], data);
}
