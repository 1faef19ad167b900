import { describe, expect, it } from "vitest";
import {
  add,
  astype,
  concat,
  dense,
  matmul,
  mul,
  reshape,
  resident,
  rowSparse,
  sparse,
  toDense,
  transpose,
} from "../../src";
import { type AnyArray, type DType, newStorage, sizeOf } from "../../src/protocol";
import { rowsOf } from "../../src/standard/pattern";
import { plain } from "../kernels/support";
import { randomIntegers } from "./random";
import { expectSame } from "./support";

const next = randomIntegers(1);

/** Small whole numbers, whose sums are exact in any order. */
function whole(shape: number[], dtype: DType) {
  return dense(
    newStorage("test", dtype, sizeOf(shape)).map(() => next(7) - 3),
    shape,
  );
}

function randomSparse(shape: number[], count: number, dtype: DType) {
  const indices = Array.from({ length: count }, () => shape.map((length) => next(length)));
  return sparse({ shape, indices, values: whole([count], dtype) });
}

function expectDenseTwin(a: AnyArray, b: AnyArray): AnyArray {
  const [found, wanted] = [matmul(a, b), matmul(toDense(a), toDense(b))];
  expect([found.dtype, found.shape]).toEqual([wanted.dtype, wanted.shape]);
  expectSame(toDense(found).data, wanted.data, `${a.kind} × ${b.kind}`);
  return found;
}

// The sparse matrix's height and width, its entries, and the dense operand's other side.
const CASES = [
  [5, 4, 0, 3],
  [9, 7, 30, 1],
  [9, 7, 30, 0],
  [50, 41, 300, 5],
  [301, 203, 9000, 37],
  [3, 9000, 30_000, 1],
  [2, 9000, 30_000, 18],
  [3000, 50, 200, 19],
  [40, 3000, 60, 70],
  [40, 3000, 300, 8],
  [3, 2, 5, 9001],
  [900, 1, 900, 21],
  [1, 900, 900, 21],
];

describe.each(["float32", "float64", "int32"] as const)("%s", (dtype) => {
  it.each(CASES)(
    "%i × %i with %i entries, beside %i, gives the dense answer",
    (height, width, count, side) => {
      const s = randomSparse([height, width], count, dtype);
      const [b, a] = [whole([width, side], dtype), whole([side, height], dtype)];
      for (const table of [b, resident(b), transpose(whole([side, width], dtype))]) expectDenseTwin(s, table);
      for (const left of [a, resident(a), transpose(whole([height, side], dtype))]) expectDenseTwin(left, s);
      expectDenseTwin(transpose(s), transpose(a));
      expectDenseTwin(astype(s, "int32"), astype(b, "float32"));
      expectDenseTwin(s, randomSparse([width, side], side && count, dtype));
      const rows = Array.from({ length: width >> 1 }, () => next(width));
      expectDenseTwin(
        s,
        rowSparse({ shape: [width, side], rows, values: whole([rows.length, side], dtype) }),
      );
    },
  );
});

it.each(["float32", "float64"] as const)("has the plain loop's answer at every width, in %s", (dtype) => {
  const s = randomSparse([70, 90], 3000, dtype);
  for (let n = 1; n < 70; n++) {
    const b = whole([90, n], dtype);
    const wanted = newStorage("test", dtype, 70 * n);
    plain.sparseTimesDense(wanted, rowsOf(s), s.values, b.data, n);
    expectSame(toDense(matmul(s, b)).data, wanted, `width ${n}`);
    expectSame(toDense(transpose(matmul(toDense(transpose(b)), transpose(s)))).data, wanted, `height ${n}`);
  }
});

it("reads nothing beside a position that is not stored", () => {
  const n = 140;
  const even = Int32Array.from({ length: n / 2 }, (_, i) => 2 * i);
  const s = sparse({ shape: [n, n], rows: even, cols: even, values: new Float32Array(n / 2).fill(1) });
  const x = dense(
    Float32Array.from({ length: n * n }, (_, i) => (Math.floor(i / n) % 2 ? NaN : i)),
    [n, n],
  );
  const wanted = x.data.map((value) => value || 0);
  expect(toDense(matmul(s, x)).data).toEqual(wanted);
  expect(toDense(transpose(matmul(toDense(transpose(x)), s))).data).toEqual(wanted);
});

it.each([1, 3, 40])("sums long float32 rows accurately, at width %i", (n) => {
  for (const k of [3000, 50_000]) {
    const cols = Int32Array.from({ length: k }, (_, i) => i);
    const s = sparse({ shape: [1, k], rows: new Int32Array(k), cols, values: new Float32Array(k).fill(1) });
    const tenths = new Float32Array(k * n).fill(0.1);
    const products = () => [matmul(s, dense(tenths, [k, n])), matmul(dense(tenths, [n, k]), transpose(s))];
    for (const product of products())
      for (const value of toDense(product).data)
        expect(Math.abs(value / (k * tenths[0]) - 1)).toBeLessThan(4e-7);
    tenths[0] = Infinity;
    for (const product of products()) expect(toDense(product).data[0]).toBe(Infinity);
  }
});

it("multiplies a stack without repeating the matrix", () => {
  const s = randomSparse([30, 40], 200, "float64");
  for (const stack of [
    [3, 40, 1],
    [2, 3, 40, 5],
    [0, 40, 2],
  ]) {
    expect(expectDenseTwin(s, whole(stack, "float64")).kind).toBe("dense");
    expectDenseTwin(reshape(s, [1, 1, 1, 30, 40]), whole(stack, "float64"));
    expectDenseTwin(randomSparse([30, 40], 3, "float64"), whole(stack, "float64"));
    if (stack[0]) expect(expectDenseTwin(s, randomSparse(stack, 50, "float64")).kind).toBe("sparse");
  }
  const tangents = sparse({ shape: [1e9, 40, 1], indices: [[7, 3, 0]], values: [1] });
  expect(matmul(s, tangents)).toMatchObject({ kind: "sparse", shape: [1e9, 30, 1] });
});

it("shares a pattern and its transpose, but never values", () => {
  const s = randomSparse([60, 50], 400, "float64");
  const b = whole([60, 3], "float64");
  const { positions } = transpose(s) as typeof s;
  expect((transpose(mul(s, 2)) as typeof s).positions).toBe(positions);
  expect((add(s, mul(s, 2)) as typeof s).positions).toBe(s.positions);
  expectDenseTwin(transpose(s), b);
  s.values.fill(2);
  expectDenseTwin(transpose(s), b);
  expectDenseTwin(reshape(s, [50, 60]), b);
});

it("multiplies a table that is too large for scratch, wherever it lives", () => {
  const [k, n] = [2000, 1800];
  const s = randomSparse([40, k], 20_000, "float64");
  const b = whole([k, n], "float64");
  const wanted = matmul(toDense(s), b).data;
  // The first call makes room in the arenas for the second.
  for (const table of [b, b, resident(b)])
    expectSame(toDense(matmul(s, table)).data, wanted, "a large table");
});

it("keeps indicator columns beside numeric ones sparse, until dense is as quick", () => {
  const joined = (classes: number) =>
    concat([randomSparse([100, classes], 100, "float32"), whole([100, 5], "float32")], 1);
  expect([joined(120).kind, joined(60).kind]).toEqual(["sparse", "dense"]);
});

it("multiplies one matrix by stored rows that repeat, change and come back", () => {
  const indices = () => Array.from({ length: 400 }, () => next(100));
  const a = sparse({ shape: [100, 100], rows: indices(), cols: indices(), values: indices() });
  for (const rows of [
    [3, 70, 9],
    [3, 70, 9],
    [3, 9, 70],
    [3, 9, 71],
    [3, 9],
    [3, 70, 9],
  ]) {
    const b = rowSparse({ shape: [100, 4], rows, values: whole([4 * rows.length], "float64").data });
    const scaled = mul(a, 1 + next(5));
    const product = matmul(scaled, b);
    expect(product.kind).toBe("rowSparse");
    expectSame(toDense(product).data, toDense(matmul(toDense(scaled), toDense(b))).data, String(rows));
  }
});
