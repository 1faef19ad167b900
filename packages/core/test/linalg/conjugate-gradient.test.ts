import { expect, test } from "vitest";
import { expectError } from "../../../../tests/support/errors";
import { expectClose, valuesOf } from "../../../../tests/support/values";
import {
  add,
  astype,
  conjugateGradient,
  dense,
  diagonal,
  div,
  matmul,
  mul,
  neg,
  norm,
  randn,
  solve,
  sub,
  toDense,
} from "../../src";
import { freeLaplacian, stencil } from "./sparse-matrices";

const a = stencil([20, 20], 4);
const b = randn([400], { seed: 1, dtype: "float64" });
const residualOf = (x) => norm(sub(matmul(a, x), b)) / norm(b);

test("a matrix of any kind, or a function, gives the solution to the tolerance", () => {
  const byLoop = (v) => dense(toDense(matmul(a, v)).data.slice());
  for (const operator of [a, toDense(a), (v) => matmul(a, v), byLoop]) {
    expect(residualOf(conjugateGradient(operator, b))).toBeLessThan(1e-10);
    const rough = residualOf(conjugateGradient(operator, b, { tolerance: 1e-3 }));
    expect([rough < 1e-3, rough > 1e-5]).toEqual([true, true]);
  }
  expect(residualOf(conjugateGradient(a, b, { tolerance: 0 }))).toBeLessThan(1e-13);
  // A function may write to its argument, or give it back.
  expectClose(
    conjugateGradient((v) => mul(v, 2, v), b),
    div(b, 2),
  );
});

test("it keeps float32, and works across the range of exponents", () => {
  const single = conjugateGradient(astype(a, "float32"), astype(b, "float32"));
  expect(single.dtype).toBe("float32");
  expectClose(single, solve(a, b), 1e-5);
  for (const [p, q] of [
    [1e200, 1e250],
    [1e-200, 1e-250],
    [1, 1e-300],
  ])
    expectClose(div(conjugateGradient(mul(a, p), mul(b, q)), q / p), solve(a, b), 1e-8);
  expect(valuesOf(conjugateGradient(diagonal([1, 2]), dense([0, 0])))).toEqual([0, 0]);
  expect(valuesOf(conjugateGradient(diagonal([1, 2]), dense([1, NaN])))).toEqual([NaN, NaN]);
  expect(conjugateGradient(diagonal([]), dense([])).shape).toEqual([0]);
});

test("it throws where it has no solution to give", () => {
  expectError(() => conjugateGradient(a, b, { maxIterations: 5 }), "limit", "after 5 iterations");
  expectError(() => conjugateGradient(neg(a), b), "notPositiveDefinite");
  expectError(() => conjugateGradient(mul(a, NaN), b), "notPositiveDefinite", "finite");
  expect(() =>
    conjugateGradient(
      freeLaplacian([20, 20], () => 1),
      b,
    ),
  ).toThrow("conjugateGradient:");
  expect(() => conjugateGradient((v) => add(matmul(a, v), 1), b)).toThrow("conjugateGradient:");
  expectError(() => conjugateGradient(a, dense([1, 2])), "shape");
  expectError(() => conjugateGradient(a, a), "shape");
  expectError(() => conjugateGradient(() => dense([1]), b), "shape", "the function");
  expectError(() => conjugateGradient(a, b, { tolerance: -1 }), "bounds");
  expectError(() => conjugateGradient(a, b, { maxIterations: 1.5 }), "bounds");
});
