import { apply } from "../dispatch/dispatch";
import { operand } from "../dispatch/operand";
import {
  type AnyArray,
  type Call,
  type HostArray,
  type Primitive,
  type Result,
  sparseFromEntries,
  strict,
} from "../protocol";
import { constantBasis, constantOf, tabulate } from "./constant";
import { factorEigh, factorSvd } from "./dense/spectral";
import { eighDerivative, svdDerivative } from "./derivatives/factorisations";
import {
  checkMatrices,
  divideByGaps,
  factorEach,
  finiteDiagonal,
  forEachMatrixOf,
  vectorOf,
  weighTriangles,
} from "./factorisation";
import { checkSquare } from "./forms";

/** The positions of some keys in ascending order. Of equal ones, the first comes first. */
const orderBy = (length: number, key: (i: number) => number): Int32Array =>
  new Int32Array(length).map((_, i) => i).sort((i, j) => key(i) - key(j) || i - j);

/** The sparse matrix that has `element(order[i])` at (`order[i]`, `i`), or its transpose. */
function permutationOf(
  { verb, dtype }: Call,
  order: Int32Array,
  element: (i: number) => number,
  transposed = false,
): HostArray {
  const n = order.length;
  const positions = Float64Array.from(order, (from, i) => (transposed ? i * n + from : from * n + i));
  return sparseFromEntries(dtype, [n, n], positions, vectorOf(verb, dtype, n, (i) => element(order[i])).data);
}

/**
 * The eigenvalues of a symmetric matrix, ascending, and its orthonormal eigenvectors as the columns of `vectors`; or those
 * of each matrix in a stack. It reads only the lower triangle. The largest element of each vector is positive. A
 * diagonal matrix is only sorted, and has sparse vectors.
 * @example
 * toArray(eigh(dense([[2, 1], [1, 2]])).values); // => [1, 3]
 */
export const eigh = /* @__PURE__ */ strict("eigh(a)", <X extends AnyArray>(a: X) => {
  const [values, vectors] = eighFactors(operand("eigh", a));
  return { values, vectors } as { values: Result<X>; vectors: Result<X> };
});

const eighFactors = (a: AnyArray): AnyArray[] => apply(EIGH, [a], []);

const EIGH: Primitive<[AnyArray], []> = {
  name: "eigh",
  run: eighFactors,
  infer([a]) {
    const n = checkSquare("eigh", a);
    return [forEachMatrixOf(a, [n]), forEachMatrixOf(a, [n, n])];
  },
  host([a], _, call) {
    const value = constantOf(a);
    if (value) {
      const n = a.shape[0];
      const [place, basis] = [value < 0 ? 0 : n - 1, constantBasis(n)];
      return tabulate(
        call,
        (i) => (i === place ? n * value : 0),
        (i, j) => basis(i, (j + n - place) % n),
      );
    }
    const values = finiteDiagonal(call.verb, a);
    if (!values) {
      return factorEach(a, call, 8, (scratch, [matrix, values, vectors], n) =>
        factorEigh(scratch, values, vectors, matrix, n),
      );
    }
    const order = orderBy(values.length, (i) => values[i]);
    return [
      vectorOf(call.verb, call.dtype, order.length, (i) => values[order[i]]),
      permutationOf(call, order, () => 1),
    ];
  },
  derivative: /* @__PURE__ */ eighDerivative({ divideByGaps, weighTriangles }),
  batch: "stacked",
};

/**
 * The reduced singular value decomposition `a = u·diag(s)·vt` of a matrix, or of each in a stack, with `s` descending. The
 * columns of `u` and the rows of `vt` are orthonormal at any rank, and the largest element of each row of `vt` is
 * positive. A diagonal matrix is only sorted, and has sparse vectors.
 * @example
 * toArray(svd(dense([[3, 0, 0], [0, 0, -4]])).s); // => [4, 3]
 */
export const svd = /* @__PURE__ */ strict("svd(a)", <X extends AnyArray>(a: X) => {
  const [u, s, vt] = svdFactors(operand("svd", a));
  return { u, s, vt } as { u: Result<X>; s: Result<X>; vt: Result<X> };
});

const svdFactors = (a: AnyArray): AnyArray[] => apply(SVD, [a], []);

const SVD: Primitive<[AnyArray], []> = {
  name: "svd",
  run: svdFactors,
  infer([a]) {
    const [m, n, size] = checkMatrices("svd", a);
    return [forEachMatrixOf(a, [m, size]), forEachMatrixOf(a, [size]), forEachMatrixOf(a, [size, n])];
  },
  host([a], _, call) {
    const value = constantOf(a);
    if (value) {
      const [m, n] = a.shape;
      const [left, right] = [constantBasis(m, Math.sign(value)), constantBasis(n)];
      return tabulate(
        call,
        left,
        (i) => (i === 0 ? Math.abs(value) * Math.sqrt(m * n) : 0),
        (i, j) => right(j, i),
      );
    }
    const values = finiteDiagonal(call.verb, a);
    if (!values) {
      return factorEach(a, call, 6, (scratch, [matrix, u, s, vt], m, n) =>
        factorSvd(scratch, u, s, vt, matrix, m, n),
      );
    }
    const order = orderBy(values.length, (i) => -Math.abs(values[i]));
    return [
      permutationOf(call, order, (i) => (values[i] < 0 ? -1 : 1)),
      vectorOf(call.verb, call.dtype, order.length, (i) => Math.abs(values[order[i]])),
      permutationOf(call, order, () => 1, true),
    ];
  },
  derivative: /* @__PURE__ */ svdDerivative({ divideByGaps, weighTriangles }),
  batch: "stacked",
};
