import { type AnyArray, strict } from "@structured-arrays/core/protocol";
import { allocate, type StaticArray } from "../array";
import { checkSquare } from "../operand";
import type { Square } from "../shapes";
import type { Batch, SArray, SMatrix, SVector } from "../types";
import { type Factorisation, factorise } from "./factors";
import { divideByGaps, eighDerivative, weighTriangles } from "./primitives";
import { factorEigh, scratch } from "./shared";

const EIGH: Factorisation<Record<"values" | "vectors", StaticArray>> = {
  prepare: (verb, dtype, shape) => ({
    values: allocate(verb, dtype, [checkSquare(verb, shape)[0]]),
    vectors: allocate(verb, dtype, shape),
  }),
  run: ({ values, vectors }, a, n) => factorEigh(scratch.cleared(), values.data, vectors.data, a, n),
  derivative: /* @__PURE__ */ eighDerivative({ divideByGaps, weighTriangles }),
};

function uncheckedEigh<N extends number>(
  a: SArray<Square<N>>,
): { values: SVector<N>; vectors: SMatrix<N, N> };
function uncheckedEigh<N extends number>(a: Batch<Square<N>>): { values: Batch<[N]>; vectors: Batch<[N, N]> };
function uncheckedEigh(a: AnyArray): unknown {
  return factorise("eigh", EIGH, a);
}

/**
 * The eigenvalues of a symmetric matrix, ascending, and its orthonormal eigenvectors as the columns of
 * `vectors`, by Jacobi rotations. It reads only the lower triangle.
 * @example
 * eigh(smatrix([[2, 1], [1, 2]])).values.data; // => [1, 3]
 */
export const eigh = /* @__PURE__ */ strict("eigh(a)", uncheckedEigh);
