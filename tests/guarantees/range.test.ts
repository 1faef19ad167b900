// Answers that fit their dtype come back, however large or small, and integers that do not fit are refused.
import * as core from "@structured-arrays/core";
import { oneHot } from "@structured-arrays/onehot";
import { globalNorm, grad } from "@structured-arrays/projection/autodiff";
import { describe, expect, test } from "vitest";
import { expectError } from "../support/errors";
import { expectWithin, valuesOf } from "../support/values";

const { cross, dense, jit, outer, softmaxCrossEntropy, vmap } = core;
const integers = (values) => dense(values, { dtype: "int32" });
const expectDigits = (found, wanted, share = 1e-12) =>
  expectWithin(valuesOf(found), wanted, (value) => share * Math.abs(value));

describe("integer products", () => {
  const large = integers([1e5, 2, 0]);
  const square = core.diagonal(large);

  test.each(
    Object.entries({
      outer: () => outer(large, large),
      "outer of a structured array": () => outer(square, large),
      "outer under vmap": () => vmap(outer)(square, square),
      "kron under vmap": () => vmap(core.kron)(square, square),
      "dot under vmap": () => vmap(core.dot)(square, square),
      cross: () => cross(large, integers([1, 1e5, 3])),
      tensordot: () => core.tensordot(square, square, 1),
      cumprod: () => core.cumprod(integers([1e5, 1e5])),
      matrixPower: () => core.matrixPower(square, 2),
    }),
  )("%s refuses what does not fit", (_, call) => expectError(call, "dtype", "does not fit int32"));

  test("cross is exact where large terms cancel", () => {
    const result = cross(integers([2e9 + 1, 2e9, 0]), integers([2e9, 2e9 - 1, 0]));
    expect([result.dtype, valuesOf(result)]).toEqual(["int32", [0, 0, -1]]);
  });
});

describe.each([
  ["float64", 40, 1e-12],
  ["float32", 20, 1e-5],
])("the gradient for a class that is nearly certain keeps its digits in %s", (dtype, lead, share) => {
  test.each([2, 100])("among %i classes", (classes) => {
    const logits = core.mul(core.astype(core.toDense(oneHot([1], classes)), dtype), lead);
    const each = 1 / (Math.exp(lead) + classes - 1);
    const wanted = Array.from({ length: classes }, (_, i) => (i === 1 ? (1 - classes) * each : each));
    for (const target of [oneHot([1], classes), core.toDense(oneHot([1], classes))]) {
      for (const reduction of ["mean", "sum"]) {
        const gradient = grad((z) => softmaxCrossEntropy(z, target, { reduction }));
        for (const f of [gradient, jit(gradient), (z) => vmap(gradient)(core.stack([z]))]) {
          expectDigits(f(logits), wanted, share);
        }
      }
    }
  });
});

test("a norm along an axis is infinite where an element is", () => {
  for (const dtype of ["float32", "float64"]) {
    expectDigits(core.norm(dense([1, Infinity, 3, 4], [2, 2], dtype), { axis: 1 }), [Infinity, 5]);
  }
});

test.each([1e200, 1e-200])("statistics and factorisations keep a scale of %d", (scale) => {
  const x = dense([3 * scale, 4 * scale]);
  const a = core.toDense(core.diagonal(x));
  expectDigits(core.std(x), [0.5 * scale]);
  expectDigits(core.norm(a, { axis: 0 }), valuesOf(x));
  expectDigits(core.hypot(3 * scale, 4 * scale), [5 * scale]);
  expectDigits(globalNorm([x]), [5 * scale]);
  expectDigits(grad((y) => globalNorm([y]))(x), [0.6, 0.8]);
  expectDigits(core.svd(a).s, [4 * scale, 3 * scale]);
  expectDigits(core.diag(core.pinv(a)), [1 / (3 * scale), 1 / (4 * scale)]);
  expectDigits(core.slogdet(a).logAbsDet, [Math.log(12) + 2 * Math.log(scale)]);
  expectDigits(core.conjugateGradient(a, x), [1, 1], 1e-8);
});
