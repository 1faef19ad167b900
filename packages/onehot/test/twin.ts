import { dense, toDense } from "@structured-arrays/core";
import { type DType, newStorage, type Shape, sizeOf } from "@structured-arrays/core/protocol";
import { oneHot } from "@structured-arrays/onehot";
import { expect } from "vitest";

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

/** Checks the result against the one for dense operands, and returns it. */
export function expectDenseTwin(op, ...xs) {
  const read = (x) =>
    typeof x === "number"
      ? x
      : { dtype: x.dtype, shape: x.shape, data: Array.from(toDense(x).data, (value) => value + 0) };
  const result = op(...xs);
  expect(read(result), xs.map((x) => `${x.kind} [${x.shape}] ${x.axis ?? x.dtype}`).join(" and ")).toEqual(
    read(op(...xs.map((x) => toDense(x)))),
  );
  return result;
}

export function expectError(run: () => unknown, code: string, message = ""): void {
  expect(run).toThrow(expect.objectContaining({ code, message: expect.stringContaining(message) }));
}
