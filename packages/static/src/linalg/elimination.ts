// Gaussian elimination with partial pivoting, on flat row-major matrices.
import { SMALLEST_SQUARE } from "./scale";

/**
 * Overwrites an m×n matrix with its factors: U, and below the diagonal the multipliers of L. Row `i` of their
 * product is row `order[i]` of the matrix. It gives the sign of that permutation.
 */
export function factor(lu: number[], order: number[], m: number, n: number): number {
  let sign = 1;
  for (let i = 0; i < m; i++) order[i] = i;
  for (let k = 0; k < m && k < n; k++) {
    const top = k * n;
    let best = k;
    for (let i = k + 1, largest = Math.abs(lu[top + k]); i < m; i++) {
      if (Math.abs(lu[i * n + k]) <= largest || Number.isNaN(largest)) continue;
      largest = Math.abs(lu[i * n + k]);
      best = i;
    }
    if (best !== k) {
      swapRows(lu, k, best, n);
      swapRows(order, k, best, 1);
      sign = -sign;
    }
    const pivot = lu[top + k];
    if (pivot === 0) continue;
    for (let row = top + n; row < m * n; row += n) {
      const multiplier = lu[row + k] / pivot;
      lu[row + k] = multiplier;
      for (let j = k + 1; j < n; j++) lu[row + j] -= multiplier * lu[top + j];
    }
  }
  return sign;
}

export function swapRows(data: number[], first: number, second: number, width: number): void {
  for (let j = 0; j < width; j++) {
    const value = data[first * width + j];
    data[first * width + j] = data[second * width + j];
    data[second * width + j] = value;
  }
}

/** Overwrites `x` with U⁻¹·x, where U is the upper triangle of an n×n matrix. */
export function substituteBack(x: number[], upper: number[], n: number, columns: number): void {
  for (let i = n - 1; i >= 0; i--) {
    for (let j = 0; j < columns; j++) {
      let rest = x[i * columns + j];
      for (let k = n - 1; k > i; k--) rest -= upper[i * n + k] * x[k * columns + j];
      x[i * columns + j] = rest / upper[i * n + i];
    }
  }
}

/** Overwrites `x` with (L·U)⁻¹·x. */
export function substitute(x: number[], lu: number[], n: number, columns: number): void {
  for (let i = 1; i < n; i++) {
    for (let j = 0; j < columns; j++) {
      let rest = x[i * columns + j];
      for (let k = 0; k < i; k++) rest -= lu[i * n + k] * x[k * columns + j];
      x[i * columns + j] = rest;
    }
  }
  substituteBack(x, lu, n, columns);
}

/** The limit for `isClearlyRegular`, safely short of where a matrix of this dtype could count as singular. */
export function growthLimit(dtype: string): number {
  return dtype === "float32" ? 1e8 : 1e24;
}

/**
 * Whether the factors of `a` prove it far from singular. The product of the columns' norms over the determinant
 * bounds the condition number once columns are scaled. Its square is compared, and overflow or underflow fails.
 */
export function isClearlyRegular(a: number[], lu: number[], n: number, dtype: string): boolean {
  let growth = 1;
  for (let j = 0; j < n; j++) {
    let squares = SMALLEST_SQUARE;
    for (let p = j; p < n * n; p += n) squares += a[p] * a[p];
    growth *= squares / (lu[j * n + j] * lu[j * n + j]);
  }
  return growth < growthLimit(dtype);
}
