// QR factorisation, and the systems that are not square.
import { timesPowerOfTwo } from "../scaling";
import { copy, fill, normaliseRows, rescale, writeIdentity, writeTranspose } from "./elements";
import { substitute } from "./elimination";
import { reflect, triangulate } from "./householder";
import type { Floats, Scratch } from "./scratch";
import { areDependent } from "./singular";

/**
 * The lower triangle `l`, with no negative number on its diagonal, and the orthonormal rows `q` for which `l·q` is
 * `v[count, length]`, which is overwritten. Both are NaN if an element is not finite.
 */
export function orthonormalise(scratch: Scratch, v: Floats, count: number, length: number): [Floats, Floats] {
  const size = Math.min(count, length);
  const exponents = scratch.take(count);
  const l = scratch.take(count * size);
  const q = writeIdentity(scratch.take(size * length), size, length);
  if (!normaliseRows(scratch, v, exponents, v, count, length)) {
    for (let j = 0; j < count; j++) for (let i = 0; i < size; i++) l[j * size + i] = i > j ? 0 : NaN;
    return [l, fill(q, NaN, 0, size * length)];
  }
  triangulate(scratch, v, l, count, length);
  for (let i = 0; i < size; i++) {
    if (l[i * size + i] >= 0) continue;
    q[i * length + i] = -1;
    for (let p = i * size + i; p < count * size; p += size) l[p] = 0 - l[p];
  }
  for (let j = 0; j < count; j++) if (exponents[j]) rescale(l, exponents[j], j * size, size);
  reflect(scratch, q, size, v, size, length, "identity");
  return [l, q];
}

/** The reduced factors of an m×n matrix. The diagonal of `r` is not negative. */
export function factorQr(scratch: Scratch, q: Floats, r: Floats, a: Floats, m: number, n: number): void {
  const size = Math.min(m, n);
  const factors = orthonormalise(scratch, writeTranspose(scratch.take(m * n), a, m, n), n, m);
  writeTranspose(r, factors[0], n, size);
  writeTranspose(q, factors[1], size, m);
}

/**
 * Writes the `x[n, k]` that minimises `‖a·x − b‖` for a tall `a[m, n]`, or the shortest that makes it 0 for a wide one.
 * It answers false, with nothing written, if the columns of a tall matrix or the rows of a wide one are dependent.
 */
export function solveRectangular(
  scratch: Scratch,
  out: Floats,
  a: Floats,
  b: Floats,
  m: number,
  n: number,
  k: number,
  dtype: string,
): boolean {
  const count = Math.min(m, n);
  const length = Math.max(m, n);
  const v = m > n ? writeTranspose(scratch.take(m * n), a, m, n) : copy(scratch.take(m * n), a, m * n);
  const exponents = scratch.take(count);
  if (!normaliseRows(scratch, v, exponents, v, count, length)) {
    fill(out, NaN, 0, n * k);
    return true;
  }
  const l = scratch.take(count * count);
  triangulate(scratch, v, l, count, length);
  if (areDependent(scratch, l, count, length, dtype)) return false;
  const long = scratch.take(k * length);
  const short = scratch.take(count * k);
  if (m > n) {
    const shifts = scratch.take(k);
    normaliseRows(scratch, long, shifts, writeTranspose(long, b, m, k), k, m);
    reflect(scratch, long, k, v, n, m, "forward");
    substitute(scratch, writeTranspose(short, long, k, n, k, m), l, n, k, "lower", true);
    for (let i = 0; i < n; i++) {
      for (let j = 0; j < k; j++)
        out[i * k + j] = timesPowerOfTwo(short[i * k + j], shifts[j] - exponents[i]);
    }
  } else {
    copy(short, b, m * k);
    for (let i = 0; i < m; i++) rescale(short, -exponents[i], i * k, k);
    substitute(scratch, short, l, m, k, "lower");
    reflect(scratch, writeTranspose(fill(long, 0, 0, k * n), short, m, k, n), k, v, m, n, "backward");
    writeTranspose(out, long, k, n);
  }
  return true;
}
