import { dense } from "@structured-arrays/core";
import { type DType, newStorage, type Shape, sizeOf } from "@structured-arrays/core/protocol";
import { oneHot } from "@structured-arrays/onehot";

/** Small whole numbers, so that sums are exact in every dtype and order. */
export function counting(shape: Shape, dtype: DType = "float64") {
  const data = newStorage("test", dtype, sizeOf(shape)).map((_, i) =>
    dtype === "bool" ? (i % 3) & 1 : ((i * 7) % 11) - 4,
  );
  return dense(data, shape, { dtype });
}

/** A one-hot array with repeated classes and, if it has four rows or more, a row with none. */
export function sample(shape: Shape, axis: number) {
  const rows = shape.toSpliced(axis, 1);
  const data = new Int32Array(sizeOf(rows)).map((_, i) =>
    i % 5 === 3 || !shape[axis] ? -1 : ((i >> 1) * 2 + 1) % shape[axis],
  );
  return oneHot({ shape: rows, data }, shape[axis], { axis, ignore: -1 });
}
