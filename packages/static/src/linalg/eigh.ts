import type { AnyArray } from "@structured-arrays/core/protocol";
import { allocate, type StaticArray } from "../array";
import { createWorkspace, writeIdentity, writeTranspose } from "../data";
import { checkSquare } from "../operand";
import type { Square } from "../shapes";
import type { Batch, SArray, SMatrix, SVector } from "../types";
import { swapRows } from "./elimination";
import { type Factorisation, factorise } from "./factors";
import { MAX_SWEEPS, rotateRows, rotationTangent, selectNext } from "./jacobi";
import { largestMagnitude, moderate, rescale, SMALLEST_SQUARE } from "./scale";

const matrixSpace = /* @__PURE__ */ createWorkspace();
const rowSpace = /* @__PURE__ */ createWorkspace();

/** Rotates away each off-diagonal entry of a symmetric matrix in turn, and says whether any needed it. */
function sweep(a: number[], vectors: number[], n: number): boolean {
  let rotated = false;
  for (let p = 0; p < n; p++) {
    for (let q = p + 1; q < n; q++) {
      const off = a[p * n + q];
      const first = a[p * n + p];
      const second = a[q * n + q];
      if (!(off * off > 1e-32 * Math.abs(first * second) + SMALLEST_SQUARE)) continue;
      rotated = true;
      const tangent = rotationTangent(first, second, off);
      const cosine = 1 / Math.sqrt(1 + tangent * tangent);
      rotateRows(vectors, p, q, n, cosine, tangent * cosine);
      rotateRows(a, p, q, n, cosine, tangent * cosine);
      for (let i = 0; i < n; i++) {
        a[i * n + p] = a[p * n + i];
        a[i * n + q] = a[q * n + i];
      }
      a[p * n + p] = first - tangent * off;
      a[q * n + q] = second + tangent * off;
      a[p * n + q] = a[q * n + p] = 0;
    }
  }
  return rotated;
}

const EIGH: Factorisation<Record<"values" | "vectors", StaticArray>> = {
  prepare: (verb, dtype, shape) => ({
    values: allocate(verb, dtype, [checkSquare(verb, shape)[0]]),
    vectors: allocate(verb, dtype, shape),
  }),
  run({ values, vectors }, given, n) {
    const a = matrixSpace(n * n);
    for (let i = 0; i < n; i++) for (let j = 0; j <= i; j++) a[i * n + j] = a[j * n + i] = given[i * n + j];
    if (!(largestMagnitude(a, 0, n * n) < Infinity)) {
      values.data.fill(NaN);
      vectors.data.fill(NaN);
      return;
    }
    const exponent = moderate(a, 0, n * n);
    const rows = writeIdentity(rowSpace(n * n), n, n);
    for (let count = 0; count < MAX_SWEEPS; count++) if (!sweep(a, rows, n)) break;
    for (let i = 0; i < n; i++) values.data[i] = a[i * n + i];
    for (let i = 0; i < n; i++) swapRows(rows, i, selectNext(values.data, i, n, 1), n);
    rescale(values.data, exponent, 0, n);
    writeTranspose(vectors.data, rows, n, n);
  },
};

/**
 * The eigenvalues of a symmetric matrix, ascending, and its orthonormal eigenvectors as the columns of
 * `vectors`, by Jacobi rotations. It reads only the lower triangle.
 * @example
 * eigh(smatrix([[2, 1], [1, 2]])).values.data; // => [1, 3]
 */
export function eigh<N extends number>(a: SArray<Square<N>>): { values: SVector<N>; vectors: SMatrix<N, N> };
export function eigh<N extends number>(a: Batch<Square<N>>): { values: Batch<[N]>; vectors: Batch<[N, N]> };
export function eigh(a: AnyArray): unknown {
  return factorise("eigh", EIGH, a);
}
