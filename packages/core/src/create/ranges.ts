// Evenly spaced numbers, and grids of coordinates.

import { progression } from "../kernels/loops/lanes.gen";
import { typeIndex } from "../kernels/types";
import {
  checkDType,
  checkOptions,
  checkValue,
  type Dense,
  type DTypeOption,
  fail,
  isFloat,
  isTraced,
  makeDense,
  newStorage,
  type Operand,
  type Result,
  showList,
  strict,
} from "../protocol";
import { checkChoice, checkInteger, operandsIn } from "../verbs/arguments";
import { broadcastTo, reshape } from "../verbs/layout";

function checkFinite(verb: string, name: string, given: unknown): number {
  const value = checkValue(verb, given, "float64");
  return Number.isFinite(value) ? value : fail("bounds", verb, `${name} is ${value}; use a finite number`);
}

function spaced(verb: string, start: number, step: number, count: number, options: DTypeOption): Dense {
  const dtype = checkDType(verb, options.dtype ?? "float64");
  if (!isFloat(dtype) && count > 0)
    for (const i of [0, Math.min(1, count - 1), count - 1]) checkValue(verb, start + i * step, dtype);
  const data = newStorage(verb, dtype, count);
  progression[typeIndex(data)](data, start, step);
  return makeDense(dtype, [count], data);
}

export interface Arange {
  (stop: number, options?: DTypeOption): Dense;
  (start: number, stop: number, options?: DTypeOption): Dense;
  (start: number, stop: number, step: number | undefined, options?: DTypeOption): Dense;
}

const ARANGE = "arange(start, stop, step, { dtype })";

/**
 * The numbers from `start`, by default 0, in steps of `step`, by default 1, up to but without `stop`. They are `float64`
 * by default.
 * @example
 * toArray(arange(3)); // => [0, 1, 2]
 * toArray(arange(5, 0, -2, { dtype: "int32" })); // => [5, 3, 1]
 */
export const arange: Arange = /* @__PURE__ */ strict(ARANGE, (...args: unknown[]) => {
  const verb = "arange";
  const last = args.findLastIndex((arg) => arg !== undefined);
  const hasOptions = last > 0 && typeof args[last] !== "number" && !isTraced(args[last]);
  const options = checkOptions(ARANGE, hasOptions ? (args.splice(last)[0] as DTypeOption) : undefined);
  const [first, second, third = 1] = args;
  const start = second === undefined ? 0 : checkFinite(verb, "start", first);
  const stop = checkFinite(verb, "stop", second ?? first);
  const step = checkFinite(verb, "step", third);
  if (step === 0) fail("bounds", verb, "step is 0; use any other number");
  const span = Number.isFinite(stop - start) ? (stop - start) / step : stop / step - start / step;
  return spaced(verb, start, step, Math.max(Math.ceil(span), 0), options);
});

/**
 * `count` evenly spaced numbers from `start` to exactly `stop`. They are `float64` by default.
 * @example
 * toArray(linspace(0, 1, 5)); // => [0, 0.25, 0.5, 0.75, 1]
 */
export const linspace = /* @__PURE__ */ strict(
  "linspace(start, stop, count, { dtype })",
  (from: number, to: number, count: number, options: DTypeOption = {}): Dense => {
    const verb = "linspace";
    const [start, stop] = [checkFinite(verb, "start", from), checkFinite(verb, "stop", to)];
    const gaps = Math.max(checkInteger(verb, "count", count, 0) - 1, 1);
    // A span too wide for a float64 is covered at half its size.
    const scale = Number.isFinite(stop - start) ? 1 : 2;
    const result = spaced(verb, start / scale, (stop / scale - start / scale) / gaps, count, options);
    for (let i = 0; scale > 1 && i < count; i++) result.data[i] *= scale;
    if (count > 1) result.data[count - 1] = stop;
    return result;
  },
);

/**
 * For each vector, its value at every point of the grid that they span. With `indexing: "ij"`, axis `i` runs along
 * vector `i`. The default, `"xy"`, swaps the first two axes, as in a picture.
 * @example
 * const [x, y] = meshgrid([dense([1, 2, 3]), dense([10, 20])]);
 * toArray(add(x, y)); // => [[11, 12, 13], [21, 22, 23]]
 */
export const meshgrid = /* @__PURE__ */ strict(
  "meshgrid(xs, { indexing })",
  <const X extends readonly Operand[]>(
    given: X,
    options: { readonly indexing?: "xy" | "ij" | undefined } = {},
  ): { -readonly [I in keyof X]: Result<X[I]> } => {
    const xs = operandsIn("meshgrid", given);
    const other = xs.find((x) => x.shape.length !== 1);
    if (other) fail("shape", "meshgrid", `expected vectors, got ${showList(other.shape)}`);
    const swaps =
      checkChoice("meshgrid", "indexing", options.indexing, ["xy", "ij"]) === "xy" && xs.length > 1;
    const axisOf = (i: number) => (swaps && i < 2 ? 1 - i : i);
    const shape = xs.map((_, axis) => xs[axisOf(axis)].shape[0]);
    return xs.map((x, i) =>
      broadcastTo(
        reshape(
          x,
          shape.map((length, axis) => (axis === axisOf(i) ? length : 1)),
        ),
        shape,
      ),
    ) as never;
  },
);
