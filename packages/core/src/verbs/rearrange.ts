// Reversing, shifting, repeating and padding. Each gives a copy, and costs what the result stores.
import { operand } from "../dispatch/operand";
import { allocate, copyBlocks } from "../kernels";
import {
  type AnyArray,
  cast,
  checkAxis,
  checkShape,
  checkValue,
  type Dense,
  type DType,
  elementsOf,
  fail,
  floating,
  makeDense,
  newStorage,
  type Operand,
  type Result,
  type SameShape,
  type Shape,
  sameShape,
  showList,
  sizeOf,
  strict,
} from "../protocol";
import { elementsIn } from "../standard/elements";
import { padShape } from "../standard/kron";
import { aroundAxis } from "../standard/positions";
import { checkInteger } from "./arguments";
import { constant, inOwnPass, isDense, isPlainDense, valuesOf } from "./composite";
import { astype } from "./convert";
import { take } from "./gather";
import { concat } from "./join";
import { broadcastTo, reshape } from "./layout";
import { type Axes, checkAxes } from "./reduction";
import { slice } from "./slice";
import { stride } from "./stride";

function flattened(x: AnyArray): AnyArray {
  return reshape(x, [sizeOf(x.shape)]);
}

/**
 * `x` reversed along an axis, along each of a list, or by default along all.
 * @example
 * toArray(flip(dense([[1, 2], [3, 4]]), 1)); // => [[2, 1], [4, 3]]
 */
export const flip = /* @__PURE__ */ strict(
  "flip(x, axis)",
  <X extends Operand>(given: X, axis?: Axes): SameShape<X> => {
    let x = operand("flip", given);
    const { shape } = x;
    const axes = checkAxes("flip", axis, shape.length);
    if (axes.length === 0) return astype(x, x.dtype) as SameShape<X>;
    // Neighbouring axes are reversed as one.
    while (axes.length > 0) {
      const [first] = axes;
      const { length: count } = axes.splice(0, axes.findLastIndex((next, i) => next === first + i) + 1);
      const length = sizeOf(shape, first, first + count);
      x = reshape(
        stride(reshape(x, shape.toSpliced(first, count, length)), first, length - 1, length, -1),
        shape,
      );
    }
    return x as SameShape<X>;
  },
);

function rollAxis(x: AnyArray, shift: number, axis: number): AnyArray {
  const [outer, length, inner] = aroundAxis(x.shape, axis);
  const wrapped = length && (shift % length < 0 ? (shift % length) + length : shift % length);
  const rest = length - wrapped;
  if (!isPlainDense(x)) return concat([slice(x, axis, rest), slice(x, axis, 0, rest)], axis);
  const data = allocate("roll", x.dtype, x.data.length);
  const span = length * inner;
  copyBlocks(data, 0, span, x.data, rest * inner, span, outer, wrapped * inner);
  copyBlocks(data, wrapped * inner, span, x.data, 0, span, outer, rest * inner);
  return makeDense(x.dtype, x.shape, data);
}

/**
 * `x` shifted along an axis, so that what leaves at the end comes back at the start. With no axis, the elements shift
 * in row-major order. For a list of axes, `shift` is one number or a list.
 * @example
 * toArray(roll(dense([1, 2, 3, 4]), 1)); // => [4, 1, 2, 3]
 */
export const roll = /* @__PURE__ */ strict(
  "roll(x, shift, axis)",
  <X extends AnyArray>(given: X, shift: number | readonly number[], axis?: Axes): SameShape<X> => {
    const verb = "roll";
    const x = operand(verb, given);
    const axes = [axis ?? 0].flat();
    const shifts = Array.isArray(shift) ? shift : axes.map(() => shift);
    if (shifts.length !== axes.length) fail("shape", verb, `${shifts.length} shifts for ${axes.length} axes`);
    const rolled = axes.reduce(
      (y, along, i) => {
        const [by, on] = [checkInteger(verb, "the shift", shifts[i]), checkAxis(verb, along, y.shape.length)];
        return inOwnPass(y, verb, y.dtype, (z) => rollAxis(z, by, on)) as AnyArray;
      },
      axis === undefined ? flattened(x) : axes.length > 0 ? x : astype(x, x.dtype),
    );
    return reshape(rolled, x.shape) as SameShape<X>;
  },
);

/** The index of each slice, as often as its count says. */
function repeatedIndices(counts: ArrayLike<number>, length: number): Int32Array {
  if (counts.length !== length)
    fail("shape", "repeat", `${counts.length} counts for an axis of length ${length}`);
  let total = 0;
  for (let i = 0; i < length; i++) total += checkInteger("repeat", "a count", counts[i], 0);
  const indices = newStorage("repeat", "int32", total);
  for (let i = 0, at = 0; i < length; i++) for (const end = at + counts[i]; at < end; ) indices[at++] = i;
  return indices;
}

/**
 * Each slice along an axis `count` times, or as often as its entry in a list says. With no axis, it repeats each
 * element, and gives a vector.
 * @example
 * toArray(repeat(dense([1, 2]), 2)); // => [1, 1, 2, 2]
 * toArray(repeat(dense([[1, 2]]), [0, 3], 1)); // => [[2, 2, 2]]
 */
export const repeat = /* @__PURE__ */ strict(
  "repeat(x, count, axis)",
  <X extends Operand>(given: X, count: number | ArrayLike<number> | AnyArray, along?: number): Result<X> => {
    const verb = "repeat";
    const x = along === undefined ? flattened(operand(verb, given)) : operand(verb, given);
    const axis = checkAxis(verb, along ?? 0, x.shape.length);
    const { shape } = x;
    if (typeof count === "object") {
      const counts =
        Array.isArray(count) || ArrayBuffer.isView(count)
          ? (count as ArrayLike<number>)
          : elementsOf(verb, valuesOf(verb, operand(verb, count as AnyArray), "one count")).data;
      return take(x, repeatedIndices(counts, shape[axis]), axis) as Result<X>;
    }
    const times = checkInteger(verb, "the count", count, 0);
    const repeated = checkShape(verb, shape.with(axis, shape[axis] * times));
    const copies = broadcastTo(
      reshape(x, shape.toSpliced(axis + 1, 0, 1)),
      shape.toSpliced(axis + 1, 0, times),
    );
    return reshape(copies, repeated) as Result<X>;
  },
);

/**
 * Copies of the whole of `x`, this many along each axis. The counts line up with the last axes, as in broadcasting.
 * @example
 * toArray(tile(dense([1, 2]), [2, 2])); // => [[1, 2, 1, 2], [1, 2, 1, 2]]
 */
export const tile = /* @__PURE__ */ strict(
  "tile(x, counts)",
  <X extends Operand>(given: X, wanted: number | readonly number[]): Result<X> => {
    const x = operand("tile", given);
    const list = [wanted].flat().map((count) => checkInteger("tile", "a count", count, 0));
    const rank = Math.max(list.length, x.shape.length);
    const [counts, shape] = [padShape(list, rank), padShape(x.shape, rank)];
    const tiled = checkShape(
      "tile",
      shape.map((length, axis) => counts[axis] * length),
    );
    const single = reshape(
      x,
      shape.flatMap((length) => [1, length]),
    );
    return reshape(
      broadcastTo(
        single,
        shape.flatMap((length, axis) => [counts[axis], length]),
      ),
      tiled,
    ) as Result<X>;
  },
);

type Widths = readonly (readonly number[])[];

function padDense(x: Dense, widths: Widths, shape: Shape, dtype: DType, value: number): Dense {
  const data = allocate("pad", dtype, sizeOf(shape)).fill(value);
  const source = elementsIn("pad", x, dtype);
  // The axes after the last padded one are copied as one run.
  const last = shape.findLastIndex((length, axis) => length > x.shape[axis]);
  const place = (axis: number, to: number, from: number): void => {
    const [span, run] = [sizeOf(shape, axis + 1), sizeOf(x.shape, axis + 1)];
    const start = to + widths[axis][0] * span;
    if (axis >= last - 1) {
      const indent = axis < last ? widths[last][0] * sizeOf(shape, last + 1) : 0;
      copyBlocks(data, start + indent, span, source, from, run, x.shape[axis], run);
    } else for (let i = 0; i < x.shape[axis]; i++) place(axis + 1, start + i * span, from + i * run);
  };
  if (source.length > 0) place(0, 0, 0);
  return makeDense(dtype, shape, data);
}

/**
 * `x` with a border of `value`, by default 0. `widths` has a `[before, after]` for each axis. Around a sparse array, the
 * zeros are structural.
 * @example
 * toArray(pad(dense([[1, 2]]), [[0, 1], [1, 0]])); // => [[0, 1, 2], [0, 0, 0]]
 * toArray(pad(dense([1]), [[1, 1]], { value: 9 })); // => [9, 1, 9]
 */
export const pad = /* @__PURE__ */ strict(
  "pad(x, widths, { value })",
  <X extends AnyArray>(
    given: X,
    widths: Widths,
    options: { readonly value?: number | boolean | undefined } = {},
  ): Result<X> => {
    const verb = "pad";
    const x = operand(verb, given);
    if (
      !Array.isArray(widths) ||
      widths.length !== x.shape.length ||
      !widths.every((pair) => pair?.length === 2)
    )
      fail("shape", verb, `widths needs a [before, after] for each axis of ${showList(x.shape)}`);
    for (const width of widths.flat()) checkInteger(verb, "a width", width, 0);
    const shape = checkShape(
      verb,
      x.shape.map((length, axis) => widths[axis][0] + length + widths[axis][1]),
    );
    const number = checkValue(verb, options.value ?? 0, "float64");
    const dtype = cast(number, x.dtype) === number ? x.dtype : floating(x.dtype);
    const value = cast(number, dtype);
    if (sameShape(shape, x.shape)) return astype(x, dtype) as Result<X>;
    if (isPlainDense(x)) return padDense(x, widths, shape, dtype, value) as Result<X>;
    const stored = value !== 0 || isDense(x) ? value : undefined;
    return widths.reduce((y: AnyArray, [before, after], axis) => {
      const border = (width: number) =>
        width > 0 ? [constant(y.shape.with(axis, width), dtype, stored)] : [];
      return before + after > 0 ? concat([...border(before), y, ...border(after)], axis) : y;
    }, x) as Result<X>;
  },
);
