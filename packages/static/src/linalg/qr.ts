import { type AnyArray, strict } from "@structured-arrays/core/protocol";
import { allocate, type StaticArray } from "../array";
import { checkMatrix } from "../operand";
import type { Min } from "../shapes";
import type { Batch, SMatrix } from "../types";
import { type Factorisation, factorise } from "./factors";
import { qrDerivative, weighTriangles } from "./primitives";
import { factorQr, scratch } from "./shared";
import { solveEach } from "./solve";

const QR: Factorisation<Record<"q" | "r", StaticArray>> = {
  prepare(verb, dtype, shape) {
    const [m, n] = checkMatrix(verb, shape);
    const size = Math.min(m, n);
    return { q: allocate(verb, dtype, [m, size]), r: allocate(verb, dtype, [size, n]) };
  },
  run: ({ q, r }, a, m, n) => factorQr(scratch.cleared(), q.data, r.data, a, m, n),
  derivative: /* @__PURE__ */ qrDerivative({ solve: solveEach, weighTriangles }),
};

function uncheckedQr<N extends number>(a: SMatrix<N, NoInfer<N>>): { q: SMatrix<N, N>; r: SMatrix<N, N> };
function uncheckedQr<R extends number, C extends number>(
  a: SMatrix<R, C>,
): { q: SMatrix<R, Min<R, C>>; r: SMatrix<Min<R, C>, C> };
function uncheckedQr<R extends number, C extends number>(
  a: Batch<[R, C]>,
): { q: Batch<[R, Min<R, C>]>; r: Batch<[Min<R, C>, C]> };
function uncheckedQr(a: AnyArray): unknown {
  return factorise("qr", QR, a);
}

/**
 * The reduced factors `a = q·r`, by Householder reflections. The columns of `q` are orthonormal at any rank, and
 * `r` is upper triangular with no negative number on its diagonal.
 * @example
 * const { q, r } = qr(smatrix([[3], [4]]));
 * q.data; // => [0.6, 0.8]
 * r.data; // => [5]
 */
export const qr = /* @__PURE__ */ strict("qr(a)", uncheckedQr);
