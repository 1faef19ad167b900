import { dispatch, dispatchScalar } from "../dispatch/dispatch";
import { operand, operandWithOrigin } from "../dispatch/operand";
import {
  type AnyArray,
  checkAxis,
  checkIndex,
  checkShape,
  type Dense,
  fail,
  type Index,
  type Operand,
  type Result,
  type Scalar,
  storedAt,
} from "../protocol";
import { sliceStandard, takeStandard } from "../standard/select";
import { checkIndices, type IndicesLike } from "./indices";

/**
 * One element. Its gradient is a `oneElement`.
 * @example
 * get(dense([[1, 2], [3, 4]]), [1, 0]); // => 3
 * get(dense([1, 2]), [2]); // throws "get: [2] is not an index into [2]"
 */
export function get<X extends Operand>(x: X, index: Index): Scalar<X>;
export function get(given: Operand, index: Index): Operand {
  const verb = "get";
  const x = operandWithOrigin(verb, given);
  const position = checkIndex(verb, index, x.shape, x.origin);
  if (x.kind === "dense") return (x as Dense).data[position];
  if (!x.tracer && !x.device) return storedAt(x, position) ?? 0;
  const recorded = x.tracer?.read?.(x, position);
  if (recorded) return recorded;
  return dispatchScalar({
    verb,
    run: get,
    args: [x, [...index]],
    operands: [x],
    shape: [],
    dtype: x.dtype,
    fallback: () => storedAt(x, position) ?? 0,
  });
}

function clampBound(bound: number, length: number): number {
  if (!Number.isInteger(bound) && Math.abs(bound) !== Infinity) {
    fail("bounds", "slice", `the bound ${String(bound)} is not an integer`);
  }
  return bound < 0 ? Math.max(bound + length, 0) : Math.min(bound, length);
}

/**
 * A copy of the range from `start` up to `end` on one axis. As in `Array.prototype.slice`, a negative bound
 * counts from the end, and bounds past the axis stop there.
 * @example
 * toArray(slice(dense([[1, 2, 3], [4, 5, 6]]), 1, 1, 3)); // => [[2, 3], [5, 6]]
 */
export function slice<X extends AnyArray>(x: X, axis: number, start?: number, end?: number): Result<X>;
export function slice(given: AnyArray, along: number, from = 0, to = Infinity): Operand {
  const verb = "slice";
  const x = operand(verb, given);
  const axis = checkAxis(verb, along, x.shape.length);
  const start = clampBound(from, x.shape[axis]);
  const end = Math.max(start, clampBound(to, x.shape[axis]));
  return dispatch({
    verb,
    run: slice,
    args: [x, axis, start, end],
    operands: [x],
    shape: x.shape.with(axis, end - start),
    dtype: x.dtype,
    fallback: sliceStandard,
  });
}

/**
 * The slices at `indices` on one axis, by default the first. The shape of the indices takes the place of that
 * axis. The gradient of taking rows is `rowSparse`.
 * @example
 * toArray(take(dense([[1, 2], [3, 4]]), [1, 1, 0], 0)); // => [[3, 4], [3, 4], [1, 2]]
 */
export function take<X extends AnyArray>(x: X, indices: IndicesLike, axis?: number): Result<X>;
export function take(given: AnyArray, wanted: IndicesLike, along = 0): Operand {
  const verb = "take";
  const x = operand(verb, given);
  const axis = checkAxis(verb, along, x.shape.length);
  const indices = checkIndices(verb, wanted, x.shape[axis]);
  return dispatch({
    verb,
    run: take,
    args: [x, indices, axis],
    operands: [x],
    shape: checkShape(verb, x.shape.toSpliced(axis, 1, ...indices.shape)),
    dtype: x.dtype,
    fallback: takeStandard,
  });
}
