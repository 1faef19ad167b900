import { describe, expect, it } from "vitest";
import { codeOf } from "../../../../tests/support/errors";
import { expectClose, valuesOf } from "../../../../tests/support/values";
import {
  add,
  astype,
  dense,
  diagonal,
  get,
  inv,
  lower,
  matmul,
  mul,
  randn,
  reshape,
  rowSparse,
  slice,
  solve,
  sparse,
  sub,
  symmetric,
  toDense,
  transpose,
  upper,
} from "../../src";
import { identity, matrix } from "./support";

describe("full matrices", () => {
  it.each([0, 1, 2, 3, 7, 16, 17, 41, 150])("leave small residuals at size %i", (n) => {
    const a = randn([n, n], { seed: n });
    const before = valuesOf(a);
    expectClose(matmul(a, inv(a)), identity(n));
    for (const shape of [[n], [n, 0], [n, 3], [n, 70]]) {
      const b = randn(shape, { seed: 1 });
      expectClose(matmul(a, solve(a, b)), b);
    }
    expect(valuesOf(a)).toEqual(before);
  });

  it("pivot", () => {
    const swap = matrix(4, 4, (i, j) => +([0, 2, 1, 3][i] === j));
    expectClose(inv(swap), swap, 0);
    expectClose(
      solve(
        dense([
          [1e-20, 1],
          [1, 1],
        ]),
        dense([1, 2]),
      ),
      dense([1, 1]),
    );
  });

  it("keep float32, and make the rest float64", () => {
    for (const dtype of ["bool", "int32", "float32", "float64"] as const) {
      const a = astype(
        dense([
          [1, 1],
          [0, 1],
        ]),
        dtype,
      );
      const wanted = dtype === "float32" ? dtype : "float64";
      for (const x of [a, upper(a), diagonal([1, 1], { dtype })]) {
        expect([inv(x).dtype, solve(x, a).dtype]).toEqual([wanted, wanted]);
        expectClose(matmul(x, inv(x)), identity(2));
        expectClose(matmul(x, solve(x, a)), a);
      }
      expect(solve(a, dense([1, 2])).dtype).toBe("float64");
    }
  });

  it("give NaN for NaN, not an error", () => {
    expect(
      valuesOf(
        solve(
          dense([
            [0, 1],
            [NaN, 2],
          ]),
          dense([1, 1]),
        ),
      ),
    ).toEqual([NaN, NaN]);
  });

  it("come in stacks, which broadcast", () => {
    const a = randn([2, 1, 3, 3], { seed: 1 });
    const b = randn([4, 3, 2], { seed: 2 });
    expectClose(solve(a, b), matmul(inv(a), b));
    expectClose(solve(a, dense([1, 2, 3])), matmul(inv(a), dense([1, 2, 3])));
    expectClose(reshape(slice(inv(a), 0, 1, 2), [3, 3]), inv(reshape(slice(a, 0, 1, 2), [3, 3])));
    expectClose(solve(diagonal([1, 2, 4]), b), matmul(diagonal([1, 0.5, 0.25]), b));
    expect(() => inv(dense([[[1]], [[0]]]))).toThrow("inv: matrix 1 of the [2, 1, 1] stack is singular");
  });

  it("refuse other shapes", () => {
    const wide = randn([2, 3], { seed: 1 });
    const calls = [
      () => inv(wide),
      () => inv(dense([1])),
      () => solve(wide, dense([1, 2, 3])),
      () => solve(dense([1]), dense([1])),
      () => solve(identity(2), dense([1, 2, 3])),
      () => solve(identity(1), dense([1], [])),
    ];
    for (const call of calls) expect(codeOf(call)).toBe("shape");
  });
});

describe("structured matrices", () => {
  const n = 70;
  const full = add(randn([n, n], { seed: 1 }), mul(identity(n), 20));
  const rows = Array.from({ length: n }, (_, i) => i);
  const values = rows.map((i) => i + 1);
  const kinds = [
    [diagonal(values), "diagonal"],
    [upper(full), "upper"],
    [lower(full), "lower"],
    [symmetric(full), "symmetric"],
    [transpose(full), "dense"],
    [sparse({ shape: [n, n], rows, cols: rows.map((i) => (3 * i + 1) % n), values }), "sparse"],
    [sparse({ shape: [n, n], rows: [...rows, 0], cols: [...rows, 5], values: [...values, 9] }), "dense"],
    [rowSparse({ shape: [n, n], rows: rows.toReversed(), values: valuesOf(full) }), "dense"],
  ] as const;

  it.each(kinds.map(([a, kind]) => [a.kind, a, kind] as const))(
    "%s agrees with its dense twin",
    (_, a, kind) => {
      expectClose(inv(a), inv(toDense(a)));
      expect(inv(a).kind).toBe(kind);
      for (const b of [
        dense(values),
        sparse({ shape: [n], indices: [[3]], values: [2] }),
        ...kinds.map(([x]) => x),
      ]) {
        expectClose(solve(a, b), solve(toDense(a), toDense(b)));
      }
    },
  );

  it("keeps the kind of a solution where it can", () => {
    expect(solve(upper(full), upper(full)).kind).toBe("upper");
    expect(solve(lower(full), diagonal(values)).kind).toBe("lower");
    expect(solve(diagonal(values), lower(full)).kind).toBe("lower");
  });

  it("inverts a diagonal too long to hold densely", () => {
    const long = 1e7;
    const a = diagonal(dense(new Float32Array(long).fill(4)));
    expect(get(inv(a), [long - 1, long - 1])).toBe(0.25);
    expect(solve(a, a).kind).toBe("diagonal");
    expect(get(solve(a, sparse({ shape: [long, long], rows: [5], cols: [9], values: [2] })), [5, 9])).toBe(
      0.5,
    );
  });

  it("solves a huge sparse matrix by its entries, or refuses it at once", () => {
    const long = 200_000;
    const rows = Int32Array.from({ length: long }, (_, i) => i);
    const shape = [long, long];
    const twos = new Float64Array(long).fill(2);
    const shift = sparse({ shape, rows, cols: rows.map((i) => (i + 1) % long), values: twos });
    expect(get(solve(shift, dense(rows)), [7])).toBe(3);
    expect(get(inv(shift), [7, 6])).toBe(0.5);
    expect(codeOf(() => inv(add(shift, diagonal(dense(twos)))))).toBe("limit");
    expect(codeOf(() => inv(sparse({ shape, rows, cols: rows.map((i) => i || 1), values: twos })))).toBe(
      "singular",
    );
    expect(codeOf(() => inv(sparse({ shape: [9e7, 9e7], rows: [0], cols: [0], values: [1] })))).toBe(
      "singular",
    );
  });
});

describe("least squares", () => {
  it("leaves a residual orthogonal to the columns", () => {
    const a = randn([60, 7], { seed: 1 });
    const b = randn([60, 3], { seed: 2 });
    expectClose(
      matmul(transpose(a), sub(matmul(a, solve(a, b)), b)),
      matrix(7, 3, () => 0),
    );
  });

  it.each([1, 1e-200, 1e200])("fits a line at scale %d", (scale) => {
    const a = mul(
      dense([
        [1, 0],
        [1, 1],
        [1, 2],
      ]),
      scale,
    );
    expectClose(solve(a, mul(dense([1, 2, 6]), scale)), dense([0.5, 2.5]));
  });

  it("refuses dependent columns", () => {
    expect(() =>
      solve(
        dense([
          [0.1, 0.3],
          [0.2, 0.6],
          [0.7, 2.1],
        ]),
        dense([1, 2, 3]),
      ),
    ).toThrow("has dependent columns");
  });
});
