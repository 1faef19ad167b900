import { arrayFrom, type NestedNumbers } from "../create/dense";
import { apply } from "../dispatch/dispatch";
import {
  type AnyArray,
  asFixed,
  elementsOf,
  fail,
  type HostArray,
  type Indices,
  isTraced,
  joinTraced,
  MAX_STORED,
  makeDense,
  type Primitive,
  tracing,
} from "../protocol";

/** Positions on one axis: a number, which drops the axis, a typed array, lists to any depth, or an array. */
export type IndicesLike = Exclude<NestedNumbers, boolean> | AnyArray;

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

/** Traced indices that are checked already, and for which length. Each transformation and derivative asks again. */
const checkedFor = /* @__PURE__ */ new WeakMap<AnyArray, number>();

/** As `checkIndices`, for indices that may be traced or on a GPU. Those are checked once their values are known. */
export function indicesOperand(verb: string, indices: IndicesLike, length: number): Indices {
  const given = joinTraced(verb, indices);
  const mayChange = (given as AnyArray)?.kind && tracing.takingAll?.fixed?.has(given as AnyArray) === false;
  const isLive = isTraced(given) || (given as AnyArray)?.device || mayChange;
  if (!isLive) return asFixed(checkIndices(verb, given, length));
  if (checkedFor.get(given as AnyArray) === length) return given as Indices;
  const checked: Indices = apply(CHECK_INDICES, [given as AnyArray], [verb, length]);
  if (isTraced(checked)) checkedFor.set(checked, length);
  return checked;
}

const CHECK_INDICES: Primitive<[AnyArray], [verb: string, length: number]> = {
  name: "checkIndices",
  run: (given: IndicesLike, verb: string, length: number) => indicesOperand(verb, given, length),
  infer: ([{ shape }], [, length]) => ({ shape, dtype: length > MAX_STORED ? "float64" : "int32" }),
  host: ([given], [verb, length]) => checkIndices(verb, given, length),
  derivative: "flat",
  batch: "stacked",
  checksIndices: true,
};
