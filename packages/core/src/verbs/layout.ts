import { dispatch } from "../dispatch/dispatch";
import { operand } from "../dispatch/operand";
import {
  broadcastShapes,
  checkAxis,
  checkShape,
  fail,
  type HostArray,
  isKind,
  makeTransposed,
  type Operand,
  type Placed,
  type Result,
  type Shape,
  sameShape,
  showList,
  sizeOf,
} from "../protocol";
import { broadcastStandard, reshapeStandard, transposeStandard } from "../standard/layout";

/**
 * Reverses the axes, or orders them so that axis `i` of the result is axis `axes[i]` of `x`. For a dense
 * matrix it is a view, which products read without copying.
 * @example
 * toArray(transpose(dense([[1, 2, 3]]))); // => [[1], [2], [3]]
 * transpose(rand([2, 3, 4]), [1, 2, 0]).shape; // => [3, 4, 2]
 */
export function transpose<X extends Operand>(x: X, axes?: readonly number[]): Placed<X, HostArray>;
export function transpose(given: Operand, order?: readonly number[]): Operand {
  const verb = "transpose";
  const x = operand(verb, given);
  const rank = x.shape.length;
  if (rank === 2 && order === undefined && isKind(x, "dense")) return makeTransposed(x);
  const axes = order === undefined ? x.shape.map((_, axis) => rank - 1 - axis) : checkAxes(order, rank);
  return dispatch({
    verb,
    run: transpose,
    args: [x, axes],
    operands: [x],
    shape: axes.map((axis) => x.shape[axis]),
    dtype: x.dtype,
    fallback: () => transposeStandard(verb, x, axes),
  });
}

function checkAxes(order: readonly number[], rank: number): number[] {
  const axes = Array.isArray(order) ? order.map((axis) => checkAxis("transpose", axis, rank)) : undefined;
  if (axes?.length === rank && new Set(axes).size === rank) return axes;
  return fail(
    "shape",
    "transpose",
    `the axes ${axes ? showList(order) : order} must list each of ${rank} axes once`,
  );
}

/**
 * The same elements, in row-major order, under another shape; one length may be −1 for whatever is left.
 * For a dense array it is a view.
 * @example
 * toArray(reshape(dense([1, 2, 3, 4]), [-1, 2])); // => [[1, 2], [3, 4]]
 */
export function reshape<X extends Operand>(x: X, shape: Shape): Result<X>;
export function reshape(given: Operand, wanted: Shape): Operand {
  const verb = "reshape";
  const x = operand(verb, given);
  const size = sizeOf(x.shape);
  const free = Array.isArray(wanted) ? wanted.indexOf(-1) : -1;
  let shape = checkShape(verb, free < 0 ? wanted : wanted.with(free, 1));
  if (free >= 0) shape = shape.with(free, Math.floor(size / sizeOf(shape)));
  if (sizeOf(shape) !== size) fail("shape", verb, `${showList(x.shape)} does not fit ${showList(wanted)}`);
  return dispatch({
    verb,
    run: reshape,
    args: [x, shape],
    operands: [x],
    shape,
    dtype: x.dtype,
    fallback: () => reshapeStandard(verb, x, shape),
  });
}

/**
 * A copy of `x`, repeated along new leading axes and along its axes of length 1. A thin array stays sparse.
 * @example
 * toArray(broadcastTo(dense([1, 2]), [2, 2])); // => [[1, 2], [1, 2]]
 */
export function broadcastTo<X extends Operand>(x: X, shape: Shape): Result<X>;
export function broadcastTo(given: Operand, wanted: Shape): Operand {
  const verb = "broadcastTo";
  const x = operand(verb, given);
  const shape = checkBroadcast(verb, x.shape, checkShape(verb, wanted));
  return dispatch({
    verb,
    run: broadcastTo,
    args: [x, shape],
    operands: [x],
    shape,
    dtype: x.dtype,
    fallback: () => broadcastStandard(verb, x, shape),
  });
}

export function checkBroadcast(verb: string, from: Shape, to: Shape): Shape {
  if (sameShape(broadcastShapes(verb, from, to), to)) return to;
  return fail("shape", verb, `${showList(from)} does not broadcast to ${showList(to)}`);
}
