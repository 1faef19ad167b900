import { describe, expect, test } from "vitest";
import { codeOf, expectError } from "../../../../tests/support/errors";
import { expectClose, valuesOf } from "../../../../tests/support/values";
import {
  abs,
  add,
  astype,
  banded,
  cholesky,
  dense,
  det,
  diag,
  diagonal,
  exp,
  get,
  kron,
  matmul,
  mul,
  norm,
  randn,
  slogdet,
  solve,
  sub,
  toArray,
  toDense,
  transpose,
  tridiagonal,
} from "../../src";
import { load, revive, save } from "../../src/io";
import { generator } from "./sparse-matrices";

const vector = (n: number, seed = 1) => randn([n], { seed, dtype: "float64" });

describe("making one", () => {
  test("copies its bands, in any order, and takes their dtype", () => {
    const main = Float32Array.of(1, 2);
    const a = banded([0.5, main, 7], [1, 0, 5], [2, 3]);
    main[0] = 9;
    expect([a.dtype, [...a.offsets], toArray(a)]).toEqual([
      "float32",
      [0, 1],
      [
        [1, 0.5, 0],
        [0, 2, 0.5],
      ],
    ]);
    expect([2, 2.5].map((k) => tridiagonal(k, Int32Array.of(1, 2), k).dtype)).toEqual(["int32", "float64"]);
    expect(toArray(tridiagonal([], [3], []))).toEqual([[3]]);
    expect(tridiagonal([], [], []).shape).toEqual([0, 0]);
    expect(get(banded([[4, 5]], [2 - 1e7], [1e7, 1e7]), [1e7 - 1, 1])).toBe(5);
  });

  test("refuses what does not fit", () => {
    expectError(() => banded([1, 2], [0], [2, 2]), "shape", "2 bands but 1 offsets");
    expectError(() => banded([1, 2], [0, 0], [2, 2]), "bounds", "repeat");
    expectError(() => banded([1], [0.5], [2, 2]), "bounds");
    expectError(() => banded([1], [0], [2]), "shape");
    expectError(() => banded([[[1], [2]]], [0], [2, 2]), "shape");
    expectError(() => banded([0.5], [0], [2, 2], { dtype: "int32" }), "dtype");
    expectError(() => banded([1], [0], [2 ** 32, 2 ** 20 * 3]), "limit");
    expectError(() => tridiagonal([1, 2], [1, 2], [1]), "shape", "offset -1");
    expectError(() => tridiagonal(1, 2, 1), "shape", "use banded");
  });

  test("files and messages keep it", () => {
    const a = banded([[1, 2], 3], [-1, 1], [3, 4]);
    for (const { back } of [load(save({ back: a })), revive(structuredClone({ back: a }))])
      expect([back.kind, back.family, toArray(back)]).toEqual(["banded", a.family, toArray(a)]);
    expectError(() => revive({ ...a, offsets: Int32Array.of(1, -1) }), "format");
  });
});

test("verbs keep the kind at a size that cannot be dense", () => {
  const n = 100_000;
  const a = banded([-1, 4, vector(n - 300)], [-1, 0, 300], [n, n]);
  const d = diagonal(vector(n));
  const results = [
    add(a, transpose(a)),
    sub(a, d),
    mul(2, a),
    mul(a, a),
    abs(a),
    astype(a, "float32"),
    matmul(a, a),
    matmul(d, a),
  ];
  expect(results.map((x) => x.kind)).toEqual(results.map(() => "banded"));
  const v = vector(n, 2);
  expectClose(matmul(matmul(a, transpose(a)), v), matmul(a, matmul(v, a)));
  expect(kron(a, tridiagonal(1, [1, 1], 1)).kind).toBe("sparse");
  expect(diag(a).shape).toEqual([n]);
  expect(exp(tridiagonal(1, [1, 1], 1)).kind).toBe("dense");
});

test("tridiagonal systems give the dense answer or its error, with and without pivoting", () => {
  const r = generator(1);
  for (let trial = 0; trial < 120; trial++) {
    const n = 48 + r.below(20);
    const shift = [0, 1, 2.1, 3][trial % 4];
    const scale = [1, 1e-300, 1e300][trial % 3];
    const band = (length: number, centre = 0) =>
      Array.from({ length }, () => (trial % 5 === 0 && r.unit() < 0.02 ? 0 : scale * (centre + r.signed())));
    const a = tridiagonal(band(n - 1), band(n, shift), band(n - 1));
    const b = mul(randn([n, 2], { seed: trial, dtype: "float64" }), scale);
    const code = codeOf(() => solve(toDense(a), b));
    expect(codeOf(() => solve(a, b))).toBe(code);
    if (code) continue;
    expectClose(solve(a, b), solve(toDense(a), b), 1e-9);
    expect(slogdet(a).sign).toBe(slogdet(toDense(a)).sign);
    expect(slogdet(a).logAbsDet).toBeCloseTo(slogdet(toDense(a)).logAbsDet, 7);
  }
});

test("long systems are solved to rounding, or found singular", () => {
  const n = 100_001;
  const b = vector(n);
  const regular = [
    banded([-1, 2, -1], [-1, 0, 1], [n, n]),
    banded([1, 0.5, 1], [-1, 0, 1], [n, n]),
    banded([1, -4, 6.01, -4, 1], [-2, -1, 0, 1, 2], [n, n]),
    banded([-1, 1], [-1, 0], [n, n]),
    banded([-1, 2.5, -1], [-9000, 0, 9000], [n, n]),
  ];
  for (const a of regular) {
    const x = solve(a, b);
    expect(norm(sub(matmul(a, x), b)) / norm(x)).toBeLessThan(1e-14);
  }
  expect(det(regular[0])).toBe(n + 1);
  const free = new Float64Array(n).fill(0.2).with(0, 0.1).with(-1, 0.1);
  expectError(() => solve(tridiagonal(-0.1, free, -0.1), b), "singular");
  expectError(() => solve(banded([1, 1], [-1, 1], [n, n]), b), "singular");
});

test("the Cholesky factor is banded, and reads the lower bands alone", () => {
  for (const offsets of [[0], [-1, 0, 2], [-6, -2, 0], [-5, 0, 1]]) {
    const bands = offsets.map((offset) => (offset ? mul(vector(30 - Math.abs(offset)), 0.5) : 9));
    const a = banded(bands, offsets, [30, 30]);
    expect(cholesky(a).kind).toBe("banded");
    expectClose(cholesky(a), cholesky(toDense(a)));
  }
  const n = 100_000;
  const a = banded([-1, 2, -1], [-1, 0, 1], [n, n]);
  const l = cholesky(a);
  expect(norm(sub(matmul(l, transpose(l)), a))).toBeLessThan(1e-12);
  for (const main of [1, NaN])
    expectError(() => cholesky(banded([-1, main], [-1, 0], [n, n])), "notPositiveDefinite");
  const free = new Float64Array(n)
    .fill(0.2 + 3e-17)
    .with(0, 0.1)
    .with(-1, 0.1);
  expectError(() => cholesky(tridiagonal(-0.1, free, 7)), "notPositiveDefinite");
  expect(valuesOf(cholesky(tridiagonal(2, dense([4, 5]), 2)))).toEqual([2, 0, 1, 2]);
});
