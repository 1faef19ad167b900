// The vocabulary at the ends of its range: extreme values, operands too large to be dense, and bad arguments.
import * as c from "@structured-arrays/core";
import { eye, fill, fillLike, onesLike, zerosLike } from "@structured-arrays/fill";
import { grad, jacobian, jvp } from "@structured-arrays/projection/autodiff";
import { expect, test } from "vitest";
import { inLittleMemory } from "../support/memory";
import { expectSameResult } from "../support/twin";
import { expectClose } from "../support/values";

const elements = (x) => c.toDense(x).data;

test.each([
  ["float64", 1e307],
  ["float64", 1e-307],
  ["float32", 1e37],
  ["float32", 1e-37],
])("std and norm neither overflow nor underflow in %s at %d", (dtype, scale) => {
  const unit = c.dense(
    [
      [3, -4, 0],
      [1, 2, 6],
    ],
    { dtype },
  );
  const x = c.mul(unit, scale);
  for (const verb of [(y) => c.std(y, 1), (y) => c.norm(y, { axis: 0 })]) {
    for (const form of [verb, c.jit(verb)]) expectSameResult(c.div(form(x), scale), verb(unit));
    const slopes = grad((y) => c.sum(verb(y)));
    expectSameResult(slopes(x), slopes(unit));
  }
});

test("a variance ignores a large mean, and fits wherever its value does", () => {
  expect(c.variance(c.add(c.dense([1, 2, 3, 4]), 1e12))).toBe(1.25);
  expect(c.variance(c.tile(c.dense([1e154, -1e154]), [8])) / 1e308).toBeCloseTo(1, 12);
  expect(c.toArray(grad((x) => c.variance(x))(c.dense([1e200, 1e200])))).toEqual([0, 0]);
  expectClose(elements(c.layerNorm(c.dense([1e200, 3e200]))), [-1, 1]);
});

test.each([
  ["std", (x) => c.std(x), [2, 2], [0, 0]],
  ["norm", (x) => c.norm(c.reshape(x, [1, 2]), { axis: 1 }), [0, 0], [0, 0]],
  ["logsumexp", (x) => c.logsumexp(x), [1e20, 1e20, -Infinity], [0.5, 0.5, 0]],
  ["logsumexp of nothing", (x) => c.logsumexp(x), [-Infinity, -Infinity], [0, 0]],
  ["cumprod", (x) => c.cumprod(x), [2, 0, 3, 0], [1, 8, 0, 0]],
  [
    "sigmoidCrossEntropy",
    (x) => c.sigmoidCrossEntropy(x, [1, 0, 1], { reduction: "sum" }),
    [0, 0, Infinity],
    [-0.5, 0.5, 0],
  ],
  [
    "attention to nothing",
    (x) => c.attention(...Array(3).fill(c.reshape(x, [2, 1])), { mask: c.dense([[0], [0]]) }),
    [1, 2],
    [0, 0],
  ],
])("the gradient of %s is right at a special point", (_, verb, point, slopes) => {
  expectClose(elements(grad((x) => c.sum(verb(x)))(c.dense(point))), slopes);
});

test.each(
  Object.entries({
    std: (x) => c.std(x, 1),
    variance: (x) => c.variance(x),
    logsumexp: (x) => c.logsumexp(x),
    norm: (x) => c.norm(x, { axis: 0 }),
    rmsNorm: (x) => c.rmsNorm(x),
    flip: (x) => c.flip(x),
    triu: (x) => c.triu(x),
    tile: (x) => c.tile(x, [2, 2]),
  }),
)("the derivatives of %s cost what the entries do", (_, verb) => {
  const x = c.sparse({ shape: [1e6, 1e6], rows: [1, 7, 7], cols: [7, 0, 9], values: [1, -2, 3] });
  const total = (y) => c.sum(verb(y));
  const [slopes, { tangent }] = inLittleMemory(() => [grad(total)(x), jvp(total, [x], [x])]);
  expect(slopes.kind).toBe("sparse");
  expectClose([c.dot(slopes, x)], [tangent]);
});

test("the Jacobian of running products along short rows is sparse", () => {
  const x = c.randn([200, 3], { seed: 1 });
  const t = c.randn([200, 3], { seed: 2 });
  const verb = (y) => c.cumprod(y, 1);
  for (const mode of ["forward", "reverse"]) {
    const slopes = jacobian(verb, { mode })(x);
    expect(slopes.kind).toBe("sparse");
    expectSameResult(c.tensordot(slopes, t), jvp(verb, [x], [t]).tangent);
  }
});

test("ranges, trees and arrays like another", () => {
  expect(c.arange(2, -2, -1.5).data).toEqual(Float64Array.of(2, 0.5, -1));
  expect(c.arange(6, { dtype: "int32" }).data).toEqual(Int32Array.of(0, 1, 2, 3, 4, 5));
  expect(c.toArray(c.linspace(-1.7e308, 1.7e308, 3))).toEqual([-1.7e308, 0, 1.7e308]);
  expect(c.toArray(c.repeat(c.dense([7, 8]), c.dense([2, 1])))).toEqual([7, 7, 8]);
  expect(c.mapTree((a, b) => a + b, { a: 1, b: [2], c: null }, { b: [3], a: 1, c: null })).toEqual({
    a: 2,
    b: [5],
    c: null,
  });
  const x = c.offset(c.dense(new Float32Array(2)), [5]);
  expect([zerosLike(x), onesLike(x), fillLike(x, 3)].map((y) => [y.dtype, c.get(y, [6])])).toEqual(
    [0, 1, 3].map((value) => ["float32", value]),
  );
  expectSameResult(eye(4, 3, { offset: -2 }), c.slice(c.diag(c.dense([1, 1]), { offset: -2 }), 1, 0, 3));
});

const A = c.rand([2, 3], { seed: 1 });

test.each([
  ["bounds", () => c.arange(0, 1, 0)],
  ["dtype", () => c.arange(0, 1, 0.5, { dtype: "int32" })],
  ["limit", () => c.arange(1e12)],
  ["bounds", () => c.slice(A, 0, 0, 1, 0)],
  ["bounds", () => c.roll(A, 1.5)],
  ["shape", () => c.pad(A, [1, 1])],
  [
    "bounds",
    () =>
      c.pad(A, [
        [0, 0],
        [-1, 0],
      ]),
  ],
  ["shape", () => c.split(A, 2, 1)],
  ["shape", () => c.moveaxis(A, [0, 0], [0, 1])],
  ["bounds", () => c.topK(A, 4)],
  ["bounds", () => c.takeAlongAxis(A, c.dense([[0], [3]], { dtype: "int32" }))],
  ["bounds", () => c.searchsorted(c.arange(3), 1, { side: "middle" })],
  ["dtype", () => c.sort(A, 0, { descending: 1 })],
  ["format", () => c.std(A, 0, { ddof: 1 })],
  ["shape", () => c.layerNorm(A, { gain: c.arange(2) })],
  ["shape", () => c.attention(A, A, c.transpose(A))],
  ["shape", () => c.sigmoidCrossEntropy(c.rand([3, 1]), c.rand([3]))],
  ["shape", () => c.mapTree(c.add, [A], [A, A])],
])("a bad call is a %s error: %s", (code, call) => {
  expect(call).toThrow(expect.objectContaining({ code }));
});

test("the boolean of any or all serves as a condition, as it does under jit", () => {
  const f = (x) => [
    c.where(c.any(x), x, -1),
    c.where(c.logicalNot(c.all(x)), x, -1),
    c.logicalAnd(c.any(x), c.greater(x, 1)),
    c.where(c.logicalXor(c.any(x), c.all(x)), x, -1),
  ];
  for (const values of [
    [0, 0],
    [0, 2],
    [1, 2],
  ]) {
    const x = c.dense(values);
    expect(f(x)).toEqual(c.jit(f)(x));
  }
  expect(c.toArray(c.where(false, 1, c.dense([2])))).toEqual([2]);
});

test("rmsNorm keeps a triangle, and unique reads a constant once", () => {
  expect(c.rmsNorm(c.upper(c.dense([1, 2, 3, 4], [2, 2]))).kind).toBe("upper");
  const { values, counts, inverse } = c.unique(fill(2, [2, 1e9]));
  expect([c.toArray(values), c.toArray(counts), c.countNonzero(inverse)]).toEqual([[2], [2e9], 0]);
});
