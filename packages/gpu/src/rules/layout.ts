import {
  type AnyArray,
  entriesOf,
  type HostArray,
  makeSparse,
  type Shape,
  sameShape,
} from "@structured-arrays/core/protocol";
import type { OnDevice } from "../arrays/base";
import { entriesOn, hasStructuralZeros, patternedOf, spread, storedOf, stridedOf } from "../arrays/forms";
import { type Patterned, patterned } from "../arrays/patterned";
import { pick, reshapePatterned, transposeEntries } from "../arrays/patterns";
import { Selection } from "../arrays/selection";
import { Flipped, Stored, stridesOf } from "../arrays/stored";
import { copyWindow } from "../kernels/elementwise";
import { concatenate } from "../kernels/move";
import type { Runtime } from "../runtime/runtime";
import type { DeviceRule, Target } from "./rule";

/** A view where the layout allows. */
export function reshaped(gpu: Runtime, x: AnyArray, shape: Shape): OnDevice {
  if (x instanceof Flipped && sameShape(x.shape, shape)) return x;
  if (x instanceof Flipped && x.shape.includes(1)) return reshaped(gpu, x.parent, shape);
  const view = x instanceof Selection && x.reshaped(shape);
  if (view) return view;
  return hasStructuralZeros(x)
    ? reshapePatterned(patternedOf(gpu, x), shape)
    : storedOf(gpu, x).reshaped(shape);
}

/** A view of a dense or `rowSparse` matrix, and otherwise a copy. */
export function transposed(gpu: Runtime, x: AnyArray, axes: readonly number[] = [1, 0]): OnDevice {
  if (axes.every((axis, i) => axis === i)) return reshaped(gpu, x, x.shape);
  if (x instanceof Flipped) return x.parent;
  if (x instanceof Selection) {
    const others = axes.filter((axis) => axis !== x.axis).map((axis) => axis - +(axis > x.axis));
    const classes = storedOf(gpu, transposed(gpu, x.classes, others));
    const shape = axes.map((axis) => x.shape[axis]);
    return new Selection(shape, axes.indexOf(x.axis), classes, x.encode);
  }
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
export function rearranged(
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
