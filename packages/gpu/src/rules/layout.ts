import {
  type AnyArray,
  entriesOf,
  type HostArray,
  makeSparse,
  type Shape,
  sameShape,
  sizeOf,
} from "@structured-arrays/core/protocol";
import type { OnDevice } from "../arrays/base";
import {
  entriesOn,
  hasStructuralZeros,
  patternedOf,
  rowsResult,
  spread,
  storedOf,
  stridedOf,
} from "../arrays/forms";
import { type Patterned, patterned } from "../arrays/patterned";
import { pick, reshapePatterned, transposeEntries } from "../arrays/patterns";
import { Flipped, Stored, stridesOf } from "../arrays/stored";
import { copyWindow } from "../kernels/elementwise";
import { concatenate, gather } from "../kernels/move";
import { planSegments, sumSegments } from "../kernels/segments";
import type { Runtime } from "../runtime/runtime";
import type { DeviceRule, Target } from "./rule";

/** A view where the layout allows. */
export function reshaped(gpu: Runtime, x: AnyArray, shape: Shape): OnDevice {
  if (x instanceof Flipped && sameShape(x.shape, shape)) return x;
  if (x instanceof Flipped && x.shape.includes(1)) return reshaped(gpu, x.parent, shape);
  return hasStructuralZeros(x)
    ? reshapePatterned(patternedOf(gpu, x), shape)
    : storedOf(gpu, x).reshaped(shape);
}

/** A view of a dense or `rowSparse` matrix, and otherwise a copy. */
export function transposed(gpu: Runtime, x: AnyArray, axes: readonly number[] = [1, 0]): OnDevice {
  if (axes.every((axis, i) => axis === i)) return reshaped(gpu, x, x.shape);
  if (x instanceof Flipped) return x.parent;
  if (x.kind === "symmetric") return x as Stored;
  if (axes.length === 2 && (x instanceof Stored || x.kind === "rowSparse"))
    return new Flipped(x as Stored | Patterned);
  if (hasStructuralZeros(x)) return transposeEntries(patternedOf(gpu, x), axes);
  const source = stridedOf(gpu, x);
  const strides = stridesOf(source);
  const shape = axes.map((axis) => x.shape[axis]);
  return copyWindow({ source, strides: axes.map((axis) => strides[axis]), offset: 0 }, shape);
}

/**
 * Rearranges sparse arrays without a rule for each verb: the host runs the verb on arrays that store each
 * entry's number, and its answer says where the values go.
 */
function rearranged(
  gpu: Runtime,
  xs: readonly AnyArray[],
  { shape, dtype }: Target,
  run: (numbered: HostArray[]) => unknown,
): Patterned {
  const parts = xs.map((x) => entriesOn(gpu, x));
  let count = 0;
  const numbered = parts.map(({ pattern }) =>
    makeSparse(
      "int32",
      pattern.shape,
      pattern.keys as Float64Array,
      Int32Array.from(pattern.keys, () => ++count),
    ),
  );
  const { positions, values } = entriesOf(gpu.verb, run(numbered) as HostArray);
  const all = concatenate(
    parts.map((part) => part.values),
    0,
    [count],
    dtype,
  );
  return patterned(
    "sparse",
    shape,
    positions,
    pick(
      all,
      Int32Array.from(values, (number) => number - 1),
    ),
  );
}

export const broadcastTo: DeviceRule<"broadcastTo"> = (gpu, [x, shape]) => spread(gpu, x, shape, x.dtype);

export const slice: DeviceRule<"slice"> = (gpu, [x, axis, start, end], call) => {
  if (hasStructuralZeros(x)) return rearranged(gpu, [x], call, ([y]) => call.run(y, axis, start, end));
  const source = stridedOf(gpu, x);
  const strides = stridesOf(source);
  return copyWindow({ source, strides, offset: start * strides[axis] }, call.shape);
};

export const concat: DeviceRule<"concat"> = (gpu, [xs, axis], call) => {
  if (xs.every(hasStructuralZeros)) return rearranged(gpu, xs, call, (ys) => call.run(ys, axis));
  return concatenate(
    xs.map((x) => storedOf(gpu, x)),
    axis,
    call.shape,
    call.dtype,
  );
};

export const take: DeviceRule<"take"> = (gpu, [x, indices, axis], call) => {
  if (hasStructuralZeros(x)) return rearranged(gpu, [x], call, ([y]) => call.run(y, indices, axis));
  const count = indices.data.length;
  const table = gpu.write(indices.data as Int32Array);
  const slices =
    x instanceof Flipped
      ? new Flipped(gather(x.parent, table, count, 1 - axis))
      : gather(storedOf(gpu, x), table, count, axis);
  return reshaped(gpu, slices, call.shape);
};

export const scatterAdd: DeviceRule<"scatterAdd"> = (gpu, [x, indices, axis, length], { shape, dtype }) => {
  if (!(indices.data instanceof Int32Array))
    gpu.refuse("limit", `an axis of length ${length} does not fit int32`);
  const count = indices.data.length;
  const others = shape.toSpliced(axis, 1);
  // The summed axis goes to the front, and back afterwards.
  const toFront = [axis, ...others.map((_, i) => (i < axis ? i : i + 1))];
  const terms = transposed(gpu, reshaped(gpu, x, shape.with(axis, count)), toFront);
  const segments = planSegments(gpu, indices.data as Int32Array);
  const sums = sumSegments(segments, stridedOf(gpu, reshaped(gpu, terms, [count, sizeOf(others)])), dtype);
  const back = shape.map((_, i) => toFront.indexOf(i));
  return transposed(gpu, rowsResult([length, ...others], segments.keys, sums), back);
};
