// The formulas of one small matrix. They are those that `jit` unrolls on the host, between exact scalings, and with the
// host's definition of "singular" for an elimination in float32.
import * as s from "@structured-arrays/core/scalar";
import { Algebra } from "../../../core/src/jit/unroll/algebra";
import { cholesky, factorise, identity, type Matrix, substitute } from "../../../core/src/jit/unroll/linalg";
import { FLOAT32_NOISE } from "../../../core/src/linalg/dense/singular";

export type { Matrix };

/** The elements of a result, row by row, and whether they are an answer. */
export interface Outcome {
  readonly elements: readonly s.Expr[];
  readonly holds?: s.Expr;
}

/** A pivot of 0 leaves the elimination finite, so that the determinant comes out as 0. */
class FiniteAlgebra extends Algebra {
  override div = (a: s.Term, b: s.Term): s.Expr => this.apply(s.select, b, this.apply(s.div, a, b), 0);
}

const transposed = (x: Matrix): Matrix => x.map((_, j) => x.map((row) => row[j]));
const reversed = (x: Matrix): Matrix => x.map((row) => row.toReversed()).reverse();
const diagonalOf = (x: Matrix) => x.map((row, k) => row[k]);
const largest = (xs: readonly s.Expr[]) => xs.reduce((a, b) => s.atLeast(a, b), s.exprOf(-1000));
const all = (truths: readonly s.Expr[]) => truths.reduce((a, b) => s.logicalAnd(a, b), s.exprOf(1));

/** That of 0 is below every other, and every difference of two. */
const exponentOf = (x: s.Expr) => s.select(x, s.exponent(s.abs(x)), -1000);

/** `x·2^power`, in two steps that each stay within float32. */
function scaled(x: s.Expr, power: s.Expr): s.Expr {
  const limited = s.atMost(s.atLeast(power, -252), 252);
  const half = s.floor(s.mul(limited, 0.5));
  return s.mul(s.mul(x, s.powerOfTwo(half)), s.powerOfTwo(s.sub(limited, half)));
}

/** The matrix with each row and then each column divided by a power of two, which leaves its largest entry near 1. */
function balance(a: Matrix) {
  const exponents = a.map((row) => row.map(exponentOf));
  const rows = exponents.map(largest);
  const columns = transposed(exponents).map((column) => largest(column.map((e, i) => s.sub(e, rows[i]))));
  const balanced = a.map((row, i) => row.map((x, j) => scaled(x, s.neg(s.add(rows[i], columns[j])))));
  return { balanced, rows, columns, areFinite: s.less(largest(rows), 128) };
}

/** Whether the rounding of the elements of `lower·upper`, and of its factors, cannot account for its determinant. */
function isRegular(algebra: Algebra, lower: Matrix, upper: Matrix): s.Expr {
  const { abs, mul, sum } = algebra;
  const unit = identity(lower.length);
  const inverse = substitute(algebra, upper, reversed(substitute(algebra, reversed(lower), unit)));
  const squares = lower.flatMap((row, i) =>
    row.map((_, j) => {
      const terms = row.slice(0, Math.min(i, j) + 1).map((x, k) => abs(mul(x, upper[k][j])));
      const share = mul(sum(terms), inverse[j][i]);
      return mul(share, share);
    }),
  );
  const pivots = diagonalOf(upper).map((pivot) => s.greater(abs(pivot), 0));
  return all([...pivots, s.less(sum(squares), FLOAT32_NOISE ** -2)]);
}

/** The solution of a balanced system. */
function solveBalanced(a: Matrix, b: Matrix): { x: Matrix; holds: s.Expr } {
  const algebra = new FiniteAlgebra();
  const { lu, sides } = factorise(algebra, a, b, true);
  const lower = identity(a.length).map((row, i) => row.map((x, j) => (j < i ? lu[i][j] : x)));
  return { x: substitute(algebra, lu, sides), holds: isRegular(algebra, lower, lu) };
}

/** As on the host, a matrix that is not finite gives NaN and no error. */
function ifFinite(areFinite: s.Expr, elements: readonly s.Expr[], holds: s.Expr): Outcome {
  return {
    elements: elements.map((x) => s.select(areFinite, x, NaN)),
    holds: s.logicalOr(s.logicalNot(areFinite), holds),
  };
}

export function determinant(a: Matrix): Outcome {
  const { balanced, rows, columns, areFinite } = balance(a);
  const algebra = new FiniteAlgebra();
  const none = a.map(() => []);
  const { lu, sign } = factorise(algebra, balanced, none, true);
  const pivots = diagonalOf(lu);
  // Mantissas and exponents go apart, so that it overflows only if the answer does.
  const mantissa = pivots.reduce((product, x) => s.mul(product, s.copysign(s.mantissa(x), x)), sign);
  const power = algebra.sum([...rows, ...columns, ...pivots.map(exponentOf)]);
  return { elements: [s.select(areFinite, s.select(all(pivots), scaled(mantissa, power), 0), NaN)] };
}

export function inverse(a: Matrix): Outcome {
  const { balanced, rows, columns, areFinite } = balance(a);
  const { x, holds } = solveBalanced(balanced, identity(a.length));
  return ifFinite(
    areFinite,
    x.flatMap((row, i) => row.map((y, j) => scaled(y, s.neg(s.add(columns[i], rows[j]))))),
    holds,
  );
}

export function solution(a: Matrix, b: readonly s.Expr[]): Outcome {
  const { balanced, rows, columns, areFinite } = balance(a);
  // The side moves only as far as it must, so that its small entries last beside its large ones.
  const top = largest(b.map((y, i) => s.sub(exponentOf(y), rows[i])));
  const shift = s.add(s.atMost(top, 0), s.atLeast(s.sub(top, 64), 0));
  const side = b.map((y, i) => [scaled(y, s.neg(s.add(rows[i], shift)))]);
  const { x, holds } = solveBalanced(balanced, side);
  return ifFinite(
    areFinite,
    x.map(([y], i) => scaled(y, s.sub(shift, columns[i]))),
    holds,
  );
}

export function choleskyFactor(a: Matrix): Outcome {
  const algebra = new FiniteAlgebra();
  const factor = cholesky(algebra, a, "float32");
  const balanced = factor.map((row, i) => row.map((x) => algebra.mul(x, s.div(1, s.sqrt(a[i][i])))));
  return { elements: factor.flat(), holds: isRegular(algebra, balanced, transposed(balanced)) };
}
