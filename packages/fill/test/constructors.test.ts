import { inspect } from "node:util";
import { add, dense, get, offset, toArray, toDense } from "@structured-arrays/core";
import { eye, fill, fillFamily, oneElement, oneElementLike, ones, zeros } from "@structured-arrays/fill";
import { expect, test } from "vitest";
import { expectError } from "../../../tests/support/errors";
import { lazyArrays } from "./arrays";

test("arrays are read without core", () => {
  expect([...fill(7, [2]).toDense().data]).toEqual([7, 7]);
  expect([...eye(3, 2).toDense().data]).toEqual([1, 0, 0, 1, 0, 0]);
  expect([...oneElement(5, [1, 0], [2, 2]).toDense().data]).toEqual([0, 0, 5, 0]);
  for (const shape of [
    [2, 5],
    [5, 2],
    [3, 1],
  ]) {
    for (const x of lazyArrays(shape)) {
      const read = Array.from(x.toDense().data, (_, i) => x.get([Math.floor(i / shape[1]), i % shape[1]]));
      expect(read).toEqual([...toDense(x).data]);
      expectError(() => x.get([shape[0], 0]), "bounds");
    }
  }
  expect(inspect(eye(2, 3))).toBe("eye float64 [2, 3]\n 1  ⋅  ⋅\n ⋅  1  ⋅");
});

test("dtypes", () => {
  expect(
    [fill(1, [1]), fill(true, [1]), eye(2, { dtype: "int32" }), eye(2, 3, { dtype: "float32" })].map(
      (x) => x.dtype,
    ),
  ).toEqual(["float64", "bool", "int32", "float32"]);
  expect(fill(0.1, [1], { dtype: "float32" }).value).toBe(Math.fround(0.1));
});

test("bad input is refused where it enters", () => {
  expectError(() => fill(1, [2, -1]), "shape", "fill: the lengths in [2, -1]");
  expectError(() => zeros(3), "shape", "zeros: the shape is 3");
  expectError(() => eye(1.5), "shape");
  expectError(() => ones([1e8, 1e8]), "limit");
  expectError(() => fill("1", [1]), "dtype");
  expectError(() => fill(2, [1], { dtype: "bool" }), "dtype", "2 does not fit bool");
  expectError(() => ones([1], { dtype: "float16" }), "dtype");
  for (const index of [[2], [-1], [0.5], [0, 0], 0]) expectError(() => oneElement(1, index, [2]), "bounds");
  expectError(() => oneElementLike([2], 1, [0]), "dtype");
});

test("the caller's shape and index are copied", () => {
  const [index, shape] = [[1], [2]];
  const x = oneElement(5, index, shape);
  index[0] = 0;
  shape[0] = 9;
  expect(toArray(x)).toEqual([0, 5]);
});

test("oneElementLike takes shape, dtype, origin and device", () => {
  const x = dense(Float32Array.of(1, 2, 3));
  expect({ ...oneElementLike(x, 5, [2]) }).toEqual({
    kind: "oneElement",
    dtype: "float32",
    shape: [3],
    value: 5,
    index: [2],
  });

  const shifted = oneElementLike(offset(x, [-1]), 5, [-1]);
  expect([shifted.origin, shifted.parent.index, get(shifted, [-1])]).toEqual([[-1], [0], 5]);
  expectError(() => oneElementLike(offset(x, [-1]), 5, [2]), "bounds");

  const device = { upload: (array) => ({ ...array, device }) };
  const remote = oneElementLike({ kind: "gpu", dtype: "float32", shape: [3], device }, 5, [2]);
  expect([remote.kind, remote.index, remote.device]).toEqual(["oneElement", [2], device]);
});

test("a clone works in verbs, and gets its family back", () => {
  for (const x of lazyArrays([2, 3], "int32")) {
    const clone = structuredClone(x);
    for (const y of lazyArrays([2, 3])) expect(toArray(add(y, clone))).toEqual(toArray(add(y, x)));
    expect(fillFamily.rebuild(clone)).toStrictEqual(x);
    expect(x.family.rebuild(clone)).toStrictEqual(x);
    expect(toArray(fillFamily.standard(clone, "test"))).toEqual(toArray(x));
  }
  expect(fillFamily.rebuild(dense([1]))).toBeUndefined();
  expectError(() => fillFamily.rebuild({ ...oneElement(1, [0], [1]), index: [1] }), "bounds");
});
