import { apply } from "../dispatch/dispatch";
import { operand } from "../dispatch/operand";
import {
  type AnyArray,
  type Call,
  type Dense,
  type HostArray,
  type Placed,
  type Primitive,
  strict,
} from "../protocol";
import { astype } from "../verbs/convert";
import { constantOf, tabulate } from "./constant";
import { factorLu } from "./dense/triangular";
import { luDerivative } from "./derivatives/factorisations";
import {
  asTriangle,
  checkMatrices,
  diagonalOf,
  factorEach,
  finiteDiagonal,
  forEachMatrixOf,
  isFiniteUpper,
  vectorOf,
  weighTriangles,
} from "./factorisation";
import { solve } from "./solve";

/**
 * Elimination with partial pivoting: row `i` of `l·u` is row `p[i]` of `a`. `l` is lower triangular with ones on its
 * diagonal, and `u` upper triangular. Every matrix has these factors, singular or not square, and so has each in a
 * stack. A diagonal or upper triangular matrix is its own `u`.
 * @example
 * const { l, u, p } = lu(dense([[1, 2], [2, 2]]));
 * toArray(p); // => [1, 0]
 * toArray(matmul(l, u)); // => [[2, 2], [1, 2]]
 */
export const lu = /* @__PURE__ */ strict("lu(a)", <X extends AnyArray>(a: X) => {
  const [l, u, p] = luFactors(operand("lu", a));
  return { l, u, p } as { l: Placed<X, HostArray>; u: Placed<X, HostArray>; p: Dense<Int32Array> };
});

const luFactors = (a: AnyArray): AnyArray[] => apply(LU, [a], []);

const LU: Primitive<[AnyArray], []> = {
  name: "lu",
  run: luFactors,
  infer([a]) {
    const [m, n, size] = checkMatrices("lu", a);
    return [forEachMatrixOf(a, [m, size]), forEachMatrixOf(a, [size, n]), forEachMatrixOf(a, [m], "int32")];
  },
  host: luStandard,
  derivative: /* @__PURE__ */ luDerivative({ solve, weighTriangles }),
  batch: "stacked",
};

function luStandard([a]: [AnyArray], _: [], call: Call): AnyArray[] {
  const { verb, dtype, shape } = call;
  const values = finiteDiagonal(verb, a);
  if (values || isFiniteUpper(a)) {
    return [
      diagonalOf(call, () => 1),
      values ? diagonalOf(call, (i) => values[i]) : astype(a, dtype),
      vectorOf(verb, "int32", shape[0], (i) => i),
    ];
  }
  const value = constantOf(a);
  const [l, u, p] = value
    ? tabulate(
        call,
        (i, j) => +(j === 0 || i === j),
        (i) => (i === 0 ? value : 0),
        (i) => i,
      )
    : factorEach(a, call, 1 / 3, (scratch, [matrix, l, u, p], m, n) =>
        factorLu(scratch, l, u, p, matrix, m, n),
      );
  return [asTriangle("lower", l), asTriangle("upper", u), p];
}
