// Small square systems as formulas. `eliminate` and `cholesky` require a matrix that is far from singular, and leave any
// other to the verbs. A GPU has no such way out, so it brings its own scaling and test.
import type { DType } from "../../protocol";
import { type Expr, exprOf } from "../../scalar/expression";
import * as s from "../../scalar/instructions";
import type { Algebra } from "./algebra";

export type Matrix = Expr[][];

/** Hundreds of times the rounding at which the verbs call a matrix singular. */
const marginOf = (dtype: DType) => (dtype === "float32" ? 1e-4 : 1e-11);

export const identity = (n: number): Matrix =>
  Array.from({ length: n }, (_, i) => Array.from({ length: n }, (_, j) => exprOf(+(i === j))));

export interface Factors {
  /** The unit lower factor below the diagonal, and the upper one from there on, of the rows in their new order. */
  readonly lu: Matrix;
  /** The right-hand sides, after the same steps. */
  readonly sides: Matrix;
  /** The sum of each row's magnitudes. */
  readonly sizes: readonly Expr[];
  /** −1 if the rows' new order is odd, and otherwise 1. */
  readonly sign: Expr;
}

/**
 * Gaussian elimination, which takes as its pivot the entry that is largest beside the size of its row. With `remeasures`,
 * that is the size of what is left of the row, which suits badly scaled columns and costs more.
 */
export function factorise(algebra: Algebra, a: Matrix, b: Matrix, remeasures = false): Factors {
  const { abs, div, mul, sub, sum } = algebra;
  const n = a.length;
  const rows = a.map((row, i) => [...row, ...b[i], sum(row.map(abs))]);
  const size = n + (b[0]?.length ?? 0);
  let sign = exprOf(1);
  for (let k = 0; k < n; k++) {
    for (let i = k + 1; i < n; i++) {
      const [top, other] = [rows[k], rows[i]];
      if (other[k].constant === 0) continue;
      const swaps = algebra.apply(s.greater, div(abs(other[k]), other[size]), div(abs(top[k]), top[size]));
      rows[k] = top.map((x, j) => algebra.apply(s.select, swaps, other[j], x));
      rows[i] = top.map((x, j) => algebra.apply(s.select, swaps, x, other[j]));
      sign = algebra.apply(s.select, swaps, algebra.apply(s.neg, sign), sign);
    }
    const [top, reciprocal] = [rows[k], div(1, rows[k][k])];
    for (let i = k + 1; i < n; i++) {
      const factor = mul(rows[i][k], reciprocal);
      rows[i] = rows[i].map((x, j) =>
        j === k ? factor : j > k && j < size ? sub(x, mul(factor, top[j])) : x,
      );
      if (remeasures) rows[i][size] = sum(rows[i].slice(k + 1, n).map(abs));
    }
  }
  const columns = (start: number, end: number) => rows.map((row) => row.slice(start, end));
  return { lu: columns(0, n), sides: columns(n, size), sizes: rows.map((row) => row[size]), sign };
}

/** The solution of a system whose matrix is the upper triangle of `upper`. */
export function substitute({ div, mul, sub, sum }: Algebra, upper: Matrix, sides: Matrix): Matrix {
  const x: Matrix = [];
  for (let i = upper.length - 1; i >= 0; i--) {
    const reciprocal = div(1, upper[i][i]);
    x[i] = sides[i].map((side, j) => {
      const known = upper[i].slice(i + 1).map((entry, k) => mul(entry, x[i + 1 + k][j]));
      return mul(sub(side, sum(known)), reciprocal);
    });
  }
  return x;
}

export function eliminate(algebra: Algebra, a: Matrix, b: Matrix, dtype: DType): { det: Expr; x: Matrix } {
  const { abs, div, mul } = algebra;
  const { lu, sides, sizes, sign } = factorise(algebra, a, b);
  const pivots = lu.map((row, k) => row[k]);
  // Within these bounds no product of two entries leaves the range of the dtype.
  const limit = (dtype === "float32" ? 2 ** 60 : 2 ** 500) ** (1 / a.length);
  for (const size of sizes) algebra.require(s.logicalAnd(s.less(size, limit), s.greater(size, 1 / limit)));
  // By Hadamard's bound, this is small if changing the entries a little could make the determinant 0.
  const relativeDet = pivots.reduce(
    (product, pivot, k) => mul(product, div(abs(pivot), sizes[k])),
    exprOf(1),
  );
  algebra.require(s.greater(relativeDet, marginOf(dtype)));
  return {
    det: pivots.reduce((product, pivot) => mul(product, pivot), sign),
    x: substitute(algebra, lu, sides),
  };
}

/** The lower factor, from the lower triangle. */
export function cholesky(algebra: Algebra, a: Matrix, dtype: DType): Matrix {
  const { div, mul, sub, sum } = algebra;
  const factor = a.map((row) => row.map(() => exprOf(0)));
  a.forEach((row, i) => {
    for (let j = 0; j <= i; j++) {
      const rest = sub(row[j], sum(factor[j].slice(0, j).map((x, k) => mul(x, factor[i][k]))));
      if (j === i) algebra.require(s.greater(rest, mul(algebra.abs(row[i]), marginOf(dtype))));
      factor[i][j] = j === i ? algebra.apply(s.sqrt, rest) : div(rest, factor[j][j]);
    }
  });
  return factor;
}
