// Core and static have one definition of "singular", and every kind has one determinant.
import * as core from "@structured-arrays/core";
import { eye, fill, zeros } from "@structured-arrays/fill";
import * as fixed from "@structured-arrays/static";
import { expect, test } from "vitest";

const {
  add,
  astype,
  dense,
  diagonal,
  lower,
  matmul,
  mul,
  randn,
  sparse,
  toArray,
  toDense,
  transpose,
  upper,
} = core;

function succeeds(f: () => unknown): boolean {
  try {
    f();
    return true;
  } catch (error) {
    if (core.isArrayError(error, "singular") || core.isArrayError(error, "notPositiveDefinite")) return false;
    throw error;
  }
}

test.each([2, 3, 4, 6, 9, 36])(
  "core, static and a batch agree on nearly singular matrices of order %i",
  (n) => {
    for (const [dtype, decades] of [
      ["float64", 13],
      ["float32", 4],
    ] as const) {
      const verdicts = new Set<boolean>();
      for (let seed = 0, count = n > 10 ? 16 : 50; seed < count; seed++) {
        const gap = 10 ** -(decades + (4 * seed) / count);
        const [left, right] = [randn([n, n - 1], { seed }), randn([n - 1, n], { seed: seed + 100 })];
        const near = add(matmul(left, right), mul(randn([n, n], { seed: seed + 200 }), gap));
        const cases = [
          ["inv", near],
          ["cholesky", add(matmul(left, transpose(left)), mul(eye(n), gap))],
        ] as const;
        for (const [verb, matrix] of cases) {
          const a = toDense(astype(matrix, dtype));
          const single = fixed.smatrix(toArray(a), { dtype });
          const verdict = succeeds(() => core[verb](a));
          const others = [single, fixed.batch(a.data, [n, n])].map((x) => succeeds(() => fixed[verb](x)));
          expect(others, `${verb} ${dtype} ${seed}`).toEqual([verdict, verdict]);
          expect(core.det(a) === 0).toBe(fixed.det(single) === 0);
          verdicts.add(verdict);
        }
      }
      expect(verdicts.size).toBe(2);
    }
  },
);

test("a triangular matrix is singular only with a 0 on its diagonal, however it is stored", () => {
  for (const triangle of [upper, lower]) {
    const a = triangle(randn([90, 90], { seed: 1 }));
    expect(core.det(toDense(a))).toBe(core.det(a));
    expect(succeeds(() => core.inv(toDense(a))) && succeeds(() => fixed.inv(fixed.smatrix(toArray(a))))).toBe(
      true,
    );
  }
});

test("det is NaN for every kind that holds NaN or an infinity", () => {
  for (const [bad, other] of [
    [NaN, 0],
    [Infinity, 0],
    [Infinity, 2],
  ]) {
    const rows = [
      [bad, 0],
      [0, other],
    ];
    const kinds = [
      dense(rows),
      upper(rows),
      lower(rows),
      core.symmetric(rows),
      diagonal([bad, other]),
      fill(bad, [2, 2]),
      diagonal(fill(bad, [2])),
      sparse({ shape: [2, 2], rows: [0], cols: [0], values: [bad] }),
      upper([
        [1, bad],
        [0, other],
      ]),
    ];
    expect([...kinds.map((x) => core.det(x)), fixed.det(fixed.smatrix(rows))].every(Number.isNaN)).toBe(true);
  }
});

test("a fill too large to store has a rank and a pseudo-inverse", () => {
  const a = fill(2, [1e6, 1e5]);
  expect([core.matrixRank(a), core.matrixRank(zeros([1e6, 1e6])), core.matrixRank(eye(1e5, 2e5))]).toEqual([
    1, 0, 1e5,
  ]);
  expect(core.get(core.pinv(a), [0, 0])).toBe(0.5e-11);
  expect(core.slogdet(fill(2, [1e6, 1e6]))).toEqual({ sign: 0, logAbsDet: -Infinity });
  expect(succeeds(() => core.cholesky(fill(2, [1e6, 1e6])))).toBe(false);
  expect(core.slogdet(mul(eye(9e7), 2)).logAbsDet / 9e7).toBeCloseTo(Math.LN2, 12);
});

test.each([
  [20, 20, 0.25],
  [20, 20, -3],
  [30, 17, -2],
  [17, 30, 1],
])("a %i×%i fill of %d has its factors", (m, n, value) => {
  const a = fill(value, [m, n]);
  const expectClose = (x, y) => expect(core.max(core.abs(core.sub(x, y)))).toBeLessThan(1e-12);
  const [{ l, u }, { q, r }, singular] = [core.lu(a), core.qr(a), core.svd(a)];
  const products = [matmul(l, u), matmul(q, r), matmul(mul(singular.u, singular.s), singular.vt)];
  const bases = [q, singular.u, transpose(singular.vt)];
  expectClose(singular.s, core.svd(toDense(a)).s);
  if (m === n) {
    const { values, vectors } = core.eigh(a);
    products.push(matmul(mul(vectors, values), transpose(vectors)));
    bases.push(vectors);
    expectClose(values, core.eigh(toDense(a)).values);
    expectClose(core.expm(a), core.expm(toDense(a)));
  }
  for (const product of products) expectClose(product, a);
  for (const basis of bases) expectClose(matmul(transpose(basis), basis), eye(Math.min(m, n)));
  expect(core.expm(zeros([1e5, 1e5])).kind).toBe("diagonal");
});
