// Gaussian elimination, its symmetric form, and substitution in their factors.
import { fill, swapRows } from "./elements";
import type { Floats, Scratch, Triangle } from "./scratch";

/**
 * Overwrites an m×n matrix with its factors by partial pivoting: U, and below the diagonal the multipliers of L. Row
 * `i` of their product is row `order[i]` of the matrix. It gives the sign of that permutation.
 */
export function eliminate(scratch: Scratch, lu: Floats, order: Floats, m: number, n: number): number {
  for (let i = 0; i < m; i++) order[i] = i;
  let sign = scratch.blocked?.eliminate(lu, order, m, n);
  if (sign) return sign;
  sign = 1;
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

/** Writes the Cholesky factor of the lower triangle of `a`, or answers false at a pivot that is not positive and finite. */
export function eliminateSymmetric(l: Floats, a: Floats, n: number): boolean {
  for (let j = 0, top = 0; j < n; j++, top += n) {
    let pivot = a[top + j];
    for (let k = 0; k < j; k++) pivot -= l[top + k] * l[top + k];
    if (!(pivot > 0 && pivot < Infinity)) return false;
    const root = Math.sqrt(pivot);
    l[top + j] = root;
    for (let i = j + 1, row = top + n; i < n; i++, row += n) {
      let rest = a[row + j];
      for (let k = 0; k < j; k++) rest -= l[row + k] * l[top + k];
      l[row + j] = rest / root;
      l[top + i] = 0;
    }
  }
  return true;
}

/** Writes T⁻¹·b or T⁻ᵀ·b to `x[n, k]`, where T is a triangle of `t[n, n]`. */
export function substitute(
  scratch: Scratch,
  x: Floats,
  t: Floats,
  n: number,
  k: number,
  triangle: Triangle,
  transposed = false,
  b = x,
): void {
  if (scratch.blocked?.substitute(x, t, n, k, triangle, transposed, b)) return;
  const downwards = (triangle === "upper") === transposed;
  const along = transposed ? n : 1;
  for (let done = 0; done < n; done++) {
    const i = downwards ? done : n - 1 - done;
    const first = downwards ? 0 : i + 1;
    const row = transposed ? first * n + i : i * n + first;
    const pivot = triangle === "unitLower" ? 1 : t[i * n + i];
    for (let j = 0; j < k; j++) {
      let rest = b[i * k + j];
      for (let p = row, q = first * k + j, end = q + done * k; q < end; p += along, q += k)
        rest -= t[p] * x[q];
      x[i * k + j] = rest / pivot;
    }
  }
}

/** `out[m, n] = a[m, k]·b[k, n]`, into another array. */
export function multiply(
  scratch: Scratch,
  out: Floats,
  a: Floats,
  b: Floats,
  m: number,
  k: number,
  n: number,
): Floats {
  if (scratch.blocked?.multiply(out, a, b, m, k, n)) return out;
  fill(out, 0, 0, m * n);
  for (let i = 0; i < m; i++) {
    for (let p = 0; p < k; p++) {
      const scale = a[i * k + p];
      for (let j = 0; j < n; j++) out[i * n + j] += scale * b[p * n + j];
    }
  }
  return out;
}
