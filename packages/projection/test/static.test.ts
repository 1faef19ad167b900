import { dense, diagonal } from "@structured-arrays/core";
import { projectTo } from "@structured-arrays/projection";
import { fromStatic, toStatic } from "@structured-arrays/projection/static";
import { det, svector } from "@structured-arrays/static";
import { expect, test } from "vitest";
import { expectError } from "../../../tests/support/errors";

test("a round trip keeps values, shape and dtype, and shares no memory", () => {
  const x = dense(Float32Array.of(1, 2, 3, 4, 5, 6), [2, 3]);
  const fixed = toStatic(x);
  expect(fixed).toMatchObject({ kind: "static", dtype: "float32", shape: [2, 3] });
  const back = fromStatic(fixed);
  expect(back).toEqual(x);
  back.data[0] = 9;
  expect([x.data[0], fixed.data[0]]).toEqual([1, 1]);
});

test("any kind, and bare data, becomes static", () => {
  expect(det(toStatic(diagonal([2, 3]), [2, 2]))).toBe(6);
  expect(toStatic({ shape: [2], data: Int32Array.of(1, 2) })).toEqual(svector([1, 2], { dtype: "int32" }));
});

test("so does an array that has lost its methods", () => {
  const clone = structuredClone(diagonal([2, 3]));
  expect(projectTo(toStatic(clone))(clone)).toMatchObject({ kind: "static", data: [2, 0, 0, 3] });
});

test("bad input is refused", () => {
  expectError(() => toStatic(dense([1, 2]), [3]), "shape", /expected the shape \[3\], got \[2\]/);
  expectError(() => toStatic([1, 2] as never), "dtype");
  expectError(() => fromStatic(dense([1]) as never), "dtype");
});
