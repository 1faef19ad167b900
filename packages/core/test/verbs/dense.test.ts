// Other kinds are tested against their dense twins, so dense arrays are tested here against the definitions.
import * as core from "@structured-arrays/core";
import { indexAt } from "@structured-arrays/core/protocol";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { expectError } from "../../../../tests/support/errors";

const { dense, get, toArray } = core;
const shapes = (minLength = 0) => fc.array(fc.integer({ min: 1, max: 5 }), { minLength, maxLength: 4 });
const random = (shape, seed = 1) => core.randn(shape, { seed });
const holds = (...args) => fc.assert(fc.property(...args), { seed: 1, numRuns: 40 });
const range = (length) => [...Array(length).keys()];
const total = (list) => list.reduce((a, b) => a + b, 0);

function expectElements(result, shape, element) {
  const x = core.toDense(result);
  expect(x.shape).toEqual(shape);
  for (const [position, value] of x.data.entries())
    expect(value).toBeCloseTo(element(indexAt(position, shape)), 9);
}

/** The element of `x` that broadcasts to `index`. */
const under = (x, index) =>
  get(
    x,
    x.shape.map((length, axis) => index[index.length - x.shape.length + axis] % length),
  );

test("elementwise verbs broadcast", () =>
  holds(shapes(), fc.nat(255), (shape, bits) => {
    const a = random(shape.map((length, axis) => ((bits >> axis) & 1 ? 1 : length)));
    const b = random(
      shape.map((length, axis) => ((bits >> axis) & 1 || bits & 16 ? length : 1)).slice(bits >> 7),
      2,
    );
    const result = core.sub(a, b);
    expectElements(result, result.shape, (i) => under(a, i) - under(b, i));
    expectElements(core.where(core.less(a, b), a, b), result.shape, (i) =>
      Math.min(under(a, i), under(b, i)),
    );
    expectElements(core.broadcastTo(a, [2, ...shape]), [2, ...shape], (i) => under(a, i));
  }));

test("verbs along an axis", () =>
  holds(shapes(1), fc.nat(), (shape, pick) => {
    const axis = pick % shape.length;
    const x = random(shape);
    const lane = (index) => range(shape[axis]).map((i) => get(x, index.toSpliced(axis, 0, i)));
    const definitions = {
      sum: total,
      mean: (list) => total(list) / list.length,
      prod: (list) => list.reduce((a, b) => a * b),
      max: (list) => Math.max(...list),
      min: (list) => Math.min(...list),
      argmax: (list) => list.indexOf(Math.max(...list)),
      argmin: (list) => list.indexOf(Math.min(...list)),
    };
    for (const [verb, define] of Object.entries(definitions)) {
      expectElements(core[verb](x, axis - shape.length), shape.toSpliced(axis, 1), (i) => define(lane(i)));
      expect(core[verb](x)).toBeCloseTo(define([...x.data]), 9);
    }
    expectElements(core.cumsum(x, axis), shape, (i) =>
      total(lane(i.toSpliced(axis, 1)).slice(0, i[axis] + 1)),
    );
    expectElements(core.slice(x, axis, 1), shape.with(axis, shape[axis] - 1), (i) =>
      get(x, i.with(axis, i[axis] + 1)),
    );
    const picks = [shape[axis] - 1, 0, 0];
    const taken = core.take(x, picks, axis);
    expectElements(taken, shape.with(axis, 3), (i) => get(x, i.with(axis, picks[i[axis]])));
    expectElements(
      core.scatterAdd(taken, picks, axis, shape[axis]),
      shape,
      (i) => get(x, i) * picks.filter((p) => p === i[axis]).length,
    );
    expectElements(core.concat([x, taken], axis), shape.with(axis, shape[axis] + 3), (i) =>
      i[axis] < shape[axis] ? get(x, i) : get(taken, i.with(axis, i[axis] - shape[axis])),
    );
    expectElements(
      core.stack([x, core.neg(x)], axis),
      shape.toSpliced(axis, 0, 2),
      (i) => (1 - 2 * i[axis]) * get(x, i.toSpliced(axis, 1)),
    );
    const axes = range(shape.length).map((i) => (i + axis) % shape.length);
    expectElements(
      core.transpose(x, axes),
      axes.map((a) => shape[a]),
      (i) =>
        get(
          x,
          shape.map((_, a) => i[axes.indexOf(a)]),
        ),
    );
  }));

test("matmul broadcasts stacks, and vectors lose their axis", () => {
  const [a, b] = [random([2, 1, 3, 4]), random([5, 4, 2], 2)];
  expectElements(core.matmul(a, b), [2, 5, 3, 2], ([p, q, i, j]) =>
    total(range(4).map((k) => get(a, [p, 0, i, k]) * get(b, [q, k, j]))),
  );
  const v = random([4], 3);
  expectElements(core.matmul(v, b), [5, 2], ([q, j]) =>
    total(range(4).map((k) => get(v, [k]) * get(b, [q, k, j]))),
  );
  expectElements(core.matmul(a, v), [2, 1, 3], (i) =>
    total(range(4).map((k) => get(a, [...i, k]) * get(v, [k]))),
  );
  expect(core.matmul(v, v)).toBeCloseTo(core.norm(v) ** 2, 12);
  expectError(() => core.matmul(random([2, 3, 4]), b), "shape", "do not broadcast");
  expectError(() => core.matmul(dense(1), v), "shape");
});

test("kron pads the lower rank", () => {
  const [a, b] = [random([3]), random([2, 2], 2)];
  expectElements(core.kron(a, b), [2, 6], ([i, j]) => get(a, [j >> 1]) * get(b, [i, j % 2]));
});

test("dtypes follow the rules", () => {
  const of = (dtype) => dense([[1]], { dtype });
  const [bool, int, single] = ["bool", "int32", "float32"].map(of);
  const results = {
    bool: [core.mul(bool, bool), core.less(single, 2), core.max(bool, 0), core.kron(bool, bool)],
    int32: [
      core.add(bool, bool),
      core.neg(bool),
      core.sum(bool, 0),
      core.matmul(bool, bool),
      core.argmax(single, 0),
    ],
    float32: [core.add(int, single), core.mul(single, 0.1), core.matmul(bool, single), core.div(int, single)],
    float64: [
      core.div(int, int),
      core.add(int, 1),
      core.exp(bool),
      core.mean(int, 0),
      core.add(single, of("float64")),
    ],
  };
  for (const [dtype, arrays] of Object.entries(results))
    expect(arrays.map((x) => x.dtype)).toEqual(arrays.map(() => dtype));
  expect(core.sum(dense(Int32Array.of(2 ** 31 - 1, 1)))).toBe(2 ** 31);
  expect([core.add(1, 2), core.neg(2), core.sum(4)]).toEqual([3, -2, 4]);
});

test("empty arrays answer without reading a value", () => {
  const empty = dense([], [2, 0]);
  expect([core.sum(empty), core.prod(empty), core.mean(empty), core.norm(empty)]).toEqual([
    0,
    1,
    Number.NaN,
    0,
  ]);
  expect(core.add(empty, dense([[1], [2]])).shape).toEqual([2, 0]);
  expect(toArray(core.matmul(empty, dense([], [0, 1]), dense([[7], [7]])))).toEqual([[0], [0]]);
  expectError(() => core.max(empty), "shape");
});

test("norm neither underflows nor overflows", () => {
  expect(core.norm(dense([0, 1e-180]))).toBe(1e-180);
  expect(core.norm(dense([3e200, 4e200])) / 5e200).toBeCloseTo(1, 14);
});

test("bad indices and axes are refused", () => {
  const x = random([2, 3]);
  for (const index of [[0], [0, 3], [-1, 0], [0.5, 0], ["1", 0], [null, 0], 0])
    expectError(() => get(x, index), "bounds");
  for (const indices of [[2], [-1], [0.5], [2 ** 32]]) expectError(() => core.take(x, indices, 0), "bounds");
  expectError(() => core.take(x, dense([true, false])), "dtype");
  expectError(() => core.slice(x, 0, 0.5), "bounds");
  expectError(() => core.sum(x, 2), "shape", "no axis 2");
  expectError(() => core.transpose(x, [0, 0]), "shape");
  for (const shape of [[4], [-1, 4], [-1, -1], [0, -1]]) expectError(() => core.reshape(x, shape), "shape");
  expectError(() => core.concat([]), "shape");
  expectError(() => core.add(x, "1"), "dtype");
  expectError(() => core.add(x), "dtype");
  expectError(() => core.map(x, () => undefined), "dtype");
});

describe("destinations", () => {
  test("may be an operand, a view of one, or overlap one", () => {
    const matrix = () =>
      dense([
        [1, 2],
        [3, 4],
      ]);
    const into = (f) => ((x) => toArray(f(x)))(matrix());
    expect(into((x) => core.matmul(x, x, x))).toEqual([
      [7, 10],
      [15, 22],
    ]);
    expect(into((x) => core.add(x, core.transpose(x), x))).toEqual([
      [2, 5],
      [5, 8],
    ]);
    expect(into((x) => core.accumulate(x, core.transpose(x)))).toEqual([
      [2, 5],
      [5, 8],
    ]);
    expect(into((x) => core.sub(x, dense(x.data.subarray(0, 2)), x))).toEqual([
      [0, 0],
      [2, 2],
    ]);
    const data = Float64Array.of(1, 2, 3, 4);
    core.neg(dense(data.subarray(0, 3)), dense(data.subarray(1)));
    expect([...data]).toEqual([1, -1, -2, -3]);
  });

  test.each([3, 3000])("may be a second view of an operand of %i rows", (rows) => {
    const other = random([rows, 2], 2);
    const uses = [
      (x, out) => core.exp(x, out),
      (x, out) => core.softmax(x, out),
      (x, out) => core.sub(other, x, out),
      (x, out) => core.sub(core.astype(other, "float32"), x, out),
      (x, out) => core.matmul(x, random([2, 2]), out),
    ];
    for (const use of uses) {
      for (const x of [random([rows, 2]), core.resident(random([rows, 2]))]) {
        const expected = toArray(use(x, undefined));
        expect(toArray(use(x, dense(x.data.subarray(), x.shape)))).toEqual(expected);
      }
    }
  });

  test("are returned, and may be a plain { shape, data }", () => {
    const out = { shape: [2, 2], data: new Float64Array(4).fill(9) };
    expect(core.neg(core.diagonal([1, 2]), out)).toBe(out);
    expect([...out.data]).toEqual([-1, 0, 0, -2]);
  });

  test("are checked before any write", () => {
    const x = dense([1, 2]);
    const out = dense(Int32Array.of(7, 7));
    expectError(() => core.add(x, x, out), "dtype", "int32, not float64");
    expectError(() => core.accumulate(out, x), "dtype");
    expectError(() => core.accumulate(out, out, 0.5), "dtype");
    expectError(() => core.add(out, dense(Int32Array.of(1, 1), [2, 1]), out), "shape");
    expectError(() => core.neg(core.diagonal(x), core.diagonal(x)), "dtype", "diagonal");
    expect(toArray(out)).toEqual([7, 7]);
  });
});

test("equals and allClose go by value", () => {
  expect(core.equals(dense(Int32Array.of(2 ** 24 + 1)), dense(Float32Array.of(2 ** 24)))).toBe(false);
  expect(core.equals(dense([1]), dense([[1]]))).toBe(false);
  const close = (a, b, tolerance) => core.allClose(dense([a]), dense([b]), tolerance);
  expect([close(1, 1 + 1e-6), close(1 / 0, 1 / 0), close(1, 2, { atol: 1 })]).toEqual([true, true, true]);
  expect([close(1, 1.001), close(1, 1 / 0), close(1 / 0, 1), close(Number.NaN, Number.NaN)]).not.toContain(
    true,
  );
});

test("take reads nested lists of indices", () => {
  const x = dense([10, 20, 30]);
  expect(core.take(x, [[2], [0]])).toEqual(dense([30, 10], [2, 1]));
  expectError(() => core.take(x, [[0.5]]), "bounds");
  expectError(() => core.take(x, [[0], [1, 2]]), "shape");
});
