import type { DType, DTypeOption, Storage } from "../protocol/dtype";
import { fail, showList } from "../protocol/errors";
import type { AnyArray, Dense, DenseData, Transposed } from "../protocol/kinds";
import { strict } from "../protocol/options";
import { checkShape, sizeOf } from "../protocol/shape";
import { type Elements, toBooleans, typedArrayName } from "./elements";
import { columnMajorStride, expectSource, exportedElements, fromRowMajor, fromStrided } from "./layout";
import { widenFloat16 } from "./narrow-floats";

/** What `npyjs` gives for a file. */
export interface NpyArray {
  readonly data: ArrayBufferView | readonly unknown[];
  readonly shape: readonly number[];
  readonly dtype: string;
  readonly fortranOrder: boolean;
}

const DESCRIPTORS = { bool: "b1", int32: "i4", float32: "f4", float64: "f8" } as const;

/**
 * The values of a `.npy` file that `npyjs` has parsed, over the file's memory if its type is `float32`, `float64` or
 * `int32`. A matrix in Fortran order is `transposed`. Other integers become `int32` and must fit it.
 * @example
 * import { fromNpy } from "@structured-arrays/core/interop";
 * import { dump, parse } from "npyjs";
 * const file = dump(new Uint8Array([0, 128, 255, 7]), [2, 2]);
 * toArray(fromNpy(parse(file))); // => [[0, 128], [255, 7]]
 */
export const fromNpy = /* @__PURE__ */ strict(
  "fromNpy(npy, { dtype })",
  (npy: NpyArray, options: DTypeOption = {}): Dense | Transposed => {
    expectSource(
      "fromNpy",
      typeof npy?.dtype === "string" && npy.data,
      "what npyjs's parse or await load gives",
    );
    if (!/^[biuf]\d$/.test(npy.dtype))
      fail("dtype", "fromNpy", `cannot read the dtype ${npy.dtype}; use real numbers or bool`);
    const shape = checkShape("fromNpy", npy.shape);
    const data = elementsIn(npy);
    if (data.length !== sizeOf(shape)) {
      fail(
        "format",
        "fromNpy",
        `the file holds ${data.length} values, and ${showList(shape)} needs ${sizeOf(shape)}`,
      );
    }
    const dtype = options.dtype ?? (npy.dtype === "b1" ? "bool" : undefined);
    if (!npy.fortranOrder) return fromRowMajor("fromNpy", data, shape, dtype);
    return fromStrided("fromNpy", { data, shape, stride: columnMajorStride(shape), offset: 0 }, dtype);
  },
);

/** `npyjs` gives booleans as a list, and float16 as its bits if it was told not to convert. */
function elementsIn({ dtype, data }: NpyArray): Elements {
  if (dtype === "b1") return toBooleans("fromNpy", new Uint8Array(data as number[]));
  const isBits = dtype === "f2" && typedArrayName(data) === "Uint16Array";
  return isBits ? widenFloat16(data as Uint16Array) : (data as Elements);
}

/**
 * The bytes of a `.npy` file with every element of `x`, in its dtype and in C order. Takes the `dump` of `npyjs`.
 * @example
 * import { toNpy } from "@structured-arrays/core/interop";
 * import { dump, parse } from "npyjs";
 * parse(toNpy(diagonal([1, 2]), dump)).data; // => [1, 0, 0, 2]
 */
export const toNpy = /* @__PURE__ */ strict(
  "toNpy(x, dump)",
  <T>(
    x: AnyArray | DenseData,
    dump: (data: Storage, shape: number[], options: { dtype: (typeof DESCRIPTORS)[DType] }) => T,
  ): T => {
    const { dtype, shape, data } = exportedElements("toNpy", x);
    return dump(data, [...shape], { dtype: DESCRIPTORS[dtype] });
  },
);
