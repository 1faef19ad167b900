// Sums over repeated indices are as accurate as `sum`, and integer totals are right or refused.
import * as core from "@structured-arrays/core";
import type { AnyArray, DType } from "@structured-arrays/core/protocol";
import { eye, fill, oneElement } from "@structured-arrays/fill";
import { oneHot, scatter } from "@structured-arrays/onehot";
import { grad } from "@structured-arrays/projection/autodiff";
import * as fixed from "@structured-arrays/static";
import { describe, expect, test } from "vitest";

const { dense, diagonal, matmul, mean, reshape, rowSparse, scatterAdd, sparse, sum, toArray, transpose } =
  core;
const int32 = { dtype: "int32" } as const;
const ints = (values) => dense(values, int32);
const flat = (x) => (typeof x === "number" ? [x] : [...core.toDense(x).data]);

/** A matrix of one value in each kind that can store all its elements. */
function everyKind(value: number, [m, n]: number[], dtype: DType): AnyArray[] {
  const values = new Array(m * n).fill(value);
  const whole = reshape(dense(values, { dtype }), [m, n]);
  const rows = values.map((_, i) => Math.floor(i / n));
  const byRows = rowSparse({ shape: [m, n], rows: [...new Set(rows)], values }, { dtype });
  return [
    whole,
    transpose(reshape(whole, [n, m])),
    sparse({ shape: [m, n], rows, cols: values.map((_, i) => i % n), values }, { dtype }),
    byRows,
    fill(value, [m, n], { dtype }),
    fixed.sarray(values, [m, n], { dtype }),
    core.banded(
      Array.from({ length: m + n - 1 }, () => value),
      Array.from({ length: m + n - 1 }, (_, i) => i + 1 - m),
      [m, n],
      { dtype },
    ),
    ...(m === n ? [core.symmetric(whole), transpose(byRows)] : []),
  ];
}

describe.each([
  ["float32", 3e-7],
  ["float64", 1e-14],
] as const)("long sums in %s", (dtype, tolerance) => {
  const n = 200_000;
  const tenths = (...shape: number[]) => core.toDense(fill(0.1, shape, { dtype }));
  const zeros = new Int32Array(n);
  const total = n * tenths(1).data[0];
  const expectTotals = (x, within = tolerance) => {
    for (const value of flat(x)) expect(Math.abs(value / total - 1)).toBeLessThan(within);
  };

  test.each([1, 3, 9])("over repeated indices, at width %i", (width) => {
    const [x, hot] = [tenths(n, width), oneHot(zeros, 1)];
    expectTotals(matmul(transpose(hot), x));
    expectTotals(matmul(transpose(x), hot));
    expectTotals(scatter(hot, x));
    expectTotals(scatterAdd(x, zeros, 0, 1));
    expectTotals(scatterAdd(transpose(x), zeros, 1, 1));
    expectTotals(scatterAdd(reshape(x, [1, n, width]), zeros, 1, 1));
    expectTotals(rowSparse({ shape: [1, width], rows: zeros, values: x }));
    expectTotals(grad((table) => core.dot(core.take(table, zeros), x))(tenths(1, width)));
  });

  test("in sparse arrays", () => {
    const values = tenths(n);
    const row = sparse({ shape: [1, n], rows: zeros, cols: zeros.map((_, i) => i), values });
    expectTotals(sparse({ shape: [1, 1], rows: zeros, cols: zeros, values }));
    expectTotals(scatterAdd(row, zeros, 1, 1));
    expectTotals(sum(row, 1));
  });

  test("frequent and rare indices mix", () => {
    const indices = Int32Array.from({ length: 3000 }, (_, i) => (i % 3 ? i % 2 : i % 701));
    const x = core.astype(
      core.reshape(dense(Array.from({ length: 60_000 }, (_, i) => i % 13)), [2, 3000, 10]),
      dtype,
    );
    const wanted = matmul(core.toDense(transpose(oneHot(indices, 701))), x);
    expect(flat(scatterAdd(x, indices, 1, 701))).toEqual(flat(wanted));
    const first = reshape(core.slice(x, 0, 0, 1), [3000, 10]);
    expect(flat(scatterAdd(first, indices, 0, 701))).toEqual(flat(wanted).slice(0, 7010));
  });

  test("keep infinities", () => {
    const x = tenths(1000);
    x.data[500] = Infinity;
    expect(flat(scatterAdd(x, zeros.subarray(0, 1000), 0, 1))).toEqual([Infinity]);
    expect(flat(sparse({ shape: [1], indices: zeros.subarray(0, 1000), values: x }))).toEqual([Infinity]);
  });

  test("down the columns of cumsum", () => {
    expectTotals(core.slice(core.cumsum(tenths(n, 2), 0), 0, n - 1), Math.max(tolerance, 1e-11));
  });
});

test("a float32 count passes 2^24", () => {
  const x = dense(Float32Array.from({ length: 101 }, (_, i) => (i ? 1 : 2 ** 24)));
  expect(flat(scatterAdd(x, new Int32Array(101), 0, 1))).toEqual([2 ** 24 + 100]);
});

describe("integers", () => {
  const refused = (f: () => unknown) => expect(f).toThrow(expect.objectContaining({ code: "dtype" }));

  test.each([2, 20])("totals that do not fit are refused in every kind, at order %i", (n) => {
    for (const x of everyKind(2e9, [n, n], "int32")) {
      for (const axis of [0, 1])
        for (const verb of [sum, core.prod, core.cumsum]) refused(() => verb(x, axis));
      refused(() => core.sumTo(x, [1, n]));
      refused(() => core.sumTo(x, []));
      refused(() => scatterAdd(x, new Int32Array(n), 0, 3));
      refused(() => scatterAdd(x, new Int32Array(n), 1, 3));
      refused(() => matmul(transpose(oneHot(new Int32Array(n), 3)), x));
      expect([sum(x), core.trace(x), core.dot(x, x)]).toEqual([2e9 * n * n, 2e9 * n, 4e18 * n * n]);
      const twos = diagonal(ints(new Array(n).fill(2)));
      for (const y of [...everyKind(2, [n, n], "int32"), twos, oneElement(2, [0, 0], [n, n], int32)]) {
        refused(() => matmul(x, y));
        refused(() => matmul(y, x));
        if (n === 2) refused(() => core.kron(x, y));
      }
    }
  });

  test("so are those of constructors, stacks and lazy kinds", () => {
    const large = [2e9, 2e9];
    refused(() => sparse({ shape: [1], indices: [0, 0], values: large }, int32));
    refused(() => rowSparse({ shape: [1], rows: [0, 0], values: large }, int32));
    refused(() => scatter(oneHot([0, 0], 1), ints(large)));
    refused(() => scatterAdd(ints([[large]]), [0, 0], 2, 1));
    refused(() => matmul(ints([[large]]), ints([[[1], [1]]])));
    refused(() => sum(fill(1, [2 ** 31, 2], { dtype: "bool" }), 0));
    for (const x of [
      diagonal(ints(large)),
      oneElement(2e9, [1, 1], [2, 2], int32),
      core.upper(ints([large, large])),
    ]) {
      refused(() => matmul(x, x));
      refused(() => core.kron(x, x));
    }
    for (const x of [ints(new Array(40).fill(2e9)), fill(2e9, [40], int32)]) refused(() => core.prod(x));
  });

  test("a refusal leaves the destination as it was", () => {
    const out = ints([[7]]);
    refused(() => matmul(ints([[2e9]]), ints([[2]]), out));
    const small = fixed.smatrix([[2e9]], int32);
    refused(() => fixed.matmul(small, small, small));
    expect([out.data[0], small.data[0]]).toEqual([7, 2e9]);
  });

  test("totals that fit are exact, though their terms or partial sums do not", () => {
    const column = ints([[2e9], [2e9], [-2e9]]);
    expect(toArray(sum(column, 0))).toEqual([2e9]);
    expect(flat(scatterAdd(column, [0, 0, 0], 0, 1))).toEqual([2e9]);
    expect(toArray(matmul(ints([[3, 4, 6]]), column))).toEqual([[2e9]]);
    expect(toArray(matmul(ints([[1e8, 1]]), ints([[1], [1e8]])))).toEqual([[2e8]]);
    expect(core.prod(ints([...new Array(40).fill(-2e9), 0]))).toBe(0);
    expect(core.prod(ints(new Array(40).fill(3)))).toBe(Number(3n ** 40n));
    expect(core.prod(fill(3, [40], int32))).toBe(Number(3n ** 40n));
    expect(matmul(eye(3, int32), column)).toMatchObject({ dtype: "int32", kind: "dense" });

    const [a, b] = [
      [2e9 + 1, 2e9],
      [2e9 - 1, -2e9],
    ];
    expect(core.dot(ints(a), ints(b))).toBe(-1);
    expect(core.dot(sparse({ shape: [2], indices: [0, 1], values: a }, int32), ints(b))).toBe(-1);
    expect(fixed.dot(fixed.svector(a, int32), fixed.svector(b, int32))).toBe(-1);
    expect(fixed.matmul(fixed.smatrix([a], int32), fixed.svector(b, int32)).data).toEqual([-1]);
    refused(() => matmul(ints([a]), ints(b)));
  });

  test("a sum is exact though it passes 2^53 on the way", () => {
    const half = 4_300_000;
    const x = new Int32Array(2 * half + 1).fill(2 ** 31 - 1, 0, half).fill(1 - 2 ** 31, half, -1);
    expect(sum(dense(x))).toBe(0);
  });

  test("static's products are refused, in batches too", () => {
    const [u, v] = [fixed.svector([2e9, 2e9, 0], int32), fixed.svector([0, 2, 2], int32)];
    const us = fixed.batch(Int32Array.of(2e9, 2e9, 0), [3]);
    for (const verb of [fixed.cross, fixed.outer]) for (const x of [u, us]) refused(() => verb(x, v));
    refused(() => fixed.dot(us, v));
    refused(() => fixed.trace(fixed.batch(Int32Array.of(2e9, 0, 0, 2e9), [2, 2])));
  });

  test("elementwise arithmetic wraps", () => {
    for (const x of everyKind(2e9, [2, 2], "int32")) expect(flat(core.add(x, x))[0]).toBe(4e9 | 0);
  });
});

test.each([2, 24])("a mean of %i does not overflow", (n) => {
  for (const value of [1e308, -Number.MAX_VALUE]) {
    for (const x of everyKind(value, [n, n], "float64")) {
      for (const axis of [undefined, 0, 1])
        for (const found of flat(mean(x, axis))) expect(found / value).toBeCloseTo(1, 13);
    }
  }
  expect(mean(dense([1e308, 1e308]))).toBe(1e308);
  const gaps = sparse({ shape: [2, 4], rows: [0, 0], cols: [0, 1], values: [1e308, 1e308] });
  expect([mean(gaps), ...flat(mean(gaps, 1))]).toEqual([2.5e307, 5e307, 0]);
  expect(mean(diagonal(dense([1e308, 1e308])))).toBe(5e307);
  expect(
    flat(
      mean(
        dense([
          [1e308, 1e308, -Infinity],
          [1, NaN, 1],
        ]),
        1,
      ),
    ),
  ).toEqual([-Infinity, NaN]);
});

test.each([2, 7, 33, 700])("logSoftmax keeps the digits of a sure class among %i", (width) => {
  for (const dtype of ["float32", "float64"] as const) {
    for (const sure of [0, width - 1]) {
      const logits = dense([Array.from({ length: width }, (_, i) => (i === sure ? 40 : 0))], { dtype });
      const wanted = (width - 1) * Math.exp(-40);
      const digits = dtype === "float32" ? 5 : 13;
      expect(flat(core.logSoftmax(logits))[sure] / wanted).toBeCloseTo(-1, digits);
      expect(core.softmaxCrossEntropy(logits, oneHot([sure], width)) / wanted).toBeCloseTo(1, digits);
    }
  }
});
