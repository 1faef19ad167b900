// Scaling and squaring, around a Taylor polynomial of degree 16 that is evaluated in powers of A⁴.
import { floating } from "@structured-arrays/core/protocol";
import type { Operation } from "../apply";
import type { StaticArray } from "../array";
import { copy, createWorkspace } from "../data";
import { checkSquare } from "../operand";
import { squareProduct } from "../product";
import type { SquareFunction } from "../shapes";
import { exponentOf, largestMagnitude, rescale } from "./scale";
import { applyToSquare } from "./square-function";

/** Up to this size of the matrix, the terms past degree 16 are below rounding. */
const RADIUS = 0.75;
/** 1/16!, the last coefficient. */
const LAST_COEFFICIENT = 4.779477332387385e-14;

const firstSpace = /* @__PURE__ */ createWorkspace();
const secondSpace = /* @__PURE__ */ createWorkspace();
const thirdSpace = /* @__PURE__ */ createWorkspace();
const fourthSpace = /* @__PURE__ */ createWorkspace();
const sumSpace = /* @__PURE__ */ createWorkspace();

/** The largest sum of magnitudes in a row. */
function rowNorm(a: number[], n: number): number {
  let largest = 0;
  for (let i = 0; i < n; i++) {
    let total = 0;
    for (let j = 0; j < n; j++) total += Math.abs(a[i * n + j]);
    if (total > largest) largest = total;
  }
  return largest;
}

/** Writes exp(A / 2^s) − I, and gives the least `s` that brings A within the radius. */
function scaledSeries(sum: number[], a: number[], n: number): number {
  const size = n * n;
  const first = copy(firstSpace(size), a, size);
  const second = secondSpace(size);
  const third = thirdSpace(size);
  const fourth = fourthSpace(size);
  const early = Math.max(0, exponentOf(largestMagnitude(a, 0, size)) - 200);
  rescale(first, -early, 0, size);
  squareProduct(second, first, first, n);
  squareProduct(third, second, first, n);
  squareProduct(fourth, second, second, n);
  // Powers measure the matrix better than its norm, which overscales one such as [[1, 1e8], [0, -1]].
  const reach = Math.max(Math.cbrt(rowNorm(third, n)), Math.sqrt(Math.sqrt(rowNorm(fourth, n))));
  const late = Math.max(0, exponentOf(reach / RADIUS) + 1);
  rescale(first, -late, 0, size);
  rescale(second, -2 * late, 0, size);
  rescale(third, -3 * late, 0, size);
  rescale(fourth, -4 * late, 0, size);

  let constant = LAST_COEFFICIENT;
  for (let p = 0; p < size; p++) sum[p] = constant * fourth[p];
  for (let degree = 12; degree >= 0; degree -= 4) {
    const cubic = constant * (degree + 4);
    const quadratic = cubic * (degree + 3);
    const linear = degree ? quadratic * (degree + 2) : 1;
    constant = linear * (degree + 1);
    for (let p = 0; p < size; p++) sum[p] += cubic * third[p] + quadratic * second[p] + linear * first[p];
    if (degree === 0) break;
    for (let p = 0; p < size; p += n + 1) sum[p] += constant;
    squareProduct(sum, sum, fourth, n);
  }
  return early + late;
}

function exponential({ data: out }: StaticArray, { data: a, shape }: StaticArray): void {
  const n = shape[0];
  if (!(largestMagnitude(a, 0, n * n) < Infinity)) {
    out.fill(NaN);
    return;
  }
  const rest = sumSpace(n * n);
  const squarings = scaledSeries(rest, a, n);
  // The result is `rest` plus a diagonal of ones, kept apart so that a slow mode beside a fast one is not
  // rounded away. A one joins `rest` once its entry has decayed, so that a tiny entry keeps its digits too.
  const ones = firstSpace(n);
  const square = secondSpace(n * n);
  for (let i = 0; i < n; i++) ones[i] = 1;
  for (let step = 0; step < squarings; step++) {
    for (let i = 0; i < n; i++) {
      if (!ones[i] || rest[i * n + i] > -0.5) continue;
      rest[i * n + i] += 1;
      ones[i] = 0;
    }
    squareProduct(square, rest, rest, n);
    for (let i = 0, p = 0; i < n; i++) {
      for (let j = 0; j < n; j++, p++) rest[p] = square[p] + (ones[i] + ones[j]) * rest[p];
    }
  }
  copy(out, rest, n * n);
  for (let i = 0; i < n; i++) out[i * n + i] += ones[i];
}

const EXPM: Operation = { shape: checkSquare, dtype: floating, run: exponential };

/**
 * The matrix exponential, singly or for each item of a batch. It costs six products, and one more each time
 * that the matrix doubles in size past 0.75. `out` may be `a`.
 * @example
 * toArray(expm(smatrix([[0, 2], [0, 0]]))); // => [[1, 2], [0, 1]]
 */
export const expm = ((a: StaticArray, out?: StaticArray) =>
  applyToSquare("expm", EXPM, a, out)) as unknown as SquareFunction;
