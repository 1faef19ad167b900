// Square systems on flat matrices, each by the quickest method that can be trusted with it.
// `out` may be an operand, and is written only on success.
import { copy, createWorkspace, writeIdentity } from "../data";
import { product, squareProduct } from "../product";
import * as unrolled from "../unrolled/systems.gen";
import { factorBalanced } from "./balance";
import { factor, isClearlyRegular, substitute } from "./elimination";
import { exponentOf, largestMagnitude, noiseOf, timesPowerOfTwo } from "./scale";

const luSpace = /* @__PURE__ */ createWorkspace();
const orderSpace = /* @__PURE__ */ createWorkspace();
const rowSpace = /* @__PURE__ */ createWorkspace();
const columnSpace = /* @__PURE__ */ createWorkspace();
const solutionSpace = /* @__PURE__ */ createWorkspace();
const spareSpace = /* @__PURE__ */ createWorkspace();

/** Whether the plain factors will do. NaN and Infinity are no reason to refuse: they spread as in IEEE 754. */
function needsNoBalancing(a: number[], lu: number[], n: number, dtype: string): boolean {
  return isClearlyRegular(a, lu, n, dtype) || !(largestMagnitude(a, 0, n * n) < Infinity);
}

function solveBalanced(
  out: number[],
  a: number[],
  b: number[],
  n: number,
  columns: number,
  dtype: string,
): boolean {
  const lu = luSpace(n * n);
  const order = orderSpace(n);
  const rowExponents = rowSpace(n);
  const columnExponents = columnSpace(n);
  if (!factorBalanced(lu, order, rowExponents, columnExponents, a, n, noiseOf(dtype))) return false;
  const x = solutionSpace(n);
  for (let j = 0; j < columns; j++) {
    let shift = -Infinity;
    for (let i = 0; i < n; i++) shift = Math.max(shift, exponentOf(b[i * columns + j]) + rowExponents[i]);
    if (shift === -Infinity) shift = 0;
    for (let i = 0; i < n; i++) {
      const row = order[i] | 0;
      x[i] = timesPowerOfTwo(b[row * columns + j], rowExponents[row] - shift);
    }
    substitute(x, lu, n, 1);
    for (let i = 0; i < n; i++) out[i * columns + j] = timesPowerOfTwo(x[i], columnExponents[i] + shift);
  }
  return true;
}

function solveByLoops(
  out: number[],
  a: number[],
  b: number[],
  n: number,
  columns: number,
  dtype: string,
): boolean {
  const lu = copy(luSpace(n * n), a, n * n);
  const order = orderSpace(n);
  factor(lu, order, n, n);
  if (!needsNoBalancing(a, lu, n, dtype)) return solveBalanced(out, a, b, n, columns, dtype);
  const x = out === b ? solutionSpace(n * columns) : out;
  for (let i = 0; i < n; i++) {
    for (let j = 0, from = (order[i] | 0) * columns; j < columns; j++) x[i * columns + j] = b[from + j];
  }
  substitute(x, lu, n, columns);
  if (x !== out) copy(out, x, n * columns);
  return true;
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

/** The product of the pivots and of 2^exponent, with no overflow or underflow on the way. */
function pivotProduct(lu: number[], n: number, exponent: number): number {
  let value = 1;
  let shift = exponent;
  for (let i = 0; i < n; i++) {
    value *= lu[i * n + i];
    const magnitude = Math.abs(value);
    if ((magnitude > 1e100 && magnitude < Infinity) || (magnitude < 1e-100 && magnitude > 0)) {
      const own = exponentOf(value);
      value = timesPowerOfTwo(value, -own);
      shift += own;
    }
  }
  return shift === 0 ? value : timesPowerOfTwo(value, shift);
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
  return closed ? result[0] : determinantByLoops(a, n);
}

function determinantByLoops(a: number[], n: number): number {
  const lu = copy(luSpace(n * n), a, n * n);
  const order = orderSpace(n);
  const plainSign = factor(lu, order, n, n);
  if (needsNoBalancing(a, lu, n, "float64")) return plainSign * pivotProduct(lu, n, 0);
  const rowExponents = rowSpace(n);
  const columnExponents = columnSpace(n);
  const sign = factorBalanced(lu, order, rowExponents, columnExponents, a, n, noiseOf("float64"));
  let exponent = 0;
  for (let i = 0; i < n; i++) exponent -= rowExponents[i] + columnExponents[i];
  return sign && sign * pivotProduct(lu, n, exponent);
}
