// Square systems on flat matrices, each by the quickest method that can be trusted with it.
// `out` may be an operand, and is written only on success.

import { createWorkspace, writeIdentity } from "../data";
import { product, squareProduct } from "../product";
import * as unrolled from "../unrolled/systems.gen";
import { determinant as determinantByLoops, factorise, narrow, scratch, solveFactored } from "./shared";

const spareSpace = /* @__PURE__ */ createWorkspace();

function solveByLoops(
  out: number[],
  a: number[],
  b: number[],
  n: number,
  columns: number,
  dtype: string,
): boolean {
  const factors = factorise(scratch.cleared(), a, n, dtype);
  if (factors) solveFactored(scratch, out, factors, b, columns);
  return factors !== undefined;
}

function eliminate(
  out: number[],
  a: number[],
  b: number[],
  n: number,
  columns: number,
  dtype: string,
): boolean {
  return (
    (n === 5 && unrolled.eliminate5(out, a, b, columns, dtype)) ||
    (n === 6 && unrolled.eliminate6(out, a, b, columns, dtype)) ||
    (n === 7 && unrolled.eliminate7(out, a, b, columns, dtype)) ||
    (n === 8 && unrolled.eliminate8(out, a, b, columns, dtype)) ||
    solveByLoops(out, a, b, n, columns, dtype)
  );
}

function invertByCofactors(out: number[], a: number[], n: number): boolean {
  return n === 4
    ? unrolled.inverse4(out, a)
    : n === 3
      ? unrolled.inverse3(out, a)
      : n === 2 && unrolled.inverse2(out, a);
}

/** Answers false if `a` is singular at the precision of `dtype`. */
export function invert(out: number[], a: number[], n: number, dtype: string): boolean {
  return (
    invertByCofactors(out, a, n) || eliminate(out, a, writeIdentity(spareSpace(n * n), n, n), n, n, dtype)
  );
}

/** Answers false if `a` is singular at the precision of `dtype`. */
export function solveSquare(
  out: number[],
  a: number[],
  b: number[],
  n: number,
  columns: number,
  dtype: string,
): boolean {
  const inverse = spareSpace(16);
  if (!invertByCofactors(inverse, a, n)) return eliminate(out, a, b, n, columns, dtype);
  if (columns === n) squareProduct(out, inverse, b, n);
  else product(out, inverse, b, n, n, columns);
  return true;
}

/** It is 0 for a matrix that is singular in float64. */
export function determinant(a: number[], n: number): number {
  const result = spareSpace(1);
  const closed =
    n === 4
      ? unrolled.det4(result, a)
      : n === 3
        ? unrolled.det3(result, a)
        : n === 2 && unrolled.det2(result, a);
  return closed ? result[0] : narrow(determinantByLoops(scratch.cleared(), a, n));
}
