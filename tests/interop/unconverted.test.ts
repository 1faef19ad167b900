// An object from another library, passed with no conversion, is read correctly or refused.
import * as core from "@structured-arrays/core";
import { accumulate as accumulateFill, ones } from "@structured-arrays/fill";
import { lookup, oneCold, oneHot, scatter } from "@structured-arrays/onehot";
import * as statics from "@structured-arrays/static";
import * as tf from "@tensorflow/tfjs";
import * as arrow from "apache-arrow";
import { mat2 } from "gl-matrix";
import ndarray from "ndarray";
import { dump, parse } from "npyjs";
import { Tensor } from "onnxruntime-common";
import * as three from "three";
import { describe, expect, test } from "vitest";
import { expectError } from "../support/errors";

tf.enableProdMode();

const { dense, toArray } = core;
const MATRIX = [
  [0, 1],
  [2, 3],
];
const byRows = () => Float64Array.of(0, 1, 2, 3);
const byColumns = () => Float64Array.of(0, 2, 1, 3);

/** Each stands for `MATRIX` in its own library, and is listed with its conversion. */
const matrices = [
  ["a tfjs tensor", () => tf.tensor(MATRIX), "fromTfjs"],
  ["an ndarray", () => ndarray(byRows(), [2, 2]), "fromNdarray"],
  ["a transposed ndarray", () => ndarray(byColumns(), [2, 2]).transpose(1, 0), "fromNdarray"],
  ["a reversed ndarray", () => ndarray(byRows().reverse(), [2, 2]).step(-1, -1), "fromNdarray"],
  ["an ONNX tensor", () => new Tensor(byRows(), [2, 2]), "fromOnnx"],
  ["an int64 ONNX tensor", () => new Tensor("int64", [0, 1, 2, 3], [2, 2]), "fromOnnx"],
  ["a Fortran-order npy", () => ({ ...parse(dump(byColumns(), [2, 2])), fortranOrder: true }), "fromNpy"],
  ["an npy of bytes", () => parse(dump(Uint8Array.of(0, 1, 2, 3), [2, 2])), "fromNpy"],
  ["a three.js matrix", () => new three.Matrix2(0, 1, 2, 3), "fromThree"],
  ["a three.js attribute", () => new three.Float32BufferAttribute([0, 1, 2, 3], 2), "fromThree"],
  [
    "an interleaved attribute",
    () => new three.InterleavedBufferAttribute(new three.InterleavedBuffer(byRows(), 2), 2, 0),
    "fromThree",
  ],
  [
    "an Arrow table",
    () => arrow.tableFromArrays({ a: Int32Array.of(0, 2), b: Int32Array.of(1, 3) }),
    "fromArrow",
  ],
];

const others = [
  ["a tfjs scalar", () => tf.scalar(1), "fromTfjs"],
  ["a 0-d ndarray", () => ndarray(byRows()).pick(2), "fromNdarray"],
  ["an ONNX tensor on a GPU", () => Tensor.fromGpuBuffer({}, { dataType: "float32", dims: [1] }), "fromOnnx"],
  ["an Arrow vector", () => arrow.makeVector(Int32Array.of(1, 0)), "fromArrow"],
  ["an Arrow dictionary", () => arrow.vectorFromArray(["a", "b"]), "fromArrow"],
  ["a three.js vector", () => new three.Vector2(1, 0), "fromThree"],
];

const square = () => dense(MATRIX);
const verbs = {
  add: (x) => core.add(square(), x),
  matmul: (x) => core.matmul(x, square()),
  neg: core.neg,
  sum: core.sum,
  transpose: core.transpose,
  concat: (x) => core.concat([square(), x], 0),
  det: (x) => core.det(x),
  reshape: (x) => core.reshape(x, [4]),
  toArray: core.toArray,
  equals: (x) => core.equals(x, square()),
  softmaxCrossEntropy: (x) => core.softmaxCrossEntropy(square(), x),
  "add's out": (x) => core.add(square(), 1, x),
  "matmul's out": (x) => core.matmul(square(), square(), x),
  "accumulate's destination": (x) => core.accumulate(x, square()),
};

describe.each([...matrices, ...others])("%s", (_, make, conversion) => {
  test.each(Object.entries({ ...verbs, dense }))(`is refused by %s, which names ${conversion}`, (_, verb) => {
    expectError(() => verb(make()), "dtype", conversion);
  });
});

test.each(Object.entries(verbs))(
  "a gl-matrix value is refused by %s, which names both readings",
  (_, verb) => {
    for (const value of [mat2.create(), [1, 0, 0, 1]])
      expectError(() => verb(value), "dtype", "dense, or fromGlMatrix");
  },
);

/** Functions that take indices or plain data, and those of packages that work without core. */
const readers = {
  take: (x) => core.take(dense([5, 6, 7, 8]), x, 0),
  oneHot: (x) => oneHot(x, 4),
  oneCold: (x) => dense(oneCold(x)),
  lookup: (x) => lookup(oneHot([1, 0], 2), x),
  scatter: (x) => scatter(oneHot([1, 0], 2), x),
  smatrix: (x) => statics.smatrix(x),
  "static's transpose": (x) => statics.transpose(x),
};
const writers = {
  "lookup's out": (x) => lookup(oneHot([1, 0], 2), square(), x),
  "fill's accumulate": (x) => accumulateFill(x, ones([2, 2])),
};

describe.each(matrices)("%s is not misread", (_, make) => {
  test.each(Object.entries(readers))("by %s", (_, read) => {
    let result: unknown;
    try {
      result = read(make());
    } catch (error) {
      expect(core.isArrayError(error), error.stack).toBe(true);
      return;
    }
    expect(toArray(result)).toEqual(toArray(read(square())));
  });

  test.each(Object.entries(writers))("as %s", (_, write) => {
    expectError(() => write(make()), "dtype", "");
  });
});

test("a C-order npy of floats is a plain { shape, data }, and is read as it is", () => {
  const npy = parse(dump(byRows(), [2, 2]));
  expect(toArray(core.transpose(npy))).toEqual([
    [0, 2],
    [1, 3],
  ]);
  expect(toArray(lookup(oneHot([1], 2), npy))).toEqual([[2, 3]]);
  expectError(() => core.sum(parse(dump([1, 2], [1], { dtype: "c8" }))), "shape", "2 values do not fill [1]");
});
