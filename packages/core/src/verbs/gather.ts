// `take` and `scatterAdd`, each of which is the other's adjoint.
import { apply } from "../dispatch/dispatch";
import { operand } from "../dispatch/operand";
import {
  type AnyArray,
  type BasicVerbs,
  type Batch,
  checkAxis,
  checkShape,
  fail,
  type HostArray,
  type Indices,
  type Layout,
  linear,
  makeDense,
  type Operand,
  type Placed,
  type Primitive,
  type Result,
  sameShape,
  showList,
  strict,
  summable,
} from "../protocol";
import { scatterAddStandard } from "../standard/place";
import { steps } from "../standard/positions";
import { takeStandard } from "../standard/select";
import { type IndicesLike, indicesOperand } from "./indices";
import { reshape, withAxisMoved, withItemRank } from "./layout";

type Indexed = [x: AnyArray, indices: Indices];

/** Each item's indices as positions on one long axis, on which the items' axes of this `length` lie end to end. */
function endToEnd(
  { operands: [, indices], size }: Batch<[AnyArray, AnyArray]>,
  length: number,
  { add }: BasicVerbs,
): AnyArray {
  const wide = steps("vmap", size, length);
  // A GPU would round float64 to float32.
  const starts = indices.device
    ? makeDense("int32", [size], new Int32Array(wide))
    : makeDense("float64", [size], wide);
  return add(
    indices,
    withItemRank(indices.device?.upload(starts) ?? starts, indices.shape.length - 1),
  ) as AnyArray;
}

/**
 * The slices at `indices` on one axis, by default the first. The shape of the indices takes the place of that
 * axis. The gradient of taking rows is `rowSparse`.
 * @example
 * toArray(take(dense([[1, 2], [3, 4]]), [1, 1, 0], 0)); // => [[3, 4], [3, 4], [1, 2]]
 */
export const take = /* @__PURE__ */ strict(
  "take(x, indices, axis)",
  <X extends AnyArray>(given: X, indices: IndicesLike, along = 0): Result<X> => {
    const x = operand("take", given);
    const axis = checkAxis("take", along, x.shape.length);
    return apply(TAKE, [x, indicesOperand("take", indices, x.shape[axis])], [axis]);
  },
);

const TAKE: Primitive<Indexed, [axis: number]> = {
  name: "take",
  run: take,
  infer: ([{ shape, dtype }, indices], [axis]) => ({
    shape: checkShape("take", shape.toSpliced(axis, 1, ...indices.shape)),
    dtype,
  }),
  host: takeStandard,
  derivative: /* @__PURE__ */ linear((dy, { operands: [x, indices], params: [axis] }) =>
    scatterAdd(dy, indices, axis, x.shape[axis]),
  ),
  batch(batch, verbs) {
    const {
      operands: [x, indices],
      params: [axis],
      isBatched,
      size,
    } = batch;
    if (!isBatched[1]) return take(x, indices, axis + 1);
    if (!isBatched[0]) return withAxisMoved(take(x, indices, axis), axis, 0);
    const length = x.shape[axis + 1];
    const joined = reshape(withAxisMoved(x, 0, axis), x.shape.slice(1).with(axis, size * length));
    return withAxisMoved(take(joined, endToEnd(batch, length, verbs), axis), axis, 0);
  },
  moves: true,
  hasIndices: true,
};

/**
 * The adjoint of `take`: sums the slices of `x` into an axis of `length`, at `indices`. On the first axis the
 * result is `rowSparse`, and on the second axis of a matrix its transpose, so the cost is free of `length`.
 * @example
 * toArray(scatterAdd(dense([1, 2, 3]), [2, 0, 2], 0, 4)); // => [2, 0, 4, 0]
 */
export const scatterAdd = /* @__PURE__ */ strict(
  "scatterAdd(x, indices, axis, length)",
  <X extends Operand>(given: X, wanted: IndicesLike, along: number, length: number): Placed<X, HostArray> => {
    const verb = "scatterAdd";
    const x = operand(verb, given);
    const indices = indicesOperand(verb, wanted, checkShape(verb, [length])[0]);
    const axis = checkAxis(verb, along, Math.max(x.shape.length - indices.shape.length + 1, 1));
    return apply(SCATTER_ADD, [x, indices], [axis, length]);
  },
);

function scatteredLayout([x, indices]: Indexed, [axis, length]: [number, number]): Layout {
  const rank = indices.shape.length;
  if (!sameShape(x.shape.slice(axis, axis + rank), indices.shape)) {
    fail(
      "shape",
      "scatterAdd",
      `${showList(x.shape)} does not have the indices' ${showList(indices.shape)} at axis ${axis}`,
    );
  }
  return { shape: checkShape("scatterAdd", x.shape.toSpliced(axis, rank, length)), dtype: summable(x.dtype) };
}

const SCATTER_ADD: Primitive<Indexed, [axis: number, length: number]> = {
  name: "scatterAdd",
  run: scatterAdd,
  infer: scatteredLayout,
  host: scatterAddStandard,
  derivative: /* @__PURE__ */ linear((dy, { operands: [, indices], params: [axis] }) =>
    take(dy as AnyArray, indices, axis),
  ),
  batch(batch, verbs) {
    const {
      operands: [x, indices],
      params: [axis, length],
      isBatched,
      size,
      call,
    } = batch;
    if (!isBatched[1]) return scatterAdd(x, indices, axis + 1, length);
    const items = withAxisMoved(isBatched[0] ? x : verbs.broadcastTo(x, [size, ...x.shape]), 0, axis);
    const sums = scatterAdd(items, endToEnd(batch, length, verbs), axis, size * length);
    return withAxisMoved(reshape(sums, call.shape.toSpliced(axis, 0, size)), axis, 0);
  },
  scatters: true,
  hasIndices: true,
  neverFails: true,
};
