// Textbook matrix routines, for the cases that share them.
import type { Floats } from "./setting";

/** Multiplies one pair of matrices, the `item`-th of two stacks. */
export function multiply(
  out: Floats,
  a: Floats,
  b: Floats,
  rows: number,
  inner: number,
  cols: number,
  item = 0,
): Floats {
  for (let i = item * rows; i < (item + 1) * rows; i++) {
    for (let j = 0; j < cols; j++) {
      let sum = 0;
      for (let k = 0; k < inner; k++) sum += a[i * inner + k] * b[(item * inner + k) * cols + j];
      out[i * cols + j] = sum;
    }
  }
  return out;
}

/** Replaces the `item`-th `n × width` matrix of `x` by `a⁻¹·x`, without pivoting. It spoils `a` and gives its determinant. */
export function eliminate(a: Floats, x: Floats, n: number, width: number, item = 0): number {
  const top = item * n;
  let det = 1;
  for (let k = 0, row = top; k < n; k++, row++) {
    det *= a[row * n + k];
    for (let i = row + 1; i < top + n; i++) {
      const factor = a[i * n + k] / a[row * n + k];
      for (let j = k + 1; j < n; j++) a[i * n + j] -= factor * a[row * n + j];
      for (let j = 0; j < width; j++) x[i * width + j] -= factor * x[row * width + j];
    }
  }
  for (let k = n - 1, row = top + k; k >= 0; k--, row--) {
    for (let j = 0; j < width; j++) {
      let sum = x[row * width + j];
      for (let i = k + 1; i < n; i++) sum -= a[row * n + i] * x[(top + i) * width + j];
      x[row * width + j] = sum / a[row * n + k];
    }
  }
  return det;
}
