import { apply } from "../dispatch/dispatch";
import { operand } from "../dispatch/operand";
import { allocateZeros } from "../kernels";
import {
  type AnyArray,
  type Call,
  floating,
  type HostArray,
  type Placed,
  type Primitive,
  type SameShape,
  strict,
} from "../protocol";
import { isBanded } from "./banded/bands";
import { bandCholesky } from "./banded/cholesky";
import { choleskyOfAnyKind } from "./banded/cholesky-derivative";
import { makeBanded } from "./banded/family";
import { factorCholesky } from "./dense/triangular";
import { asTriangle, diagonalOf, factorEach, finiteDiagonal } from "./factorisation";
import { checkSquare } from "./forms";
import { failIndefinite } from "./singular";

/**
 * The lower triangular `l` for which `l·lᵀ = a`, for a matrix or each in a stack. It reads only the lower triangle, and
 * throws `notPositiveDefinite` if the matrix is not, or is singular to within rounding. The factor of one matrix has
 * the kind `lower`, so `solve` with it costs O(n²). That of a diagonal or banded matrix keeps the kind.
 * @example
 * toArray(cholesky(dense([[4, 2], [2, 10]]))); // => [[2, 0], [1, 3]]
 * cholesky(dense([[1, 2], [2, 1]])); // throws "cholesky: the [2, 2] matrix is not positive definite"
 */
export const cholesky = /* @__PURE__ */ strict(
  "cholesky(a)",
  <X extends AnyArray>(a: X): SameShape<X, Placed<X, HostArray>> =>
    apply(CHOLESKY, [operand("cholesky", a)], []),
);

const CHOLESKY: Primitive<[AnyArray], []> = {
  name: "cholesky",
  run: cholesky,
  infer([a]) {
    checkSquare("cholesky", a);
    return { shape: a.shape, dtype: floating(a.dtype) };
  },
  host: choleskyStandard,
  derivative: choleskyOfAnyKind,
  batch: "stacked",
};

function choleskyStandard([a]: [AnyArray], _: [], call: Call): HostArray {
  const refuse = (item: number) => failIndefinite(call.verb, a.shape, item);
  if (isBanded(a)) return makeBanded(bandCholesky(call.verb, a, floating(a.dtype)) ?? refuse(0));
  const values = finiteDiagonal(call.verb, a);
  if (values) return diagonalOf(call, (i) => (values[i] > 0 ? Math.sqrt(values[i]) : refuse(0)));
  const [l] = factorEach(
    a,
    call,
    1 / 6,
    (scratch, [matrix, out], n, _, item) => factorCholesky(scratch, out, matrix, n, a.dtype) || refuse(item),
    allocateZeros,
  );
  return asTriangle("lower", l);
}
