// Reading one element, or a range of an axis.
import { apply } from "../dispatch/dispatch";
import { operand, operandWithOrigin } from "../dispatch/operand";
import {
  type AnyArray,
  checkAxis,
  checkIndex,
  type Dense,
  dtypeOf,
  fail,
  floating,
  type Index,
  indexAt,
  isTraced,
  linear,
  type Operand,
  type Primitive,
  type Result,
  type Scalar,
  shapeOf,
  sizeOf,
  storedAt,
  strict,
  tracing,
} from "../protocol";
import { steps } from "../standard/positions";
import { sliceStandard } from "../standard/select";
import { checkInteger } from "./arguments";
import { stride } from "./stride";

/**
 * One element. Its gradient is a `oneElement`.
 * @example
 * get(dense([[1, 2], [3, 4]]), [1, 0]); // => 3
 * get(dense([1, 2]), [2]); // throws "get: [2] is not an index into [2]"
 */
export const get = /* @__PURE__ */ strict(
  "get(x, index)",
  <X extends Operand>(given: X, index: Index): Scalar<X> => {
    const x = operandWithOrigin("get", given);
    return elementAt(x, checkIndex("get", index, x.shape, x.origin)) as Scalar<X>;
  },
);

function elementAt(x: AnyArray, position: number): Operand {
  let quick: Operand | undefined;
  if (tracing.takingAll || x.device) quick = undefined;
  else if (x.kind === "dense") quick = (x as Dense).data[position];
  else quick = isTraced(x) ? x.tracer.read?.(x, position) : (storedAt(x, position) ?? 0);
  return quick ?? apply(GET, [x], [indexAt(position, x.shape)]);
}

/** Its index counts from 0, whatever the origin. */
const GET: Primitive<[AnyArray], [Index]> = {
  name: "get",
  run: (x: Operand, index: Index) =>
    elementAt(operandWithOrigin("get", x), checkIndex("get", index, shapeOf(x))),
  infer: ([{ dtype }]) => ({ shape: [], dtype }),
  host: ([x], [index]) => storedAt(x, checkIndex("get", index, x.shape)) ?? 0,
  derivative: /* @__PURE__ */ linear((dy, { operands: [x], params: [index] }, _, { mul, oneElement }) => {
    const unit = (value: number) => oneElement(value, index, shapeOf(x), floating(dtypeOf(x)));
    return typeof dy === "number" ? unit(dy) : mul(unit(1), dy);
  }),
  batch({ operands: [x], params: [index], size }, { reshape, take }) {
    const item = x.shape.slice(1);
    return take(reshape(x, [size, sizeOf(item)]), checkIndex("get", index, item), 1);
  },
  moves: true,
  givesNumber: true,
};

/** A bound as a position from `first` to `first + length`. */
function clampBound(bound: number, length: number, first = 0): number {
  if (!Number.isInteger(bound) && Math.abs(bound) !== Infinity) {
    fail("bounds", "slice", `the bound ${String(bound)} is not an integer`);
  }
  return bound < 0 ? Math.max(bound + length, first) : Math.min(bound, first + length);
}

/**
 * A copy of the range from `start` up to `end` on one axis. As in `Array.prototype.slice`, a negative bound
 * counts from the end, and bounds past the axis stop there. With a negative `step` it runs backwards, by default from
 * the last position through the first.
 * @example
 * toArray(slice(dense([[1, 2, 3], [4, 5, 6]]), 1, 1, 3)); // => [[2, 3], [5, 6]]
 * toArray(slice(dense([1, 2, 3, 4, 5]), 0, -1, 0, -2)); // => [5, 3]
 */
export const slice = /* @__PURE__ */ strict(
  "slice(x, axis, start, end, step)",
  <X extends AnyArray>(given: X, along: number, from?: number, to?: number, step = 1): Result<X> => {
    const x = operand("slice", given);
    const axis = checkAxis("slice", along, x.shape.length);
    if (checkInteger("slice", "the step", step) === 0)
      fail("bounds", "slice", "the step is 0; use any other integer");
    const first = step < 0 ? -1 : 0;
    const start = clampBound(from === undefined ? -step * Infinity : from, x.shape[axis], first);
    const end = clampBound(to === undefined ? step * Infinity : to, x.shape[axis], first);
    if (step === 1) return apply(SLICE, [x], [axis, start, Math.max(start, end)]);
    return stride(x, axis, start, Math.max(Math.ceil((end - start) / step), 0), step) as Result<X>;
  },
);

const SLICE: Primitive<[AnyArray], [axis: number, start: number, end: number]> = {
  name: "slice",
  run: slice,
  infer: ([{ shape, dtype }], [axis, start, end]) => ({ shape: shape.with(axis, end - start), dtype }),
  host: sliceStandard,
  derivative: /* @__PURE__ */ linear((dy, { operands: [x], params: [axis, start, end] }, _, { scatterAdd }) =>
    scatterAdd(dy, steps("slice", end - start, 1, start), axis, x.shape[axis]),
  ),
  batch: ({ operands: [x], params: [axis, start, end] }) => slice(x, axis + 1, start, end),
  moves: true,
  isWindow: true,
};
