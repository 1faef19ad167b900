import { fail, showList } from "./errors";

/** The length of each axis. Arrays share their shapes, so a shape is never written to. */
export type Shape = readonly number[];
/** One position on each axis. */
export type Index = readonly number[];

/** The number of elements under the axes from `start` up to `end`; by default, all of them. */
export function sizeOf(shape: Shape, start = 0, end = shape.length): number {
  let size = 1;
  for (let axis = start; axis < end; axis++) size *= shape[axis];
  return size;
}

export function sameShape(a: Shape, b: Shape): boolean {
  if (a.length !== b.length) return false;
  for (let axis = 0; axis < a.length; axis++) if (a[axis] !== b[axis]) return false;
  return true;
}

/** A copy of a caller's shape, whose lengths are whole and whose element count is a safe integer. */
export function checkShape(verb: string, shape: Shape): Shape {
  if (!Array.isArray(shape)) fail("shape", verb, `the shape is ${String(shape)}; use a list such as [2, 3]`);
  let size = 1;
  for (let axis = 0; axis < shape.length; axis++) {
    const length = shape[axis];
    if (!Number.isInteger(length) || length < 0) {
      fail("shape", verb, `the lengths in ${showList(shape)} must be integers from 0`);
    }
    size *= length || 1;
  }
  if (size > Number.MAX_SAFE_INTEGER) fail("limit", verb, `${showList(shape)} has 2^53 elements or more`);
  return shape.slice();
}

/** The axis as a number from 0; a negative one counts from the end. */
export function checkAxis(verb: string, axis: number, rank: number): number {
  if (!Number.isInteger(axis) || axis < -rank || axis >= rank) {
    // A traced axis refuses to become text, with an `autodiff` error.
    fail("shape", verb, `an array of rank ${rank} has no axis ${String(axis)}`);
  }
  return axis < 0 ? axis + rank : axis;
}

/** Checks an index and gives its row-major position. Axes start at `origin`, by default 0. */
export function checkIndex(verb: string, index: Index, shape: Shape, origin?: Index): number {
  let inside = index?.length === shape.length;
  let position = 0;
  for (let axis = 0; inside && axis < shape.length; axis++) {
    const i = origin ? index[axis] - origin[axis] : index[axis];
    inside = Number.isInteger(index[axis]) && i >= 0 && i < shape[axis];
    position = position * shape[axis] + i;
  }
  if (inside) return position;
  const given = Array.isArray(index) ? showList(index) : String(index);
  return fail(
    "bounds",
    verb,
    `${given} is not an index into ${showList(shape)}${origin ? ` from ${showList(origin)}` : ""}`,
  );
}

/** The index of a row-major position. */
export function indexAt(position: number, shape: Shape): number[] {
  const index = shape.slice();
  for (let axis = shape.length - 1, rest = position; axis >= 0; axis--) {
    index[axis] = rest % shape[axis];
    rest = (rest - index[axis]) / shape[axis];
  }
  return index;
}

/** The shape that NumPy's broadcasting gives two operands. */
export function broadcastShapes(verb: string, a: Shape, b: Shape): Shape {
  if (b.length === 0 || sameShape(a, b)) return a;
  if (a.length === 0) return b;
  const [long, short] = a.length >= b.length ? [a, b] : [b, a];
  const shape = long.slice();
  const extra = long.length - short.length;
  for (let axis = 0; axis < short.length; axis++) {
    if (shape[extra + axis] === 1) shape[extra + axis] = short[axis];
    else if (short[axis] !== 1 && short[axis] !== shape[extra + axis]) {
      fail("shape", verb, `${showList(a)} and ${showList(b)} do not broadcast`);
    }
  }
  return checkShape(verb, shape);
}

/** The shape of a matrix product as in NumPy: vectors lose their axis, and leading axes broadcast. */
export function productShape(verb: string, a: Shape, b: Shape): Shape {
  if (a.length === 0 || a[a.length - 1] !== b[b.length === 1 ? 0 : b.length - 2]) {
    fail("shape", verb, `inner sizes differ, ${showList(a)} × ${showList(b)}`);
  }
  if (a.length === 2 && b.length === 2 && a[0] * b[1] <= Number.MAX_SAFE_INTEGER) return [a[0], b[1]];
  if (a.length + b.length === 3) return [b[1] ?? a[0]];
  const batch = broadcastShapes(verb, a.slice(0, -2), b.slice(0, -2));
  return checkShape(verb, [...batch, ...a.slice(-2, -1), ...(b.length > 1 ? b.slice(-1) : [])]);
}
