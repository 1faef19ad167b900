import type { DType } from "@structured-arrays/core/protocol";
import { type SArray, sarray } from "@structured-arrays/static";
import { expectWithin, largestOf } from "../../../tests/support/values";

export type Rows = number[][];

export const DTYPES: DType[] = ["bool", "int32", "float32", "float64"];
export const FLOATS = ["float32", "float64"] as const;
export const EPSILON = { float32: 2 ** -23, float64: 2 ** -52 };
/** Sizes on both sides of every change of method. */
export const SIZES = [1, 2, 3, 4, 5, 6, 7, 8, 10];

export const range = (length: number) => Array.from({ length }, (_, i) => i);
export const build = (m: number, n: number, at: (i: number, j: number) => number): Rows =>
  range(m).map((i) => range(n).map((j) => at(i, j)));

/** Repeatable numbers between −1 and 1. */
export function seeded(seed: number): () => number {
  let state = seed;
  return () => {
    state = (state + 0x9e3779b9) | 0;
    const mixed = Math.imul(state ^ (state >>> 16), 0x45d9f3b);
    const again = Math.imul(mixed ^ (mixed >>> 16), 0x45d9f3b);
    return ((again ^ (again >>> 16)) >>> 0) / 2 ** 31 - 1 + 2 ** -33 / 3;
  };
}

export function randomArray(random: () => number, shape: number[], dtype: DType = "float64"): SArray {
  const draw = { bool: () => +(random() > 0), int32: () => Math.round(9 * random()) | 0 }[dtype] ?? random;
  return sarray(Array.from({ length: shape.reduce((a, b) => a * b, 1) }, draw), shape, { dtype });
}

export const matrixOf = (rows: Rows, dtype: DType = "float64") =>
  sarray(rows.flat(), [rows.length, rows[0].length], { dtype });
export const rowsOf = ({ shape, data }: SArray): Rows =>
  build(shape[0], shape[1] ?? 1, (i, j) => data[i * (shape[1] ?? 1) + j]);

export const eye = (n: number) => build(n, n, (i, j) => +(i === j));
export const diagonalOf = (values: number[]) =>
  build(values.length, values.length, (i, j) => (i === j ? values[i] : 0));
export const flip = (a: Rows) => build(a[0].length, a.length, (i, j) => a[j][i]);
export const scaled = (a: Rows, factor: number) => a.map((row) => row.map((x) => x * factor));
export const largest = (a: Rows) => Math.max(...a.flat().map(Math.abs));
export const multiply = (...factors: Rows[]) =>
  factors.reduce((a, b) =>
    build(a.length, b[0].length, (i, j) => a[i].reduce((sum, x, k) => sum + x * b[k][j], 0)),
  );
/** The largest difference between entries; NaN if any is. */
export const distance = (a: Rows, b: Rows) => largest(a.map((row, i) => row.map((x, j) => x - b[i][j])));

/** A random orthogonal matrix, as a product of plane rotations. */
export function orthogonal(random: () => number, n: number): Rows {
  const q = eye(n);
  for (let i = 0; i < n; i++) {
    for (let j = 0; j < i; j++) {
      const angle = 3 * random();
      const [c, s] = [Math.cos(angle), Math.sin(angle)];
      [q[i], q[j]] = [q[i].map((x, k) => c * x - s * q[j][k]), q[i].map((x, k) => s * x + c * q[j][k])];
    }
  }
  return q;
}

export function withSingularValues(random: () => number, m: number, n: number, values: number[]): Rows {
  return multiply(
    orthogonal(random, m),
    build(m, n, (i, j) => (i === j ? values[i] : 0)),
    orthogonal(random, n),
  );
}

/** Lists of `n` singular values: ordinary, repeated, graded, clustered and short of full rank. */
export const spectra = (n: number): number[][] => [
  range(n).map((i) => 1 / (1 + i)),
  range(n).map(() => 1),
  range(n).map((i) => 10 ** ((-14 * i) / n)),
  range(n).map((i) => 1 - 1e-10 * i),
  range(n).map((i) => +(i === 0)),
  range(n).map((i) => +(i === 0 || i < n - 1)),
];

/** Powers of two near both ends of each dtype's range. */
export const SCALES = {
  float32: [1, 2 ** 120, 2 ** -100],
  float64: [1, 2 ** 1015, 2 ** -960, 2 ** 500, 2 ** -530],
};

/** To a share of the largest wanted value, however small that is. */
export function expectClose(got: ArrayLike<number>, want: ArrayLike<number>, tolerance = 1e-13): void {
  const allowed = tolerance * largestOf(want);
  expectWithin(got, want, () => allowed);
}
