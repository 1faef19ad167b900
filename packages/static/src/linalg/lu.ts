import { type AnyArray, strict } from "@structured-arrays/core/protocol";
import { allocate, type StaticArray } from "../array";
import { checkMatrix } from "../operand";
import type { Min } from "../shapes";
import type { Batch, SMatrix, SVector } from "../types";
import { type Factorisation, factorise } from "./factors";
import { luDerivative, weighTriangles } from "./primitives";
import { factorLu, scratch } from "./shared";
import { solveEach } from "./solve";

const LU: Factorisation<Record<"l" | "u" | "p", StaticArray>> = {
  prepare(verb, dtype, shape) {
    const [m, n] = checkMatrix(verb, shape);
    const size = Math.min(m, n);
    return {
      l: allocate(verb, dtype, [m, size]),
      u: allocate(verb, dtype, [size, n]),
      p: allocate(verb, "int32", [m]),
    };
  },
  run: ({ l, u, p }, a, m, n) => factorLu(scratch.cleared(), l.data, u.data, p.data, a, m, n),
  derivative: /* @__PURE__ */ luDerivative({ solve: solveEach, weighTriangles }),
};

function uncheckedLu<N extends number>(
  a: SMatrix<N, NoInfer<N>>,
): { l: SMatrix<N, N>; u: SMatrix<N, N>; p: SVector<N> };
function uncheckedLu<R extends number, C extends number>(
  a: SMatrix<R, C>,
): { l: SMatrix<R, Min<R, C>>; u: SMatrix<Min<R, C>, C>; p: SVector<R> };
function uncheckedLu<R extends number, C extends number>(
  a: Batch<[R, C]>,
): { l: Batch<[R, Min<R, C>]>; u: Batch<[Min<R, C>, C]>; p: Batch<[R]> };
function uncheckedLu(a: AnyArray): unknown {
  return factorise("lu", LU, a);
}

/**
 * Elimination with partial pivoting: row `i` of `l·u` is row `p[i]` of `a`. `l` is lower triangular with ones on
 * its diagonal, and `u` upper triangular. Every matrix has these factors, singular or not square.
 * @example
 * const { l, u, p } = lu(smatrix([[1, 2], [2, 2]]));
 * p.data; // => [1, 0]
 * toArray(matmul(l, u)); // => [[2, 2], [1, 2]]
 */
export const lu = /* @__PURE__ */ strict("lu(a)", uncheckedLu);
