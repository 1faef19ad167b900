// Each composite, sorting and searching verb against finite differences, a loop over items and itself.
import * as c from "@structured-arrays/core";
import { grad, jvp } from "@structured-arrays/projection/autodiff";
import { describe, expect, test } from "vitest";
import { chooser, makeKind } from "../support/kinds";
import { expectSameResult } from "../support/twin";
import { expectClose } from "../support/values";

const weights = (x) => c.linspace(0.5, 2, x.shape.at(-1));
const swapped = (x) => c.moveaxis(x, -1, -2);

/** Each takes an array with two axes or more. */
const SMOOTH = {
  logsumexp: (x) => c.logsumexp(x),
  "logsumexp along": (x) => c.logsumexp(x, -1),
  "logsumexp of two axes": (x) => c.logsumexp(x, [0, -1], { keepDims: true }),
  variance: (x) => c.variance(x),
  "variance along": (x) => c.variance(x, 0, { correction: 1 }),
  std: (x) => c.std(x, 1, { keepDims: true }),
  "norm along": (x) => c.norm(x, { axis: 0 }),
  "norm 1": (x) => c.norm(x, { axis: -1, ord: 1 }),
  "norm Infinity": (x) => c.norm(x, { axis: -1, ord: Infinity, keepDims: true }),
  cumprod: (x) => c.cumprod(x, 0),
  "cumprod of rows": (x) => c.cumprod(x, -1),
  diff: (x) => c.diff(x),
  "diff down": (x) => c.diff(x, 0),
  sort: (x) => c.sort(x),
  "sort down": (x) => c.sort(x, 0, { descending: true }),
  topK: (x) => c.topK(x, 2, 1).values,
  takeAlongAxis: (x) => c.takeAlongAxis(x, c.randint(0, 2, x.shape.with(0, 3), { seed: 1 }), 0),
  "takeAlongAxis, broadcast": (x) =>
    c.takeAlongAxis(x, c.reshape(c.dense([1, 0, 1]), x.shape.map(() => 1).with(1, 3)), 1),
  "slice with a step": (x) => c.slice(x, 1, 1, undefined, 2),
  "slice backwards": (x) => c.slice(x, 0, undefined, undefined, -2),
  squeeze: (x) => c.squeeze(c.expandDims(x, [0, 2]), 0),
  moveaxis: (x) => c.moveaxis(x, 0, -1),
  flip: (x) => c.flip(x),
  "flip of two axes": (x) => c.flip(x, [0, -1]),
  roll: (x) => c.roll(x, 3),
  "roll of two axes": (x) => c.roll(x, [1, -7], [0, 1]),
  repeat: (x) => c.repeat(x, 2, 1),
  "repeat by counts": (x) =>
    c.repeat(
      x,
      Array.from({ length: x.shape[0] }, (_, i) => i % 3),
      0,
    ),
  tile: (x) => c.tile(x, [2, 1, 1, 3]),
  pad: (x) =>
    c.pad(
      x,
      x.shape.map((_, axis) => [axis, 1]),
    ),
  "pad with a value": (x) =>
    c.pad(
      x,
      x.shape.map((_, axis) => [+(axis === 1), 0]),
      { value: 2.5 },
    ),
  split: (x) => c.split(x, [1, 0, 0, 0, x.shape[1] - 1], 1)[4],
  unstack: (x) => c.unstack(x, -1)[1] ?? c.flip(x),
  broadcastArrays: (x) => c.broadcastArrays([c.expandDims(x, 0), c.rand([2, ...x.shape], { seed: 1 })])[0],
  meshgrid: (x) => c.meshgrid([c.sum(c.reshape(x, [1, -1]), 0), c.arange(2)])[0],
  "diag above": (x) => c.diag(x.shape.length > 2 ? c.sum(x, 0) : x, { offset: 1 }),
  "diag below": (x) => c.diag(c.reshape(x, [-1]), { offset: -2 }),
  triu: (x) => c.triu(x),
  tril: (x) => c.tril(x, { offset: -1 }),
  outer: (x) => c.outer(x, c.flip(x)),
  cross: (x) => c.cross(c.take(x, [0, 1, 0], -1), c.take(x, [1, 1, 0], -1)),
  tensordot: (x) => c.tensordot(x, x, [[1], [1]]),
  layerNorm: (x) => c.layerNorm(x, { gain: weights(x), bias: weights(x), epsilon: 0.1 }),
  rmsNorm: (x) => c.rmsNorm(x, { gain: weights(x), epsilon: 0.1 }),
  attention: (x) => c.attention(x, c.flip(x, -1), x, { causal: true }),
  "attention with a mask": (x) =>
    c.attention(x, x, x, { mask: c.greater(c.rand([x.shape.at(-2), x.shape.at(-2)], { seed: 3 }), 0.7) }),
  sigmoidCrossEntropy: (x) => c.sigmoidCrossEntropy(x, c.flip(x), { reduction: "none" }),
  softmaxCrossEntropy: (x) =>
    c.softmaxCrossEntropy(x, c.abs(c.flip(x)), { reduction: "none", labelSmoothing: 0.1 }),
};

const FLAT = {
  any: (x) => c.any(x),
  "any along": (x) => c.any(x, -1),
  all: (x) => c.all(x, 0, { keepDims: true }),
  "all of rows": (x) => c.all(x, -1),
  countNonzero: (x) => c.countNonzero(x, [0, 1]),
  argsort: (x) => c.argsort(x, 0),
  "argsort, descending": (x) => c.argsort(x, -1, { descending: true }),
  "topK's indices": (x) => c.topK(swapped(x), 1).indices,
  searchsorted: (x) => c.searchsorted(c.dense([0, 0.5, 1, 1]), x),
  "searchsorted in it": (x) => c.searchsorted(c.sort(c.reshape(x, [-1])), [-1, 0, 1], { side: "right" }),
  isin: (x) => c.isin(x, [1, -2]),
  "isin it": (x) => c.isin(c.arange(-2, 2), x),
};

describe.each(Object.entries(SMOOTH))("%s", (_, verb) => {
  const total = (x) => c.sum(c.sin(verb(x)));
  const operands = [c.randn([2, 3, 4], { seed: 1 }), c.randn([5, 8], { seed: 2 })];

  test("has the derivatives of finite differences, in both modes and to second order", () => {
    for (const x of operands) {
      const t = c.randn(x.shape, { seed: 3 });
      const difference = (f) => c.div(c.sub(f(c.add(x, c.mul(t, 1e-6))), f(c.sub(x, c.mul(t, 1e-6)))), 2e-6);
      const expectNear = (got, want) => expectClose(got, want, 1e-6);
      expectNear(jvp(verb, [x], [t]).tangent, difference(verb));
      expectNear(c.dot(grad(total)(x), t), difference(total));
      expectNear(jvp(grad(total), [x], [t]).tangent, difference(grad(total)));
      expectNear(grad((y) => c.dot(grad(total)(y), t))(x), difference(grad(total)));
    }
  });

  test("has the dense gradient at the entries of a sparse operand", () => {
    const x = c.sparse({
      shape: [3, 4],
      rows: [0, 0, 0, 0, 1, 2],
      cols: [0, 1, 2, 3, 3, 1],
      values: [1, -2, 0.5, 3, 0.7, -1.3],
    });
    expectSameResult(grad(total)(x), c.mul(grad(total)(c.toDense(x)), c.notEqual(x, 0)));
  });
});

test.each(Object.entries({ ...SMOOTH, ...FLAT }))("%s is the same under vmap and jit", (_, verb) => {
  const r = chooser(5);
  const asArray = (y) => c.astype(typeof y === "boolean" ? +y : y, "float64");
  const f = (x) => asArray(verb(x));
  const compiled = c.jit(f);
  for (const [kind, dtype] of [
    ["dense", "float64"],
    ["dense", "float32"],
    ["sparse", "float64"],
    ["dense", "int32"],
  ]) {
    const batch = makeKind(kind, r, [3, 6, 7], dtype);
    const items = c.unstack(batch);
    const tolerance = dtype === "float32" ? 2e-6 : 1e-13;
    expectClose(c.vmap(f)(batch), c.stack(items.map(f)), tolerance);
    for (const item of items) expectClose(compiled(item), f(item), tolerance);
  }
});

test.each([c.unique, c.nonzero])("a verb whose shape depends on values runs under grad alone", (verb) => {
  const x = c.dense([
    [3, 0],
    [3, 5],
  ]);
  const refusal = expect.objectContaining({ code: "autodiff", message: expect.stringContaining("; use ") });
  expect(() => c.vmap((y) => verb(y))(x)).toThrow(refusal);
  expect(() => c.jit((y) => verb(y))(x)).toThrow(refusal);
  expect(() => c.vmap(grad((y) => c.sum(c.leaves(verb(y))[0])))(x)).toThrow(refusal);
  const slopes = grad((y) => c.sum(verb === c.unique ? c.unique(y).values : c.take(y, c.nonzero(y)[0])))(x);
  expect(c.toArray(slopes)).toEqual(
    verb === c.unique
      ? [
          [1, 1],
          [0, 1],
        ]
      : [
          [1, 1],
          [2, 2],
        ],
  );
});
