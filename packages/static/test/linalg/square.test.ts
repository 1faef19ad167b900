// inv, solve and det.
import { batch, det, inv, smatrix, solve, svector, tryInv, trySolve, zeros } from "@structured-arrays/static";
import { describe, expect, test } from "vitest";
import { expectError } from "../../../../tests/support/errors";
import {
  build,
  diagonalOf,
  distance,
  EPSILON,
  expectClose,
  eye,
  FLOATS,
  flip,
  largest,
  matrixOf,
  multiply,
  range,
  rowsOf,
  SCALES,
  SIZES,
  scaled,
  seeded,
  withSingularValues,
} from "../support";

const STORAGE = { float32: Float32Array, float64: Float64Array };
const asBatch = (a) => batch(STORAGE[a.dtype].from(a.data), a.shape);

describe.each(FLOATS)("in %s", (dtype) => {
  const epsilon = EPSILON[dtype];

  test("residuals are small for ill-conditioned matrices at any scale", () => {
    const random = seeded(3);
    for (const n of SIZES) {
      for (const condition of dtype === "float32" ? [1, 30, 1e4] : [1, 30, 1e4, 1e8, 1e12]) {
        const profiles = [(i) => condition ** (-i / Math.max(1, n - 1)), (i) => (i ? 1 / condition : 1)];
        for (const [profile, scale] of profiles.flatMap((p) => SCALES[dtype].map((s) => [p, s]))) {
          const a = matrixOf(scaled(withSingularValues(random, n, n, range(n).map(profile)), scale), dtype);
          const unit = scaled(rowsOf(a), 1 / scale);
          const bound = 50 * epsilon * condition;
          expect(distance(multiply(unit, scaled(rowsOf(inv(a)), scale)), eye(n))).toBeLessThan(bound);
          const x = build(n, 2, random);
          const b = matrixOf(scaled(multiply(unit, x), scale), dtype);
          expect(distance(rowsOf(solve(a, b)), x)).toBeLessThan(bound);
          const column = svector(flip(rowsOf(b))[0], { dtype });
          expectClose(solve(a, column).data, flip(x)[0], 2 * bound);
          expectClose(solve(asBatch(a), column).data, flip(x)[0], 4 * bound);
        }
      }
    }
  });

  test("rank-deficient matrices are singular however they are scaled, singly and in batches", () => {
    const random = seeded(4);
    const spread = dtype === "float32" ? 8 : 100;
    for (const n of SIZES.slice(1)) {
      for (let trial = 0; trial < 90; trial++) {
        const rank = trial % 2 ? n - 1 : 1 + (trial % (n - 1));
        const entry = trial % 5 ? random : () => Math.round(1.2 * random()) / 10;
        const factors = () => diagonalOf(range(n).map(() => (trial % 3 ? 1 : 10 ** (spread * random()))));
        const a = matrixOf(
          multiply(factors(), multiply(build(n, rank, entry), build(rank, n, random)), factors()),
          dtype,
        );
        const b = svector(range(n), { dtype });
        for (const form of [a, asBatch(a)])
          expect([tryInv(form), trySolve(form, b)]).toEqual([undefined, undefined]);
      }
    }
  });

  test("scaling rows and columns never makes a regular matrix singular", () => {
    const random = seeded(5);
    const spread = dtype === "float32" ? 50 : 450;
    for (const n of SIZES) {
      for (let trial = 0; trial < 40; trial++) {
        const shift = trial % n;
        const entry = (i, j) => ((i + shift) % n === j ? n + 1 : trial % 2 && random() > -0.3 ? 0 : random());
        const a = rowsOf(matrixOf(build(n, n, entry), dtype));
        const [rows, columns] = [0, 1].map(() => range(n).map(() => 2 ** Math.round(spread * random())));
        const given = matrixOf(
          build(n, n, (i, j) => a[i][j] * rows[i] * columns[j]),
          dtype,
        );
        for (const { data } of [inv(given), inv(asBatch(given))]) {
          const inverse = build(n, n, (i, j) => data[i * n + j] * columns[i] * rows[j]);
          expect(distance(multiply(a, inverse), eye(n))).toBeLessThan(dtype === "float32" ? 1e-3 : 1e-5);
        }
      }
    }
  });

  test("the right side may be far larger or smaller than the matrix", () => {
    for (const n of SIZES) {
      for (const [size, scale] of dtype === "float32"
        ? [
            [1e4, 1e37],
            [1e-4, 1e-37],
          ]
        : [
            [1e30, 1e300],
            [1e-30, 1e-300],
          ]) {
        const a = matrixOf(scaled(eye(n), size), dtype);
        for (const value of [scale, 0]) {
          const b = svector(Array(n).fill(value), { dtype });
          for (const form of [a, asBatch(a)])
            expectClose(solve(form, b).data, Array(n).fill(value / size), 4 * epsilon);
        }
      }
    }
  });

  test("tall systems give least squares, and dependent columns are singular", () => {
    const random = seeded(6);
    for (const [m, n] of [
      [2, 1],
      [3, 2],
      [6, 3],
      [12, 7],
    ]) {
      for (const scale of SCALES[dtype]) {
        const a = rowsOf(matrixOf(build(m, n, random), dtype));
        const b = rowsOf(matrixOf(build(m, 2, random), dtype));
        const x = rowsOf(solve(matrixOf(scaled(a, scale), dtype), matrixOf(scaled(b, scale), dtype)));
        expect(distance(multiply(flip(a), a, x), multiply(flip(a), b))).toBeLessThan(
          100 * epsilon * (1 + largest(x)),
        );
        const dependent = scaled(multiply(a, build(n, n + 1, random)), scale / 8);
        expectError(
          () => solve(matrixOf([...dependent, dependent[0]], dtype), zeros([m + 1], { dtype })),
          "singular",
        );
      }
    }
  });
});

test("det is the product of the singular values, with a permutation's sign", () => {
  const random = seeded(7);
  for (const n of SIZES) {
    for (const ratio of [0.9, 0.1]) {
      const values = range(n).map((i) => 3 * ratio ** i);
      const a = withSingularValues(random, n, n, values);
      const product = values.reduce((x, y) => x * y);
      expectClose([det(matrixOf(a))], [product], 1e-14 / ratio ** n);
      if (n > 1) expectClose([det(matrixOf([a[1], a[0], ...a.slice(2)]))], [-product], 1e-14 / ratio ** n);
    }
  }
});

test("det is in range whenever the answer is, whole for integers, and 0 when singular", () => {
  for (const values of [
    [1e200, 1e200, 1e-300],
    [1e-200, 1e-200, 1e300, 1],
    [1e150, 1e150, 1e150, 1e-140, 1e-140, 1e-140],
  ]) {
    const expected = 10 ** values.reduce((sum, x) => sum + Math.log10(x), 0);
    expectClose([det(matrixOf(diagonalOf(values)))], [expected]);
    for (const [i, x] of values.entries())
      expectClose([inv(matrixOf(diagonalOf(values))).get([i, i])], [1 / x]);
  }
  expect(
    det(
      matrixOf(
        build(6, 6, (i, j) => (i + 1) ** j),
        "int32",
      ),
    ),
  ).toBe(34560);
  for (const n of SIZES.slice(2)) expect(det(matrixOf(build(n, n, (i, j) => (i * n + j + 1) / 10)))).toBe(0);
  expect(det(zeros([0, 0]))).toBe(1);
});

test("known hard cases", () => {
  const swap = matrixOf([0, 2, 1, 3].map((i) => eye(4)[i]));
  expectClose(inv(swap).data, swap.data, 0);
  expect(
    inv(
      smatrix([
        [1, 0],
        [0, 1e-200],
      ]),
    ).get([1, 1]),
  ).toBe(1e200);
  const s = 6.5e16;
  const [a, b] = [-2.5, 2.5].map((x) =>
    matrixOf(
      scaled(
        [
          [1, 0, x],
          [0, 1, 0],
          [0, 0, 1],
        ],
        s,
      ),
      "float32",
    ),
  );
  for (const form of [a, asBatch(a)]) expect(solve(form, b).data[2]).toBeCloseTo(5, 5);
  const hilbert = build(10, 10, (i, j) => 1 / (i + j + 1));
  expectClose([inv(matrixOf(hilbert)).data[0]], [100], 1e-3);
});

test("a failure names the way out and leaves out as it was", () => {
  for (const rows of [
    [[0]],
    [
      [0, 1],
      [0, 0],
    ],
    [
      [1, 2, 3],
      [4, 5, 6],
      [7, 8, 9],
    ],
    build(6, 6, (i, j) => i + j),
  ]) {
    for (const dtype of ["int32", "float32", "float64"])
      expectError(() => inv(matrixOf(rows, dtype)), "singular", "tryInv");
    const a = matrixOf(rows);
    expectError(() => solve(a, a, a), "singular", "trySolve");
    expect(tryInv(a, a)).toBeUndefined();
    expect(rowsOf(a)).toEqual(rows);
  }
  expectError(() => inv(zeros([2, 3])), "shape", "[2, 3]");
  expectError(() => solve(zeros([2, 3]), zeros([2])), "singular");
  expectClose(solve(smatrix([[3, 4]]), svector([25])).data, [3, 4]);
  expectError(() => solve(zeros([3, 3]), zeros([2])), "shape");
});

test("NaN spreads, and is not called singular", () => {
  for (const n of SIZES) {
    const a = matrixOf(build(n, n, (i, j) => (i + j === 0 ? NaN : +(i === j))));
    expect([inv(a).data[0], solve(a, a).data[0], det(a)]).toEqual([NaN, NaN, NaN]);
  }
  expect(
    solve(
      smatrix([
        [1, 0],
        [0, 1e-200],
      ]),
      svector([NaN, Infinity]),
    ).data[0],
  ).toBeNaN();
  expect(solve(smatrix([[NaN], [1]]), svector([1, 1])).data).toEqual([NaN]);
});
