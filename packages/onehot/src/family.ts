import {
  type AnyArray,
  type Call,
  type Dense,
  type Family,
  type Indices,
  makeDense,
  type OneHotFields,
  type Operand,
  oneHotToSparse,
  type Rules,
  type Shape,
  sizeOf,
} from "@structured-arrays/core/protocol";
import { isOneHot, makeOneHot, type OneHot } from "./array";
import { oneHot } from "./one-hot";
import { matmul } from "./products";

/** The indices as a dense array with a class axis of length 1, so that the other axes keep their numbers. */
function indicesOf({ shape, axis, indices }: OneHotFields): Dense {
  return makeDense("int32", shape.with(axis, 1), indices);
}

/** The one-hot array over what a verb made of `indicesOf`: a copy, as inside `grad` its memory is reused. */
function encoded(indices: Operand, axis: number, { shape }: Pick<Call, "shape">): OneHot {
  return makeOneHot(shape, axis, (indices as Dense<Int32Array>).data.slice());
}

/** A one-hot array stays one if an axis of its depth has as many elements before and after it as the class axis had. */
function reshape({ shape: old, axis, indices }: OneHotFields, shape: Shape): OneHot | undefined {
  const isClassAxis = (length: number, i: number) =>
    length === old[axis] &&
    sizeOf(shape, 0, i) === sizeOf(old, 0, axis) &&
    sizeOf(shape, i + 1) === sizeOf(old, axis + 1);
  const found = axis ? shape.findLastIndex(isClassAxis) : shape.findIndex(isClassAxis);
  return found < 0 ? undefined : makeOneHot(shape, found, indices);
}

const rules = {
  matmul,
  reshape,
  astype: (x: OneHotFields, dtype: string) =>
    dtype === "bool" ? makeOneHot(x.shape, x.axis, x.indices) : undefined,
  transpose: (x: OneHotFields, axes: readonly number[], call: Call<"transpose">) =>
    axes.filter((axis) => axis !== x.axis).every((axis, i) => axis === i + +(i >= x.axis))
      ? makeOneHot(call.shape, axes.indexOf(x.axis), x.indices)
      : encoded(call.run(indicesOf(x), axes), axes.indexOf(x.axis), call),
  slice: (x: OneHotFields, axis: number, start: number, end: number, call: Call<"slice">) =>
    axis === x.axis
      ? reshape(x, call.shape)
      : encoded(call.run(indicesOf(x), axis, start, end), x.axis, call),
  take: (x: OneHotFields, picks: Indices, axis: number, call: Call<"take">) =>
    axis === x.axis
      ? undefined
      : encoded(
          call.run(indicesOf(x), picks, axis),
          axis < x.axis ? x.axis + picks.shape.length - 1 : x.axis,
          call,
        ),
  broadcastTo: (x: OneHotFields, shape: Shape, call: Call<"broadcastTo">) => {
    const axis = x.axis + shape.length - x.shape.length;
    return shape[axis] === x.shape[x.axis]
      ? encoded(call.run(indicesOf(x), shape.with(axis, 1)), axis, call)
      : undefined;
  },
  concat: (xs: readonly OneHotFields[], axis: number, call: Call<"concat">) =>
    xs.every((x) => isOneHot(x) && x.axis === xs[0].axis && x.axis !== axis)
      ? encoded(call.run(xs.map(indicesOf), axis), xs[0].axis, call)
      : undefined,
  argmax: (x: OneHotFields, axis: number | undefined, { dtype, shape }: Call<"argmax">) =>
    axis === x.axis && dtype === "int32"
      ? makeDense(
          dtype,
          shape,
          x.indices.map((index) => Math.max(index, 0)),
        )
      : undefined,
};

/** Goes through the constructor, as the fields may come from a file. */
export function rebuild(x: AnyArray): OneHot | undefined {
  if (!isOneHot(x)) return undefined;
  const { shape, axis, indices } = x;
  return oneHot({ shape: shape.toSpliced(axis, 1), data: indices }, shape[axis], { axis, ignore: -1 });
}

/**
 * The family of one-hot arrays. Pass it to core's `revive` to restore them after `postMessage` or loading.
 * @example
 * const posted = structuredClone(oneHot([1, 0], 2));
 * oneHotFamily.rebuild?.(posted)?.kind; // => "oneHot"
 */
export const oneHotFamily: Family = {
  version: 1,
  // A rule is asked only when an operand is of its family, so a verb's only array is one-hot.
  rules: rules as unknown as Rules,
  standard: oneHotToSparse,
  rebuild,
};
