// The factorisations into triangles, as users get them.
import { copy, mirrorLower } from "./elements";
import { eliminate, eliminateSymmetric, substitute } from "./elimination";
import { factorise } from "./factors";
import type { Floats, Scratch } from "./scratch";
import { growthLimit, hasSmallInverse } from "./singular";

/** Row `i` of `l·u` is row `order[i]` of `a[m, n]`. */
export function factorLu(
  scratch: Scratch,
  l: Floats,
  u: Floats,
  order: Floats,
  a: Floats,
  m: number,
  n: number,
): void {
  const size = Math.min(m, n);
  const packed = copy(scratch.take(m * n), a, m * n);
  const rows = scratch.take(m);
  eliminate(scratch, packed, rows, m, n);
  copy(order, rows, m);
  for (let i = 0; i < m; i++) {
    for (let j = 0; j < size; j++) l[i * size + j] = j < i ? packed[i * n + j] : +(i === j);
  }
  for (let i = 0; i < size; i++) for (let j = 0; j < n; j++) u[i * n + j] = j < i ? 0 : packed[i * n + j];
}

/** Whether the symmetric matrix whose Cholesky factor is `l` is regular. Rounding can leave positive pivots in any. */
function isRegular(scratch: Scratch, a: Floats, l: Floats, n: number, dtype: string): boolean {
  // The scaled inverse is that of `a` with ones on its diagonal.
  const scale = (x: Floats) => {
    for (let j = 0; j < n; j++) x[j] *= Math.sqrt(a[j * n + j]);
  };
  const apply = (x: Floats) => {
    scale(x);
    substitute(scratch, x, l, n, 1, "lower");
    substitute(scratch, x, l, n, 1, "lower", true);
    scale(x);
  };
  return (
    hasSmallInverse(scratch, n, dtype, apply) ||
    !!factorise(scratch, mirrorLower(scratch.take(n * n), a, n), n, dtype)
  );
}

/**
 * Writes the Cholesky factor of the lower triangle of `a`, or answers false if the matrix is not positive definite or is
 * singular. With plain loops, `out` may be `a`, and is written only on success; otherwise it must start as zeros.
 */
export function factorCholesky(scratch: Scratch, out: Floats, a: Floats, n: number, dtype: string): boolean {
  const l = scratch.take(n * n);
  const written = scratch.blocked?.eliminateSymmetric(out, l, a, n);
  if (!(written ?? eliminateSymmetric(l, a, n))) return false;
  let growth = 1;
  for (let p = 0; p < n * n; p += n + 1) growth *= a[p] / (l[p] * l[p]);
  if (!(growth * growth < growthLimit(dtype) || isRegular(scratch, a, l, n, dtype))) return false;
  if (!written) copy(out, l, n * n);
  return true;
}
