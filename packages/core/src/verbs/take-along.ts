import { arrayFrom } from "../create/dense";
import { operand } from "../dispatch/operand";
import { allocate } from "../kernels";
import { pickAlong } from "../kernels/loops/lanes.gen";
import { typeIndex } from "../kernels/types";
import {
  type AnyArray,
  broadcastShapes,
  checkAxis,
  type Dense,
  fail,
  MAX_STORED,
  makeDense,
  type Result,
  type Shape,
  sameShape,
  showList,
  sizeOf,
  strict,
} from "../protocol";
import { convert } from "../standard/elements";
import { aroundAxis, pairwiseSums, steps } from "../standard/positions";
import { add, mul } from "./arithmetic";
import { beside, constant, isPlainDense } from "./composite";
import { take } from "./gather";
import { type IndicesLike, indicesOperand } from "./indices";
import { reshape } from "./layout";

const VERB = "takeAlongAxis";

/** `undefined` if an index is out of bounds, which the general path then reports. */
function pickDense(x: Dense, indices: Int32Array, shape: Shape, axis: number): Dense | undefined {
  const data = allocate(VERB, x.dtype, indices.length);
  const fits = pickAlong[typeIndex(data)](data, x.data, indices, ...aroundAxis(x.shape, axis), shape[axis]);
  return fits ? makeDense(x.dtype, shape, data) : undefined;
}

/** The row-major position in `x` that each index stands for. */
function positionsIn(x: AnyArray, indices: AnyArray, axis: number): AnyArray {
  const [outer, length, inner] = aroundAxis(x.shape, axis);
  const dtype = sizeOf(x.shape) > MAX_STORED ? "float64" : "int32";
  const starts = pairwiseSums(VERB, steps(VERB, outer, length * inner), steps(VERB, inner, 1));
  const lanes = makeDense(dtype, x.shape.with(axis, 1), convert(VERB, starts, "float64", dtype));
  return add(inner > 1 ? mul(indices, constant([], dtype, inner)) : indices, beside(indices, lanes));
}

/**
 * Picks from each lane along an axis, by default the last, the elements at that lane's own indices, such as those of
 * `argsort`. The indices have the rank of `x`, and the other axes broadcast.
 * @example
 * toArray(takeAlongAxis(dense([[1, 2, 3], [4, 5, 6]]), [[2], [0]], 1)); // => [[3], [4]]
 */
export const takeAlongAxis = /* @__PURE__ */ strict(
  "takeAlongAxis(x, indices, axis)",
  <X extends AnyArray>(given: X, wanted: IndicesLike, along = -1): Result<X> => {
    const x = operand(VERB, given);
    const axis = checkAxis(VERB, along, x.shape.length);
    const indices = arrayFrom(VERB, wanted, undefined);
    const { shape } = indices;
    if (shape.length !== x.shape.length)
      fail(
        "shape",
        VERB,
        `the indices are ${showList(shape)}; they need as many axes as ${showList(x.shape)}`,
      );
    const lanes = x.shape.with(axis, shape[axis]);
    broadcastShapes(VERB, lanes, shape);
    const isDirect =
      isPlainDense(x) && isPlainDense(indices) && indices.dtype === "int32" && sameShape(lanes, shape);
    const picked = isDirect && pickDense(x, indices.data as Int32Array, shape, axis);
    if (picked) return picked as Result<X>;
    const positions = positionsIn(x, indicesOperand(VERB, wanted, x.shape[axis]), axis);
    return take(reshape(x, [sizeOf(x.shape)]), positions, 0) as Result<X>;
  },
);
