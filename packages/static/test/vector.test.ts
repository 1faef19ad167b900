import { cross, dot, norm, normalize, outer, svector, toArray } from "@structured-arrays/static";
import { expect, test } from "vitest";
import { expectError } from "../../../tests/support/errors";
import { expectClose } from "./support";

test("norm and normalize hold at both ends of the range", () => {
  expect(norm(svector([0, 1e-180]))).toBe(1e-180);
  for (const scale of [1, 1e300, 1e-300, 5e-324]) {
    const v = svector([3 * scale, 0, -4 * scale]);
    expectClose([norm(v)], [5 * scale]);
    expectClose(normalize(v, v).data, [0.6, 0, -0.8]);
  }
  expectClose(normalize(svector([1.7e308, 1.7e308])).data, [Math.SQRT1_2, Math.SQRT1_2]);
  expect(norm(svector([1, Infinity]))).toBe(Infinity);
  expect(norm(svector([NaN, Infinity]))).toBeNaN();
  expect(normalize(svector([0, 0])).data).toEqual([NaN, NaN]);
});

test("cross is right-handed, and may write over an operand", () => {
  const a = svector([1, 2, 3]);
  const b = svector([4, 5, 7]);
  expect(dot(cross(a, b), a)).toBe(0);
  expect(cross(a, b, a).data).toEqual([-1, 5, -3]);
  expect(cross(svector([1, 2]), svector([3, 4]))).toBe(-2);
  expect(cross(svector([1, 0, 0], { dtype: "bool" }), svector([0, 0, 1], { dtype: "bool" }))).toMatchObject({
    dtype: "int32",
    data: [0, -1, 0],
  });
  expectError(() => cross(a, svector([1, 2])), "shape");
});

test("outer takes two vectors", () => {
  expect(toArray(outer(svector([1, 2]), svector([3, 4, 5])))).toEqual([
    [3, 4, 5],
    [6, 8, 10],
  ]);
  expectError(() => outer(outer(svector([1]), svector([1])), svector([1])), "shape");
});
