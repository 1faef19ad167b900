import {
  type AnyArray,
  broadcastShapes,
  fail,
  floating,
  isBatch,
  type Primitive,
  promote,
  type Shape,
  showList,
  sizeOf,
} from "@structured-arrays/core/protocol";
import { apply } from "../apply";
import { refuseExtra } from "../arguments";
import { allocateLike, type StaticArray } from "../array";
import { Kernel } from "../batch/kernel";
import { roundToFloat32 } from "../data";
import { checkMatrix } from "../operand";
import type { Operation, Refusal } from "../operation";
import type { BatchArguments, StartingWith } from "../shapes";
import { applyPrimitive, attempt, onItems } from "../stacks";
import { columnsOf, isFloat32, productTag, rowsOf, squareTag } from "../tag";
import type { Batch, SMatrix, SVector } from "../types";
import * as unrolled from "../unrolled/systems.gen";
import { batchSolve, solveDerivative } from "./primitives";
import { refuseSingular } from "./refuse";
import { scratch, solveRectangular } from "./shared";
import { solveSquare } from "./square";

type N = number;

/** The signatures of `solve`, which may also give `Failure`. */
export interface SolveFunction<Failure = never> {
  <R extends N, C extends N, L extends N>(
    a: SMatrix<R, C>,
    b: StartingWith<R, [L]>,
    out?: SVector<NoInfer<C>>,
  ): SVector<C> | Failure;
  <R extends N, C extends N, L extends N, K extends N>(
    a: SMatrix<R, C>,
    b: StartingWith<R, [L, K]>,
    out?: SMatrix<NoInfer<C>, NoInfer<K>>,
  ): SMatrix<C, K> | Failure;
  <R extends N, C extends N>(...args: BatchArguments<[R, C], [NoInfer<R>], [C]>): Batch<[C]> | Failure;
  <R extends N, C extends N, K extends N>(
    ...args: BatchArguments<[R, C], [NoInfer<R>, K], [C, K]>
  ): Batch<[C, K]> | Failure;
}

function solutionShape(verb: string, a: Shape, b: Shape): Shape {
  checkMatrix(verb, a);
  if (b.length > 2 || b[0] !== a[0]) {
    fail("shape", verb, `${showList(a)} needs a vector or matrix of ${a[0]} rows, got ${showList(b)}`);
  }
  if (a[0] === a[1]) return b;
  return b.length === 1 ? [a[1]] : [a[1], b[1]];
}

function solveItems({ data, dtype }: StaticArray, a: StaticArray, b: StaticArray): boolean {
  const m = a.shape[0];
  const n = a.shape[1];
  const columns = sizeOf(b.shape, 1);
  if (m === n) return solveSquare(data, a.data, b.data, n, columns, dtype);
  return solveRectangular(scratch.cleared(), data, a.data, b.data, m, n, columns, dtype);
}

/** As core's `solve`: `b` is one vector, or else both are matrices or stacks of them. */
export const solveEach = (a: AnyArray, b: AnyArray): AnyArray => applyPrimitive(SOLVE_EACH, [a, b], []);

const SOLVE_EACH: Primitive<[AnyArray, AnyArray], []> = {
  name: "solve",
  run: solveEach,
  infer: ([a, b]) => ({
    shape: [
      ...broadcastShapes("solve", a.shape.slice(0, -2), b.shape.slice(0, -2)),
      ...solutionShape("solve", a.shape.slice(-2), b.shape.slice(-2)),
    ],
    dtype: floating(promote(a.dtype, b.dtype)),
  }),
  host: ([, b], _, call) => onItems(call, [2, Math.min(b.shape.length, 2)], solve),
  derivative: /* @__PURE__ */ solveDerivative({ solve: solveEach }),
  batch: batchSolve,
};

const solveTraced: Operation["traced"] = (a, b, call) =>
  attempt(call, [a, b], "singular", () => {
    const { verbs, lead, shape } = call;
    if (!isBatch(b) || shape.length > 1) return solveEach(a, b);
    return verbs.reshape(solveEach(a, b.asBatch(verbs.reshape(b, [...b.shape, 1]))), [...lead, ...shape]);
  });

const SOLVE: Operation = {
  shape: solutionShape,
  dtype: floating,
  run: solveItems,
  traced: solveTraced,
  kernel: Kernel.Solve,
};

function solveByTag(out: number[], a: number[], b: number[], tag: number): boolean {
  if (!solveSquare(out, a, b, rowsOf(tag), columnsOf(tag) || 1, isFloat32(tag) ? "float32" : "float64"))
    return false;
  if (isFloat32(tag)) roundToFloat32(out);
  return true;
}

/** The kernel for a square system whose right side has this tag. */
function solveKernel(tag: number): typeof solveByTag {
  switch (tag) {
    case 0x04_00_64:
      return unrolled.solve4;
    case 0x02_00_64:
      return unrolled.solve2;
    case 0x04_00_32:
      return unrolled.solve4Rounded;
    case 0x03_00_32:
      return unrolled.solve3Rounded;
    case 0x02_00_32:
      return unrolled.solve2Rounded;
    default:
      return solveByTag;
  }
}

/** Least squares into `out` with no allocation, or `undefined` if the call is any other or fails. */
function solveTall(a: StaticArray, b: StaticArray, out?: StaticArray): StaticArray | undefined {
  const tag = a?.tag ?? 0;
  const fits = b?.tag && rowsOf(tag) > columnsOf(tag) && productTag(tag, out?.tag ?? 0) === b.tag;
  if (!out || !fits || !solveItems(out, a, b)) return undefined;
  if (isFloat32(tag)) roundToFloat32(out.data);
  return out;
}

/** The shape of the function that this makes is explained in tag.ts. */
function solver(verb: string, refuse?: Refusal): unknown {
  return (a: StaticArray, b: StaticArray, given?: StaticArray, extra?: unknown) => {
    if (extra !== undefined) refuseExtra(verb, extra);
    const tag = b?.tag;
    if (tag && a?.tag === squareTag(tag)) {
      const out = given === undefined ? allocateLike(b) : given;
      const solved =
        out?.tag === tag &&
        (tag === 0x03_00_64
          ? unrolled.solve3(out.data, a.data, b.data)
          : solveKernel(tag)(out.data, a.data, b.data, tag));
      if (solved) return out;
    }
    return solveTall(a, b, given) ?? apply(verb, SOLVE, a, b, given, refuse);
  };
}

/**
 * The `x` for which `a·x = b`, where `b` is a vector or a matrix; for a tall `a`, the least-squares `x`, and for a wide
 * one the shortest. It throws `singular` as `inv` does, or if a tall matrix's columns or a wide one's rows are
 * dependent. `out` may be an operand.
 * @example
 * solve(smatrix([[2, 0], [1, 1]]), svector([4, 5])).data; // => [2, 3]
 * solve(smatrix([[1], [1], [1]]), svector([1, 2, 6])).data; // => [3]
 */
export const solve = /* @__PURE__ */ solver("solve", refuseSingular) as SolveFunction;

/**
 * As `solve`, but `undefined` if the matrix, or any in the batch, is singular.
 * @example
 * trySolve(smatrix([[1, 2], [2, 4]]), svector([1, 1])); // => undefined
 */
export const trySolve = /* @__PURE__ */ solver("trySolve") as SolveFunction<undefined>;
