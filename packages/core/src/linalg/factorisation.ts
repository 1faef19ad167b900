// What the verbs that factorise a matrix have in common.
import { apply } from "../dispatch/dispatch";
import { allFinite, allocateZeros } from "../kernels";
import {
  type AnyArray,
  type Call,
  type Dense,
  type DType,
  fail,
  floating,
  type HostArray,
  isKind,
  type Layout,
  makeDense,
  makeDiagonal,
  makeSquare,
  type Shape,
  type Square,
  type Storage,
  showList,
  sizeOf,
  toStandard,
} from "../protocol";
import { elementsIn } from "../standard/elements";
import { diag } from "../verbs/square";
import { constantOf } from "./constant";
import type { Floats, Scratch } from "./dense/scratch";
import { type Apply, gapDivider, triangleWeigher } from "./derivatives/weights";
import { fullElements } from "./forms";
import { forEachItem } from "./items";

export const weighTriangles = /* @__PURE__ */ triangleWeigher(apply as Apply);
export const divideByGaps = /* @__PURE__ */ gapDivider(apply as Apply);

/** The rows and columns of each matrix, and the lesser of the two. */
export function checkMatrices(verb: string, { shape }: AnyArray): [m: number, n: number, size: number] {
  if (shape.length < 2) fail("shape", verb, `expected a matrix or a stack of them, got ${showList(shape)}`);
  const [m, n] = shape.slice(-2);
  return [m, n, Math.min(m, n)];
}

/** The layout of a result that has this shape for each matrix of `x`. */
export const forEachMatrixOf = (x: AnyArray, shape: Shape, dtype: DType = floating(x.dtype)): Layout => ({
  shape: [...x.shape.slice(0, -2), ...shape],
  dtype,
});

/**
 * The dense results of a call on one stack. `factor` gets a matrix and then its part of each result. It takes about
 * `steps` times the multiply-adds of a product with the matrix's lesser side.
 */
export function factorEach(
  x: AnyArray,
  call: Call,
  steps: number,
  factor: (scratch: Scratch, items: Floats[], m: number, n: number, index: number) => void,
  allocate = call.allocate,
): Dense[] {
  const { verb } = call;
  const [m, n, size] = checkMatrices(verb, x);
  const data = fullElements(verb, x);
  const results = (call.layouts ?? [call]).map(({ shape, dtype }) =>
    makeDense(dtype, shape, allocate(verb, dtype, sizeOf(shape))),
  );
  const arrays = [data, ...results.map((result) => result.data)];
  forEachItem(
    verb,
    sizeOf(x.shape, 0, x.shape.length - 2),
    steps * m * n * size,
    1,
    arrays,
    (scratch, items, index) => factor(scratch, items, m, n, index),
  );
  return results;
}

/** A factor that has zeros beside its triangle, in that kind if it is one square matrix. */
export function asTriangle(kind: "upper" | "lower", x: Dense): HostArray {
  return x.shape.length === 2 && x.shape[0] === x.shape[1] ? makeSquare(kind, x, true) : x;
}

/** The diagonal of a square matrix that stores nothing else, to be read only, if it is finite. */
export function finiteDiagonal(verb: string, array: AnyArray): Storage | undefined {
  const [m, n] = array.shape;
  if (array.kind === "dense" || constantOf(array) || array.shape.length > 2 || m !== n) return undefined;
  const x = toStandard(verb, array);
  const isDiagonal =
    x.kind === "diagonal" || (x.kind === "sparse" && x.positions.every((p) => p % (n + 1) === 0));
  const values = isDiagonal
    ? elementsIn(verb, x.kind === "diagonal" ? x.values : diag(x), floating(x.dtype))
    : undefined;
  return values?.every(Number.isFinite) ? values : undefined;
}

export function vectorOf(verb: string, dtype: DType, length: number, element: (i: number) => number): Dense {
  const data = allocateZeros(verb, dtype, length);
  for (let i = 0; i < length; i++) data[i] = element(i);
  return makeDense(dtype, [length], data);
}

/** The diagonal matrix with the order and dtype of a call's result. */
export const diagonalOf = ({ verb, dtype, shape }: Call, element: (i: number) => number): HostArray =>
  makeDiagonal(vectorOf(verb, dtype, shape[0], element));

export const isFiniteUpper = (x: AnyArray): x is Square<"upper"> => isKind(x, "upper") && allFinite(x.values);
