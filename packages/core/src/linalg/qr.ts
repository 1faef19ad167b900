import { apply } from "../dispatch/dispatch";
import { operand } from "../dispatch/operand";
import {
  type AnyArray,
  type Call,
  type HostArray,
  makeDense,
  makeSquare,
  type Placed,
  type Primitive,
  type Result,
  strict,
} from "../protocol";
import { elementsIn } from "../standard/elements";
import { constantBasis, constantOf, tabulate } from "./constant";
import { factorQr } from "./dense/qr";
import { qrDerivative } from "./derivatives/factorisations";
import {
  asTriangle,
  checkMatrices,
  diagonalOf,
  factorEach,
  finiteDiagonal,
  forEachMatrixOf,
  isFiniteUpper,
  weighTriangles,
} from "./factorisation";
import { solve } from "./solve";

/**
 * The reduced factors `a = q·r` of a matrix, or of each in a stack. The columns of `q` are orthonormal at any rank, and `r`
 * is upper triangular with no negative number on its diagonal. A diagonal or upper triangular matrix has a diagonal `q`.
 * @example
 * const { q, r } = qr(dense([[3], [4]]));
 * toArray(q); // => [[0.6], [0.8]]
 * toArray(r); // => [[5]]
 */
export const qr = /* @__PURE__ */ strict("qr(a)", <X extends AnyArray>(a: X) => {
  const [q, r] = qrFactors(operand("qr", a));
  return { q, r } as { q: Result<X>; r: Placed<X, HostArray> };
});

const qrFactors = (a: AnyArray): AnyArray[] => apply(QR, [a], []);

const QR: Primitive<[AnyArray], []> = {
  name: "qr",
  run: qrFactors,
  infer([a]) {
    const [m, n, size] = checkMatrices("qr", a);
    return [forEachMatrixOf(a, [m, size]), forEachMatrixOf(a, [size, n])];
  },
  host: qrStandard,
  derivative: /* @__PURE__ */ qrDerivative({ solve, weighTriangles }),
  batch: "stacked",
};

function qrStandard([a]: [AnyArray], _: [], call: Call): AnyArray[] {
  const { verb, dtype, shape } = call;
  const values = finiteDiagonal(verb, a);
  if (values)
    return [diagonalOf(call, (i) => (values[i] < 0 ? -1 : 1)), diagonalOf(call, (i) => Math.abs(values[i]))];
  if (isFiniteUpper(a)) {
    const n = shape[0];
    const data = elementsIn(verb, a, dtype);
    const signOf = (row: number) => (data[row * (n + 1)] < 0 ? -1 : 1);
    const turned = data.map((value, p) => signOf(Math.floor(p / n)) * value + 0);
    return [diagonalOf(call, signOf), makeSquare("upper", makeDense(dtype, shape, turned), true)];
  }
  const value = constantOf(a);
  const [q, r] = value
    ? tabulate(call, constantBasis(shape[0], Math.sign(value)), (i) =>
        i === 0 ? Math.abs(value) * Math.sqrt(shape[0]) : 0,
      )
    : factorEach(a, call, 2, (scratch, [matrix, q, r], m, n) => factorQr(scratch, q, r, matrix, m, n));
  return [q, asTriangle("upper", r)];
}
