// Reading one operand where another stores its entries: the basis of every masked operation.
import { allocateZeros } from "../kernels";
import {
  type AnyArray,
  type Dense,
  type DType,
  entriesOf,
  hasStructuralZeros,
  lowerBound,
  makeDense,
  makeSparse,
  newStorage,
  type Shape,
  type Sparse,
  type StandardArray,
  type Storage,
  sameShape,
  sizeOf,
  storedAt,
  toStandard,
} from "../protocol";
import { elementsIn } from "./elements";
import { broadcastEntries, pairwiseSums, restride, steps, stridesOf } from "./positions";
import { isSparse, type SparseKind, storedCount } from "./structure";

/**
 * The elements of `x`, broadcast to `shape`, at these positions, as a vector. If `isStored` is given, it
 * gets a 1 wherever `x` has no structural zero.
 */
export function sample(
  verb: string,
  x: StandardArray,
  shape: Shape,
  positions: Float64Array,
  isStored?: Uint8Array,
): Dense {
  const own = sameShape(x.shape, shape) ? positions : restride(positions, shape, stridesOf(x.shape, shape));
  const values = newStorage(verb, x.dtype, own.length);
  if (x.kind === "dense") {
    for (let i = 0; i < own.length; i++) values[i] = x.data[own[i]];
    isStored?.fill(1);
  } else if (isSparse(x) && x.kind !== "diagonal") {
    const entries = entriesOf(verb, x);
    const stored = entries.positions;
    for (let i = 0, entry = 0; i < own.length; i++) {
      // Positions mostly ascend, so the entry after the last match is tried before a search.
      const isNext =
        entry < stored.length && own[i] <= stored[entry] && (entry === 0 || own[i] > stored[entry - 1]);
      if (!isNext) entry = lowerBound(stored, own[i]);
      if (entry === stored.length || stored[entry] !== own[i]) continue;
      values[i] = entries.values[entry++];
      if (isStored) isStored[i] = 1;
    }
  } else {
    for (let i = 0; i < own.length; i++) {
      const value = storedAt(x, own[i]);
      values[i] = value ?? 0;
      if (isStored && value !== undefined) isStored[i] = 1;
    }
  }
  return makeDense(x.dtype, [values.length], values);
}

/** The position of each of `storedValues(x)`. */
export function storedPositions(verb: string, x: SparseKind): Float64Array {
  if (x.kind === "sparse") return x.positions;
  if (x.kind === "diagonal") return steps(verb, x.shape[0], x.shape[0] + 1);
  if (x.kind === "transposed") return pairwiseSums(verb, x.parent.rows, steps(verb, x.shape[0], x.shape[1]));
  const width = sizeOf(x.shape, 1);
  const starts = new Float64Array(x.rows).map((row) => row * width);
  return pairwiseSums(verb, starts, steps(verb, starts.length && width, 1));
}

/** The positions in `shape` that both operands store, with each one's values. One of them has structural zeros. */
export function intersect(
  verb: string,
  a: StandardArray,
  b: StandardArray,
  shape: Shape,
): [positions: Float64Array, a: Dense, b: Dense] {
  const density = (x: StandardArray) => (hasStructuralZeros(x) ? storedCount(x) / (sizeOf(x.shape) || 1) : 2);
  if (density(b) < density(a)) {
    const [positions, fromB, fromA] = intersect(verb, b, a, shape);
    return [positions, fromA, fromB];
  }
  const entries = broadcastEntries(verb, a, shape);
  const positions = entries.positions.slice();
  const fromA = entries.values.slice();
  const isStored = new Uint8Array(positions.length);
  const fromB =
    positions.length > 0 ? sample(verb, b, shape, positions, isStored).data : newStorage(verb, b.dtype, 0);
  let count = 0;
  for (let i = 0; i < positions.length; i++) {
    if (isStored[i] === 0) continue;
    positions[count] = positions[i];
    fromA[count] = fromA[i];
    fromB[count++] = fromB[i];
  }
  return firstOf(count, positions, a.dtype, fromA, b.dtype, fromB);
}

/** The positions that either array stores, with each one's values there. They have one shape. */
export function unite(verb: string, a: Sparse, b: Sparse): [positions: Float64Array, a: Dense, b: Dense] {
  const [p, q] = [a.positions, b.positions];
  if (p === q) return firstOf(p.length, p, a.dtype, a.values, b.dtype, b.values);
  const positions = new Float64Array(p.length + q.length);
  const fromA = allocateZeros(verb, a.dtype, positions.length);
  const fromB = allocateZeros(verb, b.dtype, positions.length);
  let count = 0;
  for (let i = 0, j = 0; i < p.length || j < q.length; count++) {
    const left = i < p.length ? p[i] : Infinity;
    const right = j < q.length ? q[j] : Infinity;
    positions[count] = Math.min(left, right);
    if (left <= right) fromA[count] = a.values[i++];
    if (right <= left) fromB[count] = b.values[j++];
  }
  return firstOf(count, positions, a.dtype, fromA, b.dtype, fromB);
}

/** The positions in `shape` that any of the arrays stores. */
export function unionOf(verb: string, xs: readonly StandardArray[], shape: Shape): Float64Array {
  const parts = xs.map((x) => broadcastEntries(verb, x, shape));
  const join = (a: Sparse, b: Sparse) => {
    const [positions, values] = unite(verb, a, b);
    return makeSparse(a.dtype, shape, positions, values.data);
  };
  return parts.length > 0 ? parts.reduce(join).positions : new Float64Array(0);
}

/** The entries of `x` that are not zero. NaN is among them. */
export function nonzeroEntries(verb: string, array: AnyArray): Sparse {
  const x = toStandard(verb, array);
  const entries = isSparse(x) ? entriesOf(verb, x) : undefined;
  const all = entries?.values ?? elementsIn(verb, x, x.dtype);
  let count = 0;
  for (let i = 0; i < all.length; i++) if (all[i] !== 0) count++;
  const positions = new Float64Array(count);
  const values = newStorage(verb, x.dtype, count);
  for (let i = 0, at = 0; at < count; i++) {
    if (all[i] === 0) continue;
    positions[at] = entries ? entries.positions[i] : i;
    values[at++] = all[i];
  }
  return makeSparse(x.dtype, x.shape, positions, values);
}

/** Cuts lists down to their `count` entries. The values are only read, so they may be views. */
function firstOf(
  count: number,
  positions: Float64Array,
  aType: DType,
  a: Storage,
  bType: DType,
  b: Storage,
): [Float64Array, Dense, Dense] {
  const whole = count === positions.length;
  const vector = (dtype: DType, values: Storage) =>
    makeDense(dtype, [count], whole ? values : values.subarray(0, count));
  return [whole ? positions : positions.slice(0, count), vector(aType, a), vector(bType, b)];
}
