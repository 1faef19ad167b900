// Products that are made of `mul` and `matmul`.

import { checkBatches, inOuter } from "../dispatch/batches";
import { operand } from "../dispatch/operand";
import { allocate } from "../kernels";
import { crossProducts } from "../kernels/loops/lanes.gen";
import { typeIndex } from "../kernels/types";
import {
  type AnyArray,
  type BroadcastResult,
  broadcastShapes,
  fail,
  isBatch,
  isFloat,
  makeDense,
  type Operand,
  type OuterProduct,
  type Result,
  sameShape,
  showList,
  sizeOf,
  strict,
} from "../protocol";
import { checkInteger } from "./arguments";
import { add, div, mul, sub } from "./arithmetic";
import { checkAxisList } from "./axes";
import { isFull, isPlainDense } from "./composite";
import { astype } from "./convert";
import { take } from "./gather";
import { reshape, transpose } from "./layout";
import { matmul } from "./matmul";
import { dot, kron, mayWrap } from "./products";
import { round } from "./rounding";

/**
 * The matrix of each element of `a` times each of `b`. Operands that are not vectors are flattened, as in NumPy.
 * @example
 * toArray(outer(dense([1, 2]), dense([1, 10]))); // => [[1, 10], [2, 20]]
 */
export const outer = /* @__PURE__ */ strict(
  "outer(a, b)",
  <A extends AnyArray, B extends AnyArray>(left: A, right: B): OuterProduct<A, B> => {
    const [a, b] = [operand("outer", left), operand("outer", right)];
    checkBatches("outer", inOuter, a, b);
    const product = isFull(a) && isFull(b) ? (mayWrap([a, b]) ? matmul : mul) : kron;
    return (product as typeof kron)(
      reshape(a, [sizeOf(a.shape), 1]),
      reshape(b, [1, sizeOf(b.shape)]),
    ) as never;
  },
);

/**
 * The cross products of the 3-vectors on the last axes. The other axes broadcast.
 * @example
 * toArray(cross(dense([1, 0, 0]), dense([0, 1, 0]))); // => [0, 0, 1]
 */
export const cross = /* @__PURE__ */ strict(
  "cross(a, b)",
  <A extends AnyArray, B extends AnyArray>(left: A, right: B): BroadcastResult<A, B> => {
    const verb = "cross";
    const [a, b] = [operand(verb, left), operand(verb, right)];
    if (a.shape.at(-1) !== 3 || b.shape.at(-1) !== 3)
      fail(
        "shape",
        verb,
        `the last axes of ${showList(a.shape)} and ${showList(b.shape)} must have length 3`,
      );
    const shape = broadcastShapes(verb, a.shape, b.shape);
    const size = sizeOf(shape);
    const isAligned = [a, b].every((x) => [3, size].includes(sizeOf(x.shape)));
    if (isPlainDense(a) && isPlainDense(b) && a.dtype === b.dtype && isFloat(a.dtype) && isAligned) {
      const data = allocate(verb, a.dtype, size);
      crossProducts[typeIndex(data)](
        data,
        a.data,
        a.data.length > 3 ? 3 : 0,
        b.data,
        b.data.length > 3 ? 3 : 0,
      );
      return makeDense(a.dtype, shape, data) as never;
    }
    const [x, y] = [a, b].map((given) => (isBatch(given) ? reshape(given, given.shape) : given));
    const result = crossOf(x, y);
    if (result.dtype !== "int32" || result.device) return result as never;
    // Floats tell how often the exact integers have wrapped, so that a result which does not fit is refused.
    const wraps = round(div(sub(crossOf(astype(x, "float64"), y), result), 2 ** 32));
    return astype(add(result, mul(wraps, 2 ** 32)), "int32") as never;
  },
);

function crossOf(a: AnyArray, b: AnyArray): AnyArray {
  const next = (x: AnyArray) => take(x, [1, 2, 0], -1);
  return next(sub(mul(a, next(b)), mul(next(a), b)));
}

type AxisPairs = readonly [ofA: number | readonly number[], ofB: number | readonly number[]];

function pairedAxes(a: AnyArray, b: AnyArray, axes: number | AxisPairs): number[][] {
  const verb = "tensordot";
  if (Array.isArray(axes)) {
    if (axes.length !== 2)
      fail("shape", verb, "axes is a count, or a list of axes for each of the two arrays");
    return [a, b].map((x, i) => checkAxisList(verb, [axes[i]].flat(), x.shape.length));
  }
  const count = checkInteger(verb, "axes", axes as number, 0);
  if (count > Math.min(a.shape.length, b.shape.length))
    fail("shape", verb, `${showList(a.shape)} and ${showList(b.shape)} do not both have ${count} axes`);
  return [a.shape.length - count, 0].map((first) => Array.from({ length: count }, (_, i) => first + i));
}

/**
 * Sums products over pairs of axes, in one matrix product. `axes` counts the last axes of `a` that meet the first of `b`,
 * 2 by default, or lists them for each. The other axes of `a` come first in the result. With none left, it is a number.
 * @example
 * tensordot(rand([2, 3, 4]), rand([4, 3, 5]), [[1, 2], [1, 0]]).shape; // => [2, 5]
 */
export const tensordot = /* @__PURE__ */ strict(
  "tensordot(a, b, axes)",
  <A extends Operand, B extends Operand>(left: A, right: B, axes: number | AxisPairs = 2): Result<A | B> => {
    const [a, b] = [operand("tensordot", left), operand("tensordot", right)];
    const [ofA, ofB] = pairedAxes(a, b, axes);
    const lengths = (x: AnyArray, list: number[]) => list.map((axis) => x.shape[axis]);
    const [inA, inB] = [lengths(a, ofA), lengths(b, ofB)];
    if (!sameShape(inA, inB))
      fail("shape", "tensordot", `the summed axes differ, ${showList(inA)} and ${showList(inB)}`);
    const others = (x: AnyArray, list: number[]) =>
      [...x.shape.keys()].filter((axis) => !list.includes(axis));
    const matrix = (x: AnyArray, rows: number[], columns: number[]) =>
      reshape(transpose(x, [...rows, ...columns]), [sizeOf(lengths(x, rows)), sizeOf(lengths(x, columns))]);
    const [rows, columns] = [others(a, ofA), others(b, ofB)];
    const shape = [...lengths(a, rows), ...lengths(b, columns)];
    if (shape.length === 0) return dot(transpose(a, ofA), transpose(b, ofB)) as never;
    return reshape(matmul(matrix(a, rows, ofA), matrix(b, ofB, columns)), shape) as Result<A | B>;
  },
);
