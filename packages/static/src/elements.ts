// Copies with other elements, and elements as lists.

import {
  type AnyArray,
  checkDType,
  checkedCast,
  checkIndex,
  checkValue,
  collectParts,
  type DType,
  type DTypeOption,
  fail,
  floating,
  fromParts,
  type Index,
  isTraced,
  type Operand,
  type Shape,
  sizeOf,
  strict,
  tracerOf,
} from "@structured-arrays/core/protocol";
import { allocate, allocateLike, fromArray, fromElementsOf } from "./array";
import { chooseDType } from "./construct";
import { checkLength, copy } from "./data";
import { checkStatic } from "./operand";
import { checkTracedItem } from "./traced";
import type { SArray } from "./types";

/** Lists nested as deeply as `S` has axes. */
export type Nested<S extends Shape> = S extends readonly [number, ...infer Rest extends Shape]
  ? Nested<Rest>[]
  : S extends readonly []
    ? number
    : unknown;

function uncheckedMap<S extends Shape>(
  a: SArray<S>,
  f: (value: number, position: number) => number,
  options?: DTypeOption,
): SArray<S>;
function uncheckedMap(
  a: SArray,
  f: (value: number, position: number) => number,
  options?: DTypeOption,
): SArray {
  if (isTraced(a))
    fail("autodiff", "map", "a callback on numbers cannot be traced; use core's elementwise verbs");
  const x = checkStatic("map", a);
  if (typeof f !== "function") fail("dtype", "map", `expected a function, got ${typeof f}`);
  const dtype = options?.dtype === undefined ? floating(x.dtype) : chooseDType("map", options);
  const out = dtype === x.dtype ? allocateLike(x) : allocate("map", dtype, x.shape);
  for (let i = 0; i < x.data.length; i++) out.data[i] = checkValue("map", f(x.data[i], i), dtype);
  return out;
}

/**
 * Calls `f` once for each element, in row-major order. Floats keep their dtype and the rest become `float64`,
 * unless `dtype` says otherwise.
 * @example
 * map(svector([1, 4, 9]), Math.sqrt).data; // => [1, 2, 3]
 */
export const map = /* @__PURE__ */ strict("map(a, f, { dtype })", uncheckedMap);

function uncheckedAstype<S extends Shape>(a: SArray<S>, dtype: DType): SArray<S>;
function uncheckedAstype(a: SArray, dtype: DType): SArray {
  const { tracer } = Object(a) as AnyArray;
  if (tracer) return tracer.verbs.astype(checkTracedItem("astype", a), dtype) as SArray;
  const x = checkStatic("astype", a);
  const out = allocate("astype", checkDType("astype", dtype), x.shape);
  for (let i = 0; i < x.data.length; i++) out.data[i] = checkedCast("astype", x.data[i], dtype);
  return out;
}

/**
 * A copy in another dtype. `int32` truncates and wraps, and `bool` is whether a value is not 0.
 * @example
 * astype(svector([1.5, -2.5]), "int32").data; // => [1, -2]
 */
export const astype = /* @__PURE__ */ strict("astype(a, dtype)", uncheckedAstype);

function uncheckedWithElement<S extends Shape>(a: SArray<S>, index: Index, value: Operand): SArray<S>;
function uncheckedWithElement(a: SArray, index: Index, value: Operand): SArray {
  if (isTraced(a) || (value as AnyArray)?.kind)
    return withPart(checkTracedItem("withElement", a), index, value);
  const x = checkStatic("withElement", a);
  const position = checkIndex("withElement", index, x.shape);
  const out = allocateLike(x);
  copy(out.data, x.data, x.data.length)[position] = checkValue("withElement", value, x.dtype);
  return out;
}

/**
 * A copy with one element changed.
 * @example
 * withElement(identity(2), [0, 1], 5).data; // => [1, 5, 0, 1]
 */
export const withElement = /* @__PURE__ */ strict("withElement(a, index, value)", uncheckedWithElement);

/** As `withElement`, where the array is traced or the value is an array. */
function withPart(x: AnyArray, index: Index, value: Operand): SArray {
  const verb = "withElement";
  const position = checkIndex(verb, index, x.shape);
  const parts: Operand[] = [];
  if (collectParts(verb, value, parts).length) fail("shape", verb, "the value must be a number");
  const verbs = tracerOf(verb, [x, ...parts])?.verbs;
  if (!verbs) return withElement(x as SArray, index, fromArray(verb, value as AnyArray, "float64").data[0]);
  const flat = verbs.reshape(x, [sizeOf(x.shape)]);
  const pieces = [verbs.slice(flat, 0, 0, position), ...parts, verbs.slice(flat, 0, position + 1)];
  return fromParts(verb, pieces, x.shape, x.dtype, fromElementsOf) as SArray;
}

function uncheckedToArray<S extends Shape>(a: SArray<S>): Nested<S>;
function uncheckedToArray(a: SArray): unknown {
  const { shape, data } = checkStatic("toArray", a);
  for (let axis = 1; axis <= shape.length; axis++) checkLength("toArray", sizeOf(shape, 0, axis));
  const nest = (axis: number, position: number): unknown => {
    if (axis === shape.length) return data[position];
    const list = new Array(shape[axis]);
    for (let i = 0; i < list.length; i++) list[i] = nest(axis + 1, position * list.length + i);
    return list;
  };
  return nest(0, 0);
}

/**
 * The elements as nested lists.
 * @example
 * toArray(identity(2)); // => [[1, 0], [0, 1]]
 */
export const toArray = /* @__PURE__ */ strict("toArray(a)", uncheckedToArray);
