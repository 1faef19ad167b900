import { floating } from "@structured-arrays/core/protocol";
import type { Operation } from "../apply";
import type { StaticArray } from "../array";
import { Kernel } from "../batch/kernel";
import { copy, createWorkspace } from "../data";
import { checkSquare } from "../operand";
import type { SquareFunction } from "../shapes";
import { growthLimit } from "./elimination";
import { refuseIndefinite } from "./refuse";
import { noiseOf } from "./scale";
import { applyToSquare } from "./square-function";

const lowerSpace = /* @__PURE__ */ createWorkspace();
const columnSpace = /* @__PURE__ */ createWorkspace();

/** Σ a[j][j]·a⁻¹[j][j], the condition number of `a` once its diagonal is scaled to ones, from its factor. */
function scaledCondition(a: number[], lower: number[], n: number): number {
  const x = columnSpace(n);
  let total = 0;
  for (let j = 0; j < n; j++) {
    for (let i = j; i < n; i++) {
      let rest = i === j ? Math.sqrt(a[j * n + j]) : 0;
      for (let k = j; k < i; k++) rest -= lower[i * n + k] * x[k];
      x[i] = rest / lower[i * n + i];
      total += x[i] * x[i];
    }
  }
  return total;
}

function factorSymmetric(out: StaticArray, { data: a, shape }: StaticArray): boolean {
  const n = shape[0];
  const lower = lowerSpace(n * n);
  let growth = 1;
  for (let j = 0; j < n; j++) {
    const top = j * n;
    let pivot = a[top + j];
    for (let k = 0; k < j; k++) pivot -= lower[top + k] * lower[top + k];
    if (!(pivot > 0)) return false;
    growth *= a[top + j] / pivot;
    const root = Math.sqrt(pivot);
    lower[top + j] = root;
    for (let i = j + 1; i < n; i++) {
      let rest = a[i * n + j];
      for (let k = 0; k < j; k++) rest -= lower[i * n + k] * lower[top + k];
      lower[i * n + j] = rest / root;
      lower[top + i] = 0;
    }
  }
  // Rounding can leave a singular matrix with positive pivots. Little growth rules that out at no cost.
  const isClear = growth * growth < growthLimit(out.dtype);
  if (!isClear && !(scaledCondition(a, lower, n) * 2 * noiseOf(out.dtype) < 1)) return false;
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
 * triangle of `a`, and throws `notPositiveDefinite` if it is not, or is singular to within rounding. `out` may be `a`.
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
