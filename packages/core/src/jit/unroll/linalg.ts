// Small square systems as formulas. Each requires a matrix that is far from singular, and leaves any other to the verbs.
import type { DType } from "../../protocol";
import { type Expr, exprOf } from "../../scalar/expression";
import * as s from "../../scalar/instructions";
import type { Algebra } from "./algebra";

export type Matrix = Expr[][];

/** Hundreds of times the rounding at which the verbs call a matrix singular. */
const marginOf = (dtype: DType) => (dtype === "float32" ? 1e-4 : 1e-11);

export const identity = (n: number): Matrix =>
  Array.from({ length: n }, (_, i) => Array.from({ length: n }, (_, j) => exprOf(+(i === j))));

/** Gaussian elimination, which takes as its pivot the entry that is largest beside the size of its row. */
export function eliminate(algebra: Algebra, a: Matrix, b: Matrix, dtype: DType): { det: Expr; x: Matrix } {
  const { abs, div, mul, sub, sum } = algebra;
  const n = a.length;
  const rows = a.map((row, i) => [...row, ...b[i], sum(row.map(abs))]);
  const size = rows[0].length - 1;
  const reciprocals: Expr[] = [];
  let det = exprOf(1);
  // By Hadamard's bound, this is small if changing the entries a little could make the determinant 0.
  let relativeDet = exprOf(1);
  for (let k = 0; k < n; k++) {
    for (let i = k + 1; i < n; i++) {
      const [top, other] = [rows[k], rows[i]];
      if (other[k].constant === 0) continue;
      const swaps = algebra.apply(s.greater, div(abs(other[k]), other[size]), div(abs(top[k]), top[size]));
      rows[k] = top.map((x, j) => algebra.apply(s.select, swaps, other[j], x));
      rows[i] = top.map((x, j) => algebra.apply(s.select, swaps, x, other[j]));
      det = algebra.apply(s.select, swaps, algebra.apply(s.neg, det), det);
    }
    const top = rows[k];
    reciprocals[k] = div(1, top[k]);
    det = mul(det, top[k]);
    relativeDet = mul(relativeDet, div(abs(top[k]), top[size]));
    // Within these bounds no product of two entries leaves the range of the dtype.
    const limit = (dtype === "float32" ? 2 ** 60 : 2 ** 500) ** (1 / n);
    algebra.require(s.logicalAnd(s.less(top[size], limit), s.greater(top[size], 1 / limit)));
    for (let i = k + 1; i < n; i++) {
      const factor = mul(rows[i][k], reciprocals[k]);
      rows[i] = rows[i].map((x, j) => (j > k && j < size ? sub(x, mul(factor, top[j])) : x));
    }
  }
  algebra.require(s.greater(relativeDet, marginOf(dtype)));
  const x: Matrix = [];
  for (let i = n - 1; i >= 0; i--) {
    x[i] = rows[i].slice(n, size).map((side, j) => {
      const known = rows[i].slice(i + 1, n).map((entry, k) => mul(entry, x[i + 1 + k][j]));
      return mul(sub(side, sum(known)), reciprocals[i]);
    });
  }
  return { det, x };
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
