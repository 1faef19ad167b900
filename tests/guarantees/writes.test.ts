// Every way to write to an array through the library is right or refused inside `grad` and `jit`.
import * as core from "@structured-arrays/core";
import { toGlMatrix } from "@structured-arrays/core/interop";
import { accumulate, ones } from "@structured-arrays/fill";
import { lookup, oneHot } from "@structured-arrays/onehot";
import { grad, jvp, sgd } from "@structured-arrays/projection/autodiff";
import * as fixed from "@structured-arrays/static";
import { expect, test } from "vitest";
import { expectError } from "../support/errors";
import { valuesOf } from "../support/values";

const other = core.dense([9, 8, 7, 6], [2, 2]);
const sumOfSquares = (x) => core.sum(core.mul(x, x));
const asBatch = (w) => fixed.batch(w.data, [2]);

const WRITES = Object.entries({
  "an elementwise out": (w) => core.sin(other, w),
  "matmul's out": (w) => core.matmul(other, other, w),
  "softmax's out on another axis": (w) => core.softmax(other, 0, w),
  "a view as out": (w) => core.neg(core.reshape(other, [4]), core.reshape(w, [4])),
  "core's accumulate": (w) => core.accumulate(w, other),
  "fill's accumulate": (w) => accumulate(w, ones([2, 2])),
  "lookup's out": (w) => lookup(oneHot([1, 0], 2), other, w),
  "a batch as out": (w) => fixed.mul(asBatch(other), 3, asBatch(w)),
  "toColumnMajor's out": (w) => fixed.toColumnMajor(fixed.identity(2), { out: w.data }),
  "toGlMatrix's out": (w) => toGlMatrix(other, w.data),
  "an optimiser's step": (w) => sgd({ learningRate: 1 }).step(w, other),
});

test.each(WRITES)("%s cannot change a parameter inside grad or jvp, or anything inside jit", (_, write) => {
  const w = core.dense([1, 2, 3, 4], [2, 2]);
  const f = (x) => [sumOfSquares(x), write(w)][0];
  expectError(() => grad(f)(w), "autodiff", "cannot write to a parameter");
  expectError(() => jvp(f, [w], [other]), "autodiff", "cannot write to a parameter");
  expectError(() => core.jit(f)(other), "autodiff", "cannot write");
  expect(valuesOf(w)).toEqual([1, 2, 3, 4]);
});

test.each(WRITES)("%s may change a constant that grad has used", (_, write) => {
  const constant = core.dense([1, 2, 3, 4], [2, 2]);
  const gradient = grad((x) => [core.sum(core.mul(x, constant)), write(constant)][0])(other);
  expect(valuesOf(gradient)).toEqual([1, 2, 3, 4]);
  expect(valuesOf(constant)).not.toEqual([1, 2, 3, 4]);
});

test.each(
  Object.entries({
    mul: (w) => fixed.mul(w, 3, w),
    inv: (w) => fixed.inv(w, w),
    matmul: (w) => fixed.matmul(w, w, w),
  }),
)("the gradient is at the static parameter as it was given, though %s overwrites it", (_, write) => {
  const before = (w) => (x) => [write(w), sumOfSquares(x)][1];
  const after = (w) => (x) => [sumOfSquares(x), write(w)][0];
  for (const loss of [before, after]) {
    const w = fixed.sarray([1, 2, 3, 4], [2, 2]);
    expect(valuesOf(grad(loss(w))(w))).toEqual([2, 4, 6, 8]);
    const v = fixed.sarray([1, 2, 3, 4], [2, 2]);
    expect(jvp(loss(v), [v], [fixed.identity(2)]).tangent).toBe(10);
  }
});

test("under jit, an arrow function in a model's field sees the arrays of each call", () => {
  class Model {
    w = core.dense([1, 2]);
    forward = () => core.sum(this.w);
  }
  const [model, compiled] = [new Model(), core.jit((m) => m.forward())];
  expect(compiled(model)).toBe(3);
  model.w = core.dense([5, 5]);
  expect([compiled(model), compiled(new Model())]).toEqual([10, 3]);
});
