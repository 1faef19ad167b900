import {
  add,
  diag,
  diagonal,
  mul,
  reshape,
  scatterAdd,
  slice,
  sub,
  take,
  transpose,
  upper,
} from "@structured-arrays/core";
import {
  type AnyArray,
  floating,
  type Index,
  type Operand,
  type Shape,
} from "@structured-arrays/core/protocol";
import { oneElement } from "@structured-arrays/fill";
import { withoutOrigin } from "../../pattern";
import { dtypeOf, range, shapeOf } from "../operands";
import { placeSlab } from "../slabs";
import { spread, unbroadcast } from "./broadcast";
import { overPattern } from "./stored";
import type { Pullback, PullbacksOf } from "./types";

type Rearranging =
  | "astype"
  | "where"
  | "transpose"
  | "reshape"
  | "broadcastTo"
  | "concat"
  | "slice"
  | "take"
  | "scatterAdd"
  | "get"
  | "diagonal"
  | "diag"
  | "trace"
  | "upper"
  | "lower"
  | "symmetric";

/** Where each array of a list starts, worked out once, since a list may be very long. */
const concatStarts = new WeakMap<object, number[]>();

/** The matrix of this `shape` with `values` on its diagonal. */
function onDiagonal(values: AnyArray, shape: Shape): AnyArray {
  const [rows, columns] = shape;
  if (rows === columns) return diagonal(values);
  return reshape(scatterAdd(values, range(0, columns + 1, values.shape[0]), 0, rows * columns), shape);
}

/** The cotangent of `x` from that of one element, at an index that counts from 0. */
export function elementCotangent(dy: Operand, x: AnyArray, index: Index): AnyArray {
  const unit = (value: number) => oneElement(value, index, shapeOf(x), { dtype: floating(dtypeOf(x)) });
  return typeof dy === "number" ? unit(dy) : mul(unit(1), dy);
}

const triangle: Pullback<"upper" | "lower"> = (dy, { run }) => run(dy as AnyArray);

export const rearrangingPullbacks: PullbacksOf<Rearranging> = {
  astype: (dy) => dy,
  where(dy, { args, run }, index) {
    if (index === 0) return spread(0, args[0], shapeOf(args[0]));
    const condition = withoutOrigin(args[0]);
    const chosen = overPattern(dy, (stored, pick) => {
      const flags = pick(condition) as AnyArray;
      return index === 1 ? run(flags, stored, 0) : run(flags, 0, stored);
    });
    return unbroadcast(chosen, shapeOf(args[index]));
  },
  transpose: (dy, { args: [, axes] }) =>
    transpose(
      dy as AnyArray,
      axes.map((_, axis) => axes.indexOf(axis)),
    ),
  reshape: (dy, { args: [x] }) => reshape(dy as AnyArray, shapeOf(x)),
  broadcastTo: (dy, { args: [x] }) => unbroadcast(dy, shapeOf(x)),
  concat(dy, { args: [xs, axis] }, index) {
    let starts = concatStarts.get(xs);
    if (!starts) {
      let end = 0;
      starts = [0, ...xs.map((x) => (end += x.shape[axis]))];
      concatStarts.set(xs, starts);
    }
    return slice(dy as AnyArray, axis, starts[index], starts[index + 1]);
  },
  slice: (dy, { args: [x, axis, start, end] }) =>
    placeSlab({ values: dy as AnyArray, start, end }, axis, x.shape[axis]),
  take: (dy, { args: [x, indices, axis] }) => scatterAdd(dy as AnyArray, indices, axis, x.shape[axis]),
  scatterAdd: (dy, { args: [, indices, axis] }) => take(dy as AnyArray, indices, axis),
  get: (dy, { args: [x, index] }) =>
    elementCotangent(
      dy,
      x,
      index.map((i, axis) => i - (x.origin?.[axis] ?? 0)),
    ),
  diagonal: (dy) => diag(dy as AnyArray),
  diag: (dy, { args: [x] }) => onDiagonal(dy as AnyArray, x.shape),
  trace: (dy, { args: [x] }) => onDiagonal(spread(dy, x, [Math.min(...x.shape)]), x.shape),
  upper: triangle,
  lower: triangle,
  // An element above the diagonal is read twice, and one below it never.
  symmetric(cotangent) {
    const dy = cotangent as AnyArray;
    return upper(sub(add(dy, transpose(dy)), diagonal(diag(dy))));
  },
};
