import {
  type AnyArray,
  checkReadable,
  checkShape,
  dtypeOfStorage,
  fail,
  type Shape,
  type Storage,
  showList,
  sizeOf,
} from "@structured-arrays/core/protocol";
import { allocate } from "../array";
import { checkOperand } from "../operand";
import type { Batch, SArray } from "../types";
import { BatchArray } from "./batch-array";

/**
 * Views a typed array as items of one shape, without copying. This package's functions then work item by
 * item, with SIMD for floats. It is a dense `[count, ...itemShape]` array, so core's verbs take it too.
 * @example
 * const points = batch(new Float64Array([1, 0, 0, 2]), [2]);
 * matmul(smatrix([[0, -1], [1, 0]]), points).data; // => [0, 1, -2, 0]
 */
export function batch<const S extends Shape, Data extends Storage>(
  data: Data,
  itemShape: S,
): Batch<[...S], Data>;
export function batch(data: Storage, itemShape: Shape): AnyArray {
  checkReadable("batch", Object(data));
  const dtype =
    dtypeOfStorage(data) ?? fail("dtype", "batch", "expected a typed array, such as a Float32Array");
  const shape = checkShape("batch", itemShape);
  const count = data.length && data.length / sizeOf(shape);
  if (!Number.isInteger(count)) {
    fail("shape", "batch", `${data.length} values are not a whole number of ${showList(shape)} items`);
  }
  return new BatchArray(dtype, count, shape, data);
}

/**
 * A copy of one item of a batch, as a static array.
 * @example
 * itemAt(batch(new Float32Array([1, 2, 3, 4]), [2]), 1).data; // => [3, 4]
 */
export function itemAt<S extends Shape>(items: Batch<S>, index: number): SArray<S>;
export function itemAt(items: AnyArray, index: number): SArray {
  const x = checkOperand("itemAt", items);
  if (x.kind === "static") fail("dtype", "itemAt", "expected a batch, got a static array");
  if (!Number.isInteger(index) || index < 0 || index >= x.shape[0]) {
    fail("bounds", "itemAt", `a batch of ${x.shape[0]} has no item ${String(index)}`);
  }
  return x.read(index, allocate("itemAt", x.dtype, x.itemShape));
}
