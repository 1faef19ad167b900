import { type DType, type DTypeOption, isDType, type Storage } from "../protocol/dtype";
import { fail } from "../protocol/errors";
import type { AnyArray, Dense, DenseData } from "../protocol/kinds";
import { strict } from "../protocol/options";
import { toBooleans, toInt64, toStorage } from "./elements";
import { expectSource, exportedElements, fromRowMajor } from "./layout";
import { widenFloat16 } from "./narrow-floats";

/** What `fromOnnx` reads of an ONNX Runtime `Tensor`. */
export interface OnnxTensor {
  readonly type: string;
  readonly dims: readonly number[];
  readonly data: ArrayLike<unknown>;
  readonly location?: string;
}

/** The element types that `toOnnx` makes. */
export type OnnxType = DType | "int64";

/**
 * A dense array with the values of an ONNX Runtime tensor, over the same memory if its type is one of our dtypes.
 * Other integers, such as int64 indices, become `int32` and must fit it; float16 becomes `float32`.
 * @example
 * import { fromOnnx } from "@structured-arrays/core/interop";
 * import { Tensor } from "onnxruntime-common";
 * fromOnnx(new Tensor("int64", [3, 1])).data; // => [3, 1]
 * fromOnnx(new Tensor("int64", [2 ** 40])); // throws "fromOnnx: 1099511627776 does not fit int32"
 */
export const fromOnnx = /* @__PURE__ */ strict(
  "fromOnnx(tensor, { dtype })",
  (tensor: OnnxTensor, { dtype }: DTypeOption = {}): Dense => {
    expectSource("fromOnnx", Array.isArray(tensor?.dims) && "data" in tensor, "an ONNX Runtime Tensor");
    const { type, dims, location = "cpu" } = tensor;
    if (!location.startsWith("cpu")) {
      fail(
        "device",
        "fromOnnx",
        location === "none"
          ? "the tensor is disposed"
          : `the tensor is in a ${location}; await tensor.getData() first`,
      );
    }
    if (!/^(bool|float(16|32|64)|u?int(8|16|32|64))$/.test(type))
      fail("dtype", "fromOnnx", `cannot read a ${type} tensor`);
    const { data } = tensor;
    if (type === "bool")
      return fromRowMajor("fromOnnx", toBooleans("fromOnnx", data as Uint8Array), dims, dtype ?? "bool");
    return fromRowMajor(
      "fromOnnx",
      type === "float16" ? widenFloat16(data as Uint16Array) : data,
      dims,
      dtype,
    );
  },
);

/**
 * An ONNX Runtime tensor with every element of `x`, in memory of its own, because the runtime's proxy worker takes an
 * input's buffer away. With `copy: false` it shares that of a dense array of this `type`. Values must fit an integer
 * type exactly.
 * @example
 * import { toOnnx } from "@structured-arrays/core/interop";
 * import { Tensor } from "onnxruntime-common";
 * toOnnx(dense([[5, 0, 2]]), Tensor, { type: "int64" }).type; // => "int64"
 */
export const toOnnx = /* @__PURE__ */ strict(
  "toOnnx(x, Tensor, { type, copy })",
  <T>(
    x: AnyArray | DenseData,
    Tensor: new (...args: never[]) => T,
    options: { readonly type?: OnnxType; readonly copy?: boolean } = {},
  ): T => {
    const { dtype, shape, data } = exportedElements("toOnnx", x);
    const type = options.type ?? dtype;
    if (type !== "int64" && !isDType(type)) fail("dtype", "toOnnx", `type is ${type}; use a dtype or int64`);
    const values =
      type === dtype ? data : type === "int64" ? toInt64("toOnnx", data) : toStorage("toOnnx", data, type);
    const Constructor = Tensor as unknown as new (
      type: OnnxType,
      data: Storage | BigInt64Array,
      dims: number[],
    ) => T;
    return new Constructor(type, values === data && options.copy !== false ? data.slice() : values, [
      ...shape,
    ]);
  },
);
