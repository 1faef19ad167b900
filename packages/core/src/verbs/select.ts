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
  type Scalar,
  shapeOf,
  sizeOf,
  storedAt,
  strict,
  tracing,
} from "../protocol";
import { steps } from "../standard/positions";
import { sliceStandard } from "../standard/select";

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
export function clampBound(bound: number, length: number, first = 0): number {
  if (!Number.isInteger(bound) && Math.abs(bound) !== Infinity) {
    fail("bounds", "slice", `the bound ${String(bound)} is not an integer`);
  }
  return bound < 0 ? Math.max(bound + length, first) : Math.min(bound, first + length);
}

/** `slice` with a step of 1, which is all that derivatives need. */
export function sliceRange(given: Operand, along: number, from = 0, to = Infinity): AnyArray {
  const x = operand("slice", given);
  const axis = checkAxis("slice", along, x.shape.length);
  const start = clampBound(from, x.shape[axis]);
  return apply(SLICE, [x], [axis, start, Math.max(start, clampBound(to, x.shape[axis]))]);
}

const SLICE: Primitive<[AnyArray], [axis: number, start: number, end: number]> = {
  name: "slice",
  run: sliceRange,
  infer: ([{ shape, dtype }], [axis, start, end]) => ({ shape: shape.with(axis, end - start), dtype }),
  host: sliceStandard,
  derivative: /* @__PURE__ */ linear((dy, { operands: [x], params: [axis, start, end] }, _, { scatterAdd }) =>
    scatterAdd(dy, steps("slice", end - start, 1, start), axis, x.shape[axis]),
  ),
  batch: "axis",
  moves: true,
  isWindow: true,
};
