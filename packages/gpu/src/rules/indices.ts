// Verbs that take indices. The host sorts its own, and those on the device are checked and sorted there.
import { type AnyArray, type Call, type Dense, MAX_STORED, sizeOf } from "@structured-arrays/core/protocol";
import { equal, select } from "@structured-arrays/core/scalar";
import { hasStructuralZeros, rowsResult, storedOf, stridedOf } from "../arrays/forms";
import { Hot } from "../arrays/known";
import { type Encode, Selection } from "../arrays/selection";
import { Flipped, type Stored } from "../arrays/stored";
import { sendValues } from "../arrays/transfer";
import { copy, elementwise } from "../kernels/elementwise";
import { formula } from "../kernels/formula";
import { checkIndex } from "../kernels/instructions";
import { gather } from "../kernels/move";
import { reduce } from "../kernels/reduce";
import { planSegments, sumSegments } from "../kernels/segments";
import { sumByIndex } from "../kernels/sum-by-index";
import type { Lease } from "../runtime/memory";
import type { Runtime } from "../runtime/runtime";
import { rearranged, reshaped, transposed } from "./layout";
import type { DeviceRule } from "./rule";

const INDEX = /* @__PURE__ */ formula((x, last) => checkIndex(x, last, 0));
const CLASS = /* @__PURE__ */ formula((x, last, ignored) => {
  const isIgnored = equal(x, ignored);
  return select(isIgnored, -1, checkIndex(x, last, isIgnored));
});

/** A private int32 copy, with −1 for `ignore`. An index outside the axis makes the next read reject. */
function checked(gpu: Runtime, given: AnyArray, length: number, ignore?: number): Stored {
  if (given.dtype === "bool")
    gpu.refuse("dtype", "the indices are bool; use integers, or `where` for a mask");
  const x = stridedOf(gpu, given);
  // An index and its bound are compared in the index's own dtype, so a float bound is rounded down to fit.
  let last = Math.min(length, MAX_STORED) - 1;
  if (x.dtype === "float32" && Math.fround(last) > last) last *= 1 - 2 ** -24;
  const canMatch = ignore !== undefined && (x.dtype === "float32" || ignore === (ignore | 0));
  const inputs = canMatch ? [x, last, ignore] : [x, last];
  return elementwise(gpu, canMatch ? CLASS : INDEX, inputs, x.shape, "int32", x.dtype);
}

export function checkIndices(gpu: Runtime, [given, verb, length]: [AnyArray, string, number]): Stored {
  gpu.begin(verb);
  return checked(gpu, given, length);
}

type OneHotArgs = [indices: AnyArray, axis: number, ignore: number | undefined, encode: Encode];

export function oneHot(gpu: Runtime, [given, axis, ignore, encode]: OneHotArgs, { shape }: Call): Selection {
  return new Selection(shape, axis, checked(gpu, given, shape[axis], ignore), encode);
}

/** As `argmax`, but a one-hot row with no class gives −1. */
export function oneCold(gpu: Runtime, [x, axis]: [AnyArray, number], { shape }: Call): Stored {
  if (x instanceof Selection && x.axis === axis) return copy(x.classes);
  if (x instanceof Hot && x.axis === axis) return sendValues(gpu, "int32", shape, x.indices);
  return reduce("argmax", storedOf(gpu, x), axis, "int32");
}

/** Checked indices as int32 on the device. */
function indexTable(gpu: Runtime, indices: AnyArray): Lease {
  return indices.device
    ? storedOf(gpu, indices, "int32").buffer
    : gpu.write((indices as Dense).data as Int32Array);
}

export const take: DeviceRule<"take"> = (gpu, [x, indices, axis], call) => {
  if (hasStructuralZeros(x) && !indices.device)
    return rearranged(gpu, [x], call, ([y]) => call.run(y, indices, axis));
  const source = stridedOf(gpu, x);
  const [table, count] = [indexTable(gpu, indices), sizeOf(indices.shape)];
  const slices =
    source instanceof Flipped
      ? new Flipped(gather(source.parent, table, count, 1 - axis))
      : gather(source, table, count, axis);
  return reshaped(gpu, slices, call.shape);
};

export const scatterAdd: DeviceRule<"scatterAdd"> = (gpu, [x, indices, axis, length], { shape, dtype }) => {
  if (length > MAX_STORED) gpu.refuse("limit", `an axis of length ${length} does not fit int32`);
  const count = sizeOf(indices.shape);
  const others = shape.toSpliced(axis, 1);
  // The summed axis goes to the front, and back afterwards.
  const toFront = [axis, ...others.map((_, i) => (i < axis ? i : i + 1))];
  const back = shape.map((_, i) => toFront.indexOf(i));
  const moved = transposed(gpu, reshaped(gpu, x, shape.with(axis, count)), toFront);
  const terms = reshaped(gpu, moved, [count, sizeOf(others)]);
  if (indices.device) {
    const sums = sumByIndex(storedOf(gpu, terms), storedOf(gpu, indices, "int32"), length, dtype);
    return transposed(gpu, sums.reshaped([length, ...others]), back);
  }
  const segments = planSegments(gpu, indices.data as Int32Array);
  const sums = sumSegments(segments, stridedOf(gpu, terms), dtype);
  return transposed(gpu, rowsResult([length, ...others], segments.keys, sums), back);
};
