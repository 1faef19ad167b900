// Reducing a sparse array along an axis. Each lane's entries come in order, so one pass needs no sorting.
import {
  type Call,
  castStorage,
  type HostArray,
  makeDense,
  makeSparse,
  type ReduceVerb,
  type Sparse,
  sizeOf,
  sparseToDense,
} from "../protocol";
import { laneStarts, lanesOf } from "./lanes";
import { coordinates } from "./positions";

export function findsIndex(verb: ReduceVerb): boolean {
  return verb === "argmax" || verb === "argmin";
}

/** The result is dense if it is no larger than the entries are, and so are indices. */
export function reduceEntries(x: Sparse, axis: number, { verb, dtype, shape }: Call<ReduceVerb>): HostArray {
  const { values } = x;
  const lanes = lanesOf(x, axis);
  const { used, slots } = lanes;
  const length = x.shape[axis];
  const results = new Float64Array(used.length);
  if (verb === "sum" || verb === "mean") {
    for (let i = 0; i < values.length; i++) results[slots[i]] += values[i];
    if (verb === "mean") for (let slot = 0; slot < results.length; slot++) results[slot] /= length;
  } else {
    // A lane with a structural zero starts from it, and a full lane from the identity.
    const identity = verb === "prod" ? 1 : verb.endsWith("max") ? -Infinity : Infinity;
    const starts = length <= values.length ? laneStarts(lanes) : undefined;
    for (let slot = 0; starts && slot < results.length; slot++) {
      if (starts[slot + 1] - starts[slot] === length) results[slot] = identity;
    }
    if (identity < 0)
      for (let i = 0; i < values.length; i++) results[slots[i]] = Math.max(results[slots[i]], values[i]);
    else if (identity > 1)
      for (let i = 0; i < values.length; i++) results[slots[i]] = Math.min(results[slots[i]], values[i]);
    else if (dtype === "int32")
      for (let i = 0; i < values.length; i++) results[slots[i]] = Math.imul(results[slots[i]], values[i]);
    else for (let i = 0; i < values.length; i++) results[slots[i]] *= values[i];
  }
  const data = castStorage(verb, findsIndex(verb) ? firstIndices(x, axis, slots, results) : results, dtype);
  if (used.length === sizeOf(shape)) return makeDense(dtype, shape, data);
  if (sizeOf(shape) > values.length && !findsIndex(verb)) return makeSparse(dtype, shape, used.slice(), data);
  return sparseToDense(verb, makeSparse(dtype, shape, used, data));
}

/** Where each lane first holds its `best` value, which may be a structural zero. */
function firstIndices(
  { positions, shape, values }: Sparse,
  axis: number,
  slots: Int32Array,
  best: Float64Array,
): Float64Array {
  const along = coordinates(positions, shape, axis);
  const found = new Float64Array(best.length).fill(Infinity);
  const firstZero = new Float64Array(best.length);
  for (let i = 0; i < values.length; i++) {
    const slot = slots[i];
    if (along[i] === firstZero[slot]) firstZero[slot]++;
    if (values[i] === best[slot] || Number.isNaN(values[i])) found[slot] = Math.min(found[slot], along[i]);
  }
  return found.map((index, slot) => (best[slot] === 0 ? Math.min(index, firstZero[slot]) : index));
}
