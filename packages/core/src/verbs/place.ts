import { dispatch } from "../dispatch/dispatch";
import { operand } from "../dispatch/operand";
import {
  type AnyArray,
  checkAxis,
  checkShape,
  type Dense,
  fail,
  type HostArray,
  makeDense,
  type Operand,
  type Placed,
  promote,
  type Result,
  type Shape,
  sameShape,
  showList,
  summable,
} from "../protocol";
import { concatStandard, scatterAddStandard } from "../standard/place";
import { checkIndices, type IndicesLike } from "./indices";
import { reshape } from "./layout";

function operandList(verb: string, xs: readonly Operand[]): AnyArray[] {
  if (!Array.isArray(xs) || xs.length === 0) fail("shape", verb, "expected a list of one array or more");
  const arrays = new Array<AnyArray>(xs.length);
  for (let i = 0; i < xs.length; i++) arrays[i] = operand(verb, xs[i]);
  return arrays;
}

function agreeOffAxis(a: Shape, b: Shape, axis: number): boolean {
  for (let i = 0; i < a.length; i++) if (i !== axis && a[i] !== b[i]) return false;
  return a.length === b.length;
}

/**
 * Joins arrays along an existing axis, by default the first. Thin arrays give a sparse one.
 * @example
 * toArray(concat([dense([1, 2]), dense([3])], 0)); // => [1, 2, 3]
 */
export function concat<X extends readonly AnyArray[]>(xs: X, axis?: number): Result<X[number]>;
export function concat(given: readonly AnyArray[], along = 0): Operand {
  const verb = "concat";
  const xs = operandList(verb, given);
  const first = xs[0].shape;
  const axis = checkAxis(verb, along, first.length);
  let { dtype } = xs[0];
  let length = 0;
  for (const x of xs) {
    if (!agreeOffAxis(first, x.shape, axis)) {
      fail("shape", verb, `${showList(first)} and ${showList(x.shape)} differ off axis ${axis}`);
    }
    dtype = promote(dtype, x.dtype);
    length += x.shape[axis];
  }
  const shape = checkShape(verb, first.with(axis, length));
  return dispatch({
    verb,
    run: concat,
    args: [xs, axis],
    operands: xs,
    shape,
    dtype,
    fallback: concatStandard,
  });
}

/**
 * Joins arrays of one shape along a new axis, by default the first.
 * @example
 * toArray(stack([dense([1, 2]), dense([3, 4])], 1)); // => [[1, 3], [2, 4]]
 */
export function stack<X extends readonly Operand[]>(xs: X, axis?: number): Result<X[number]>;
export function stack(given: readonly Operand[], along = 0): Operand {
  const xs = operandList("stack", given);
  const { shape } = xs[0];
  const axis = checkAxis("stack", along, shape.length + 1);
  const other = xs.find((x) => !sameShape(x.shape, shape));
  if (other) fail("shape", "stack", `shapes differ, ${showList(shape)} and ${showList(other.shape)}`);
  const item = shape.toSpliced(axis, 0, 1);
  return concat(
    xs.map((x) => (x.kind === "dense" ? makeDense(x.dtype, item, (x as Dense).data) : reshape(x, item))),
    axis,
  );
}

/**
 * The adjoint of `take`: sums the slices of `x` into an axis of `length`, at `indices`. On the first axis the
 * result is `rowSparse`, and on the second axis of a matrix its transpose, so the cost is free of `length`.
 * @example
 * toArray(scatterAdd(dense([1, 2, 3]), [2, 0, 2], 0, 4)); // => [2, 0, 4, 0]
 */
export function scatterAdd<X extends Operand>(
  x: X,
  indices: IndicesLike,
  axis: number,
  length: number,
): Placed<X, HostArray>;
export function scatterAdd(given: Operand, wanted: IndicesLike, along: number, length: number): Operand {
  const verb = "scatterAdd";
  const x = operand(verb, given);
  const indices = checkIndices(verb, wanted, checkShape(verb, [length])[0]);
  const rank = indices.shape.length;
  const axis = checkAxis(verb, along, Math.max(x.shape.length - rank + 1, 1));
  if (!sameShape(x.shape.slice(axis, axis + rank), indices.shape)) {
    fail(
      "shape",
      verb,
      `${showList(x.shape)} does not have the indices' ${showList(indices.shape)} at axis ${axis}`,
    );
  }
  return dispatch({
    verb,
    run: scatterAdd,
    args: [x, indices, axis, length],
    operands: [x],
    shape: checkShape(verb, x.shape.toSpliced(axis, rank, length)),
    dtype: summable(x.dtype),
    fallback: scatterAddStandard,
  });
}
