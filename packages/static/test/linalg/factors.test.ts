// lu, qr, svd, eigh and cholesky, by their residuals and orthogonality.
import { batch, cholesky, eigh, lu, qr, smatrix, svd, tryCholesky, zeros } from "@structured-arrays/static";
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
  orthogonal,
  range,
  rowsOf,
  SCALES,
  SIZES,
  scaled,
  seeded,
  spectra,
  withSingularValues,
} from "../support";

const SHAPES = [...SIZES.map((n) => [n, n]), [1, 4], [4, 1], [2, 5], [6, 3], [9, 4]];
const isUpper = (rows) => rows.every((row, i) => row.slice(0, i).every((x) => x === 0));
const isSorted = (values) => values.every((x, i) => i === 0 || values[i - 1] <= x);

describe.each(FLOATS)("in %s", (dtype) => {
  const tolerance = 40 * EPSILON[dtype];
  const expectSame = (a, b) => expect(distance(a, b)).toBeLessThan(tolerance);
  const expectOrthonormal = (q) => expectSame(multiply(flip(q), q), eye(q[0].length));

  /** Calls `check` with a matrix at each scale, its entries at scale 1, and a function that undoes the scale. */
  function forEachScale(rows, check) {
    for (const scale of SCALES[dtype]) {
      const unscale = (x) => scaled(rowsOf(x), 1 / scale);
      const a = matrixOf(scaled(rows, scale), dtype);
      check(a, unscale(a), unscale);
    }
  }

  function forEachMatrix(check) {
    const random = seeded(8);
    for (const [m, n] of SHAPES) {
      const exact = [() => 0, () => 0.1, (i, j) => +(j === i + 1), (i, j) => (i * n + j) / (m * n)];
      for (const at of exact) forEachScale(build(m, n, at), check);
      for (const values of spectra(Math.min(m, n)))
        forEachScale(withSingularValues(random, m, n, values), check);
    }
  }

  test("lu", () => {
    forEachMatrix((a, rows, unscale) => {
      const { l, u, p } = lu(a);
      expectSame(
        multiply(rowsOf(l), unscale(u)),
        p.data.map((i) => rows[i]),
      );
      expect(p.data.toSorted((x, y) => x - y)).toEqual(range(rows.length));
      expect([isUpper(rowsOf(u)), isUpper(flip(rowsOf(l))), largest(rowsOf(l))]).toEqual([true, true, 1]);
    });
  });

  test("qr", () => {
    forEachMatrix((a, rows, unscale) => {
      const { q, r } = qr(a);
      expectSame(multiply(rowsOf(q), unscale(r)), rows);
      expectOrthonormal(rowsOf(q));
      expect(isUpper(rowsOf(r)) && rowsOf(r).every((row, i) => row[i] >= 0)).toBe(true);
    });
  });

  test("svd", () => {
    forEachMatrix((a, rows, unscale) => {
      const { u, s, vt } = svd(a);
      expectSame(multiply(rowsOf(u), diagonalOf(unscale(s).flat()), rowsOf(vt)), rows);
      expectOrthonormal(rowsOf(u));
      expectOrthonormal(flip(rowsOf(vt)));
      expect(isSorted([0, ...s.data.toReversed()])).toBe(true);
    });
  });

  const symmetricWith = (random, values) => {
    const q = orthogonal(random, values.length);
    return multiply(q, diagonalOf(values), flip(q));
  };

  test("eigh", () => {
    const random = seeded(9);
    for (const n of SIZES) {
      for (const wanted of spectra(n).flatMap((list) => [list, list.map((x, i) => (i % 2 ? -x : x))])) {
        forEachScale(symmetricWith(random, wanted), (a, rows, unscale) => {
          const { values, vectors } = eigh(a);
          expectSame(
            multiply(rows, rowsOf(vectors)),
            multiply(rowsOf(vectors), diagonalOf(unscale(values).flat())),
          );
          expectOrthonormal(rowsOf(vectors));
          expect(isSorted(values.data)).toBe(true);
        });
      }
    }
  });

  test("cholesky refuses a singular matrix whose pivots round to positive", () => {
    const random = seeded(13);
    for (const n of SIZES.slice(1)) {
      for (let trial = 0; trial < 100; trial++) {
        const root = build(n, n - 1, random);
        const a = matrixOf(multiply(root, flip(root)), dtype);
        expect([tryCholesky(a), tryCholesky(batch(a.toDense().data, a.shape))]).toEqual([
          undefined,
          undefined,
        ]);
      }
    }
  });

  test("cholesky", () => {
    const random = seeded(10);
    for (const n of SIZES) {
      const graded = range(n).map((i) => (1000 * EPSILON[dtype]) ** (i / n));
      forEachScale(symmetricWith(random, graded), (a, _, unscale) => {
        const l = rowsOf(cholesky(a));
        expectSame(unscale(matrixOf(multiply(l, flip(l)))), unscale(a));
        expect(isUpper(flip(l))).toBe(true);
      });
      const indefinite = symmetricWith(
        random,
        range(n).map((i) => (i ? 1 : -0.01)),
      );
      expectError(() => cholesky(matrixOf(indefinite, dtype)), "notPositiveDefinite", "tryCholesky");
      expect(
        tryCholesky(
          matrixOf(
            build(n + 1, n + 1, () => 0.7),
            dtype,
          ),
        ),
      ).toBeUndefined();
    }
  });
});

test("nearly equal eigenvalues keep their own vectors", () => {
  const { data } = eigh(
    smatrix([
      [1, 1e-10],
      [1e-10, 1],
    ]),
  ).vectors;
  expectClose([data[0] * data[2], data[1] * data[3]], [-0.5, 0.5]);
});

test("a tiny value beside a large one keeps its digits", () => {
  const a = smatrix([
    [1, 0],
    [0, 1e-200],
  ]);
  expect([svd(a).s.data, eigh(a).values.data]).toEqual([
    [1, 1e-200],
    [1e-200, 1],
  ]);
});

test("eigh and cholesky read only the lower triangle", () => {
  const [half, whole] = [NaN, 1].map((above) =>
    smatrix([
      [4, above],
      [1, 3],
    ]),
  );
  expect([eigh(half), cholesky(half)]).toEqual([eigh(whole), cholesky(whole)]);
});

test("NaN, empty matrices and wrong shapes", () => {
  const a = smatrix([
    [1, 0],
    [NaN, 1],
  ]);
  expect([eigh(a).values.data[0], svd(a).s.data[0], qr(a).r.data[0], lu(a).u.data[3]]).toEqual([
    NaN,
    NaN,
    NaN,
    NaN,
  ]);
  expect(tryCholesky(a)).toBeUndefined();
  expect([svd(zeros([3, 0])).u.shape, qr(zeros([0, 2])).r.shape, eigh(zeros([0, 0])).values.shape]).toEqual([
    [3, 0],
    [0, 2],
    [0],
  ]);
  for (const factorise of [lu, qr, svd, eigh, cholesky]) expectError(() => factorise(zeros([3])), "shape");
  expectError(() => eigh(zeros([2, 3])), "shape");
});
