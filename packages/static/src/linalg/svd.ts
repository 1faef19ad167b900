import { type AnyArray, strict } from "@structured-arrays/core/protocol";
import { allocate, type StaticArray } from "../array";
import { checkMatrix } from "../operand";
import type { Min } from "../shapes";
import type { Batch, SMatrix, SVector } from "../types";
import { type Factorisation, factorise } from "./factors";
import { divideByGaps, svdDerivative, weighTriangles } from "./primitives";
import { factorSvd, scratch } from "./shared";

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
  run: ({ u, s, vt }, a, m, n) => factorSvd(scratch.cleared(), u.data, s.data, vt.data, a, m, n),
  derivative: /* @__PURE__ */ svdDerivative({ divideByGaps, weighTriangles }),
};

function uncheckedSvd<N extends number>(
  a: SMatrix<N, NoInfer<N>>,
): { u: SMatrix<N, N>; s: SVector<N>; vt: SMatrix<N, N> };
function uncheckedSvd<R extends number, C extends number>(
  a: SMatrix<R, C>,
): { u: SMatrix<R, Min<R, C>>; s: SVector<Min<R, C>>; vt: SMatrix<Min<R, C>, C> };
function uncheckedSvd<R extends number, C extends number>(
  a: Batch<[R, C]>,
): { u: Batch<[R, Min<R, C>]>; s: Batch<[Min<R, C>]>; vt: Batch<[Min<R, C>, C]> };
function uncheckedSvd(a: AnyArray): unknown {
  return factorise("svd", SVD, a);
}

/**
 * The reduced singular value decomposition `a = u·diag(s)·vt`, with `s` descending. The columns of `u` and the rows
 * of `vt` are orthonormal at any rank.
 * @example
 * svd(smatrix([[3, 0, 0], [0, 0, -4]])).s.data; // => [4, 3]
 */
export const svd = /* @__PURE__ */ strict("svd(a)", uncheckedSvd);
