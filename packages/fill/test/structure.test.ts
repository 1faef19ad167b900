import * as core from "@structured-arrays/core";
import { eye, fill, oneElement, ones, zeros } from "@structured-arrays/fill";
import { describe, expect, test } from "vitest";
import { expectError } from "../../../tests/support/errors";
import { HUGE, lazyArrays } from "./arrays";

const { add, dense, dot, get, matmul, mul, toArray } = core;
const N = HUGE[0];
const F = fill(2, HUGE);
const Z = zeros(HUGE);
const E = oneElement(3, [5, 7], HUGE);
const I = eye(N);
const wide = eye(N, 2 * N);
const S = core.sparse({ shape: HUGE, rows: [7, 7, 9], cols: [1, 7, 2], values: [4, 5, 6] });

const tall = core.rowSparse({ shape: [1e9, 2], rows: [5, 77], values: [1, 2, 3, 4] });
const hot = { kind: "oneHot", dtype: "bool", shape: [2, 1e9], axis: 1, indices: Int32Array.of(7, 7) };

describe("arrays too large to store", () => {
  test.each([
    ["exp of a fill", () => core.exp(Z), "fill", [1, 2], 1],
    ["fill + fill", () => add(F, ones(HUGE)), "fill", [1, 2], 3],
    ["zeros + zeros", () => add(Z, Z), "zeros", [1, 2], 0],
    ["ones · ones", () => mul(ones(HUGE), ones([N])), "ones", [1, 2], 1],
    ["fill · sparse", () => mul(F, S), "sparse", [7, 1], 8],
    ["sparse + zeros", () => add(S, Z), "sparse", [7, 1], 4],
    ["fill · oneElement", () => mul(F, E), "oneElement", [5, 7], 6],
    ["oneElement + itself", () => add(E, E), "oneElement", [5, 7], 6],
    ["zeros − oneElement", () => core.sub(Z, E), "oneElement", [5, 7], -3],
    ["oneElement · eye", () => mul(E, I), "zeros", [5, 7], 0],
    ["eye · sparse", () => mul(I, S), "sparse", [7, 7], 5],
    ["fill · eye", () => mul(F, I), "diagonal", [4, 4], 2],
    ["eye + eye", () => add(I, I), "diagonal", [4, 4], 2],
    ["abs of a wide eye", () => core.abs(wide), "eye", [4, 4], 1],
    ["where on fills", () => core.where(ones(HUGE, { dtype: "bool" }), F, Z), "fill", [1, 2], 2],
    ["where on an element", () => core.where(core.greater(E, 0), F, Z), "oneElement", [5, 7], 2],
    ["fill × fill", () => matmul(F, F), "fill", [1, 2], 4 * N],
    ["fill × eye", () => matmul(F, I), "fill", [1, 2], 2],
    ["zeros × sparse", () => matmul(Z, S), "zeros", [7, 1], 0],
    ["eye × eye", () => matmul(I, wide), "eye", [4, 4], 1],
    ["oneElement × eye", () => matmul(E, wide), "oneElement", [5, 7], 3],
    ["oneElement × its transpose", () => matmul(E, core.transpose(E)), "oneElement", [5, 5], 9],
    ["sparse × eye", () => matmul(S, wide), "sparse", [9, 2], 6],
    ["sparse × narrow fill", () => matmul(S, fill(2, [N, 3])), "rowSparse", [7, 2], 18],
    ["flat fill × sparse", () => matmul(fill(2, [3, N]), S), "transposed", [2, 7], 10],
    ["flat fill × rowSparse", () => matmul(fill(2, [3, 1e9]), tall), "dense", [2, 1], 12],
    ["its transpose × a fill", () => matmul(core.transpose(tall), fill(2, [1e9])), "dense", [1], 12],
    ["oneHot × fill", () => matmul(hot, fill(2, [1e9, 3])), "fill", [1, 2], 2],
    ["ones × oneHot", () => matmul(ones([1, 2]), hot), "transposed", [0, 7], 2],
    ["kron of fills", () => core.kron(F, fill(3, [2, 2])), "fill", [1, 2], 6],
    ["kron of eyes", () => core.kron(wide, eye(2)), "eye", [9, 9], 1],
    ["kron of elements", () => core.kron(E, oneElement(2, [1, 0], [2, 2])), "oneElement", [11, 14], 6],
    ["concat of fills", () => core.concat([F, F], 0), "fill", [N, 0], 2],
    ["stack of zeros and an element", () => core.stack([Z, E], 0), "oneElement", [1, 5, 7], 3],
    ["reshape of an element", () => core.reshape(E, [-1]), "oneElement", [5 * N + 7], 3],
    ["slice of an element", () => core.slice(E, 1, 6, 9), "oneElement", [5, 1], 3],
    ["slice of an eye", () => core.slice(wide, 0, 6, 9), "sparse", [1, 7], 1],
    ["take from an eye", () => core.take(wide, [9, 4], 1), "sparse", [4, 1], 1],
    ["take from a fill", () => core.take(F, [9, 4], 0), "fill", [1, 1], 2],
    ["diag of an eye", () => core.diag(wide), "ones", [4], 1],
    ["row sums of a fill", () => core.sum(F, 1), "fill", [4], 2 * N],
    ["row sums of an eye", () => core.sum(wide, 1), "fill", [4], 1],
    ["argmax of an element", () => core.argmax(E, 1), "oneElement", [5], 7],
    ["softmax of a fill", () => core.softmax(F), "fill", [1, 2], 1 / N],
    ["cumsum of zeros", () => core.cumsum(Z, 0), "zeros", [1, 2], 0],
    ["cumsum of an element", () => core.cumsum(oneElement(3, [N - 2, 7], HUGE), 0), "sparse", [N - 1, 7], 3],
    ["scaled eye × fill", () => matmul(mul(I, 3), F), "fill", [1, 2], 6],
    ["inverse of an eye", () => core.inv(I), "eye", [4, 4], 1],
    ["solve with an eye", () => core.solve(I, F), "fill", [1, 2], 2],
  ])("%s", (_, run, kind, index, value) => {
    const result = run();
    expect([result.kind, get(result, index)]).toEqual([kind, value]);
  });

  test("reductions and inner products", () => {
    expect([F, Z, E, wide].map((x) => core.sum(x))).toEqual([2 * N * N, 0, 3, N]);
    expect([F, Z, E, wide].map((x) => core.norm(x))).toEqual([2 * N, 0, 3, Math.sqrt(N)]);
    expect([F, Z, E, I].map((x) => core.trace(x))).toEqual([2 * N, 0, 0, N]);
    expect([F, Z, E, I].map((x) => core.det(x))).toEqual([0, 0, 0, 1]);
    expect([F, Z, E, I, S].map((x) => dot(F, x))).toEqual([4 * N * N, 0, 6, 2 * N, 30]);
    expect([F, Z, E, I, S].map((x) => dot(x, I))).toEqual([2 * N, 0, 0, N, 5]);
    expect(core.argmax(E)).toBe(5 * N + 7);
  });

  test("what would have to be stored is refused", () => {
    for (const x of lazyArrays(HUGE)) expectError(() => x.toDense(), "limit");
    expectError(() => add(F, E), "limit");
    expectError(
      () =>
        matmul(
          core.sparse({ shape: [3, 3], rows: [0, 1, 2], cols: [0, 0, 0], values: [1, 2, 3] }),
          fill(1, [3, 1e9]),
        ),
      "limit",
    );
  });

  test("a matrix of rank 1 is singular", () => {
    for (const x of [F, Z, E]) {
      expectError(() => core.inv(x), "singular", "inv:");
      expectError(() => core.solve(x, ones([N])), "singular", "solve:");
    }
  });
});

describe("zeros", () => {
  const nan = dense([Number.NaN, 1]);

  test("a structural one is exact, and a stored one follows IEEE 754", () => {
    expect(toArray(matmul(eye(2), nan))).toEqual([Number.NaN, 1]);
    expect(toArray(mul(zeros([2]), nan))).toEqual([0, 0]);
    expect(toArray(mul(fill(0, [2]), nan))).toEqual([Number.NaN, 0]);
    expect(toArray(mul(oneElement(0, [0], [2]), nan))).toEqual([Number.NaN, 0]);
    expect(toArray(mul(oneElement(2, [1], [2]), fill(Number.NaN, [2])))).toEqual([0, Number.NaN]);
    expect(toArray(mul(oneElement(Number.NaN, [1], [2]), zeros([2])))).toEqual([0, 0]);
    expect(toArray(matmul(eye(3, 2), fill(Number.NaN, [2, 1])))).toEqual([[Number.NaN], [Number.NaN], [0]]);
    expect([dot(zeros([2]), nan), dot(fill(0, [2]), nan), dot(oneElement(2, [1], [2]), nan)]).toEqual([
      0,
      Number.NaN,
      2,
    ]);
  });

  test("a fill multiplies each term before the terms are added", () => {
    const infinite = fill(Number.POSITIVE_INFINITY, [2, 2]);
    for (const x of [
      dense([[2, -1]]),
      core.sparse({ shape: [1, 2], rows: [0, 0], cols: [0, 1], values: [2, -1] }),
    ]) {
      expect(toArray(matmul(x, infinite))).toEqual([[Number.NaN, Number.NaN]]);
    }
  });

  test("an empty array does not answer from its value", () => {
    const empty = fill(Number.NaN, [0]);
    expect([core.sum(empty), core.prod(empty), core.norm(empty), dot(empty, empty)]).toEqual([0, 1, 0, 0]);
  });

  test("adding zeros copies the other operand", () => {
    const x = dense([1, 1]);
    const result = core.sub(x, zeros([2]));
    x.data[0] = 5;
    expect(toArray(result)).toEqual([1, 1]);
  });

  test("map calls its function for each element", () => {
    let calls = 0;
    expect(toArray(core.map(zeros([3]), () => calls++))).toEqual([0, 1, 2]);
  });
});

test("results go into out, which may be an operand", () => {
  const x = dense([
    [1, 2],
    [3, 4],
  ]);
  expect(add(x, fill(1, [2, 2]), x)).toBe(x);
  expect(add(x, oneElement(5, [0, 1], [2, 2]), x)).toBe(x);
  expect(toArray(x)).toEqual([
    [2, 8],
    [4, 5],
  ]);
  expect(matmul(x, ones([2, 2]), x)).toBe(x);
  expect(toArray(x)).toEqual([
    [10, 10],
    [9, 9],
  ]);
  expect(toArray(core.neg(fill(2, [2, 2]), x))).toEqual([
    [-2, -2],
    [-2, -2],
  ]);
  expect(toArray(mul(x, zeros([2, 2]), x))).toEqual([
    [0, 0],
    [0, 0],
  ]);
});
