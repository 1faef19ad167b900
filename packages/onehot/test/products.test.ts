import {
  dense,
  diagonal,
  get,
  matmul,
  reshape,
  resident,
  toArray,
  toDense,
  transpose,
} from "@structured-arrays/core";
import { lookup, oneHot, scatter } from "@structured-arrays/onehot";
import { describe, expect, test } from "vitest";
import { expectError } from "../../../tests/support/errors";
import { expectDenseTwin } from "../../../tests/support/twin";
import { counting, sample } from "./arrays";

const DTYPES = ["bool", "int32", "float32", "float64"];

function partners(shape, dtype) {
  return shape.length === 2
    ? [counting(shape, dtype), transpose(counting(shape.toReversed(), dtype))]
    : [counting(shape, dtype)];
}

describe("matmul", () => {
  test.each(DTYPES)("agrees with dense at every rank and class axis, in %s", (dtype) => {
    const shapes = [
      [
        [5, 4],
        [4, 3],
      ],
      [[4], [4, 3]],
      [[5, 4], [4]],
      [[4], [4]],
      [
        [2, 5, 4],
        [4, 3],
      ],
      [
        [5, 4],
        [2, 4, 3],
      ],
      [
        [2, 5, 4],
        [2, 4, 3],
      ],
      [[2, 5, 4], [4]],
      [
        [0, 4],
        [4, 3],
      ],
      [
        [5, 0],
        [0, 3],
      ],
      [
        [5, 4],
        [4, 0],
      ],
      [
        [1, 1],
        [1, 1],
      ],
    ];
    for (const [left, right] of shapes) {
      const pairs = [
        ...[...left.keys()].flatMap((axis) => partners(right, dtype).map((b) => [sample(left, axis), b])),
        ...[...right.keys()].flatMap((axis) => partners(left, dtype).map((a) => [a, sample(right, axis)])),
      ];
      for (const [a, b] of pairs) {
        const result = expectDenseTwin(matmul, a, b);
        if (typeof result === "number") continue;
        const out = counting(result.shape, result.dtype);
        expect(matmul(a, b, out)).toBe(out);
        expect(toArray(out)).toEqual(toArray(result));
      }
    }
  });

  test("the four products give their kinds, even when every class occurs", () => {
    const x = oneHot([1, 0, 1], 2);
    const columns = oneHot([1, 0, 1], 2, { axis: 0 });
    for (const table of partners([2, 4])) expect(matmul(x, table).kind).toBe("dense");
    for (const w of partners([4, 2])) expect(matmul(w, columns).kind).toBe("dense");
    for (const dy of partners([3, 4])) expect(matmul(transpose(x), dy).kind).toBe("rowSparse");
    for (const dy of partners([4, 3]))
      expect(matmul(dy, transpose(columns))).toMatchObject({
        kind: "transposed",
        parent: { kind: "rowSparse" },
      });
  });

  test("cost nothing per class", () => {
    const x = oneHot([999_999_999, 5, 5], 1e9);
    const gradient = matmul(
      transpose(x),
      dense([
        [1, 2],
        [3, 4],
        [5, 6],
      ]),
    );
    expect([gradient.shape, gradient.values.length, get(gradient, [5, 1])]).toEqual([[1e9, 2], 4, 10]);
    expect(get(matmul(dense([[1, 2, 3]]), x), [0, 5])).toBe(5);
    expect(toArray(matmul(x, gradient))).toEqual([
      [1, 2],
      [8, 10],
      [8, 10],
    ]);
    expect(toArray(matmul(x, transpose(x)))).toEqual([
      [1, 0, 0],
      [0, 1, 1],
      [0, 1, 1],
    ]);
    expectError(() => toDense(x), "limit");
    expectError(() => x.toDense(), "limit");
  });

  test("one-hot transposed times one-hot is a confusion matrix", () => {
    const confusion = matmul(transpose(oneHot([0, 0, 1, 1], 2)), oneHot([0, 1, 1, 1], 2));
    expect([confusion.kind, confusion.dtype, toArray(confusion)]).toEqual([
      "sparse",
      "int32",
      [
        [1, 1],
        [0, 2],
      ],
    ]);
  });

  test("rows that are not picked do not leak NaN", () => {
    const x = oneHot([1, -1], 2, { ignore: -1 });
    expect(toArray(matmul(x, dense([[Number.NaN], [3]])))).toEqual([[3], [0]]);
    expect(toArray(matmul(transpose(x), dense([[3], [Number.NaN]])))).toEqual([[0], [3]]);
    expect(toArray(matmul(x, diagonal([Number.NaN, 3])))).toEqual([
      [0, 3],
      [0, 0],
    ]);
  });

  test("checks the inner sizes", () => {
    expectError(() => matmul(counting([3, 7]), oneHot(2, 5)), "shape");
  });

  test("a reshape that splits the class axis still multiplies at the cost of its entries", () => {
    const wide = reshape(sample([3, 3, 2], 0), [3, 6]);
    const tall = reshape(wide, [6, 3]);
    expect([wide.kind, tall.kind, transpose(tall).kind]).toEqual(["oneHot", "sparse", "sparse"]);
    expectDenseTwin(matmul, tall, counting([3, 2]));
    expectDenseTwin(matmul, transpose(tall), counting([6, 2]));
  });
});

describe("lookup and scatter", () => {
  const x = sample([2, 3, 4], 2);

  test.each(DTYPES)("are the two products on plain data, in %s", (dtype) => {
    const table = counting([4, 2], dtype);
    const rows = counting([2, 3, 2], dtype);
    for (const hot of [x, structuredClone(x)]) {
      expect(lookup(hot, { ...table })).toEqual(matmul(x.toDense(), table));
      const gradient = scatter(hot, { ...rows });
      expect(gradient.kind).toBe("rowSparse");
      expect(toDense(gradient)).toEqual(
        matmul(transpose(reshape(x.toDense(), [6, 4])), reshape(rows, [6, 2])),
      );
    }
  });

  test("a row may have any rank", () => {
    expect(toArray(lookup(oneHot(1, 2), dense([[[1, 2]], [[3, 4]]])))).toEqual([[3, 4]]);
    expect(toArray(scatter(oneHot([1, 1], 2), dense([3, 4])))).toEqual([0, 7]);
  });

  test("lookup reads a resident table", () => {
    const table = counting([5000, 64], "float32");
    const rows = oneHot([4999, -1, 0], 5000, { ignore: -1 });
    expect(lookup(rows, resident(table))).toEqual(lookup(rows, table));
  });

  test("lookup overwrites out, which may be the table", () => {
    const table = { shape: [3, 1], data: Float32Array.of(1, 2, 3) };
    const out = { shape: [2, 1], data: Float32Array.of(9, 9) };
    expect(lookup(oneHot([2, -1], 3, { ignore: -1 }), table, out)).toBe(out);
    expect([...out.data]).toEqual([3, 0]);
    expect([...lookup(oneHot([2, 0, 1], 3), table, table).data]).toEqual([3, 1, 2]);
  });

  test("refuse what does not fit", () => {
    const table = counting([4, 2]);
    expectError(() => lookup(x, counting([5, 2])), "shape", "lookup: inner sizes differ, [2, 3, 4] × [5, 2]");
    expectError(() => lookup(x, table, counting([6, 2])), "shape");
    expectError(() => lookup(x, table, counting([2, 3, 2], "float32")), "dtype");
    expectError(() => lookup(sample([4, 4], 0), table), "shape");
    expectError(() => lookup([0, 1], table), "dtype");
    expectError(() => lookup(x, transpose(counting([2, 4]))), "dtype");
    expectError(() => lookup(x, { kind: "traced", shape: [4, 2], tracer: {} }), "autodiff");
    expectError(() => lookup({ ...x, device: {} }, table), "device");
    expectError(() => lookup(x, { kind: "gpu", shape: [4, 2], device: {} }), "device");
    expectError(() => lookup({ ...oneHot(0, 4), indices: Int32Array.of(4) }, table), "bounds");
    expectError(() => scatter(x, counting([6, 2])), "shape", "must start with [2, 3]");
  });
});
