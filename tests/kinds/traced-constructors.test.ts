// @ts-nocheck: one table drives constructors of many signatures.

import * as core from "@structured-arrays/core";
import { fill, oneElement, oneElementLike } from "@structured-arrays/fill";
import { lookup, multiHot, oneCold, oneHot, scatter } from "@structured-arrays/onehot";
import { checkGradient, grad, jvp, vjp } from "@structured-arrays/projection/autodiff";
import { smatrix, svector } from "@structured-arrays/static";
import { describe, expect, test } from "vitest";
import { expectEachClose } from "../support/values";

const { dense, get, matmul, mul, rowSparse, sparse, sum, take, toArray, toDense, vmap } = core;
const at = (x, i) => get(x, [i]);
const errorOf = (code, text = "") =>
  expect.objectContaining({ code, message: expect.stringContaining(text) });

function expectSame(actual, expected): void {
  expect([actual.kind, actual.dtype]).toEqual([expected.kind, expected.dtype]);
  expectEachClose(actual, expected);
}

function expectMapped(f, ...stacks): void {
  const all = vmap(f)(...stacks);
  for (let i = 0; i < stacks[0].shape[0]; i++) {
    const one = f(...stacks.map((x) => take(x, i)));
    expect(all.dtype).toBe(one.dtype);
    expectEachClose(take(all, i), one);
  }
}

const square = (x) => [x, [1, at(x, 0), 2], mul(x, x)];
const OF_VALUES = {
  "dense of numbers": (x) =>
    dense([
      [at(x, 0), 1],
      [mul(at(x, 0), at(x, 1)), at(x, 2)],
    ]),
  "dense of rows": (x) => dense([[4, 5, 6], x, core.neg(x)], [9]),
  diagonal: (x) => core.diagonal([at(x, 1), 2]),
  upper: (x) => core.upper(square(x)),
  symmetric: (x) => core.symmetric(square(x)),
  sparse: (x) => sparse({ shape: [2, 3], rows: [1, 0, 1], cols: [2, 0, 2], values: x }),
  "sparse by indices": (x) =>
    sparse({
      shape: [2, 2, 2],
      indices: [
        [1, 0, 1],
        [0, 1, 0],
      ],
      values: [at(x, 2), 0],
    }),
  rowSparse: (x) => rowSparse({ shape: [9, 3], rows: [7, 1, 7], values: square(x) }),
  fill: (x) => fill(mul(at(x, 0), at(x, 1)), [2, 2]),
  oneElement: (x) => oneElement(at(x, 1), [1, 0], [2, 3]),
  oneElementLike: (x) => oneElementLike(x, sum(x), [2]),
  lookup: (x) => lookup(oneHot([2, -1, 2], 3, { ignore: -1 }), dense(square(x))),
  scatter: (x) => scatter(oneHot([5, 1, 5], 9), dense(square(x))),
  multiHot: (x) =>
    multiHot([[4, 1], [], [-1, 2, 2]], 9, {
      weights: [[at(x, 0), 2], [], [1, at(x, 1), at(x, 2)]],
      mean: true,
      ignore: -1,
      dtype: "float64",
    }),
};

describe.each(Object.entries(OF_VALUES))("%s", (_, f) => {
  const [x, direction] = [1, 2].map((seed) => core.rand([3], { seed }));

  test("gives the plain result, and both derivatives", () => {
    const { value, tangent } = jvp(f, [x], [direction]);
    expectSame(value, f(x));
    expectSame(vjp(f, x).value, f(x));
    const along = (h) => f(core.add(x, mul(direction, h)));
    expectEachClose(tangent, core.div(core.sub(along(1e-6), along(-1e-6)), 2e-6), 5e-7);
    checkGradient((y) => sum(core.sin(f(y))), x);
  });

  test("compiles", () => {
    const compiled = core.jit(f);
    for (const y of [x, direction]) expectSame(compiled(y), f(y));
  });

  test("maps", () => expectMapped(f, core.rand([2, 3], { seed: 3 })));
});

const OF_INDICES = {
  oneHot: (i) => oneHot(i, 5),
  "oneHot of one index": (i) => oneHot(at(i, 1), 5),
  "oneHot of lists": (i) => oneHot([i, [0, 4, at(i, 1)]], 5, { axis: 0, ignore: 4 }),
  take: (i) => take(core.rand([5], { seed: 1 }), [at(i, 2), 0]),
  lookup: (i) => lookup(oneHot(i, 5), core.rand([5, 2, 2], { seed: 1 })),
  multiHot: (i) => multiHot([i, [at(i, 0)]], 5),
  sparse: (i) => sparse({ shape: [5, 4], rows: i, cols: [0, 3, 3], values: [1, 2, 3] }),
  "sparse by indices": (i) => sparse({ shape: [5, 5, 5], indices: [i, [0, 1, 2]], values: [1, 2] }),
  rowSparse: (i) => rowSparse({ shape: [5], rows: i, values: [1, 2, 3] }),
};

test.each(Object.entries(OF_INDICES))("%s takes traced indices", (name, f) => {
  const all = dense(
    [
      [0, 4, 4],
      [3, 1, 2],
    ],
    { dtype: "int32" },
  );
  const mapped = vmap(f)(all);
  for (const item of [0, 1]) {
    const i = take(all, item);
    const { value } = vjp(f, i);
    expectEachClose(take(mapped, item), value);
    expect(value.kind).toBe(
      name === "take" || name === "lookup" ? "dense" : name === "multiHot" ? "sparse" : name.split(" ")[0],
    );
  }
  expect(() => vmap(f)(dense([[9, 9, 9]]))).toThrow(errorOf("bounds"));
});

test("traced indices land where plain ones do", () => {
  const mapped = (f) => toArray(take(vmap(f)(dense([[2, 0]])), 0));
  expect(mapped((i) => oneHot(i, 3))).toEqual(toArray(oneHot([2, 0], 3)));
  expect(mapped((i) => multiHot([i, i], 3, { mean: true }))).toEqual([
    [0.5, 0, 0.5],
    [0.5, 0, 0.5],
  ]);
  expect(mapped((i) => sparse({ shape: [3, 2], indices: [i], values: [7] }))).toEqual([
    [0, 0],
    [0, 0],
    [7, 0],
  ]);
  expect(mapped((i) => sparse({ shape: [3, 2], rows: i, cols: [1, 0], values: [7, 8] }))).toEqual([
    [8, 0],
    [0, 0],
    [0, 7],
  ]);
});

test("under jit, lists and typed arrays are live", () => {
  const makers = [
    (i) => oneHot(i, 5),
    (i) => oneHot([i, i], 5),
    (i) => multiHot([i, [1]], 5, { mean: true }),
    (i) => dense(i, [1, 3]),
    (i) => sparse({ shape: [5, 5], rows: i, cols: i, values: i }),
    (i) => rowSparse({ shape: [5], rows: i, values: i }),
    (i) => core.diagonal(i),
    (i) => svector(i),
    (i) => smatrix([i, i]),
  ];
  for (const f of makers) {
    const compiled = core.jit(f);
    for (const i of [[0, 4, 4], [3, 1, 2], Float64Array.of(2, 0, 1)]) expectSame(compiled(i), f(i));
  }
});

test("oneCold reads under grad, and gives indices under vmap", () => {
  const scores = dense([
    [1, 3, 2],
    [5, 0, 1],
  ]);
  expect(toArray(vmap((row) => oneCold(row))(scores))).toEqual([1, 0]);
  expect(() => vmap((row) => oneCold(row, ["a", "b", "c"]))(scores)).toThrow(errorOf("autodiff", "labels"));
  const best = grad((x) => at(x, oneCold(x, [0, 1, 2])));
  expect(toArray(best(take(scores, 0)))).toEqual([0, 1, 0]);
});

test("derivatives cost the entries, at shapes that could not be dense", () => {
  const n = 1e6;
  const u = fill(2, [n]);
  const values = dense([1, 2, 3]);
  const empty = Array(5000).fill([]);
  const losses = [
    (x) => sum(matmul(sparse({ shape: [n, n], rows: [5, 9, 5], cols: [0, 1, 7], values: x }), toDense(u))),
    (x) => sum(matmul(multiHot([[3, 8, 9], ...empty], n, { weights: [x, ...empty] }), toDense(u))),
    (x) => mul(sum(rowSparse({ shape: [2e9, 1], rows: [1, 5, 9], values: x })), 2),
  ];
  for (const loss of losses) expect(toArray(grad(loss)(values))).toEqual([2, 2, 2]);
  expect(grad((k) => sum(fill(k, [n, n])))(1)).toBe(n * n);
  expect(grad((k) => sum(oneElement(k, [3, 4], [n, n])))(1)).toBe(1);
});

test("bad input is refused as without tracing", () => {
  const traced = (f) => () => vjp(f, dense([0.5, 2]));
  expect(traced((x) => dense([x, [1]]))).toThrow(errorOf("shape", "ragged"));
  expect(traced((x) => dense(x, [3]))).toThrow(errorOf("shape", "do not fill"));
  expect(traced((x) => dense([x], { dtype: "int32" }))).toThrow(errorOf("dtype", "int32"));
  expect(traced((x) => fill(x, [2]))).toThrow(errorOf("shape", "must be a number"));
  expect(traced((x) => oneHot(x, 3))).toThrow(errorOf("bounds", "0.5"));
});
