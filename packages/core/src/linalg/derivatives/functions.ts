// The derivatives of inverses, determinants and the exponential.
import { type AnyArray, type Derivative, type DerivativeVerbs, type Operand, rerun } from "../../protocol";
import type { MatrixDerivative } from "./factorisations";
import { algebraOf, type MatrixVerbs, sidesOf } from "./helpers";

export const invDerivative: MatrixDerivative = {
  forward: ([da], { value }, { matmul, neg }) => neg(matmul(matmul(value, da as Operand), value)),
  reads: () => false,
};

/** Golub and Pereyra's formula, which holds while the rank stays the same. No product has two long sides. */
export const pinvDerivative: Derivative<[AnyArray], [number]> = {
  forward([tangent], { operands: [given], value }, verbs) {
    const { add, flip, matmul, sub } = algebraOf(verbs);
    const [m, n] = sidesOf(given);
    const asTall = (x: Operand | undefined) => (m < n ? flip(x as Operand) : (x as AnyArray));
    const [a, da, p] = [given, tangent, value].map(asTall);
    const inner = matmul(p, da);
    const ofRows = matmul(matmul(p, flip(p)), flip(da));
    const ofColumns = sub(flip(inner), matmul(matmul(p, a), flip(inner)));
    return asTall(add(ofRows, matmul(sub(ofColumns, add(inner, matmul(ofRows, a))), p)));
  },
};

/** The sum of the elementwise product of each two matrices. */
function dotMatrices(x: Operand | undefined, y: AnyArray, { dot, mul, sum }: DerivativeVerbs): Operand {
  return y.shape.length === 2 ? dot(x as Operand, y) : sum(mul(x as Operand, y), [-2, -1]);
}

export const detDerivative = (cofactors: (matrices: AnyArray[]) => AnyArray): MatrixDerivative => ({
  forward: ([da], { operands: [a] }, verbs) => dotMatrices(da, cofactors([a]), verbs),
});

/** For the cofactors of a first operand, differentiated along each of the others. The order of those does not matter. */
export const cofactorsDerivative: Derivative<AnyArray[], []> = {
  forward: (tangents, step, { add }) =>
    tangents
      .flatMap((tangent, i) => (tangent === undefined ? [] : alongAlso(step, i, tangent)))
      .reduce((sum, term) => add(sum, term)),
  backward: (dy, step, index) => alongAlso(step, index, dy),
};

function alongAlso(
  step: Parameters<typeof cofactorsDerivative.forward>[1],
  index: number,
  direction: Operand,
): Operand {
  const operands: readonly Operand[] = step.operands;
  return rerun(step, index ? operands.with(index, direction) : [...operands, direction]);
}

export const slogdetDerivative = ({ inv }: Pick<MatrixVerbs, "inv">): MatrixDerivative => ({
  forward: ([da], { operands: [a] }, verbs) => [
    undefined,
    dotMatrices(da, algebraOf(verbs).flip(inv(a)), verbs),
  ],
});

/** The derivative of the exponential at `a` along `direction`, which is a primitive of its own. */
type ExpmAlong = (a: AnyArray, direction: AnyArray) => AnyArray;

export const expmDerivative = (expmAlong: ExpmAlong): MatrixDerivative => ({
  forward: ([da], { operands: [a] }) => expmAlong(a, da as AnyArray),
});

/** A derivative along E is the upper right block of the exponential of [[A, E], [0, A]], so that gives the next one. */
export function expmAlongDerivative(expmAlong: ExpmAlong): Derivative<[AnyArray, AnyArray], []> {
  function alongBoth(
    a: AnyArray,
    first: AnyArray,
    second: Operand,
    { concat, slice, zeros }: DerivativeVerbs,
  ): AnyArray {
    const [rows, columns] = [a.shape.length - 2, a.shape.length - 1];
    const n = a.shape[rows];
    const none = zeros(a.shape, a.dtype);
    const blocks = (diagonal: Operand, above: Operand) =>
      concat([concat([diagonal, above], columns), concat([none, diagonal], columns)], rows);
    return slice(slice(expmAlong(blocks(a, first), blocks(second, none)), rows, 0, n), columns, n, 2 * n);
  }
  return {
    forward([da, de], { operands: [a, e] }, verbs) {
      const terms = [da && alongBoth(a, e, da, verbs), de && expmAlong(a, de as AnyArray)];
      return terms[0] && terms[1] ? verbs.add(terms[0], terms[1]) : (terms[0] ?? terms[1]);
    },
    backward(dy, { operands: [a, e] }, index, verbs) {
      const { flip } = algebraOf(verbs);
      return index ? expmAlong(flip(a), dy as AnyArray) : alongBoth(flip(a), flip(e), dy, verbs);
    },
  };
}
