import {
  type AnyArray,
  checkShape,
  dtypeOfStorage,
  elementsOf,
  fail,
  fromParts,
  isBatch,
  type Shape,
  type Storage,
  showList,
  sizeOf,
  strict,
  tracerOf,
  tracing,
} from "@structured-arrays/core/protocol";
import { allocate, fromElementsOf } from "../array";
import { checkTraced } from "../traced";
import type { Batch, SArray } from "../types";
import { asBatch, BatchArray } from "./batch-array";

function uncheckedBatch<const S extends Shape, Data extends Storage>(
  data: Data,
  itemShape: S,
): Batch<[...S], Data>;
function uncheckedBatch<const S extends Shape>(data: AnyArray, itemShape: S): Batch<[...S]>;
function uncheckedBatch(data: Storage | AnyArray, itemShape: Shape): AnyArray {
  const verb = "batch";
  const array = (data as AnyArray)?.kind ? (data as AnyArray) : undefined;
  const dtype =
    array?.dtype ??
    dtypeOfStorage(data) ??
    fail("dtype", verb, "expected a typed array, such as a Float32Array");
  const shape = checkShape(verb, itemShape);
  const length = array ? sizeOf(array.shape) : (data as Storage).length;
  const count = length && length / sizeOf(shape);
  if (!Number.isInteger(count)) {
    fail("shape", verb, `${length} values are not a whole number of ${showList(shape)} items`);
  }
  const verbs = array && tracerOf(verb, [array], tracing.takingAll)?.verbs;
  if (verbs) return asBatch(verbs.reshape(array, [count, ...shape]));
  return new BatchArray(dtype, count, shape, array ? elementsOf(verb, array).data : (data as Storage));
}

/**
 * Views a typed array or a dense array as items of one shape, without copying. This package's functions then work item by
 * item, with SIMD for floats. It is a dense `[count, ...itemShape]` array, so core's verbs take it too.
 * @example
 * const points = batch(new Float64Array([1, 0, 0, 2]), [2]);
 * matmul(smatrix([[0, -1], [1, 0]]), points).data; // => [0, 1, -2, 0]
 */
export const batch = /* @__PURE__ */ strict("batch(data, itemShape)", uncheckedBatch);

function uncheckedItemAt<S extends Shape>(items: Batch<S>, index: number): SArray<S>;
function uncheckedItemAt(items: AnyArray, index: number): SArray {
  const x = checkTraced("itemAt", items);
  if (!isBatch(x)) return fail("dtype", "itemAt", "expected a batch, got a static array");
  if (!Number.isInteger(index) || index < 0 || index >= x.shape[0]) {
    fail("bounds", "itemAt", `a batch of ${x.shape[0]} has no item ${String(index)}`);
  }
  if (!x.tracer) return (x as BatchArray).read(index, allocate("itemAt", x.dtype, x.itemShape));
  return fromParts(
    "itemAt",
    [x.tracer.verbs.take(x, [index], 0)],
    x.itemShape,
    x.dtype,
    fromElementsOf,
  ) as SArray;
}

/**
 * A copy of one item of a batch, as a static array.
 * @example
 * itemAt(batch(new Float32Array([1, 2, 3, 4]), [2]), 1).data; // => [3, 4]
 */
export const itemAt = /* @__PURE__ */ strict("itemAt(items, index)", uncheckedItemAt);
