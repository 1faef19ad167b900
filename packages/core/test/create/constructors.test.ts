import { runInNewContext } from "node:vm";
import * as core from "@structured-arrays/core";
import { describe, expect, test } from "vitest";
import { expectError } from "../../../../tests/support/errors";

const { dense, toArray } = core;

describe("dense", () => {
  test("views a typed array, from any realm", () => {
    for (const data of [new Float32Array(6), runInNewContext("new Float32Array(6)")]) {
      const x = dense(data, [2, 3]);
      expect(x.data).toBe(data);
      expect(x).toMatchObject({ kind: "dense", dtype: "float32", shape: [2, 3] });
    }
  });

  test("infers dtype and shape", () => {
    const described = (x) => `${x.dtype} ${x.shape}`;
    expect(described(dense(5))).toBe("float64 ");
    expect(described(dense([[], []]))).toBe("float64 2,0");
    expect(described(dense([true, false]))).toBe("bool 2");
    expect(described(dense(Int16Array.of(-7)))).toBe("int32 1");
    expect(toArray(dense(Uint32Array.of(2 ** 32 - 1)))).toEqual([2 ** 32 - 1]);
    expect(toArray(dense([Float32Array.of(1, 2), [3, 4]], { dtype: "int32" }))).toEqual([
      [1, 2],
      [3, 4],
    ]);
  });

  test("keeps its own copy of the shape", () => {
    const shape = [2];
    const x = dense([1, 2], shape);
    shape[0] = 9;
    expect(x.shape).toEqual([2]);
  });

  test("refuses what it would misread", () => {
    expectError(() => dense([[1, 2], [3]]), "shape", "ragged");
    expectError(() => dense([[1], 2]), "shape", "ragged");
    expectError(() => dense([1, [2]]), "shape", "depth");
    expectError(() => dense([1, "2"]), "dtype", "string");
    expectError(() => dense([1, null]), "dtype");
    expectError(() => dense(new Array(2)), "dtype", "undefined");
    expectError(() => dense([1.5], { dtype: "int32" }), "dtype", "1.5 does not fit int32");
    expectError(() => dense(Uint8Array.of(0, 255)), "dtype", "255");
    expectError(() => dense(BigInt64Array.of(1n)), "dtype", "bigint");
    expectError(() => dense([1], { dtype: "half" }), "dtype", "half");
    expectError(() => dense([1, 2], [-2]), "shape");
    expectError(() => dense([1, 2], 2), "shape");
    expectError(() => dense(core.diagonal([1])), "dtype", "toDense");
    const loop = [];
    loop.push(loop);
    expectError(() => dense(loop), "limit");
  });

  test("an array whose buffer was transferred away is refused", () => {
    const x = dense(new Float64Array(100));
    structuredClone(x.data, { transfer: [x.data.buffer] });
    expectError(() => core.sum(x), "shape", "0 values do not fill [100]");
  });
});

describe("sparse and rowSparse", () => {
  test("reads every element of a long rowSparse array, before and after it indexes the rows", () => {
    const rows = Array.from({ length: 200 }, (_, i) => (i * 37) % 301);
    const x = core.rowSparse({ shape: [301, 1], rows, values: rows.map((row) => row + 1) });
    const read = Array.from({ length: 301 }, (_, row) => [core.get(x, [row, 0])]);
    expect(read).toEqual(toArray(x));
  });
  test("add repeated positions, at sizes on both sides of the radix sort", () => {
    for (const count of [20, 5000]) {
      const rows = core.rand([count], { seed: 1 }).data.map((u) => Math.floor(u * 9) * 1e6);
      const cols = core.rand([count], { seed: 2 }).data.map((u) => Math.floor(u * 40) * 1e7);
      const x = core.sparse({ shape: [1e7, 9e8], rows, cols, values: rows.map(() => 1) });
      expect(x.positions).toEqual(
        Float64Array.from(new Set(rows.map((row, i) => row * 9e8 + cols[i]))).sort(),
      );
      expect(core.get(x, [rows[0], cols[0]])).toBe(
        rows.filter((row, i) => row === rows[0] && cols[i] === cols[0]).length,
      );
    }
    expect(toArray(core.rowSparse({ shape: [3], rows: [2, 0, 2], values: [1, 2, 3] }))).toEqual([2, 0, 4]);
  });

  test("take a vector's indices as numbers, in a list or an array", () => {
    expect(core.toArray(core.sparse({ shape: [3], indices: [2, 0], values: [1, 2] }))).toEqual([2, 0, 1]);
    expectError(() => core.sparse({ shape: [2, 2], indices: [1], values: [1] }), "bounds");
    expect(core.toArray(core.sparse({ shape: [3], indices: core.dense([1]), values: [4] }))).toEqual([
      0, 4, 0,
    ]);
    expectError(() => core.sparse({ shape: [3], indices: 1, values: [] }), "dtype");
  });

  test("check every index and count", () => {
    const shape = [2, 2];
    expectError(() => core.sparse({ shape, rows: [2], cols: [0], values: [1] }), "bounds");
    expectError(() => core.sparse({ shape, rows: [0], cols: [2 ** 32], values: [1] }), "bounds");
    expectError(() => core.sparse({ shape, indices: [[0, 0.5]], values: [1] }), "bounds");
    expectError(() => core.sparse({ shape, rows: [0], cols: [0, 1], values: [1] }), "shape");
    expectError(() => core.sparse({ shape, rows: [0], cols: [0], values: [1, 2] }), "shape");
    expectError(() => core.sparse({ shape: [1e9, 1e9], indices: [], values: [] }), "limit");
    expectError(() => core.rowSparse({ shape, rows: [-1], values: [1, 2] }), "bounds");
    expectError(() => core.rowSparse({ shape, rows: [0], values: [1] }), "shape");
  });
});

test("constructors of structured kinds copy their values", () => {
  const v = Float64Array.of(1, 2);
  const m = dense([
    [1, 2],
    [3, 4],
  ]);
  const made = [
    core.diagonal(v),
    core.sparse({ shape: [2, 2], rows: [0, 1], cols: [0, 1], values: v }),
    core.rowSparse({ shape: [2, 2], rows: [0], values: v }),
    core.upper(m),
    core.resident(m),
  ];
  v.fill(9);
  m.data.fill(9);
  expect(made.map((x) => core.get(x, [0, 0]))).toEqual([1, 1, 1, 1, 1]);
});

describe("offset", () => {
  const x = core.offset(dense([1, 2, 3]), [-1]);

  test("is read from its origin, and keeps it through elementwise verbs", () => {
    expect(core.get(x, [-1])).toBe(1);
    const y = core.where(core.greater(x, 1), core.add(core.neg(x), core.mul(x, 3)), 0);
    expect(y).toMatchObject({ kind: "offset", origin: [-1] });
    expect(toArray(y)).toEqual([0, 4, 6]);
    expect(toArray(core.add(x, x, dense([0, 0, 0])))).toEqual([2, 4, 6]);
    expect(core.format(x)).toContain("from [-1]");
  });

  test("is refused where axes would be mixed up", () => {
    expectError(() => core.get(x, [2]), "bounds", "from [-1]");
    expectError(() => core.add(x, dense([1, 2, 3])), "shape", "origins differ");
    expectError(() => core.sum(x), "shape", "offset");
    expectError(() => core.offset(x, [0.5]), "bounds");
    expect(core.equals(x, x.parent)).toBe(false);
  });
});

describe("rand and randn", () => {
  test.each(["float32", "float64"])("have the right moments in %s", (dtype) => {
    const u = core.rand([100_000], { seed: 3, dtype });
    const z = core.randn([100_001], { seed: 3, dtype });
    expect([u.dtype, core.min(u) >= 0, core.max(u) < 1]).toEqual([dtype, true, true]);
    expect(core.mean(u)).toBeCloseTo(1 / 2, 2);
    expect(core.mean(core.pow(u, 2))).toBeCloseTo(1 / 3, 2);
    expect(core.mean(z)).toBeCloseTo(0, 1.5);
    expect(core.mean(core.pow(z, 2))).toBeCloseTo(1, 1.5);
    expect(core.mean(core.pow(z, 4))).toBeCloseTo(3, 0.7);
  });

  test("differ by seed, and without one", () => {
    const first = [0, 1, 0.5, 2 ** 32, -1, undefined, undefined].map(
      (seed) => core.rand([1], { seed }).data[0],
    );
    expect(new Set(first).size).toBe(first.length);
  });
});
