import { afterEach, describe, expect, test, vi } from "vitest";
import { expectError } from "../../../../tests/support/errors";
import { expectClose, valuesOf } from "../../../../tests/support/values";
import {
  abs,
  add,
  astype,
  banded,
  dense,
  det,
  div,
  inv,
  matmul,
  mul,
  norm,
  rand,
  randn,
  reshape,
  slogdet,
  solve,
  sparse,
  stack,
  sub,
  sum,
  take,
  toDense,
  transpose,
} from "../../src";
import { factorSparse } from "../../src/linalg/sparse/factor";
import { matrixOf, type SparseMatrix } from "../../src/linalg/sparse/matrix";
import { assemble, freeLaplacian, generator, HARD, remapped, stencil } from "./sparse-matrices";

const vector = (n: number, seed = 1) => randn([n], { seed, dtype: "float64" });

function expectSmallResidual(a, x, b): void {
  expect(norm(sub(matmul(a, x), b)) / (norm(a) * norm(x))).toBeLessThan(1e-15);
}

afterEach(() => vi.unstubAllGlobals());

describe.each(Object.entries(HARD))("%s", (_, make) => {
  test.each([1, 2, 3])("solves to rounding, and has the dense determinant (seed %i)", (seed) => {
    const a = make(generator(seed));
    const b = vector(a.shape[0], seed);
    expectSmallResidual(a, solve(a, b), b);
    const [found, wanted] = [slogdet(a), slogdet(toDense(a))];
    expect(found.sign).toBe(wanted.sign);
    expect(found.logAbsDet).toBeCloseTo(wanted.logAbsDet, 7);
  });

  test("the same factors give the transposed solution, and the inverse at the entries", () => {
    const a = make(generator(4));
    const factors = factorSparse("solve", matrixOf(a) as SparseMatrix, 2 ** -50);
    const b = vector(a.shape[0]);
    const x = Float64Array.from(b.data);
    factors?.solve(x, true);
    expectSmallResidual(transpose(a), dense(x), b);
    const inverse = toDense(transpose(inv(toDense(a)))).data;
    expectClose(dense(factors?.inverseAtEntries() ?? []), dense(a.positions.map((p) => inverse[p])), 1e-8);
  });

  test("scaling rows and columns across the range of exponents only scales the solution", () => {
    const r = generator(5);
    const a = make(r);
    const [n] = a.shape;
    const [rows, columns] = [100, 30].map((range) =>
      Array.from({ length: n }, () => 10 ** (range * r.signed())),
    );
    const scaled = remapped(a, (i, j, value) => [i, j, rows[i] * value * columns[j]]);
    const b = vector(n);
    expectClose(mul(solve(scaled, mul(b, dense(rows))), dense(columns)), solve(a, b), 1e-8);
  });

  test("a row that combines two others makes it singular", () => {
    const r = generator(6);
    const a = toDense(make(r));
    const [n] = a.shape;
    const [target, first, second] = r.order(n);
    const dependent = assemble(n, (put) =>
      a.data.forEach((value, position) => {
        const [i, j] = [Math.floor(position / n), position % n];
        if (value === 0 || i === target) return;
        put(i, j, value);
        if (i === first || i === second) put(target, j, value * (i === first ? 0.3 : -1.7));
      }),
    );
    expectError(() => solve(dependent, vector(n)), "singular");
    expect(det(dependent)).toBe(0);
  });
});

test("a Laplacian with no fixed point is singular, whether its roundings cancel or add up", () => {
  const { unit } = generator(1);
  for (const sides of [[3000], [60, 60], [12, 12, 12]]) {
    for (const weight of [() => 1, () => 0.1, () => 1 / 3, unit]) {
      const a = freeLaplacian(sides, weight);
      const b = vector(a.shape[0]);
      expectError(() => solve(a, b), "singular");
      if (weight === unit) expectError(() => solve(astype(a, "float32"), b), "singular");
      const pinned = add(
        a,
        assemble(a.shape[0], (put) => put(0, 0, 1e-3)),
      );
      expectSmallResidual(pinned, solve(pinned, b), b);
    }
  }
});

test("a pattern that cannot be regular is singular, and a value that is not finite gives NaN", () => {
  const a = stencil([15, 15], 4);
  expectError(
    () =>
      solve(
        remapped(a, (i, j, value) => [i, i < 3 ? j % 2 : j, value]),
        vector(225),
      ),
    "singular",
  );
  expectError(
    () =>
      solve(
        remapped(a, (i, j, value) => [i || 1, j, value]),
        vector(225),
      ),
    "singular",
  );
  for (const bad of [NaN, Infinity]) {
    const spoilt = remapped(a, (i, j, value) => [i, j, i === 7 && j === 8 ? bad : value]);
    expect(valuesOf(solve(spoilt, vector(225))).every(Number.isNaN)).toBe(true);
    expect(det(spoilt)).toBeNaN();
  }
});

test("matrices, stacks and other dtypes on either side give the dense answer", () => {
  const a = stencil([11, 11], 4, 0.25);
  const both = stack([a, transpose(mul(a, 2))]);
  expect(both.kind).toBe("sparse");
  for (const left of [a, both, astype(a, "float32"), astype(mul(a, 4), "int32")]) {
    for (const shape of [[121], [121, 3], [121, 0], [2, 121, 2], [3, 1, 121, 1]]) {
      const b = randn(shape, { seed: 1, dtype: "float32" });
      const [found, wanted] = [solve(left, b), solve(toDense(left), b)];
      expect(found.dtype).toBe(wanted.dtype);
      expectClose(found, wanted, 1e-6);
    }
    expectClose(inv(left), inv(toDense(left)), 1e-6);
  }
  expectClose(slogdet(both).logAbsDet, slogdet(toDense(both)).logAbsDet);
  expectError(() => solve(stack([a, mul(a, 0)]), vector(121)), "singular", "matrix 1 of");
  expect(det(stencil([100], 2))).toBe(101);
});

test("a large tall or wide matrix gives least squares or the shortest solution", () => {
  const r = generator(1);
  const [m, n] = [40_000, 20_000];
  const entry = (put, i: number) => [
    put(i, i >> 1, 2 + r.unit()),
    put(i, ((i >> 1) + 1 + (i % 2) * 50) % n, r.signed()),
  ];
  const a = assemble(
    m,
    (put) => {
      for (let i = 0; i < m; i++) entry(put, i);
    },
    n,
  );
  const b = vector(m);
  const x = solve(a, b);
  expect(norm(matmul(transpose(a), sub(matmul(a, x), b)))).toBeLessThan(1e-11);
  // The shortest solution is the one in the range of `a`.
  const inRange = matmul(a, x);
  expectClose(solve(transpose(a), matmul(transpose(a), inRange)), inRange);
  const repeated = take(
    a,
    Int32Array.from({ length: n }, (_, j) => j || 1),
    1,
  );
  expectError(() => solve(repeated, b), "singular", "dependent columns");
});

test("pivots that are delayed all along a chain do not pile up", () => {
  const n = 100_000;
  const differences = banded([-1, 1], [0, 1], [n, n + 1]);
  const b = vector(n);
  const x = solve(differences, b);
  expectClose(matmul(differences, x), b, 1e-9);
  expect(Math.abs(sum(x)) / sum(abs(x))).toBeLessThan(1e-9);
});

test("a cyclic system with a growing and a decaying mode is solved, though partial pivoting overflows", () => {
  for (const n of [600, 20_000]) {
    const a = assemble(n, (put) => {
      for (let i = 0; i < n; i++) {
        put(i, i, 1.01);
        put(i, i ^ 1, i % 2 ? 0.2 : 0.1);
        put(i, (i + 2) % n, -1);
      }
    });
    const b = vector(n);
    for (const side of [a, transpose(a)]) expectSmallResidual(side, solve(side, b), b);
    expect(slogdet(a).logAbsDet).toBeCloseTo((n / 2) * Math.log(1.01 + Math.sqrt(0.02)), 6);
  }
});

test("a system far too large to be dense is solved, with fronts for the product kernel", () => {
  const a = stencil([24, 24, 24], 6);
  const b = vector(24 ** 3);
  expectSmallResidual(a, solve(a, b), b);
  expectClose(reshape(div(solve(mul(a, 1e-300), mul(b, 1e-290)), 1e10), [-1]), solve(a, b));
});

test("fill past the limit is refused before any of it is stored", () => {
  const n = 60_000;
  const cols = rand([6 * n], { seed: 1, dtype: "float64" }).data.map((u, e) =>
    e < n ? e : Math.floor(u * n),
  );
  const a = sparse({
    shape: [n, n],
    rows: cols.map((_, e) => e % n),
    cols,
    values: cols.map((_, e) => (e < n ? 9 : 1)),
  });
  expectError(() => solve(a, vector(n)), "limit", "conjugateGradient");
});

test("without WebAssembly the answers are the same", async () => {
  const matrices = Object.values(HARD).map((make) => make(generator(1)));
  const wanted = matrices.map((a) => solve(a, vector(a.shape[0])));
  vi.stubGlobal("WebAssembly", undefined);
  vi.resetModules();
  const plain = await import("../../src");
  for (const [i, a] of matrices.entries()) expectClose(plain.solve(a, vector(a.shape[0])), wanted[i]);
});
