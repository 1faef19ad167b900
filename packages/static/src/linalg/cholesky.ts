import { floating } from "@structured-arrays/core/protocol";
import type { Operation } from "../apply";
import type { StaticArray } from "../array";
import { Kernel } from "../batch/kernel";
import { copy, createWorkspace } from "../data";
import { checkSquare } from "../operand";
import type { SquareFunction } from "../shapes";
import { refuseIndefinite } from "./refuse";
import { epsilonOf } from "./scale";
import { applyToSquare } from "./square-function";

const lowerSpace = /* @__PURE__ */ createWorkspace();

function factorSymmetric(out: StaticArray, { data: a, shape }: StaticArray): boolean {
  const n = shape[0];
  const lower = lowerSpace(n * n);
  // A pivot that is only the rounding left over from its diagonal entry is not positive.
  const tolerance = Math.max(epsilonOf(out.dtype), 2 * n * Number.EPSILON);
  for (let j = 0; j < n; j++) {
    const top = j * n;
    let pivot = a[top + j];
    for (let k = 0; k < j; k++) pivot -= lower[top + k] * lower[top + k];
    if (!(pivot > tolerance * Math.abs(a[top + j]))) return false;
    const root = Math.sqrt(pivot);
    lower[top + j] = root;
    for (let i = j + 1; i < n; i++) {
      let rest = a[i * n + j];
      for (let k = 0; k < j; k++) rest -= lower[i * n + k] * lower[top + k];
      lower[i * n + j] = rest / root;
      lower[top + i] = 0;
    }
  }
  copy(out.data, lower, n * n);
  return true;
}

const CHOLESKY: Operation = {
  shape: checkSquare,
  dtype: floating,
  run: factorSymmetric,
  kernel: Kernel.Cholesky,
};

/**
 * The lower triangular `l` for which `l·lᵀ = a`, singly or for each item of a batch. It reads only the lower
 * triangle of `a`, and throws `notPositiveDefinite` if there is no such factor. `out` may be `a`.
 * @example
 * toArray(cholesky(smatrix([[4, 2], [2, 10]]))); // => [[2, 0], [1, 3]]
 */
export const cholesky = ((a: StaticArray, out?: StaticArray) =>
  applyToSquare("cholesky", CHOLESKY, a, out, refuseIndefinite)) as unknown as SquareFunction;

/**
 * As `cholesky`, but `undefined` if the matrix, or any in the batch, is not positive definite.
 * @example
 * tryCholesky(smatrix([[1, 2], [2, 1]])); // => undefined
 */
export const tryCholesky = ((a: StaticArray, out?: StaticArray) =>
  applyToSquare("tryCholesky", CHOLESKY, a, out)) as unknown as SquareFunction<undefined>;
