import { inspect } from "node:util";
import {
  astype,
  identity,
  map,
  sarray,
  smatrix,
  svector,
  toArray,
  withElement,
  zeros,
} from "@structured-arrays/static";
import { expect, test } from "vitest";
import { expectError } from "../../../tests/support/errors";

test("constructors copy their values into a plain row-major list", () => {
  const values = [1, 2, 3];
  const v = svector(values);
  values[0] = 9;
  expect(v).toMatchObject({ kind: "static", dtype: "float64", shape: [3], data: [1, 2, 3] });
  expect(
    smatrix([
      [1, 2, 3],
      [4, 5, 6],
    ]),
  ).toMatchObject({ shape: [2, 3], data: [1, 2, 3, 4, 5, 6] });
  expect(sarray([7], []).get([])).toBe(7);
  expect(smatrix([]).shape).toEqual([0, 0]);
  expect(toArray(zeros([2, 0]))).toEqual([[], []]);
  expect(toArray(identity(2, { dtype: "int32" }))).toEqual([
    [1, 0],
    [0, 1],
  ]);
  expect(inspect(identity(2))).toBe("static float64 [2, 2]\n 1  0\n 0  1");
});

test("values are held as the dtype stores them", () => {
  expect(svector([0.1], { dtype: "float32" }).data).toEqual([Math.fround(0.1)]);
  expect(svector(Float32Array.of(1)).dtype).toBe("float32");
  expect(svector(Uint8Array.of(200))).toMatchObject({ dtype: "float64", data: [200] });
  expect(svector([true, false], { dtype: "bool" }).toDense().data).toEqual(Uint8Array.of(1, 0));
  expect(astype(svector([2.9, -2.9, 0]), "int32").data).toEqual([2, -2, 0]);
  expect(astype(svector([2.9, 0]), "bool").data).toEqual([1, 0]);
});

test("bad input is refused", () => {
  expectError(() => smatrix([[1, 2], [3]]), "shape", "row 1 has 1 values, not 2");
  expectError(() => smatrix([1, 2]), "shape", "expected a list");
  expectError(() => svector(3), "shape", "expected a list");
  expectError(() => svector(["1"]), "dtype");
  expectError(() => svector([1.5], { dtype: "int32" }), "dtype", "1.5 does not fit int32");
  expectError(() => svector([1], { dtype: "float16" }), "dtype");
  expectError(() => sarray([1, 2, 3], [2, 2]), "shape");
  expectError(() => identity(-1), "shape");
  expectError(() => identity(100_000), "limit");
  expectError(() => toArray(zeros([2 ** 40, 0])), "limit");
  expectError(() => svector([1, 2]).get([0.5]), "bounds");
});

test("withElement leaves the original alone", () => {
  const a = identity(2, { dtype: "float32" });
  expect(withElement(a, [1, 0], 0.1).data).toEqual([1, 0, Math.fround(0.1), 1]);
  expect(a.data).toEqual([1, 0, 0, 1]);
  expectError(() => withElement(a, [2, 0], 1), "bounds");
});

test("map calls its function once for each element, in order", () => {
  let calls = 0;
  expect(map(zeros([3], { dtype: "int32" }), () => calls++)).toMatchObject({
    dtype: "float64",
    data: [0, 1, 2],
  });
  expect(map(svector([5, 6]), (x, position) => x * position, { dtype: "int32" }).data).toEqual([0, 6]);
  expectError(() => map(svector([1]), () => undefined), "dtype");
  expectError(() => map(svector([1]), 2), "dtype");
});
