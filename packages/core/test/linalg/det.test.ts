import { describe, expect, it } from "vitest";
import { codeOf } from "../../../../tests/support/errors";
import { expectClose, valuesOf } from "../../../../tests/support/values";
import {
  astype,
  type Dense,
  dense,
  det,
  diagonal,
  get,
  type HostArray,
  lower,
  matmul,
  randn,
  sparse,
  stack,
  symmetric,
  toDense,
  transpose,
  upper,
} from "../../src";
import { cofactors as cofactorsAlong } from "../../src/linalg/cofactors";
import { matrix } from "./support";

const cofactors = (a: HostArray) => cofactorsAlong([a]) as HostArray;

/** Expansion along the first row: slow, and independent of elimination. */
function expand(a: Dense): number {
  const n = a.shape[0];
  return n === 0
    ? 1
    : valuesOf(a)
        .slice(0, n)
        .reduce((sum, x, j) => sum + x * cofactor(a, 0, j), 0);
}

function cofactor(a: Dense, row: number, column: number): number {
  const n = a.shape[0];
  const minor = matrix(n - 1, n - 1, (i, j) => a.data[(i + +(i >= row)) * n + j + +(j >= column)]);
  return (-1) ** (row + column) * expand(minor);
}

const full = randn([5, 5], { seed: 1 });
const entries = (rows: number[], cols: number[], values: number[]) =>
  sparse({ shape: [3, 3], rows, cols, values });
const MATRICES: HostArray[] = [
  full,
  ...[upper, lower, symmetric].map((make) => make(full)),
  transpose(full),
  matrix(0, 0, () => 0),
  dense([[0]]),
  dense([
    [1, 2],
    [2, 4],
  ]),
  dense([
    [1, 2, 3],
    [4, 5, 6],
    [7, 8, 9],
  ]),
  dense([
    [0, 1, 0],
    [0, 0, 2],
    [0, 0, 0],
  ]),
  dense([
    [1, 2, 5],
    [2, 4, 1],
    [4, 8, 3],
  ]),
  matrix(4, 4, (i, j) => (i + 1) * (j + 1)),
  matmul(randn([5, 4], { seed: 2 }), randn([4, 5], { seed: 3 })),
  matmul(randn([5, 3], { seed: 2 }), randn([3, 5], { seed: 3 })),
  ...[[2, 3, 5], [2, 0, 5], [0, 3, 0], []].map((values) => diagonal(values)),
  entries([0, 1, 2], [1, 0, 2], [2, 3, 5]),
  entries([0, 1, 2], [1, 2, 0], [2, 0, 5]),
  entries([0, 1], [1, 2], [2, 3]),
  entries([0, 0], [1, 2], [2, 3]),
];

it.each(MATRICES.map((a, i) => [i, a.kind, a] as const))(
  "matrix %i (%s) agrees with expansion by minors",
  (_, __, a) => {
    const twin = toDense(a);
    expect(det(a)).toBeCloseTo(expand(twin), 10);
    expectClose(
      cofactors(a),
      matrix(a.shape[0], a.shape[0], (i, j) => cofactor(twin, i, j)),
    );
  },
);

describe("det", () => {
  it("is multiplicative past the size where it is blocked", () => {
    const [a, b] = [1, 2].map((seed) => randn([90, 90], { seed }));
    expect(det(matmul(a, b)) / det(a) / det(b)).toBeCloseTo(1, 8);
  });

  it("is whole for whole elements, and rounds to float32", () => {
    expect(
      det(
        dense([
          [1, 2],
          [3, 4],
        ]),
      ),
    ).toBe(-2);
    expect(
      det(
        astype(
          dense([
            [1e6, 1],
            [3, 1e6],
          ]),
          "int32",
        ),
      ),
    ).toBe(1e12 - 3);
    expect(det(diagonal([0.1, 0.1], { dtype: "float32" }))).toBe(Math.fround(Math.fround(0.1) ** 2));
  });

  it("overflows only if the answer does", () => {
    const a = diagonal([1e200, 1e200, 1e-300, 1e-300, 1e-300, 1e250, 1e250]);
    for (const x of [a, upper(a), toDense(a)]) expect(det(x)).toBeCloseTo(1, 12);
    expect(det(diagonal([1e300, 1e300, 0]))).toBe(0);
    expect(
      det(
        dense([
          [1e300, 0],
          [0, -1e300],
        ]),
      ),
    ).toBe(-Infinity);
    expect(
      det(
        dense([
          [1, NaN],
          [2, 3],
        ]),
      ),
    ).toBeNaN();
  });

  it("is not 0 for a matrix that holds an infinity", () => {
    expect(det(dense([-3.5, 0, 1 / 0, 1.5], [2, 2]))).toBeNaN();
  });

  it("costs what the structure does", () => {
    const n = 1e7;
    expect(det(diagonal(dense(new Float32Array(n).fill(2, 0, n / 2).fill(0.5, n / 2))))).toBe(1);
    expect(det(sparse({ shape: [n, n], rows: [0], cols: [0], values: [1] }))).toBe(0);
  });

  it("takes stacks, and nothing that is not square", () => {
    const items = [
      dense([
        [1, 2],
        [3, 4],
      ]),
      dense([
        [1, 2],
        [2, 4],
      ]),
    ];
    expectClose(det(stack(items, 0)), dense([-2, 0]));
    expectClose(
      cofactors(stack(items, 0)),
      stack(
        items.map((item) => cofactors(item)),
        0,
      ),
    );
    expect(codeOf(() => det(randn([2, 3], { seed: 1 })))).toBe("shape");
  });
});

describe("cofactors", () => {
  it("keep a long diagonal", () => {
    const values = new Float64Array(1e6).fill(1).fill(0, 0, 1).fill(3, 1, 2);
    const gradient = cofactors(diagonal(dense(values)));
    expect([gradient.kind, get(gradient, [0, 0]), get(gradient, [1, 1])]).toEqual(["diagonal", 3, 0]);
  });

  it("are finite where the determinant is not", () => {
    const a = diagonal([2 ** 600, 2 ** 600]);
    for (const x of [a, toDense(a)]) expectClose(cofactors(x), a, 0);
  });
});
