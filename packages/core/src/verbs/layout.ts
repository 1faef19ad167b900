import { checkBatches, inTranspose } from "../dispatch/batches";
import { apply } from "../dispatch/dispatch";
import { operand } from "../dispatch/operand";
import { kept } from "../linalg/kept";
import {
  type AnyArray,
  broadcastShapes,
  checkAxis,
  checkShape,
  fail,
  isKind,
  linear,
  makeTransposed,
  type Operand,
  type Primitive,
  type Reshaped,
  type Result,
  type Shape,
  sameShape,
  shapeOf,
  showList,
  sizeOf,
  strict,
  type Transposition,
} from "../protocol";
import { broadcastStandard, reshapeStandard, transposeStandard } from "../standard/layout";
import { unbroadcast } from "./elementwise";

/**
 * Reverses the axes, or orders them so that axis `i` of the result is axis `axes[i]` of `x`. For a dense
 * matrix it is a view, which products read without copying.
 * @example
 * toArray(transpose(dense([[1, 2, 3]]))); // => [[1], [2], [3]]
 * transpose(rand([2, 3, 4]), [1, 2, 0]).shape; // => [3, 4, 2]
 */
export const transpose = /* @__PURE__ */ strict(
  "transpose(x, axes)",
  <X extends Operand, Order extends readonly number[] | undefined = undefined>(
    given: X,
    order?: Order,
  ): Transposition<X, Order> => {
    const x = operand("transpose", given);
    if (order === undefined) checkBatches("transpose", inTranspose, x, x);
    const rank = x.shape.length;
    if (rank === 2 && order === undefined && isKind(x, "dense")) return makeTransposed(x) as never;
    const axes = order === undefined ? x.shape.map((_, axis) => rank - 1 - axis) : checkOrder(order, rank);
    const result: AnyArray = apply(TRANSPOSE, [x], [axes]);
    const factors = kept.get(x);
    if (factors && axes.every((axis, i) => axis === (i < rank - 2 ? i : 2 * rank - 3 - i)))
      factors.share(result, true);
    return result as never;
  },
);

function checkOrder(order: readonly number[], rank: number): number[] {
  const axes = Array.isArray(order) ? order.map((axis) => checkAxis("transpose", axis, rank)) : undefined;
  if (axes?.length === rank && new Set(axes).size === rank) return axes;
  return fail(
    "shape",
    "transpose",
    `the axes ${axes ? showList(order) : order} must list each of ${rank} axes once`,
  );
}

const TRANSPOSE: Primitive<[AnyArray], [axes: readonly number[]]> = {
  name: "transpose",
  run: transpose,
  infer: ([{ shape, dtype }], [axes]) => ({ shape: axes.map((axis) => shape[axis]), dtype }),
  host: ([x], [axes], { verb }) => transposeStandard(verb, x, axes),
  derivative: /* @__PURE__ */ linear((dy, { params: [axes] }) =>
    transpose(
      dy,
      axes.map((_, axis) => axes.indexOf(axis)),
    ),
  ),
  batch: ({ operands: [x], params: [axes] }) => transpose(x, [0, ...axes.map((axis) => axis + 1)]),
  moves: true,
  permutes: true,
  view: true,
};

/** `x` with one axis in another place, and the others in their order. Both count from 0. */
export function withAxisMoved(x: AnyArray, from: number, to: number): AnyArray {
  return from === to ? x : transpose(x, [...x.shape.keys()].toSpliced(from, 1).toSpliced(to, 0, from));
}

/** Each matrix of a stack, transposed. */
export function swapLastAxes(x: AnyArray): AnyArray {
  return withAxisMoved(x, x.shape.length - 1, x.shape.length - 2);
}

/**
 * The same elements, in row-major order, under another shape; one length may be −1 for whatever is left.
 * For a dense array it is a view.
 * @example
 * toArray(reshape(dense([1, 2, 3, 4]), [-1, 2])); // => [[1, 2], [3, 4]]
 */
export const reshape = /* @__PURE__ */ strict(
  "reshape(x, shape)",
  <X extends Operand, const S extends Shape>(given: X, wanted: S): Reshaped<X, S> => {
    const verb = "reshape";
    const x = operand(verb, given);
    const size = sizeOf(x.shape);
    const free = Array.isArray(wanted) ? wanted.indexOf(-1) : -1;
    let shape = checkShape(verb, free < 0 ? wanted : wanted.with(free, 1));
    if (free >= 0) shape = shape.with(free, Math.floor(size / sizeOf(shape)));
    if (sizeOf(shape) !== size) fail("shape", verb, `${showList(x.shape)} does not fit ${showList(wanted)}`);
    return apply(RESHAPE, [x], [shape]);
  },
);

const RESHAPE: Primitive<[AnyArray], [Shape]> = {
  name: "reshape",
  run: reshape,
  infer: ([{ dtype }], [shape]) => ({ shape, dtype }),
  host: ([x], [shape], { verb }) => reshapeStandard(verb, x, shape),
  derivative: /* @__PURE__ */ linear((dy, { operands: [x] }) => reshape(dy, shapeOf(x))),
  batch: ({ operands: [x], params: [shape], size }) => reshape(x, [size, ...shape]),
  moves: true,
  keepsOrder: true,
  view: true,
};

/** `x` with a new axis of length 1, which has this many axes after it. */
export function withUnitAxis(x: Operand, after: number): AnyArray {
  const shape = shapeOf(x);
  return reshape(x as AnyArray, shape.toSpliced(shape.length - after, 0, 1));
}

/** A batched array with axes of length 1 after its first, so that its items have this rank. */
export function withItemRank(x: AnyArray, rank: number): AnyArray {
  const missing = rank + 1 - x.shape.length;
  return missing > 0 ? reshape(x, x.shape.toSpliced(1, 0, ...Array(missing).fill(1))) : x;
}

/**
 * A copy of `x`, repeated along new leading axes and along its axes of length 1. A sparse array stays sparse.
 * @example
 * toArray(broadcastTo(dense([1, 2]), [2, 2])); // => [[1, 2], [1, 2]]
 */
export const broadcastTo = /* @__PURE__ */ strict(
  "broadcastTo(x, shape)",
  <X extends Operand>(x: X, shape: Shape): Result<X> =>
    apply(BROADCAST_TO, [operand("broadcastTo", x)], [checkShape("broadcastTo", shape)]),
);

const BROADCAST_TO: Primitive<[AnyArray], [Shape]> = {
  name: "broadcastTo",
  run: broadcastTo,
  infer: ([x], [shape]) => ({ shape: checkBroadcast("broadcastTo", x.shape, shape), dtype: x.dtype }),
  host: ([x], [shape], { verb }) => broadcastStandard(verb, x, shape),
  derivative: /* @__PURE__ */ linear((dy, { operands: [x] }, _, verbs) => unbroadcast(dy, shapeOf(x), verbs)),
  batch: ({ operands: [x], params: [shape], size }) =>
    broadcastTo(withItemRank(x, shape.length), [size, ...shape]),
  moves: true,
  copies: true,
};

export function checkBroadcast(verb: string, from: Shape, to: Shape): Shape {
  if (sameShape(broadcastShapes(verb, from, to), to)) return to;
  return fail("shape", verb, `${showList(from)} does not broadcast to ${showList(to)}`);
}
