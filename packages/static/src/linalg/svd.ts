// One-sided Jacobi: rotates the vectors along the matrix's longer side until they are orthogonal.
import type { AnyArray } from "@structured-arrays/core/protocol";
import { allocate, type StaticArray } from "../array";
import { copy, createWorkspace, writeIdentity, writeTranspose } from "../data";
import { checkMatrix } from "../operand";
import type { Min } from "../shapes";
import type { Batch, SMatrix, SVector } from "../types";
import { swapRows } from "./elimination";
import { type Factorisation, factorise } from "./factors";
import { factorQr } from "./householder";
import { MAX_SWEEPS, rotateRows, rotationTangent, selectNext } from "./jacobi";
import { largestMagnitude, moderate, normOf, rescale } from "./scale";

const vectorSpace = /* @__PURE__ */ createWorkspace();
const rotationSpace = /* @__PURE__ */ createWorkspace();
const columnSpace = /* @__PURE__ */ createWorkspace();
const triangleSpace = /* @__PURE__ */ createWorkspace();

/** Beside a matrix of moderate size, a vector this short is noise that rotations cannot make orthogonal. */
const NEGLIGIBLE = 1e-60;

/** Makes each pair of rows orthogonal in turn, and says whether any was not. */
function sweep(vectors: number[], rotations: number[], count: number, length: number): boolean {
  const tolerance = length * Number.EPSILON * Number.EPSILON;
  let rotated = false;
  for (let p = 0; p < count; p++) {
    for (let q = p + 1; q < count; q++) {
      let first = 0;
      let second = 0;
      let off = 0;
      for (let i = 0; i < length; i++) {
        const x = vectors[p * length + i];
        const y = vectors[q * length + i];
        first += x * x;
        second += y * y;
        off += x * y;
      }
      if (off * off <= tolerance * first * second || Math.min(first, second) < NEGLIGIBLE * NEGLIGIBLE)
        continue;
      rotated = true;
      const tangent = rotationTangent(first, second, off);
      const cosine = 1 / Math.sqrt(1 + tangent * tangent);
      rotateRows(vectors, p, q, length, cosine, tangent * cosine);
      rotateRows(rotations, p, q, count, cosine, tangent * cosine);
    }
  }
  return rotated;
}

/** Scales orthogonal rows, longest first, to length 1. Negligible ones give way to any that complete the set. */
function normalizeRows(vectors: number[], norms: number[], count: number, length: number): void {
  if (norms[count - 1] > 2 * NEGLIGIBLE) {
    for (let i = 0; i < count; i++) for (let j = 0; j < length; j++) vectors[i * length + j] /= norms[i];
    return;
  }
  const columns = writeTranspose(columnSpace(count * length), vectors, count, length);
  factorQr(columns, triangleSpace(count * count), columns, length, count);
  writeTranspose(vectors, columns, length, count);
}

const SVD: Factorisation<Record<"u" | "s" | "vt", StaticArray>> = {
  prepare(verb, dtype, shape) {
    const [m, n] = checkMatrix(verb, shape);
    const size = Math.min(m, n);
    return {
      u: allocate(verb, dtype, [m, size]),
      s: allocate(verb, dtype, [size]),
      vt: allocate(verb, dtype, [size, n]),
    };
  },
  run({ u, s, vt }, a, m, n) {
    if (m * n === 0 || !(largestMagnitude(a, 0, m * n) < Infinity)) {
      for (const part of [u, s, vt]) part.data.fill(NaN);
      return;
    }
    const tall = m > n;
    const count = tall ? n : m;
    const length = tall ? m : n;
    const vectors = tall ? writeTranspose(vectorSpace(m * n), a, m, n) : copy(vectorSpace(m * n), a, m * n);
    const rotations = writeIdentity(rotationSpace(count * count), count, count);
    const exponent = moderate(vectors, 0, m * n);
    for (let i = 0; i < MAX_SWEEPS; i++) if (!sweep(vectors, rotations, count, length)) break;
    for (let i = 0; i < count; i++) s.data[i] = normOf(vectors, i * length, length);
    for (let i = 0; i < count; i++) {
      const from = selectNext(s.data, i, count, -1);
      swapRows(vectors, i, from, length);
      swapRows(rotations, i, from, count);
    }
    normalizeRows(vectors, s.data, count, length);
    rescale(s.data, exponent, 0, count);
    writeTranspose(u.data, tall ? vectors : rotations, count, m);
    copy(vt.data, tall ? rotations : vectors, count * n);
  },
};

/**
 * The thin singular value decomposition `a = u·diag(s)·vt`, with `s` descending. The columns of `u` and the rows
 * of `vt` are orthonormal at any rank.
 * @example
 * svd(smatrix([[3, 0, 0], [0, 0, -4]])).s.data; // => [4, 3]
 */
export function svd<N extends number>(
  a: SMatrix<N, NoInfer<N>>,
): { u: SMatrix<N, N>; s: SVector<N>; vt: SMatrix<N, N> };
export function svd<R extends number, C extends number>(
  a: SMatrix<R, C>,
): { u: SMatrix<R, Min<R, C>>; s: SVector<Min<R, C>>; vt: SMatrix<Min<R, C>, C> };
export function svd<R extends number, C extends number>(
  a: Batch<[R, C]>,
): { u: Batch<[R, Min<R, C>]>; s: Batch<[Min<R, C>]>; vt: Batch<[Min<R, C>, C]> };
export function svd(a: AnyArray): unknown {
  return factorise("svd", SVD, a);
}
