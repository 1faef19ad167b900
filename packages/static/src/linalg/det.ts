// The numbers that sum up a matrix.
import { floating, isFloat, summable } from "@structured-arrays/core/protocol";
import { apply, type Operation } from "../apply";
import type { StaticArray } from "../array";
import { Kernel } from "../batch/kernel";
import { checkMatrix, checkSquare } from "../operand";
import type { Square } from "../shapes";
import { columnsOf, isSquare, rowsOf } from "../tag";
import type { Batch, SArray, SMatrix } from "../types";
import { determinant } from "./square";

const DET: Operation = {
  shape: (verb, shape) => checkSquare(verb, shape).slice(2),
  dtype: floating,
  run: (out, a) => {
    const value = determinant(a.data, a.shape[0]);
    out.data[0] = isFloat(a.dtype) ? value : Math.round(value);
  },
  kernel: Kernel.Det,
  reduces: true,
};

/**
 * The determinant: a number, or one for each item of a batch. It is exactly 0 where rounding could account
 * for all of it, as for any singular matrix.
 * @example
 * det(smatrix([[1, 2], [3, 4]])); // => -2
 */
export function det<N extends number>(a: SArray<Square<N>>): number;
export function det<N extends number>(a: Batch<Square<N>>, out?: Batch<[]>): Batch<[]>;
export function det(matrix: unknown, out?: unknown): unknown {
  const a = matrix as StaticArray;
  const tag = a?.tag ?? 0;
  if (isSquare(tag) && out === undefined) return determinant(a.data, rowsOf(tag));
  return apply("det", DET, a, a, out as StaticArray);
}

function diagonalSum(a: number[], m: number, n: number): number {
  let total = 0;
  for (let i = 0; i < m && i < n; i++) total += a[i * n + i];
  return total;
}

const TRACE: Operation = {
  shape: (verb, shape) => checkMatrix(verb, shape).slice(2),
  dtype: summable,
  run: (out, a) => {
    out.data[0] = diagonalSum(a.data, a.shape[0], a.shape[1]);
  },
  kernel: Kernel.Trace,
  reduces: true,
};

/**
 * The sum of a matrix's diagonal: a number, or one for each item of a batch.
 * @example
 * trace(smatrix([[1, 2], [3, 4]])); // => 5
 */
export function trace(a: SMatrix): number;
export function trace(a: Batch<[number, number]>, out?: Batch<[]>): Batch<[]>;
export function trace(matrix: unknown, out?: unknown): unknown {
  const a = matrix as StaticArray;
  const tag = a?.tag ?? 0;
  if (columnsOf(tag) && out === undefined) return diagonalSum(a.data, rowsOf(tag), columnsOf(tag));
  return apply("trace", TRACE, a, a, out as StaticArray);
}
