import type { DTypeOption, Storage } from "../protocol/dtype";
import { type AnyArray, type Dense, type DenseData, isKind, type Transposed } from "../protocol/kinds";
import { strict } from "../protocol/options";
import { sizeOf } from "../protocol/shape";
import { columnMajorStride, expectSource, exportedElements, fromStrided } from "./layout";

/** What `fromNdarray` reads of a scijs `ndarray`. Its data is a typed array, a list or a store with `get`. */
export interface Ndarray {
  readonly data: ArrayLike<unknown> | { readonly length: number; get(position: number): unknown };
  readonly shape: readonly number[];
  readonly stride: readonly number[];
  readonly offset: number;
}

/**
 * The values of a scijs `ndarray`. A contiguous view shares its memory, as a dense array or, for a column-major
 * matrix, a `transposed` one. Any other view is copied. Integers of every width, bytes too, become `int32`.
 * @example
 * import { fromNdarray } from "@structured-arrays/core/interop";
 * import ndarray from "ndarray";
 * const a = ndarray(new Float32Array([1, 2, 3, 4, 5, 6]), [2, 3]);
 * fromNdarray(a.transpose(1, 0)).kind; // => "transposed"
 * toArray(fromNdarray(a.step(-1, 2))); // => [[4, 6], [1, 3]]
 */
export const fromNdarray = /* @__PURE__ */ strict(
  "fromNdarray(array, { dtype })",
  (array: Ndarray, { dtype }: DTypeOption = {}): Dense | Transposed => {
    expectSource("fromNdarray", Array.isArray(array?.stride) && array.data, "a scijs ndarray");
    const { data: store, shape, stride, offset } = array;
    // A store is read through a proxy so that only the elements in view are asked for.
    const data =
      "get" in store
        ? new Proxy([], { get: (_, key) => (key === "length" ? store.length : store.get(Number(key))) })
        : store;
    return fromStrided("fromNdarray", { data, shape, stride, offset }, dtype);
  },
);

/**
 * A scijs `ndarray` with every element of `x`. It shares the memory of a dense array or of its transpose.
 * @example
 * import { toNdarray } from "@structured-arrays/core/interop";
 * import ndarray from "ndarray";
 * toNdarray(transpose(dense([[1, 2], [3, 4]])), ndarray).get(0, 1); // => 3
 */
export const toNdarray = /* @__PURE__ */ strict(
  "toNdarray(x, ndarray)",
  <T>(
    x: AnyArray | DenseData,
    ndarray: (data: Storage, shape: number[], stride: number[], offset: number) => T,
  ): T => {
    const array = x as AnyArray;
    if (array && isKind(array, "transposed")) {
      const { data } = exportedElements("toNdarray", array.parent);
      return ndarray(data, [...array.shape], columnMajorStride(array.shape), 0);
    }
    const { shape, data } = exportedElements("toNdarray", x);
    return ndarray(
      data,
      [...shape],
      shape.map((_, axis) => sizeOf(shape, axis + 1)),
      0,
    );
  },
);
