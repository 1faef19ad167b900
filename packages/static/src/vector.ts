import {
  type AnyArray,
  type BasicVerbs,
  fail,
  floating,
  integerDot,
  type Operand,
  type Primitive,
  type Shape,
  type Step,
  sameShape,
  shapeOf,
  showList,
  sizeOf,
  summable,
} from "@structured-arrays/core/protocol";
import { apply } from "./apply";
import { callStrictly, refuseExtra } from "./arguments";
import { allocateLike, type StaticArray } from "./array";
import { Kernel } from "./batch/kernel";
import { copy, roundToFloat32 } from "./data";
import { moderate, normOf, SMALLEST_SQUARE } from "./linalg/shared";
import { itemShapeOf } from "./operand";
import type { Operation } from "./operation";
import type { BatchArguments, IfUnknown, SameShapeFunction } from "./shapes";
import { applyPrimitive, onItems } from "./stacks";
import { isFloat32 } from "./tag";
import type { Batch, SArray } from "./types";
import { divNumber, mulNumber } from "./unrolled/elementwise.gen";

function sumOfProducts(a: number[], b: number[]): number {
  const size = a.length;
  if (size === 3) return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
  let total = 0;
  for (let i = 0; i < size; i++) total += a[i] * b[i];
  return total;
}

const DOT: Operation = {
  shape: (verb, a, b) =>
    sameShape(a, b) ? [] : fail("shape", verb, `shapes differ, ${showList(a)} and ${showList(b)}`),
  dtype: summable,
  run: (out, a, b) => {
    out.data[0] = (out.dtype === "int32" ? integerDot : sumOfProducts)(a.data, b.data);
  },
  traced: (a, b, { verbs: { dot, mul, sum }, lead }) =>
    lead.length
      ? sum(
          mul(a, b),
          itemShapeOf(a).map((_, axis) => axis + 1),
        )
      : dot(a, b),
  kernel: Kernel.Dot,
  reduces: true,
};

/**
 * The sum of the elementwise product of two arrays of one shape: a number, or one for each item of a batch.
 * @example
 * dot(svector([1, 2, 3]), svector([4, 5, 6])); // => 32
 */
export function dot<S extends Shape>(a: SArray<S>, b: SArray<NoInfer<S>>): number;
export function dot<S extends Shape>(a: SArray, b: SArray<S> & IfUnknown<S>): number;
export function dot<S extends Shape>(...args: BatchArguments<S, NoInfer<S>, []>): Batch<[]>;
export function dot(left: unknown, right: unknown, out?: unknown, extra?: unknown): unknown {
  if (extra !== undefined) refuseExtra("dot", extra);
  const a = left as StaticArray;
  const b = right as StaticArray;
  if (a?.tag && a.tag === b?.tag && out === undefined) return sumOfProducts(a.data, b.data);
  return apply("dot", DOT, a, b, out as StaticArray);
}

function euclidean(a: number[]): number {
  const squares = sumOfProducts(a, a);
  return squares > SMALLEST_SQUARE && squares < Infinity ? Math.sqrt(squares) : normOf(a, 0, a.length);
}

/** The norm of all of `x`, or of each vector along its last axis, which `axis` then names. */
const normAlong = (x: AnyArray, axis?: number): Operand => applyPrimitive(NORM_ALONG, [x], [axis]);

/** A norm, or its tangent, in the shape that broadcasts against the operand. */
function spread(y: Operand, { params: [axis] }: Step, { reshape }: BasicVerbs): Operand {
  return axis === undefined ? y : reshape(y, [...shapeOf(y), 1]);
}

/** The slope at the origin counts as 0. */
function slopes(step: Step, verbs: BasicVerbs): Operand {
  const { add, div, equal } = verbs;
  return div(step.operands[0], spread(add(step.value, equal(step.value, 0)), step, verbs));
}

const NORM_ALONG: Primitive<[AnyArray], [axis?: number]> = {
  name: "norm",
  run: normAlong,
  infer: ([{ shape, dtype }], [axis = 0]) => ({ shape: shape.slice(0, axis), dtype: floating(dtype) }),
  host: ([x], [axis = 0], call) => onItems(call, [x.shape.length - axis], norm),
  derivative: {
    forward: ([t], step, verbs) => verbs.sum(verbs.mul(t as Operand, slopes(step, verbs)), step.params[0]),
    backward: (dy, step, _, verbs) => verbs.mul(slopes(step, verbs), spread(dy, step, verbs)),
  },
  batch: ({ operands: [x], params: [axis] }, verbs) =>
    axis === undefined ? normOfEach(x, verbs) : normAlong(x, axis + 1),
  givesNumber: true,
};

/** The norm of each slice along the first axis. */
function normOfEach(x: AnyArray, { reshape }: BasicVerbs): Operand {
  return normAlong(x.shape.length === 2 ? x : reshape(x, [x.shape[0], sizeOf(x.shape, 1)]), 1);
}

const NORM: Operation = {
  shape: () => [],
  dtype: floating,
  run: (out, a) => {
    out.data[0] = euclidean(a.data);
  },
  traced: (a, _, { verbs, lead }) => (lead.length ? normOfEach(a, verbs) : normAlong(a)),
  kernel: Kernel.Norm,
  reduces: true,
};

/**
 * The square root of the sum of squares of all the elements, with no overflow or underflow on the way:
 * a number, or one for each item of a batch.
 * @example
 * norm(svector([3e-200, 4e-200])); // => 5e-200
 */
export function norm(a: SArray): number;
export function norm(a: Batch, out?: Batch<[]>): Batch<[]>;
export function norm(given: unknown, out?: unknown, extra?: unknown): unknown {
  if (extra !== undefined) return callStrictly("norm", norm, given, out, extra);
  const a = given as StaticArray;
  return a?.tag && out === undefined ? euclidean(a.data) : apply("norm", NORM, a, a, out as StaticArray);
}

function writeUnit(out: number[], a: number[]): void {
  const squares = sumOfProducts(a, a);
  if (squares > SMALLEST_SQUARE && squares < Infinity) mulNumber(out, a, 1 / Math.sqrt(squares));
  else {
    moderate(copy(out, a, a.length), 0, a.length);
    divNumber(out, out, normOf(out, 0, a.length));
  }
}

const unitTraced: Operation["traced"] = (a, _, { verbs, shape, lead }) => {
  const { astype, div, equal, mul, reshape, sub } = verbs;
  const lengthOf = (x: AnyArray) =>
    lead.length ? reshape(normOfEach(x, verbs), [...lead, ...shape.map(() => 1)]) : normAlong(x);
  // A static array has at most 2^24 elements, so its norm is at most 2^12 times the largest.
  const dtype = floating(a.dtype);
  const overflows = equal(astype(lengthOf(a), dtype), Infinity);
  const x = mul(a, astype(sub(1, mul(overflows, 1 - 2 ** -13)), dtype)) as AnyArray;
  return div(x, lengthOf(x));
};

const NORMALIZE: Operation = {
  shape: (_, shape) => shape,
  dtype: floating,
  run: (out, a) => writeUnit(out.data, a.data),
  traced: unitTraced,
  kernel: Kernel.Normalize,
};

/**
 * `a / norm(a)`, even where that norm would overflow. Zeros have no direction, and give NaN.
 * @example
 * normalize(svector([3, 4])).data; // => [0.6, 0.8]
 */
export const normalize: SameShapeFunction = ((
  a: StaticArray,
  given?: StaticArray,
  extra?: unknown,
): unknown => {
  if (extra !== undefined) return callStrictly("normalize", normalize, a, given, extra);
  const tag = a?.tag;
  if (!tag || (given !== undefined && given?.tag !== tag)) return apply("normalize", NORMALIZE, a, a, given);
  const out = given ?? allocateLike(a);
  writeUnit(out.data, a.data);
  if (isFloat32(tag)) roundToFloat32(out.data);
  return out;
}) as unknown as SameShapeFunction;
