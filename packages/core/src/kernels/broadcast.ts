// Reading an operand as if it had the shape that it broadcasts to, without allocating a copy of that size.
import type { DenseData } from "../protocol/kinds";
import type { Shape } from "../protocol/shape";
import { copyKernels } from "./groups";
import type { Workspace } from "./workspace";

/** The length of an operand along an axis of the shape that it broadcasts to. */
function lengthAlong(axis: number, shape: Shape, xShape: Shape): number {
  const own = axis + xShape.length - shape.length;
  return own < 0 ? 1 : xShape[own];
}

/** Where the element for this position in `shape` lies in an operand that broadcasts to it. */
export function sourcePosition(position: number, shape: Shape, xShape: Shape): number {
  let source = 0;
  for (let axis = shape.length - 1, rest = position, stride = 1; rest > 0; axis--) {
    const outer = Math.floor(rest / shape[axis]);
    if (lengthAlong(axis, shape, xShape) > 1) {
      source += (rest - outer * shape[axis]) * stride;
      stride *= shape[axis];
    }
    rest = outer;
  }
  return source;
}

/** A shape whose last axes are seen as a matrix, in which each operand is whole, a row, a column or one element. */
export interface Grid {
  readonly height: number;
  readonly width: number;
  /** For each operand, whether it varies from row to row, and along a row. */
  readonly hasRows: readonly boolean[];
  readonly hasColumns: readonly boolean[];
}

/** The largest such matrix, for operands of these shapes. */
export function gridOf(shape: Shape, shapes: readonly Shape[]): Grid {
  let axis = shape.length - 1;
  /** Takes axes for as long as the same operands lack them. */
  const takeAxes = (): [length: number, varies: boolean[]] => {
    while (axis >= 0 && shape[axis] === 1) axis--;
    const varies = shapes.map((own) => axis >= 0 && lengthAlong(axis, shape, own) > 1);
    const isAlike = (own: Shape, i: number) => lengthAlong(axis, shape, own) > 1 === varies[i];
    let length = 1;
    while (axis >= 0 && (shape[axis] === 1 || shapes.every(isAlike))) length *= shape[axis--];
    return [length, varies];
  };
  const [width, hasColumns] = takeAxes();
  const [height, hasRows] = takeAxes();
  return { height, width, hasRows, hasColumns };
}

/** Blocks that are boxes: each takes some indices of `axis`, and all of the `unit` elements under each. */
export interface Boxes {
  readonly axis: number;
  readonly unit: number;
  readonly block: number;
  /** The elements under the whole of `axis`. No box crosses a multiple of this. */
  readonly span: number;
}

/** Boxes of at `most` so many elements. */
export function boxesOf(shape: Shape, most: number): Boxes {
  let axis = shape.length - 1;
  let unit = 1;
  while (axis > 0 && unit * shape[axis] <= most) unit *= shape[axis--];
  return { axis, unit, block: most - (most % unit), span: unit * shape[axis] };
}

/**
 * Gives the address of a box of `x` in the whole shape. A box needs one contiguous window of `x`, which is then repeated
 * along each axis that it lacks. The copy is kept while the window stays the same, as a bias's does.
 */
export function stretched(
  work: Workspace<string>,
  x: DenseData,
  shape: Shape,
  boxes: Boxes,
): (start: number, length: number) => number {
  const size = x.data.BYTES_PER_ELEMENT;
  const [slot, spare] = [work.reserve(boxes.block * size), work.reserve(boxes.block * size)];
  const kernels = copyKernels.instanceIn(work.heap)?.kernels;
  let heldStart = -1;
  let heldLength = 0;
  let address = 0;
  return (start, length) => {
    const windowStart = sourcePosition(start, shape, x.shape);
    if (windowStart === heldStart && length <= heldLength) return address;
    heldStart = windowStart;
    heldLength = length;
    const timesAlong = (axis: number) => (axis > boxes.axis ? shape[axis] : length / boxes.unit);
    let chunks = 1;
    for (let axis = boxes.axis; axis < shape.length; axis++) {
      if (lengthAlong(axis, shape, x.shape) > 1) chunks *= timesAlong(axis);
    }
    address = work.read(x.data, windowStart, chunks, slot);
    for (let axis = shape.length - 1, bytes = size; axis >= boxes.axis; axis--) {
      const times = timesAlong(axis);
      if (lengthAlong(axis, shape, x.shape) > 1) chunks /= times;
      else if (times > 1) {
        const free = address === spare ? slot : spare;
        kernels?.repeat(free, address, chunks, bytes, times);
        address = free;
      }
      bytes *= times;
    }
    return address;
  };
}
