// Many lists of numbers of one length enter a compiled call as one matrix, as converting each would take far longer.
import { type AnyArray, type Dense, makeDense, type Shape, sizeOf } from "../protocol";

/** Fewer lists stay apart, so that unrolled code can read them. */
const MIN_ROWS = 16;
/** Ragged lists can suggest any size, and the matrix is made before they are checked. */
const MAX_SIZE = 2 ** 27;

/** The shape of some nested lists, judged by their first items, if they are many. */
export function nestingOf(x: unknown): Shape | undefined {
  const shape: number[] = [];
  let item = x;
  for (; Array.isArray(item) && shape.length < 64; item = item[0]) shape.push(item.length);
  const size = sizeOf(shape);
  return typeof item === "number" && size / shape[shape.length - 1] >= MIN_ROWS && size <= MAX_SIZE
    ? shape
    : undefined;
}

function copyLists(data: Float64Array, start: number, x: unknown, shape: Shape, axis: number): boolean {
  if (!Array.isArray(x) || x.length !== shape[axis]) return false;
  if (axis < shape.length - 1) {
    const stride = sizeOf(shape, axis + 1);
    for (let i = 0; i < x.length; i++)
      if (!copyLists(data, start + i * stride, x[i], shape, axis + 1)) return false;
    return true;
  }
  for (let i = 0; i < x.length; i++) {
    const item = x[i];
    if (typeof item !== "number") return false;
    data[start + i] = item;
  }
  return true;
}

/** A row for each innermost list, if `x` is nested lists of numbers with this shape. */
export function matrixOfLists(x: unknown, shape: Shape): Dense | undefined {
  if (!Array.isArray(x) || x.length !== shape[0]) return undefined;
  const [data, width] = [new Float64Array(sizeOf(shape)), shape[shape.length - 1]];
  return copyLists(data, 0, x, shape, 0)
    ? makeDense("float64", [data.length / width, width], data)
    : undefined;
}

export function rowOf(matrix: AnyArray, row: number): Dense {
  const width = matrix.shape[1];
  return makeDense("float64", [width], (matrix as Dense).data.slice(row * width, (row + 1) * width));
}
