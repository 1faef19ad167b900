import * as core from "@structured-arrays/core";
import * as fixed from "@structured-arrays/static";
import { afterEach, describe, expect, test, vi } from "vitest";
import { expectError } from "../../../../tests/support/errors";
import {
  build,
  EPSILON,
  expectClose,
  FLOATS,
  flip,
  multiply,
  randomArray,
  range,
  SIZES,
  seeded,
} from "../support";

const { batch, inv, itemAt, matmul, smatrix, tryInv } = fixed;
const STORAGE = { bool: Uint8Array, int32: Int32Array, float32: Float32Array, float64: Float64Array };
const random = seeded(12);

/** Items that need pivoting but are well conditioned, or with `definite` symmetric. Some are extremely scaled. */
function items(library, count, shape, dtype, definite = false) {
  const [m, n] = shape;
  const item = (index) => {
    if (shape.length !== 2 || m !== n || dtype === "bool" || dtype === "int32")
      return randomArray(random, shape, dtype).data;
    const rows = build(m, n, (i, j) => random() + ((i + index) % n === j ? 2 * n : 0));
    const scale = index % 7 === 5 ? 2 ** (dtype === "float32" ? -10 : -70) : 1;
    return (definite ? multiply(rows, flip(rows)) : rows).flat().map((x) => x * scale);
  };
  return library.batch(STORAGE[dtype].from(range(count).flatMap(item)), shape);
}

/** Checks every item of a batched call against the same call on single items. */
function expectItemwise(library, name, ...operands) {
  const result = library[name](...operands);
  const count = operands.find((x) => x.kind === "dense").shape[0];
  for (const [key, part] of result.kind ? [["", result]] : Object.entries(result)) {
    expect([part.kind, part.shape[0]]).toEqual(["dense", count]);
    const tolerance = 32 * (EPSILON[part.dtype] ?? 0);
    const wrong = range(count).filter((i) => {
      const whole = library[name](...operands.map((x) => (x.kind === "dense" ? library.itemAt(x, i) : x)));
      const single = key ? whole[key] : whole;
      const got = library.itemAt(part, i);
      if (typeof single === "number")
        return !(
          Math.abs(got.data[0] - single) <=
          tolerance * Math.max(Math.abs(single), name === "det" ? 0 : 1)
        );
      const scale = Math.max(name === "matmul" || name === "cross" ? 1 : 0, ...single.data.map(Math.abs));
      const sameType = got.dtype === single.dtype && `${got.shape}` === `${single.shape}`;
      return !(
        sameType &&
        single.data.every((x, p) => x === got.data[p] || Math.abs(x - got.data[p]) <= tolerance * scale)
      );
    });
    expect(wrong, `${name} of ${operands.map((x) => `${x.dtype} [${x.shape}]`)}`).toEqual([]);
  }
}

/** Each function with shapes for its operands. */
const CALLS = [
  ...SIZES.flatMap((n) => [
    ...["inv", "det", "cholesky", "transpose", "trace"].map((name) => [name, [n, n]]),
    ...["norm", "normalize", "neg"].map((name) => [name, [n]]),
    ...[[n], [n, n], [n, 2]].flatMap((right) => [
      ["matmul", [n, n], right],
      ["solve", [n, n], right],
    ]),
    ["matmul", [n], [n, 5]],
    ["matmul", [3, n], [n]],
    ["dot", [n], [n]],
    ["outer", [n], [3]],
  ]),
  ...["add", "sub", "mul", "div"].flatMap((name) => [
    [name, [3], [3]],
    [name, [2, 3], [3]],
    [name, [2, 3], [2, 1]],
    [name, [], [3]],
    [name, [5], [1]],
  ]),
  ...["lu", "qr", "svd", "transpose"].map((name) => [name, [4, 3]]),
  ["eigh", [3, 3]],
  ["expm", [2, 2]],
  ["cross", [3], [3]],
  ["cross", [2], [2]],
  ["solve", [9, 2], [9]],
  ["matmul", [2, 2, 3], [3, 2]],
  ["matmul", [36, 37], [37, 35]],
  ["matmul", [50, 51], [51, 52]],
  ["transpose", [2, 3, 4]],
];

function expectEveryCall(library, dtype, count) {
  for (const [name, ...shapes] of CALLS) {
    const operands = shapes.map((shape) => items(library, count, shape, dtype, name === "cholesky"));
    expectItemwise(library, name, ...operands);
    if (operands.length === 1 || count === 0) continue;
    expectItemwise(library, name, library.itemAt(operands[0], 0), operands[1]);
    expectItemwise(library, name, operands[0], library.itemAt(operands[1], 0));
  }
}

afterEach(() => vi.unstubAllGlobals());

describe.each(FLOATS)("in %s", (dtype) => {
  test.each([0, 1, 7])("every function agrees with single items at a count of %i", (count) => {
    expectEveryCall(fixed, dtype, count);
  });

  test("the same holds without WebAssembly", async () => {
    vi.stubGlobal("WebAssembly", undefined);
    vi.resetModules();
    expectEveryCall(await import("@structured-arrays/static"), dtype, 3);
  });

  test("counts that span several blocks", () => {
    for (const n of [2, 3, 4, 6]) {
      const [a, v] = [[n, n], [n]].map((shape) => items(fixed, 4501, shape, dtype));
      for (const call of [
        ["inv", a],
        ["det", a],
        ["solve", a, v],
        ["matmul", a, a],
        ["matmul", itemAt(a, 0), v],
        ["sub", 2, v],
      ]) {
        expectItemwise(fixed, ...call);
      }
    }
  });

  test("extreme items are handed over, even when out is the operand", () => {
    const huge = dtype === "float32" ? 2 ** 100 : 2 ** 800;
    const scales = [1, huge, 1, 1 / huge, 1];
    const vectors = batch(STORAGE[dtype].from(scales.flatMap((s) => [3 * s, 4 * s])), [2]);
    expect([...fixed.norm(vectors).data]).toEqual(scales.map((s) => 5 * s));
    expectClose(
      fixed.normalize(vectors, vectors).data,
      scales.flatMap(() => [0.6, 0.8]),
      1e-7,
    );
    for (const n of SIZES) {
      const diagonals = (values) =>
        STORAGE[dtype].from(values.flatMap((s) => build(n, n, (i, j) => (i === j ? s : 0)).flat()));
      const a = batch(diagonals(scales), [n, n]);
      expect(inv(a, a).data.map(Math.abs)).toEqual(diagonals(scales.map((s) => 1 / s)));
    }
  });

  test("a failure names the item", () => {
    for (const n of SIZES) {
      const a = items(fixed, 1500, [n, n], dtype, true);
      a.data.fill(n > 1 ? 0.1 : 0, 1234 * n * n, 1235 * n * n);
      expectError(() => inv(a), "singular", "item 1234 of the batch");
      expectError(() => fixed.cholesky(a), "notPositiveDefinite", "item 1234 of the batch");
      expect([tryInv(a), fixed.tryCholesky(a)]).toEqual([undefined, undefined]);
      expect(tryInv(batch(a.data.subarray(0, 1233 * n * n), [n, n]))).toBeDefined();
    }
  });
});

test("integers, truth values and mixed dtypes follow the rules for single items", () => {
  for (const [left, right] of [
    ["int32", "int32"],
    ["bool", "bool"],
    ["bool", "float32"],
    ["float32", "float64"],
  ]) {
    const a = items(fixed, 5, [2, 3], left);
    const v = items(fixed, 5, [3], right);
    for (const name of ["matmul", "add", "mul"]) expectItemwise(fixed, name, a, v);
    expectItemwise(fixed, "mul", a, 0.5);
  }
});

test("the largest and the smallest items fit the working memory", () => {
  for (const dtype of FLOATS) {
    for (const [left, right] of [
      [
        [1, 1],
        [1, 2047],
      ],
      [
        [36, 36],
        [36, 38],
      ],
      [[62, 62], [62]],
    ]) {
      const [a, b] = [left, right].map((shape) => items(fixed, 5, shape, dtype));
      expectItemwise(fixed, "solve", a, b);
      expectItemwise(fixed, "matmul", itemAt(a, 0), b);
    }
    const tiny = new STORAGE[dtype](20_000).fill(2 ** (dtype === "float32" ? -100 : -800));
    expect(fixed.norm(batch(tiny, [1])).data.every((x) => x === tiny[0])).toBe(true);
  }
});

test("out may overlap an operand in any way", () => {
  const lift = smatrix([
    [1, 0],
    [0, 1],
    [1, 1],
  ]);
  const memory = Float64Array.from({ length: 9001 }, random);
  for (const start of [0, 1]) {
    const points = batch(memory.subarray(0, 6000), [2]);
    const expected = matmul(lift, points).data;
    expect(matmul(lift, points, batch(memory.subarray(start, start + 9000), [3])).data).toEqual(expected);
  }
});

test("a batch is a dense view, which core takes and which can be cloned", () => {
  const data = Float32Array.of(1, 2, 3, 4, 5, 6);
  const points = batch(data, [3]);
  expect(points.data).toBe(data);
  expect(core.toArray(core.sum(points, 1))).toEqual([6, 15]);
  expect(fixed.neg(points, core.dense(new Float32Array(6), [2, 3])).data[5]).toBe(-6);
  expectError(() => fixed.norm(structuredClone(points)), "dtype", "batch(data, itemShape)");
  structuredClone(data, { transfer: [data.buffer] });
  expectError(() => fixed.norm(points), "shape", "detached");
});

test("bad batches are refused", () => {
  const [two, three] = [2, 3].map((count) => batch(new Float32Array(4 * count), [2, 2]));
  expectError(() => batch([1, 2], [2]), "dtype", "typed array");
  expectError(() => batch(new Float32Array(5), [2]), "shape", "5 values");
  expectError(() => batch(new Float32Array(5), [0]), "shape");
  expectError(() => matmul(two, three), "shape", "2 and 3 items");
  expectError(() => matmul(two, two, three), "shape", "out");
  expectError(() => matmul(two, fixed.identity(2), two), "dtype", "float64");
  expectError(
    () => matmul(two, two, fixed.zeros([2, 2, 2], { dtype: "float32" })),
    "dtype",
    "must be a batch",
  );
  expectError(() => itemAt(two, 2), "bounds");
});
