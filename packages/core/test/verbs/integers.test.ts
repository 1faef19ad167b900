import { expect, test } from "vitest";
import { expectError } from "../../../../tests/support/errors";
import {
  bitwiseAnd,
  bitwiseInvert,
  bitwiseLeftShift,
  clip,
  dense,
  floorDivide,
  remainder,
  toArray,
} from "../../src";

const x = dense([-7, 0, 2 ** 31 - 1], { dtype: "int32" });

test("a whole number beside an int32 array keeps it int32, and any other number does not", () => {
  for (const verb of [remainder, floorDivide, (a, b) => clip(a, b), (a, b) => clip(a, null, b)])
    expect([3, 2.5, 2 ** 31].map((number) => verb(x, number).dtype)).toEqual(["int32", "float64", "float64"]);
  expect(toArray(clip(x, 0))).toEqual([0, 0, 2 ** 31 - 1]);
  expect(toArray(clip(dense([-Infinity, NaN, 5]), undefined, 1))).toEqual([-Infinity, NaN, 1]);
  expect(toArray(floorDivide(x, 0))).toEqual([0, 0, 0]);
});

test("the bitwise verbs refuse floats", () => {
  expect(bitwiseAnd(6, 3)).toBe(2);
  for (const operands of [
    [x, 1.5],
    [dense([1]), 1],
    [1.5, 1],
  ])
    for (const verb of [bitwiseAnd, bitwiseLeftShift])
      expectError(() => verb(...operands), "dtype", "float64");
  expectError(() => bitwiseInvert(dense([1])), "dtype", "bitwiseInvert");
});
