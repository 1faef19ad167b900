// Picking evenly spaced slices of an axis. Unlike `take`, it needs no list of them, so the axis may be of any length.
import { apply } from "../dispatch/dispatch";
import { operand } from "../dispatch/operand";
import { type AnyArray, linear, type Primitive } from "../protocol";
import { steps } from "../standard/positions";
import { strideStandard } from "../standard/stride";
import { scatterAdd, take } from "./gather";

/** The `count` slices at `start`, `start + step` and so on, all of which lie inside the axis. */
export function stride(given: AnyArray, axis: number, start: number, count: number, step: number): AnyArray {
  const x = operand("slice", given);
  if (x.device) return take(x, steps("slice", count, step, start), axis);
  return apply(STRIDE, [x], [axis, start, count, step]);
}

const STRIDE: Primitive<[AnyArray], [axis: number, start: number, count: number, step: number]> = {
  name: "stride",
  run: stride,
  infer: ([{ shape, dtype }], [axis, , count]) => ({ shape: shape.with(axis, count), dtype }),
  host: strideStandard,
  derivative: /* @__PURE__ */ linear((dy, { operands: [x], params: [axis, start, count, step] }) =>
    // Reversing a whole axis undoes itself.
    count === x.shape[axis]
      ? stride(dy as AnyArray, axis, start, count, step)
      : scatterAdd(dy, steps("slice", count, step, start), axis, x.shape[axis]),
  ),
  batch: "axis",
  moves: true,
};
