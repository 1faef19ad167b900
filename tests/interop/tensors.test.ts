// The libraries whose tensors are always row-major.
import {
  argmax,
  astype,
  dense,
  diagonal,
  matmul,
  symmetric,
  toArray,
  transpose,
} from "@structured-arrays/core";
import { fromOnnx, fromTfjs, toOnnx, toTfjs } from "@structured-arrays/core/interop";
import { eye } from "@structured-arrays/fill";
import { oneHot } from "@structured-arrays/onehot";
import * as tf from "@tensorflow/tfjs";
import { Tensor } from "onnxruntime-common";
import { describe, expect, test } from "vitest";
import { expectError } from "../support/errors";

tf.enableProdMode();

describe("tfjs", () => {
  test.each(["float32", "int32", "bool"])("%s goes both ways, and numbers without a copy", (dtype) => {
    const x = astype(
      dense([
        [1, 0, 1],
        [0, 0, 1],
      ]),
      dtype,
    );
    const tensor = toTfjs(x, tf);
    expect([tensor.dtype, tensor.arraySync()]).toEqual([dtype, toArray(x)]);
    const back = fromTfjs(tensor);
    tensor.dispose();
    expect([back.dtype, toArray(back)]).toEqual([dtype, toArray(x)]);
    // tfjs itself copies bytes when they are read.
    expect(back.data === x.data).toBe(dtype !== "bool");
  });

  test("products agree, on structured arrays too", () => {
    const a = tf.randomUniform([3, 2], -9, 9, "int32", 1).toFloat();
    for (const b of [
      transpose(
        dense([
          [1, 2],
          [3, 4],
        ]),
      ),
      diagonal([2, 3]),
      eye(2),
    ]) {
      expect(toArray(matmul(fromTfjs(a), b))).toEqual(tf.matMul(a, toTfjs(b, tf)).arraySync());
    }
    expect(toTfjs(oneHot([1, 0], 2), tf).arraySync()).toEqual(tf.oneHot([1, 0], 2).arraySync());
  });

  test("scalars, empty tensors, variables and slices", () => {
    expect(toArray(fromTfjs(tf.scalar(3)))).toBe(3);
    expect(toTfjs(dense([0.1], []), tf).arraySync()).toBe(Math.fround(0.1));
    expect(fromTfjs(toTfjs(dense([], [0, 3]), tf)).shape).toEqual([0, 3]);
    expect(toArray(fromTfjs(tf.variable(tf.tensor([1, 2]))))).toEqual([1, 2]);
    expect(
      toArray(
        fromTfjs(
          tf
            .tensor([
              [1, 2],
              [3, 4],
            ])
            .slice([1, 0]),
        ),
      ),
    ).toEqual([[3, 4]]);
  });

  test("a cast tensor has its new dtype, whatever typed array tfjs keeps for it", () => {
    const floats = fromTfjs(tf.tensor([50000], [1], "int32").toFloat());
    expect([floats.dtype, matmul(floats, floats)]).toEqual(["float32", 2.5e9]);
    const dtypes = ["bool", "int32", "float32"];
    for (const from of dtypes) {
      for (const to of dtypes) {
        expect(fromTfjs(tf.tensor([0, 1], [2], from).cast(to))).toStrictEqual(astype(dense([0, 1]), to));
      }
    }
  });

  test("any byte but 0 is true", () => {
    expect(toArray(fromTfjs(tf.tensor(Uint8Array.of(0, 9), [2], "bool")))).toEqual([0, 1]);
  });

  test("refuses what has no dtype here, and what is too large to store", () => {
    expectError(() => fromTfjs(tf.complex([1], [2])), "dtype", "complex64");
    expectError(() => fromTfjs(tf.tensor(["a"])), "dtype", "string");
    expectError(() => fromTfjs(dense([1])), "dtype", "expected a tf.Tensor");
    expectError(() => toTfjs(eye(1e7), tf), "limit", "toTfjs");
  });
});

describe("ONNX Runtime", () => {
  test.each(["float32", "float64", "int32", "bool"])(
    "%s goes both ways, and is shared on request",
    (dtype) => {
      const x = astype(
        dense([
          [1, 0, 1],
          [0, 0, 1],
        ]),
        dtype,
      );
      const tensor = toOnnx(x, Tensor);
      expect([tensor.type, tensor.dims]).toEqual([dtype, [2, 3]]);
      expect(fromOnnx(tensor)).toStrictEqual(x);
      expect(fromOnnx(toOnnx(x, Tensor, { copy: false })).data).toBe(x.data);
    },
  );

  test("an array outlives the transfer of its tensor's buffer, as to the runtime's proxy worker", () => {
    const x = dense([
      [1, 2],
      [2, 4],
    ]);
    const square = symmetric(x);
    for (const tensor of [
      toOnnx(x, Tensor),
      toOnnx(x, Tensor, { type: "float64" }),
      toOnnx(square, Tensor),
    ]) {
      structuredClone(tensor.data, { transfer: [tensor.data.buffer] });
    }
    expect([[...x.data], [...square.values]]).toEqual([
      [1, 2, 2, 4],
      [1, 2, 2, 4],
    ]);
  });

  test.each(["uint8", "int8", "uint16", "int16", "uint32", "int64", "uint64"])(
    "%s is read as numbers",
    (type) => {
      expect(fromOnnx(new Tensor(type, [0, 1, 127]))).toStrictEqual(dense(Int32Array.of(0, 1, 127)));
    },
  );

  test("float16 is widened", () => {
    expect(fromOnnx(new Tensor("float16", Uint16Array.of(0x3c00, 0xc100))).data).toEqual(
      Float32Array.of(1, -2.5),
    );
  });

  test("int64 indices make a one-hot array and come back", () => {
    const ids = new Tensor("int64", [2, 0, 1, 1], [2, 2]);
    const back = toOnnx(argmax(oneHot(fromOnnx(ids), 3), -1), Tensor, { type: "int64" });
    expect([back.type, back.dims, back.data]).toEqual(["int64", [2, 2], ids.data]);
  });

  test("int64 is exact on both sides of each word boundary", () => {
    const values = [0, 1, 2 ** 31 - 1, 2 ** 31, 2 ** 32 - 1, 2 ** 32, 2 ** 53 - 1].flatMap((n) => [n, 0 - n]);
    const tensor = toOnnx(dense(values), Tensor, { type: "int64" });
    expect([...tensor.data]).toEqual(values.map(BigInt));
    expect(toArray(fromOnnx(tensor, { dtype: "float64" }))).toEqual(values);
  });

  test.each([
    ["int64", 2n ** 31n, "int32"],
    ["int64", -(2n ** 31n) - 1n, "int32"],
    ["int64", 2n ** 32n + 1n, "int32"],
    ["int64", 2n ** 53n + 1n, "float64"],
    ["int64", 256n, "bool"],
    ["uint64", 2n ** 64n - 1n, "int32"],
    ["uint32", 2 ** 31, "int32"],
    ["uint8", 2, "bool"],
    ["float32", 0.5, "int32"],
  ])("%s %s does not fit %s", (type, value, dtype) => {
    expectError(() => fromOnnx(new Tensor(type, [value]), { dtype }), "dtype", `fromOnnx: ${value} `);
  });

  test.each([0.5, Number.NaN, Infinity, 2 ** 53])("%s does not fit int64", (value) => {
    expectError(() => toOnnx(dense([value]), Tensor, { type: "int64" }), "dtype", `toOnnx: ${value} `);
  });

  test("refuses strings, packed integers and tensors that are elsewhere", () => {
    expectError(() => fromOnnx(new Tensor(["a"])), "dtype", "string");
    expectError(() => fromOnnx(new Tensor("uint4", Uint8Array.of(0x21), [1])), "dtype", "uint4");
    expectError(
      () => fromOnnx(Tensor.fromGpuBuffer({}, { dataType: "float32", dims: [1] })),
      "device",
      "getData",
    );
    expectError(() => toOnnx(dense([1]), Tensor, { type: "uint8" }), "dtype", "int64");
  });
});
