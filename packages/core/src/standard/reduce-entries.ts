// Reducing a sparse array along an axis. Each lane's entries come in order, so one pass needs no sorting.

import {
  type Call,
  canOverflow,
  castStorage,
  checkInt32,
  corrected,
  foldOf,
  type HostArray,
  makeDense,
  makeSparse,
  meanOfScaled,
  type ReduceVerb,
  roundingError,
  type Sparse,
  type Storage,
  SUM_SCALE,
  sizeOf,
  sparseToDense,
} from "../protocol";
import { type Lanes, laneStarts, lanesOf } from "./lanes";
import { coordinates } from "./positions";

/** The sum of a lane up to this long loses little to rounding. */
const SHORT_LANE = 256;

/** The result is dense if it is no larger than the entries are, and so are indices. */
function placeLanes(x: Sparse, { used }: Lanes, results: Float64Array, call: Call<ReduceVerb>): HostArray {
  const { verb, dtype, shape } = call;
  const fold = foldOf(call);
  if (dtype === "int32" && canOverflow(fold)) {
    // A product is NaN only where a zero has met an overflow.
    for (let slot = 0; slot < results.length; slot++) checkInt32(verb, results[slot] || 0);
  }
  const data = castStorage(verb, results, dtype);
  if (used.length === sizeOf(shape)) return makeDense(dtype, shape, data);
  if (sizeOf(shape) > x.values.length && fold.gives !== "position")
    return makeSparse(dtype, shape, used.slice(), data);
  return sparseToDense(verb, makeSparse(dtype, shape, used, data));
}

/** Sums and means. */
export function sumEntries(x: Sparse, axis: number, call: Call<ReduceVerb>): HostArray {
  const lanes = lanesOf(x, axis);
  const length = x.shape[axis];
  const sums = new Float64Array(lanes.used.length);
  addUp(sums, x.values, lanes.slots, x.dtype !== "float32" && length > SHORT_LANE);
  if (foldOf(call).gives === "mean") divideSums(sums, x.values, lanes.slots, length);
  return placeLanes(x, lanes, sums, call);
}

/** Products, extremes and their positions. */
export function reduceEntries(x: Sparse, axis: number, call: Call<ReduceVerb>): HostArray {
  const { identity, gives } = foldOf(call);
  const { values } = x;
  const lanes = lanesOf(x, axis);
  const { used, slots } = lanes;
  const length = x.shape[axis];
  const results = new Float64Array(used.length);
  // A lane with a structural zero starts from it, and a full lane from the identity.
  const starts = length <= values.length ? laneStarts(lanes) : undefined;
  for (let slot = 0; starts && slot < results.length; slot++) {
    if (starts[slot + 1] - starts[slot] === length) results[slot] = identity;
  }
  if (identity < 0)
    for (let i = 0; i < values.length; i++) results[slots[i]] = Math.max(results[slots[i]], values[i]);
  else if (identity > 1)
    for (let i = 0; i < values.length; i++) results[slots[i]] = Math.min(results[slots[i]], values[i]);
  else for (let i = 0; i < values.length; i++) results[slots[i]] *= values[i];
  return placeLanes(x, lanes, gives === "position" ? firstIndices(x, axis, slots, results) : results, call);
}

/** Adds each term to its lane's sum. With `keepsErrors`, what rounding loses is added back. */
function addUp(sums: Float64Array, terms: Storage, slots: Int32Array, keepsErrors: boolean): void {
  const errors = new Float64Array(keepsErrors ? sums.length : 0);
  for (let i = 0; i < terms.length; i++) {
    const held = sums[slots[i]];
    sums[slots[i]] = held + terms[i];
    if (keepsErrors) errors[slots[i]] += roundingError(held, terms[i], held + terms[i]);
  }
  for (let slot = 0; slot < errors.length; slot++) sums[slot] = corrected(sums[slot], errors[slot]);
}

/** Makes means of the lanes' sums. Those that are not finite may have overflowed, and are added up again. */
function divideSums(sums: Float64Array, terms: Storage, slots: Int32Array, length: number): void {
  let scaled: Float64Array | undefined;
  for (let slot = 0; slot < sums.length; slot++) {
    if (Number.isFinite(sums[slot])) {
      sums[slot] /= length;
      continue;
    }
    if (!scaled) {
      scaled = new Float64Array(sums.length);
      for (let i = 0; i < terms.length; i++) scaled[slots[i]] += terms[i] * SUM_SCALE;
    }
    sums[slot] = meanOfScaled(scaled[slot], length);
  }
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
