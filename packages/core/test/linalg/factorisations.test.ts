// Residuals and orthogonality, at sizes on both sides of the change from plain loops to blocked kernels.
import { describe, expect, it, vi } from "vitest";
import { codeOf } from "../../../../tests/support/errors";
import { expectClose, valuesOf } from "../../../../tests/support/values";
import {
  type AnyArray,
  add,
  astype,
  cholesky,
  type Dense,
  dense,
  diag,
  diagonal,
  div,
  eigh,
  expm,
  get,
  inv,
  lower,
  lu,
  matmul,
  matrixPower,
  matrixRank,
  mul,
  pinv,
  qr,
  randn,
  slogdet,
  solve,
  sparse,
  stack,
  sub,
  svd,
  symmetric,
  take,
  toDense,
  transpose,
  upper,
} from "../../src";
import { identity, matrix } from "./support";

const SHAPES = [
  [1, 1],
  [3, 3],
  [2, 5],
  [7, 4],
  [33, 33],
  [70, 19],
  [18, 101],
  [700, 3],
];

/** Singular values from 1 down, by their place `t` from 0 to 1. */
const SPECTRA: Record<string, (t: number) => number> = {
  even: (t) => 1 - t / 2,
  graded: (t) => 1e-18 ** t,
  deficient: (t) => (t < 0.4 ? 1 - t : 0),
  clustered: (t) => (t < 0.5 ? 1 : 0.5) + 1e-15 * t,
};

const basis = (rows: number, columns: number, seed: number) => qr(randn([rows, columns], { seed })).q;
const spectrumOf = (name: string, size: number) =>
  dense(Array.from({ length: size }, (_, i) => SPECTRA[name](i / size)));

/** Matrices whose largest singular value is about 1 or less. */
function samples(m: number, n: number): Dense[] {
  const size = Math.min(m, n);
  const [u, vt] = [basis(m, size, m), transpose(basis(n, size, 100 + n))];
  const noise = randn([m, n], { seed: 3 }).data;
  return [
    ...Object.keys(SPECTRA).map((name) => toDense(matmul(mul(u, spectrumOf(name, size)), vt))),
    matrix(m, n, () => 0),
    matrix(m, n, () => 1 / (m + n)),
    matrix(m, n, (i, j) => +(j === i + 1)),
    matrix(m, n, (i, j) => +(Math.abs(i - j) === 1) / 2),
    matrix(m, n, (i, j) => (noise[i * n + j] * 1e-30 ** (2 - (i + 1) / m - (j + 1) / n)) / 4),
  ];
}

const isAscending = (values: number[]) => values.every((x, i) => i === 0 || values[i - 1] <= x);

describe.each([
  ["float64", 2e-14, [1, 1e300, 1e-290]],
  ["float32", 2e-6, [1, 1e36, 1e-30]],
] as const)("in %s", (dtype, tolerance, scales) => {
  const expectSame = (a: AnyArray, b: AnyArray) => expectClose(a, b, tolerance);
  const expectOrthonormal = (q: AnyArray) =>
    expectSame(matmul(transpose(q), astype(q, "float64")), identity(q.shape[1]));

  /** Calls `check` with each sample at some scale, and with a function that undoes the scale. */
  function forEachSample(m: number, n: number, check: (a: Dense, unit: (x: AnyArray) => AnyArray) => void) {
    for (const [i, sample] of samples(m, n).entries()) {
      for (const scale of [1, scales[1 + (i % 2)]]) {
        check(toDense(astype(mul(sample, scale), dtype)), (x) => div(astype(x, "float64"), scale));
      }
    }
  }

  it.each(SHAPES)("lu, qr and svd rebuild a %i×%i matrix", (m, n) => {
    forEachSample(m, n, (a, unit) => {
      const { l, u, p } = lu(a);
      expectSame(matmul(l, unit(u)), take(unit(a), p, 0));
      expect(Math.max(...valuesOf(l).map(Math.abs))).toBe(1);

      const { q, r } = qr(a);
      expectSame(matmul(q, unit(r)), unit(a));
      expectOrthonormal(q);
      expect(
        valuesOf(r).every((x, at) => (at % n < Math.floor(at / n) ? x === 0 : at % (n + 1) > 0 || x >= 0)),
      ).toBe(true);

      const f = svd(a);
      expectSame(matmul(mul(f.u, unit(f.s)), f.vt), unit(a));
      expectOrthonormal(f.u);
      expectOrthonormal(transpose(f.vt));
      expect(isAscending([0, ...valuesOf(f.s).reverse()])).toBe(true);
      expect([l, u, q, r, f.s].map((x) => x.dtype)).toEqual(Array(5).fill(dtype));
    });
  });

  it.each([1, 2, 6, 9, 45])("eigh rebuilds a matrix of order %i from its lower triangle", (n) => {
    forEachSample(n, n, (a, unit) => {
      const { values, vectors } = eigh(a);
      expectSame(matmul(mul(vectors, unit(values)), transpose(vectors)), unit(symmetric(transpose(a))));
      expectOrthonormal(vectors);
      expect(isAscending(valuesOf(values))).toBe(true);
    });
  });

  it.each([1, 5, 40, 97])(
    "cholesky factorises order %i under any scaling, and refuses a singular matrix",
    (n) => {
      const root = randn([n, n + 3], { seed: n });
      const a = div(matmul(root, transpose(root)), n);
      const sizes = matrix(n, 1, (i) => Math.sqrt(scales[i % 3]));
      const scaled = toDense(astype(mul(mul(a, sizes), transpose(sizes)), dtype));
      for (let i = 0; i < n; i++) scaled.data.fill(NaN, i * n + i + 1, i * n + n);
      const l = cholesky(scaled);
      expect([l.kind, l.dtype]).toEqual(["lower", dtype]);
      expectSame(matmul(div(l, sizes), transpose(div(l, sizes))), a);
      for (let seed = 0; seed < 8; seed++) {
        const short = randn([n, n - 1], { seed });
        expect(codeOf(() => cholesky(astype(matmul(short, transpose(short)), dtype)))).toBe(
          "notPositiveDefinite",
        );
      }
    },
  );

  it.each(SHAPES)(
    "pinv and matrixRank find the rank of a %i×%i matrix, and solve agrees with them",
    (m, n) => {
      const [even, , deficient] = samples(m, n);
      const b = randn([m, 2], { seed: 5 });
      for (const scale of scales) {
        const [a, full] = [deficient, even].map((x) => astype(mul(x, scale), dtype));
        const p = mul(astype(pinv(a), "float64"), scale);
        expect(matrixRank(a)).toBe(Math.ceil(0.4 * Math.min(m, n)));
        expectSame(matmul(deficient, matmul(p, deficient)), deficient);
        expectClose(matmul(matmul(p, deficient), p), p, 10 * tolerance);
        expectClose(mul(solve(full, b), scale), matmul(pinv(even), b), 10 * tolerance);
        if (Math.min(m, n) > 1) expect(codeOf(() => solve(a, b))).toBe("singular");
      }
    },
  );
});

it("factorises matrices that take several panels of each width", () => {
  const n = 403;
  const a = randn([n, n], { seed: 1 });
  const x = randn([n, 2], { seed: 2 });
  const times = (...factors: AnyArray[]) =>
    factors.reduceRight((product, factor) => matmul(factor, product), x);
  const { l, u, p } = lu(a);
  expectClose(times(l, u), take(times(a), p, 0));
  const { q, r } = qr(a);
  expectClose(times(q, r), times(a));
  const shifted = add(symmetric(a), mul(identity(n), 50));
  const root = cholesky(shifted);
  expectClose(times(root, transpose(root)), times(shifted));
  expectClose(solve(root, times(root)), x);
  expectClose(times(inv(root), root), x);
  // Its condition number is 10⁶.
  expectClose(times(a, inv(a)), x, 1e-8);
  for (const [left, right] of [
    [root, a],
    [u, transpose(a)],
    [transpose(a), root],
    [a, u],
  ]) {
    expectClose(times(matmul(left, right)), times(left, right));
  }
  const { values, vectors } = eigh(shifted);
  expectClose(times(vectors, diagonal(values), transpose(vectors)), times(shifted));
});

it("turns each vector so that its largest element is positive, at any size", () => {
  for (const n of [4, 30]) {
    const a = randn([n, n], { seed: n });
    for (const rows of [transpose(eigh(a).vectors), svd(a).vt]) {
      for (let i = 0; i < n; i++) {
        const row = valuesOf(take(rows, i, 0));
        expect(Math.max(...row)).toBeGreaterThan(-Math.min(...row));
      }
    }
  }
});

it.each([3, 40])("gives NaN or a typed error at order %i for an element that is not finite", (n) => {
  for (const bad of [NaN, Infinity]) {
    const a = matrix(n, n, (i, j) => (i === n - 1 && j === 0 ? bad : 1 / (1 + i + j) + +(i === j)));
    const results = [eigh(a).values, svd(a).s, qr(a).q, expm(a), pinv(a), inv(a)];
    expect(results.every((x) => valuesOf(x).every(Number.isNaN))).toBe(true);
    expect(valuesOf(lu(a).u).every(Number.isFinite)).toBe(false);
    expect(slogdet(a)).toEqual({ sign: NaN, logAbsDet: NaN });
    expect([codeOf(() => cholesky(a)), codeOf(() => matrixRank(a))]).toEqual([
      "notPositiveDefinite",
      "dtype",
    ]);
  }
});

const VERBS = { cholesky, lu, qr, eigh, svd, expm, pinv, slogdet, matrixRank };
const partsOf = (result: unknown) =>
  (typeof result === "number" || "kind" in (result as object)
    ? [result]
    : Object.values(result as object)
  ).map((x) => (typeof x === "number" ? dense([x], []) : (x as AnyArray)));

describe.each(Object.entries(VERBS) as [string, (a: AnyArray) => unknown][])("%s", (name, verb) => {
  const positive = (n: number, seed: number) => add(randn([n, n], { seed }), mul(identity(n), n + 2));

  it("treats a stack as its matrices", () => {
    for (const n of [0, 3, 34]) {
      const items = [1, 2].map((seed) => astype(positive(n, seed), "float32"));
      const each = items.map((item) => partsOf(verb(item)));
      for (const [i, part] of partsOf(verb(stack(items, 0))).entries()) {
        expectClose(
          part,
          stack(
            each.map((parts) => parts[i]),
            0,
          ),
          0,
        );
      }
    }
    expect(partsOf(verb(randn([0, 2, 2], { seed: 1 })))[0].shape[0]).toBe(0);
    expect(codeOf(() => verb(dense([1, 2])))).toBe("shape");
  });

  it("agrees with its dense twin on every kind", () => {
    const full = name === "cholesky" ? positive(4, 1) : randn([4, 4], { seed: 1 });
    const scattered = sparse({ shape: [4, 4], rows: [0, 1, 3], cols: [2, 0, 1], values: [2, -3, 0.5] });
    const kinds = [upper(full), lower(full), symmetric(full), transpose(full), diagonal(diag(full))];
    for (const a of name === "cholesky" ? kinds : [...kinds, scattered]) {
      const twins = partsOf(verb(toDense(a)));
      for (const [i, part] of partsOf(verb(a)).entries()) {
        if (
          get(
            part,
            part.shape.map(() => 0),
          ) === -Infinity
        )
          expect(valuesOf(twins[i])).toEqual([-Infinity]);
        else expectClose(part, twins[i]);
      }
    }
  });

  it("costs a long diagonal what it stores", () => {
    const a = diagonal(dense(new Float64Array(1e5).map((_, i) => 1 + 1 / (i + 1))));
    for (const part of partsOf(verb(a)))
      if (part.shape.length === 2) expect(["diagonal", "sparse"]).toContain(part.kind);
  });
});

it("gives triangular factors and exponentials their kinds", () => {
  const a = randn([3, 3], { seed: 1 });
  expect(
    [lu(a).l, lu(a).u, qr(a).r, qr(upper(a)).q, expm(lower(a)), expm(symmetric(a))].map((x) => x.kind),
  ).toEqual(["lower", "upper", "upper", "diagonal", "lower", "symmetric"]);
});

it("expm agrees with the eigenvalues, and matrixPower with products", () => {
  const a = symmetric(randn([30, 30], { seed: 1 }));
  const { values, vectors } = eigh(a);
  expectClose(
    expm(a),
    matmul(mul(vectors, dense(valuesOf(values).map(Math.exp))), transpose(vectors)),
    1e-13,
  );
  expectClose(matrixPower(a, 5), matmul(matmul(matmul(a, a), matmul(a, a)), a));
  expectClose(matmul(matrixPower(a, -2), matmul(a, a)), matrixPower(a, 0));
  const counts = astype(
    dense([
      [1, 1],
      [1, 0],
    ]),
    "int32",
  );
  expect([matrixPower(counts, 30).dtype, get(matrixPower(counts, 30), [0, 1])]).toEqual(["int32", 832040]);
  expect(toDense(matrixPower(counts, 1)).data).not.toBe(toDense(counts).data);
  expect(codeOf(() => matrixPower(a, 0.5))).toBe("dtype");
});

it("slogdet holds a determinant that no number does", () => {
  const a = randn([200, 200], { seed: 1 });
  const { sign, logAbsDet } = slogdet(mul(a, 1e-200));
  const logs = valuesOf(svd(a).s).reduce((sum, s) => sum + Math.log(s * 1e-200), 0);
  expect([sign, logAbsDet / logs]).toEqual([slogdet(a).sign, expect.closeTo(1, 12)]);
  expect(slogdet(sub(a, a))).toEqual({ sign: 0, logAbsDet: -Infinity });
});

it("gives the same answers where WebAssembly is forbidden", async () => {
  const a = add(randn([36, 36], { seed: 1 }), mul(identity(36), 20));
  const tall = randn([90, 20], { seed: 2 });
  const resultsOf = (core: typeof import("../../src")) =>
    [
      core.cholesky(a),
      core.lu(tall),
      core.qr(tall),
      core.eigh(a),
      core.svd(tall),
      core.inv(a),
      core.pinv(tall),
    ].flatMap(partsOf);
  const wanted = resultsOf(await import("../../src"));
  vi.resetModules();
  vi.stubGlobal("WebAssembly", undefined);
  try {
    for (const [i, part] of resultsOf(await import("../../src")).entries()) expectClose(part, wanted[i]);
  } finally {
    vi.unstubAllGlobals();
  }
});
