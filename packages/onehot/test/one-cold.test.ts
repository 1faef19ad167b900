import {
  argmax,
  dense,
  diagonal,
  offset,
  reshape,
  rowSparse,
  sparse,
  toArray,
  toDense,
  transpose,
  upper,
} from "@structured-arrays/core";
import { oneCold, oneHot } from "@structured-arrays/onehot";
import { expect, test } from "vitest";
import { expectError } from "../../../tests/support/errors";
import { counting, sample } from "./arrays";

test("gives one label for a vector, and nested lists otherwise", () => {
  expect(oneCold([0.1, 0.9], ["a", "b"])).toBe("b");
  expect(oneCold(Float32Array.of(3, 1))).toBe(0);
  expect(oneCold({ shape: [2, 1, 2], data: Float64Array.of(1, 2, 4, 3) }, new Set("ab"))).toEqual([
    ["b"],
    ["a"],
  ]);
  expect(oneCold(counting([0, 3]))).toEqual([]);
});

test("decodes a one-hot array along its class axis, unless another is given", () => {
  const x = oneHot([2, 0, 1], 3, { axis: 0 });
  expect(oneCold(x, ["a", "b", "c"])).toEqual(["c", "a", "b"]);
  expect(oneCold(x, undefined, { axis: -1 })).toEqual([1, 2, 0]);
});

test("is argmax on every kind and axis, with the first of equal values", () => {
  const arrays = [
    counting([4, 13, 2]),
    dense([
      [1, 1],
      [-Infinity, -Infinity],
    ]),
    transpose(counting([3, 4])),
    upper(counting([4, 4])),
    diagonal([-1, 0, 2]),
    rowSparse({ shape: [3, 2], rows: [2, 0], values: [-1, 3, -2, -2] }),
    sparse({
      shape: [4, 3],
      rows: [0, 0, 1, 2, 2, 2, 3],
      cols: [0, 2, 1, 0, 1, 2, 0],
      values: [-1, 0, 0, -3, -2, -2, -Infinity],
    }),
    reshape(sample([3, 4], 0), [4, 3]),
    { kind: "fill", dtype: "float64", shape: [2, 3], value: -1 },
    { kind: "eye", dtype: "float64", shape: [2, 3] },
  ];
  for (const x of arrays) {
    for (const axis of x.shape.keys())
      expect(oneCold(x, undefined, { axis })).toEqual(toArray(argmax(toDense(x), axis)));
  }
  const x = sample([5, 3], 1);
  expect(oneCold(x, undefined, { axis: 0 })).toEqual(toArray(argmax(toDense(x), 0)));
});

test("a row with no class has no label", () => {
  const x = oneHot([1, -1], 2, { ignore: -1 });
  for (const hot of [x, structuredClone(x)]) expect(oneCold(hot, ["a", "b"])).toEqual(["b", undefined]);
  expect(oneCold(counting([2, 0]), [])).toEqual([undefined, undefined]);
});

test("costs nothing per class", () => {
  expect(oneCold(oneHot([999_999_999], 1e9))).toEqual([999_999_999]);
  expect(oneCold(sparse({ shape: [2, 1e9], rows: [0, 1], cols: [0, 77], values: [-1, 1] }))).toEqual([1, 77]);
  expect(oneCold({ kind: "ones", dtype: "bool", shape: [2, 1e9], value: 1 })).toEqual([0, 0]);
  expectError(() => oneCold(oneHot([0], 1e9), undefined, { axis: 0 }), "limit");
});

test("NaN has no label", () => {
  expectError(
    () =>
      oneCold([
        [0, 1],
        [1, Number.NaN],
      ]),
    "label",
    "row 1 holds NaN",
  );
  expectError(() => oneCold(diagonal([Number.NaN, 1])), "label", "row 0 holds NaN");
  expectError(() => oneCold({ kind: "fill", dtype: "float64", shape: [2], value: Number.NaN }), "label");
});

test("refuses what does not fit", () => {
  expectError(() => oneCold([0.1, 0.9], ["a", "b", "c"]), "shape", "3 labels do not match axis 0 of [2]");
  expectError(() => oneCold(3), "shape");
  expectError(() => oneCold(["a", "b"]), "dtype");
  expectError(() => oneCold(offset(dense([1, 2]), [1])), "shape");
  expectError(() => oneCold({ shape: [2], stride: [-1], data: Float32Array.of(0, 1) }), "dtype");
  expectError(() => oneCold({ kind: "traced", shape: [2], tracer: {} }), "autodiff");
});

test("on a device it is that device's rule, and takes no labels", () => {
  const device = { rules: { oneCold: (_, axis, { verb, shape, dtype }) => ({ verb, axis, shape, dtype }) } };
  const x = { kind: "gpu", dtype: "float32", shape: [3, 2], device };
  expect(oneCold(x)).toEqual({ verb: "oneCold", axis: 1, shape: [3], dtype: "int32" });
  expectError(() => oneCold(x, ["a", "b"]), "device");
});
