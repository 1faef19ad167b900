// Adding, dropping and moving axes, and cutting an array along one.
import { operand } from "../dispatch/operand";
import { allocate, copyBlocks } from "../kernels";
import {
  type AnyArray,
  broadcastShapes,
  checkAxis,
  type Dense,
  fail,
  type HostArray,
  makeDense,
  type Operand,
  type Placed,
  type Result,
  type Shape,
  showList,
  strict,
} from "../protocol";
import { aroundAxis } from "../standard/positions";
import { checkInteger, operandsIn } from "./arguments";
import { isFull, isPlainDense } from "./composite";
import { broadcastTo, reshape, transpose } from "./layout";
import { checkAxes } from "./reduction";
import { slice } from "./slice";

type SomeAxes = number | readonly number[];

/**
 * `x` without an axis of length 1, or without each of a list. It is a view, as `reshape` is.
 * @example
 * squeeze(dense([[1, 2]]), 0).shape; // => [2]
 * squeeze(dense([[1, 2]]), 1); // throws "squeeze: axis 1 of [1, 2] does not have length 1"
 */
export const squeeze = /* @__PURE__ */ strict(
  "squeeze(x, axis)",
  <X extends AnyArray>(given: X, axis: SomeAxes): Result<X> => {
    const x = operand("squeeze", given);
    if (axis === undefined) fail("shape", "squeeze", "name the axis to drop; use squeeze(x, axis)");
    const axes = checkAxes("squeeze", axis, x.shape.length);
    const long = axes.find((i) => x.shape[i] !== 1);
    if (long !== undefined)
      fail("shape", "squeeze", `axis ${long} of ${showList(x.shape)} does not have length 1`);
    return reshape(
      x,
      x.shape.filter((_, i) => !axes.includes(i)),
    ) as Result<X>;
  },
);

/**
 * `x` with a new axis of length 1, at this place in the result, or at each of a list. It is a view, as `reshape` is.
 * @example
 * expandDims(dense([1, 2]), -1).shape; // => [2, 1]
 */
export const expandDims = /* @__PURE__ */ strict(
  "expandDims(x, axis)",
  <X extends Operand>(given: X, axis: SomeAxes = 0): Result<X> => {
    const x = operand("expandDims", given);
    const axes = checkAxes("expandDims", axis, x.shape.length + [axis].flat().length);
    return reshape(
      x,
      axes.reduce<Shape>((shape, i) => shape.toSpliced(i, 0, 1), x.shape),
    ) as Result<X>;
  },
);

/**
 * `x` with an axis in another place, or with each of a list. The others keep their order. It costs what `transpose` does.
 * @example
 * moveaxis(rand([2, 3, 4]), 0, -1).shape; // => [3, 4, 2]
 */
export const moveaxis = /* @__PURE__ */ strict(
  "moveaxis(x, from, to)",
  <X extends AnyArray>(given: X, from: SomeAxes, to: SomeAxes): Placed<X, HostArray> => {
    const x = operand("moveaxis", given);
    const rank = x.shape.length;
    const [sources, targets] = [from, to].map((axes) => checkAxisList("moveaxis", [axes].flat(), rank));
    if (sources.length !== targets.length)
      fail("shape", "moveaxis", `${sources.length} axes cannot move to ${targets.length} places`);
    const others = [...x.shape.keys()].filter((axis) => !sources.includes(axis));
    const order = x.shape.map((_, place) => sources[targets.indexOf(place)] ?? others.shift());
    return transpose(x, order) as never;
  },
);

/** Distinct axes from 0, in the caller's order. */
export function checkAxisList(verb: string, axes: readonly number[], rank: number): number[] {
  checkAxes(verb, axes, rank);
  return axes.map((axis) => checkAxis(verb, axis, rank));
}

/**
 * Copies of the arrays, each broadcast to the shape that they have together.
 * @example
 * broadcastArrays([dense([[1], [2]]), dense([3, 4, 5])]).map((x) => x.shape); // => [[2, 3], [2, 3]]
 */
export const broadcastArrays = /* @__PURE__ */ strict(
  "broadcastArrays(xs)",
  <const X extends readonly Operand[]>(given: X): { -readonly [I in keyof X]: Result<X[I]> } => {
    const xs = operandsIn("broadcastArrays", given);
    const shape = xs.reduce<Shape>((all, x) => broadcastShapes("broadcastArrays", all, x.shape), []);
    return xs.map((x) => broadcastTo(x, shape)) as never;
  },
);

/** More parts than this would exhaust the engine's heap, which cannot be caught. */
const MAX_PARTS = 2 ** 22;

function equalSizes(verb: string, count: number, size: number): number[] {
  if (count > MAX_PARTS) fail("limit", verb, `cannot make ${count} arrays; the limit is ${MAX_PARTS}`);
  return Array(count).fill(size);
}

/** The parts of a dense array, without the checks of a call for each. They have this shape, if it is given. */
function cutDense(verb: string, x: Dense, axis: number, sizes: readonly number[], item?: Shape): Dense[] {
  const [outer, length, inner] = aroundAxis(x.shape, axis);
  let start = 0;
  return sizes.map((size) => {
    const run = size * inner;
    const data = allocate(verb, x.dtype, outer * run);
    copyBlocks(data, 0, run, x.data, start, length * inner, outer, run);
    start += run;
    return makeDense(x.dtype, item ?? x.shape.with(axis, size), data);
  });
}

/** The parts of `x` with these sizes. A slice of a sparse array may read every entry, so that is cut in halves. */
function cut(x: AnyArray, axis: number, sizes: readonly number[]): AnyArray[] {
  if (isPlainDense(x)) return cutDense("split", x, axis, sizes);
  if (sizes.length > 4 && !isFull(x)) {
    const first = sizes.slice(0, sizes.length >> 1);
    const middle = first.reduce((total, size) => total + size);
    return cut(slice(x, axis, 0, middle), axis, first).concat(
      cut(slice(x, axis, middle), axis, sizes.slice(first.length)),
    );
  }
  let end = 0;
  return sizes.map((size) => {
    end += size;
    return slice(x, axis, end - size, end);
  });
}

/**
 * Copies of the parts of `x` along an axis, by default the first: this many equal ones, or one for each of a list of sizes.
 * @example
 * split(dense([1, 2, 3, 4]), 2).map(toArray); // => [[1, 2], [3, 4]]
 * split(dense([1, 2, 3, 4]), [1, 3]).map(toArray); // => [[1], [2, 3, 4]]
 */
export const split = /* @__PURE__ */ strict(
  "split(x, countOrSizes, axis)",
  <X extends AnyArray>(given: X, parts: number | readonly number[], along = 0): Result<X>[] => {
    const verb = "split";
    const x = operand(verb, given);
    const axis = checkAxis(verb, along, x.shape.length);
    const length = x.shape[axis];
    if (Array.isArray(parts)) {
      const total = parts.reduce((sum, size) => sum + checkInteger(verb, "a size", size, 0), 0);
      if (total !== length) fail("shape", verb, `the sizes ${showList(parts)} do not add up to ${length}`);
      return cut(x, axis, parts) as Result<X>[];
    }
    const count = checkInteger(verb, "the count", parts as number, 1);
    if (length % count)
      fail("shape", verb, `a length of ${length} has no ${count} equal parts; list their sizes`);
    return cut(x, axis, equalSizes(verb, count, length / count)) as Result<X>[];
  },
);

/**
 * Copies of the items along an axis, by default the first. It undoes `stack`.
 * @example
 * unstack(dense([[1, 2], [3, 4]]), 1).map(toArray); // => [[1, 3], [2, 4]]
 */
export const unstack = /* @__PURE__ */ strict(
  "unstack(x, axis)",
  <X extends AnyArray>(given: X, along = 0): Result<X>[] => {
    const x = operand("unstack", given);
    const axis = checkAxis("unstack", along, x.shape.length);
    const item = x.shape.toSpliced(axis, 1);
    const sizes = equalSizes("unstack", x.shape[axis], 1);
    if (isPlainDense(x)) return cutDense("unstack", x, axis, sizes, item) as Result<X>[];
    return cut(x, axis, sizes).map((part) => reshape(part, item)) as Result<X>[];
  },
);
