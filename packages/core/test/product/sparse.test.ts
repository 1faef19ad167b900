import { describe, expect, it } from "vitest";
import { denseTimesSparse, product, sparseTimesDense } from "../../src/kernels/product";
import { denseTimesSparseLoop, sparseTimesDenseLoop } from "../../src/kernels/product/loops";
import { randomIntegers } from "./random";
import { expectSame, type StorageType, smallValues, TYPES } from "./support";

function randomEntries(Type: StorageType, height: number, width: number, count: number) {
  const next = randomIntegers(count);
  const rows = Int32Array.from({ length: count }, () => next(height)).sort();
  return { rows, cols: rows.map(() => next(width)), values: smallValues(Type, count, 5) };
}

// The sparse matrix's height and width, its entries, and the dense operand's other side.
const CASES = [
  [5, 4, 0, 3],
  [9, 7, 30, 1],
  [9, 7, 30, 0],
  [50, 41, 300, 5],
  [301, 203, 9000, 37],
  [2, 300, 9000, 16],
  [3000, 50, 200, 19],
  [40, 3000, 60, 70],
  [40, 3000, 300, 8],
  [3, 2, 5, 9001],
  [900, 1, 900, 21],
  [1, 900, 900, 21],
];

describe.each(TYPES.map((Type) => [Type.name, Type] as const))("%s", (_, Type) => {
  it.each(CASES)(
    "%i × %i with %i entries, beside %i, gives the dense answer",
    (height, width, count, side) => {
      const { rows, cols, values } = randomEntries(Type, height, width, count);
      const twin = new Type(height * width);
      for (let e = 0; e < count; e++) twin[rows[e] * width + cols[e]] += values[e];

      const b = smallValues(Type, width * side, 1);
      const wanted = new Type(height * side);
      product(wanted, twin, b, height, side, width, false, false);
      for (const multiply of [sparseTimesDense, sparseTimesDenseLoop]) {
        const found = new Type(wanted.length);
        multiply(found, rows, cols, values, b, side);
        expectSame(found, wanted, multiply.name);
      }

      const a = smallValues(Type, side * height, 2);
      const mirrored = new Type(side * width);
      product(mirrored, a, twin, side, width, height, false, false);
      for (const multiply of [denseTimesSparse, denseTimesSparseLoop]) {
        const found = new Type(mirrored.length);
        multiply(found, a, side, height, width, rows, cols, values);
        expectSame(found, mirrored, multiply.name);
      }
    },
  );
});

it("reads nothing beside a position that is not stored", () => {
  const n = 70;
  const even = Int32Array.from({ length: n / 2 }, (_, i) => 2 * i);
  const ones = new Float32Array(n / 2).fill(1);
  const isEven = (i: number) => i % 2 === 0;
  const expectEvenKept = (
    axis: (i: number) => number,
    multiply: (out: Float32Array, x: Float32Array) => void,
  ) => {
    const x = Float32Array.from({ length: n * n }, (_, i) => (isEven(axis(i)) ? i : NaN));
    const out = new Float32Array(n * n);
    multiply(out, x);
    expect(out).toEqual(x.map((value) => value || 0));
  };
  expectEvenKept(
    (i) => Math.floor(i / n),
    (out, x) => sparseTimesDense(out, even, even, ones, x, n),
  );
  expectEvenKept(
    (i) => i % n,
    (out, x) => denseTimesSparse(out, x, n, n, n, even, even, ones),
  );
});
