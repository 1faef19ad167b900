// Answers that fit their dtype come back, however large or small, and integers that do not fit are refused.
import * as core from "@structured-arrays/core";
import { oneHot } from "@structured-arrays/onehot";
import { globalNorm, grad, jacobian, jvp } from "@structured-arrays/projection/autodiff";
import * as fixed from "@structured-arrays/static";
import { describe, expect, test } from "vitest";
import { expectError } from "../support/errors";
import { shapeLists } from "../support/kinds";
import { expectSameResult } from "../support/twin";
import { expectClose, expectWithin, valuesOf } from "../support/values";

const { cross, dense, jit, outer, softmaxCrossEntropy, vmap } = core;
const integers = (values) => dense(values, { dtype: "int32" });
/** A matrix of kind `sparse` that stores every element. */
const toSparse = (x) => {
  const [rows, cols] = core.nonzero(core.isfinite(x)).map(valuesOf);
  return core.sparse({ shape: x.shape, rows, cols, values: x.data });
};
const expectDigits = (found, wanted, share = 1e-12) =>
  expectWithin(valuesOf(found), wanted, (value) => share * Math.abs(value));

describe("integer products", () => {
  const large = integers([1e5, 2, 0]);
  const vectors = fixed.batch(large.data, [3]);
  const square = core.diagonal(large);

  test.each(
    Object.entries({
      outer: () => outer(large, large),
      "outer of a structured array": () => outer(square, large),
      "outer under vmap": () => vmap(outer)(square, square),
      "kron under vmap": () => vmap(core.kron)(square, square),
      "dot under vmap": () => vmap(core.dot)(square, square),
      cross: () => cross(large, integers([1, 1e5, 3])),
      "static's outer under vmap": () => vmap(fixed.outer)(vectors, vectors),
      "static's cross under vmap": () =>
        vmap((x) => fixed.cross(x, fixed.svector([0, 1e5, 0], "int32")))(vectors),
      tensordot: () => core.tensordot(square, square, 1),
      cumprod: () => core.cumprod(integers([1e5, 1e5])),
      matrixPower: () => core.matrixPower(square, 2),
    }),
  )("%s refuses what does not fit", (_, call) => expectError(call, "dtype", "does not fit int32"));

  test.each([2, 3])("static's products of %i integers that fit are the same when traced", (n) => {
    const [a, b] = [1, 2].map((seed) => fixed.batch(core.randint(-9, 9, [4 * n], { seed }).data, [n]));
    const one = fixed.itemAt(a, 1);
    for (const product of [fixed.cross, fixed.outer]) {
      expectSameResult(vmap(product)(a, b), product(a, b));
      for (const pair of [
        [a, b],
        [one, b],
        [b, one],
        [one, fixed.itemAt(b, 0)],
      ]) {
        expectSameResult(jit(product)(...pair), product(...pair));
      }
    }
  });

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

  test.each([2, 100])("through softmax and logSoftmax of %i classes, in both modes", (classes) => {
    const hot = core.astype(core.toDense(oneHot([1, 1], classes)), dtype);
    const logits = core.mul(hot, lead);
    const each = 1 / (Math.exp(lead) + classes - 1);
    const rest = (classes - 1) * each;
    const rows = (sure, other) => valuesOf(hot).map((isSure) => (isSure ? sure : other));
    // A constant added to the tangent changes nothing, but for what it rounds away.
    for (const t of [hot, core.add(hot, 0.75)]) {
      const backward = grad((z) => core.dot(core.softmax(z), t));
      for (const f of [backward, jit(backward), (z) => jvp(core.softmax, [z], [t]).tangent])
        expectDigits(f(logits), rows(rest * (1 - rest), -each * (1 - rest)), share);
      expectDigits(jvp(core.logSoftmax, [logits], [t]).tangent, rows(rest, rest - 1), share);
    }
  });

  test.each(["forward", "reverse"])("in a Jacobian in %s mode", (mode) => {
    const logits = dense([lead, 0], { dtype });
    const rest = 1 / (Math.exp(lead) + 1);
    expectDigits(jacobian(core.softmax, { mode })(logits), [rest, -rest, -rest, rest], share);
    expectDigits(jacobian(core.logSoftmax, { mode })(logits), [rest, -rest, rest - 1, 1 - rest], share);
  });

  test.each([2, 100])("and so does logsumexp of %i classes", (classes) => {
    const row = Array.from({ length: classes }, (_, i) => (i === 1 ? 0 : -lead));
    const x = dense([row, row], { dtype });
    const wanted = Math.log1p((classes - 1) * Math.exp(-lead));
    const along = (z) => core.logsumexp(z, 1);
    const down = (z) => core.logsumexp(core.toDense(core.transpose(z)), 0);
    for (const f of [along, down, jit(along), vmap(core.logsumexp), (z) => along(toSparse(z))])
      expectDigits(f(x), [wanted, wanted], share);
    expectDigits(grad((z) => core.sum(along(z)))(x), valuesOf(core.softmax(x)), share);
  });
});

describe.each([
  ["float64", [1e-300, 1e-170, 1e170, 1e300], 1.7e308, 1e-11],
  ["float32", [1e-30, 1e-22, 1e22, 1e30], 3.3e38, 2e-5],
])("in %s", (dtype, scales, largest, share) => {
  describe.each(["layerNorm", "rmsNorm"])("%s", (name) => {
    test.each([3, 70])("of rows of %i and its gradient do not depend on their scale", (width) => {
      const [x, t] = [1, 2].map((seed) => core.randn([4, width], { seed, dtype }));
      const f = (y) => core[name](y, { epsilon: 0 });
      const slopes = grad((y) => core.dot(f(y), t));
      const forms = [f, jit(f), vmap(f), (y) => jvp(f, [y], [t]).value, (y) => f(toSparse(y))];
      for (const scale of scales) {
        const scaled = core.mul(x, scale);
        for (const form of forms) expectClose(form(scaled), f(x), share);
        for (const form of [slopes, jit(slopes), (y) => slopes(toSparse(y))])
          expectClose(core.mul(form(scaled), scale), slopes(x), 10 * share);
      }
    });

    test("takes rows of subnormal numbers, and treats an infinity alike in every form", () => {
      const x = dense([1, 3, 8], { dtype });
      const f = (y) => core[name](y, { epsilon: 0 });
      for (const form of [f, jit(f), (y) => jvp(f, [y], [y]).value]) {
        expectClose(form(core.mul(x, dtype === "float32" ? 2 ** -130 : 2 ** -1026)), f(x), share);
        expectClose(form(dense([Infinity, 1], { dtype })), [NaN, name === "rmsNorm" ? 0 : NaN]);
      }
    });

    test("takes rows that span the whole range, and constant ones", () => {
      const signs = dense(
        [
          [1, -1, -1, -1],
          [1, 1, 1, 1],
        ],
        { dtype },
      );
      const f = (y) => core[name](y);
      for (const form of [f, jit(f), vmap(f)])
        expectClose(form(core.mul(signs, largest)), f(core.mul(signs, 1e6)), share);
    });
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

/** What the compiled form gives, since the first call runs the verbs. */
function compiledOn(f, x) {
  const compiled = jit(f);
  compiled(x);
  return compiled(x);
}

test.each(["2", "3×5", "30×40", "300×3", "2000"])("a compiled mean of %s does not overflow", (sizes) => {
  const [[shape]] = shapeLists(sizes);
  for (const [dtype, large] of [
    ["float64", 1e308],
    ["float32", 3e38],
  ]) {
    const x = core.mul(core.add(core.div(core.rand(shape, { seed: 1, dtype }), 2), 0.5), large);
    for (const axis of [undefined, 0, -1]) {
      const f = (y) => core.mean(core.neg(y), axis);
      expectDigits(compiledOn(f, x), valuesOf(f(x)), dtype === "float32" ? 1e-5 : 1e-12);
    }
  }
});

test.each([1, 50])(
  "a compiled logSoftmax of %i rows keeps the digits of a sure class, and counts ties",
  (rows) => {
    const f = (y) => core.logSoftmax(core.neg(y));
    for (const row of [
      [-40, 0, 1],
      [2, 2, 3],
    ]) {
      const x = core.tile(dense([row]), [rows, 1]);
      expectDigits(compiledOn(f, x), valuesOf(f(x)));
    }
  },
);
