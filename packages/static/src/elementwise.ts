import {
  type AnyArray,
  broadcastShapes,
  type DType,
  fail,
  floating,
  isFloat,
  isNumberLike,
  type Shape,
  sameShape,
  summable,
  type Traced,
} from "@structured-arrays/core/protocol";
import { apply } from "./apply";
import { callStrictly, refuseExtra } from "./arguments";
import { allocateLike, fromArray, fromValues, type StaticArray } from "./array";
import { Kernel } from "./batch/kernel";
import { broadcastPosition } from "./broadcast";
import { roundToFloat32, times } from "./data";
import { itemShapeOf } from "./operand";
import type { Operation } from "./operation";
import type { BatchArguments, Broadcast, IfBroadcasts, SameShapeFunction } from "./shapes";
import { isFloat32 } from "./tag";
import { withItems } from "./traced";
import type { Batch, SArray } from "./types";
import * as unrolled from "./unrolled/elementwise.gen";

/** A number, which may be traced. */
type Scalar = number | Traced;

/** An elementwise function of two arrays or numbers, which broadcast as in NumPy. `out` may be an operand. */
export interface Arithmetic {
  <S extends Shape>(a: SArray<S>, b: SArray<NoInfer<S>> | Scalar, out?: SArray<NoInfer<S>>): SArray<S>;
  <S extends Shape>(a: Scalar, b: SArray<S>, out?: SArray<NoInfer<S>>): SArray<S>;
  <A extends Shape, B extends Shape>(
    a: SArray<A>,
    b: SArray<B> & IfBroadcasts<A, B>,
    out?: SArray<NoInfer<Broadcast<A, B>>>,
  ): SArray<Broadcast<A, B>>;
  <S extends Shape>(
    a: Batch<S>,
    b: Batch<NoInfer<S>> | SArray<NoInfer<S>> | Scalar,
    out?: Batch<NoInfer<S>>,
  ): Batch<S>;
  <S extends Shape>(a: SArray<NoInfer<S>> | Scalar, b: Batch<S>, out?: Batch<NoInfer<S>>): Batch<S>;
  <A extends Shape, B extends Shape>(
    ...args: BatchArguments<A, B, Broadcast<A, B>> & { 1: IfBroadcasts<A, B> }
  ): Batch<Broadcast<A, B>>;
}

type Given = StaticArray | number;

function operationOf(
  verb: "add" | "sub" | "mul" | "div",
  kernel: Kernel,
  dtype: Operation["dtype"],
  combine: (x: number, y: number, dtype: DType) => number,
): Operation {
  const run = (out: StaticArray, a: StaticArray, b: StaticArray) => {
    const { data, shape } = out;
    const aFits = sameShape(a.shape, shape);
    const bFits = sameShape(b.shape, shape);
    for (let i = 0; i < data.length; i++) {
      const x = a.data[aFits ? i : broadcastPosition(i, shape, a.shape)];
      const y = b.data[bFits ? i : broadcastPosition(i, shape, b.shape)];
      data[i] = combine(x, y, out.dtype);
    }
  };
  const traced: Operation["traced"] = (a, b, { verbs, shape }) => {
    const [x, y] = [a, b].map((x) => withItems(verbs, x, itemShapeOf(x), shape.length));
    return verbs[verb](x, y);
  };
  return { shape: broadcastShapes, dtype, run, traced, kernel };
}

const ADD = /* @__PURE__ */ operationOf("add", Kernel.Add, summable, (x, y) => x + y);
const SUB = /* @__PURE__ */ operationOf("sub", Kernel.Sub, summable, (x, y) => x - y);
const MUL = /* @__PURE__ */ operationOf("mul", Kernel.Mul, (dtype) => dtype, times);
const DIV = /* @__PURE__ */ operationOf("div", Kernel.Div, floating, (x, y) => x / y);

/** A number as a 0-d array: it keeps a float operand's dtype, and makes any other float64. */
function asArray(verb: string, x: Given, other: Given): AnyArray {
  if (typeof x === "number") {
    if (isNumberLike(other ?? {})) fail("dtype", verb, "got two numbers; one operand must be an array");
    return fromValues(verb, [x], [], floating((other as AnyArray)?.dtype));
  }
  // This is how a number that varies is given to `jit`.
  return (x as AnyArray)?.kind === "dense" && x.shape.length === 0 ? fromArray(verb, x, x.dtype) : x;
}

type NumberKernel = (out: number[], array: number[], number: number) => void;

function arithmetic(
  verb: string,
  operation: Operation,
  ofArrays: (out: number[], a: number[], b: number[]) => void,
  numberSecond: NumberKernel,
  numberFirst: NumberKernel,
): Arithmetic {
  const run = (a: Given, b: Given, given?: StaticArray, extra?: unknown): unknown => {
    if (extra !== undefined) refuseExtra(verb, extra);
    const array = (typeof a === "number" ? b : a) as StaticArray;
    const other = typeof a === "number" ? a : b;
    const tag = array?.tag;
    if (
      !tag ||
      (typeof other !== "number" && other?.tag !== tag) ||
      (given !== undefined && given?.tag !== tag)
    ) {
      return apply(verb, operation, asArray(verb, a, b), asArray(verb, b, a), given);
    }
    const out = given ?? allocateLike(array);
    if (typeof other !== "number") ofArrays(out.data, array.data, other.data);
    else
      (array === a ? numberSecond : numberFirst)(
        out.data,
        array.data,
        isFloat32(tag) ? Math.fround(other) : other,
      );
    if (isFloat32(tag)) roundToFloat32(out.data);
    return out;
  };
  return run as unknown as Arithmetic;
}

/**
 * `a + b`. With a batch it works item by item.
 * @example
 * add(smatrix([[1, 2], [3, 4]]), svector([10, 20])).data; // => [11, 22, 13, 24]
 */
export const add: Arithmetic = /* @__PURE__ */ arithmetic(
  "add",
  ADD,
  unrolled.addArrays,
  unrolled.addNumber,
  unrolled.addNumber,
);

/**
 * `a − b`. With a batch it works item by item.
 * @example
 * sub(1, svector([1, 3])).data; // => [0, -2]
 */
export const sub: Arithmetic = /* @__PURE__ */ arithmetic(
  "sub",
  SUB,
  unrolled.subArrays,
  unrolled.subNumber,
  unrolled.subFromNumber,
);

/**
 * `a · b` at each position; `matmul` is the matrix product. With a batch it works item by item.
 * @example
 * mul(svector([1, 2]), 3).data; // => [3, 6]
 */
export const mul: Arithmetic = /* @__PURE__ */ arithmetic(
  "mul",
  MUL,
  unrolled.mulArrays,
  unrolled.mulNumber,
  unrolled.mulNumber,
);

/**
 * `a / b` at each position. Integers give `float64`. With a batch it works item by item.
 * @example
 * div(svector([1, 2]), 4).data; // => [0.25, 0.5]
 */
export const div: Arithmetic = /* @__PURE__ */ arithmetic(
  "div",
  DIV,
  unrolled.divArrays,
  unrolled.divNumber,
  unrolled.divFromNumber,
);

const negate = /* @__PURE__ */ arithmetic(
  "neg",
  MUL,
  unrolled.mulArrays,
  unrolled.mulNumber,
  unrolled.mulNumber,
);

/**
 * `−a`. With a batch it works item by item.
 * @example
 * neg(svector([1, -2])).data; // => [-1, 2]
 */
export const neg: SameShapeFunction = ((a: SArray, out?: SArray, extra?: unknown): unknown => {
  if (extra !== undefined) return callStrictly("neg", neg, a, out, extra);
  const factor = isFloat(a?.dtype) ? -1 : fromValues("neg", [-1], [], "int32");
  return negate(a, factor, out);
}) as SameShapeFunction;
