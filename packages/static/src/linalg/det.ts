// The numbers that sum up a matrix.

import { type AnyArray, floating, isFloat, summable } from "@structured-arrays/core/protocol";
import { apply } from "../apply";
import { callStrictly } from "../arguments";
import type { StaticArray } from "../array";
import { Kernel } from "../batch/kernel";
import { checkMatrix, checkSquare, itemShapeOf } from "../operand";
import type { Operation } from "../operation";
import type { Square } from "../shapes";
import { applyPrimitive } from "../stacks";
import { columnsOf, isSquare, rowsOf } from "../tag";
import { withItems } from "../traced";
import type { Batch, SArray, SMatrix } from "../types";
import { cofactorsDerivative, detDerivative, ofMatrices, ofSquares } from "./primitives";
import { scratch, writeCofactors } from "./shared";
import { determinant } from "./square";

const cofactors = (matrices: AnyArray[]): AnyArray => applyPrimitive(COFACTORS, matrices, []);

const COFACTORS = /* @__PURE__ */ ofSquares(
  "cofactors",
  cofactors,
  (out, [a, ...directions], n) => writeCofactors(scratch.cleared(), out, a, directions, n),
  cofactorsDerivative,
  true,
);

const DET: Operation = {
  shape: (verb, shape) => checkSquare(verb, shape).slice(2),
  dtype: floating,
  run: (out, a) => {
    const value = determinant(a.data, a.shape[0]);
    out.data[0] = isFloat(a.dtype) ? value : Math.round(value);
  },
  traced: /* @__PURE__ */ ofMatrices(
    "det",
    det,
    (_, dtype) => ({ shape: [], dtype }),
    /* @__PURE__ */ detDerivative(cofactors),
    true,
  ),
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
export function det(matrix: unknown, out?: unknown, extra?: unknown): unknown {
  if (extra !== undefined) return callStrictly("det", det, matrix, out, extra);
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
  traced(a, _, { verbs, lead }) {
    const [m, n] = itemShapeOf(a);
    const positions = Array.from({ length: Math.min(m, n) }, (_, i) => i * (n + 1));
    return verbs.sum(verbs.take(withItems(verbs, a, [m * n]), positions, lead.length), lead.length);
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
export function trace(matrix: unknown, out?: unknown, extra?: unknown): unknown {
  if (extra !== undefined) return callStrictly("trace", trace, matrix, out, extra);
  const a = matrix as StaticArray;
  const tag = a?.tag ?? 0;
  if (columnsOf(tag) && out === undefined) return diagonalSum(a.data, rowsOf(tag), columnsOf(tag));
  return apply("trace", TRACE, a, a, out as StaticArray);
}
