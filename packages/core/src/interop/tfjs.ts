import { castStorage, type DTypeOption, type Storage } from "../protocol/dtype";
import { fail } from "../protocol/errors";
import type { AnyArray, Dense, DenseData } from "../protocol/kinds";
import { strict } from "../protocol/options";
import { toBooleans, toStorage } from "./elements";
import { expectSource, exportedElements, fromRowMajor } from "./layout";

/** What `fromTfjs` reads of a `tf.Tensor`. */
export interface TfjsTensor {
  readonly shape: readonly number[];
  readonly dtype: string;
  dataSync(): ArrayLike<unknown>;
}

/**
 * A dense array with the values of a TensorFlow.js tensor. On tfjs's `cpu` backend it views the tensor's memory,
 * so copy it before writing to it. It outlives the tensor's `dispose`.
 * @example
 * import { fromTfjs } from "@structured-arrays/core/interop";
 * import * as tf from "@tensorflow/tfjs";
 * toArray(fromTfjs(tf.tensor([[1, 2], [3, 4]]))); // => [[1, 2], [3, 4]]
 */
export const fromTfjs = /* @__PURE__ */ strict(
  "fromTfjs(tensor, { dtype })",
  (tensor: TfjsTensor, { dtype }: DTypeOption = {}): Dense => {
    expectSource("fromTfjs", typeof tensor?.dataSync === "function", "a tf.Tensor");
    const own = tensor.dtype;
    if (own !== "float32" && own !== "int32" && own !== "bool") {
      fail("dtype", "fromTfjs", `cannot read a ${own} tensor; use float32, int32 or bool`);
    }
    // A cast that loses nothing keeps the typed array that it was given, so only the tensor knows its dtype.
    const data = tensor.dataSync();
    const values =
      own === "bool" ? toBooleans("fromTfjs", data as Storage) : toStorage("fromTfjs", data, own);
    return fromRowMajor("fromTfjs", values, tensor.shape, dtype ?? own);
  },
);

/** The part of TensorFlow.js that `toTfjs` calls. */
export interface TfjsModule<T> {
  tensor(values: Exclude<Storage, Float64Array>, shape: number[], dtype: "bool" | "int32" | "float32"): T;
}

/**
 * A TensorFlow.js tensor with every element of `x`. A dense array's memory is handed over without a copy. tfjs has
 * no float64, which is rounded to float32.
 * @example
 * import { toTfjs } from "@structured-arrays/core/interop";
 * import * as tf from "@tensorflow/tfjs";
 * toTfjs(diagonal([1, 2]), tf).arraySync(); // => [[1, 0], [0, 2]]
 */
export const toTfjs = /* @__PURE__ */ strict(
  "toTfjs(x, tf)",
  <T>(x: AnyArray | DenseData, tf: TfjsModule<T>): T => {
    const { dtype, shape, data } = exportedElements("toTfjs", x);
    if (dtype === "float64") return tf.tensor(castStorage("toTfjs", data, "float32"), [...shape], "float32");
    return tf.tensor(data as Exclude<Storage, Float64Array>, [...shape], dtype);
  },
);
