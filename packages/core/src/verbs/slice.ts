import { operand } from "../dispatch/operand";
import { type AnyArray, checkAxis, fail, type Result, strict } from "../protocol";
import { checkInteger } from "./arguments";
import { clampBound, sliceRange } from "./select";
import { stride } from "./stride";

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
    if (step === 1) return sliceRange(given, along, from, to) as Result<X>;
    const x = operand("slice", given);
    const axis = checkAxis("slice", along, x.shape.length);
    if (checkInteger("slice", "the step", step) === 0)
      fail("bounds", "slice", "the step is 0; use any other integer");
    const first = step < 0 ? -1 : 0;
    const start = clampBound(from === undefined ? -step * Infinity : from, x.shape[axis], first);
    const end = clampBound(to === undefined ? step * Infinity : to, x.shape[axis], first);
    return stride(x, axis, start, Math.max(Math.ceil((end - start) / step), 0), step) as Result<X>;
  },
);
