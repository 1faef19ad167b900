import {
  type AnyArray,
  add,
  dense,
  dot,
  mul,
  type Operand,
  rand,
  slice,
  sqrt,
  sum,
  tanh,
} from "@structured-arrays/core";
import { checkGradient, grad } from "@structured-arrays/projection/autodiff";
import { expect, test } from "vitest";
import { values } from "../helpers";

/** A loss over these ranges of an axis, with other weights for each. */
const overRanges = (axis: number, ranges: number[][]) => (x: AnyArray) =>
  ranges.reduce((total: Operand, [start, end], seed) => {
    const part = slice(x, axis, start, end);
    return add(total, dot(tanh(part), rand(part.shape, { seed })));
  }, 0);

// biome-ignore format: [name, ranges of an axis of 12, the kind of the gradient for ranges of rows]
const RANGES = [
  ["a partition, out of order", [[8, 12], [0, 3], [3, 8]], "dense"],
  ["shifted copies", [[1, 12], [0, 11]], "dense"],
  ["sliding windows", Array.from({ length: 9 }, (_, i) => [i, i + 4]), "dense"],
  ["the whole, an empty range and one row often", [[0, 12], [5, 5], [2, 3], [2, 3], [2, 3]], "dense"],
  ["ranges with a gap", [[0, 5], [6, 12]], "rowSparse"],
  ["ranges that stop short", [[0, 5], [3, 11]], "rowSparse"],
] as const;

test.each(RANGES)("the gradient of %s", (_, ranges, kind) => {
  for (const [axis, shape] of [
    [0, [12, 2]],
    [1, [2, 12]],
    [1, [2, 12, 3]],
  ]) {
    const [f, x] = [overRanges(axis, ranges), rand(shape, { seed: 9 })];
    expect(checkGradient(f, x)).toBeLessThan(1e-6);
    expect(checkGradient((t) => add(f(mul(t, t)), sum(t)), x)).toBeLessThan(1e-6);
    expect(checkGradient((t) => add(f(t), dot(t, t)), x)).toBeLessThan(1e-6);
    if (axis === 0) expect(grad(f)(x).kind).toBe(kind);
  }
});

test("a position that no slice reads stays 0 beside a pole", () => {
  const f = (x: AnyArray) => {
    const roots = sqrt(x);
    return add(sum(slice(roots, 0, 0, 2)), sum(slice(roots, 0, 3)));
  };
  expect(values(grad(f)(dense([4, 4, 0, 4])))).toEqual([0.25, 0.25, 0, 0.25]);
});
