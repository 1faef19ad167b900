// Arithmetic on row-major positions. Below 2^53, flooring a quotient of two of them is exact.
import {
  checkStorable,
  entriesOf,
  newStorage,
  type Shape,
  type Sparse,
  type StandardArray,
  sameShape,
  sizeOf,
  sparseFromEntries,
} from "../protocol";

/** The step in position along each axis of `target`, for an array of `shape` that broadcasts to it. */
export function stridesOf(shape: Shape, target: Shape = shape): number[] {
  const extra = target.length - shape.length;
  return target.map((_, axis) =>
    axis < extra || shape[axis - extra] === 1 ? 0 : sizeOf(shape, axis - extra + 1),
  );
}

/** Where positions in `shape` land when each axis takes the step in `strides`. */
export function restride(positions: Float64Array, shape: Shape, strides: readonly number[]): Float64Array {
  const moved = new Float64Array(positions.length);
  for (let i = 0; i < moved.length; i++) {
    let rest = positions[i];
    let position = 0;
    for (let axis = shape.length - 1; axis > 0; axis--) {
      if (shape[axis] === 1) continue;
      const outer = Math.floor(rest / shape[axis]);
      position += (rest - outer * shape[axis]) * strides[axis];
      rest = outer;
    }
    moved[i] = shape.length > 0 ? position + rest * strides[0] : 0;
  }
  return moved;
}

/** Each position's coordinate on one axis. */
export function coordinates(positions: Float64Array, shape: Shape, axis: number): Float64Array {
  return restride(positions, aroundAxis(shape, axis), [0, 1, 0]);
}

/** A shape seen as three axes: all before `axis`, that axis, and all after it. */
export function aroundAxis(shape: Shape, axis: number): [outer: number, length: number, inner: number] {
  return [sizeOf(shape, 0, axis), shape[axis], sizeOf(shape, axis + 1)];
}

/** `start, start + step, start + 2·step, …` */
export function steps(verb: string, count: number, step: number, start = 0): Float64Array {
  const list = newStorage(verb, "float64", count);
  for (let i = 0; i < count; i++) list[i] = start + i * step;
  return list;
}

/** Each of `a` plus each of `b`, with `b` running fastest. */
export function pairwiseSums(verb: string, a: ArrayLike<number>, b: ArrayLike<number>): Float64Array {
  const sums = newStorage(verb, "float64", a.length * b.length);
  for (let i = 0, at = 0; i < a.length; i++) for (let j = 0; j < b.length; j++) sums[at++] = a[i] + b[j];
  return sums;
}

/** The stored entries of `x`, repeated along the axes on which it broadcasts to `shape`. */
export function broadcastEntries(verb: string, x: StandardArray, shape: Shape): Sparse {
  const entries = entriesOf(verb, x);
  if (sameShape(x.shape, shape)) return entries;
  const count = entries.values.length;
  if (count === 0 || sizeOf(shape) === 0) return sparseFromEntries(x.dtype, shape, [], []);
  const repeats = sizeOf(shape) / sizeOf(x.shape);
  checkStorable(verb, count * repeats);
  const strides = stridesOf(shape);
  const extra = shape.length - x.shape.length;
  const repeated = shape.map((length, axis) => (x.shape[axis - extra] === length ? 1 : length));
  const positions = pairwiseSums(
    verb,
    restride(entries.positions, x.shape, strides.slice(extra)),
    restride(steps(verb, repeats, 1), repeated, strides),
  );
  const values = newStorage(verb, x.dtype, positions.length);
  for (let i = 0; i < count; i++) values.fill(entries.values[i], i * repeats, (i + 1) * repeats);
  return sparseFromEntries(x.dtype, shape, positions, values);
}
