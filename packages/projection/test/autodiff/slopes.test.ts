import * as core from "@structured-arrays/core";
import { grad } from "@structured-arrays/projection/autodiff";
import { expect, test } from "vitest";

const { dense, dropout, get, pow, randn, sum, toArray } = core;
const slopeOf = (f) => grad((x) => sum(f(x)));
const density = (x) => Math.exp((-x * x) / 2) / Math.sqrt(2 * Math.PI);

// Finite differences cannot see these: a kink in the formula, or a tail far below the value's last digit.
test.each([
  ["softplus", 0, 0.5, 0.25],
  ["softplus", 50, 1, Math.exp(-50)],
  ["softplus", -50, Math.exp(-50), Math.exp(-50)],
  ["logSigmoid", 0, 0.5, -0.25],
  ["logSigmoid", 50, Math.exp(-50), -Math.exp(-50)],
  ["logSigmoid", -Infinity, 1, 0],
  ["sigmoid", 50, Math.exp(-50), -Math.exp(-50)],
  ["tanh", 18, 4 * Math.exp(-36), -8 * Math.exp(-36)],
  ["tanh", -30, 4 * Math.exp(-60), 8 * Math.exp(-60)],
  ["silu", 0, 0.5, 0.5],
  ["silu", Infinity, 1, 0],
  ["gelu", 0, 0.5, 2 * density(0)],
  ["gelu", 10, 1, -98 * density(10)],
  ["gelu", -Infinity, 0, 0],
  ["geluTanh", 1e30, 1, 0],
  ["erf", 8, 2 * Math.SQRT2 * density(8 * Math.SQRT2), -32 * Math.SQRT2 * density(8 * Math.SQRT2)],
  ["expm1", -50, Math.exp(-50), Math.exp(-50)],
  ["asin", 1e-20, 1, 1e-20],
  ["atan", -Infinity, 0, 0],
  ["asinh", 1e15, 1e-15, -1e-30],
])("%s at %d has the slope %d and the curvature %d", (name, at, ...expected) => {
  const first = slopeOf(core[name]);
  for (const [dtype, tolerance] of [
    ["float32", 1e-6],
    ["float64", 1e-13],
  ])
    for (const length of [1, 100])
      for (const [order, f] of [first, slopeOf(first)].entries()) {
        const found = get(f(dense(Array(length).fill(at), { dtype })), [0]);
        expect(Math.abs(found - expected[order])).toBeLessThanOrEqual(tolerance * Math.abs(expected[order]));
      }
});

test("second derivatives are right where a formula has a special case", () => {
  expect(grad((b) => grad((a) => pow(a, b))(4))(0)).toBe(0.25);
  expect(grad(grad((a) => core.logaddexp(a, 3)))(3)).toBe(0.25);
});

test("the gradient of dropout drops the same elements, also where the operand is 0", () => {
  const drop = (x) => dropout(x, 0.25, { seed: [1, 2] });
  const zeros = core.mul(randn([20, 30]), 0);
  expect(toArray(slopeOf(drop)(zeros))).toEqual(toArray(drop(core.add(zeros, 1))));
});
