import type { Storage } from "../protocol/dtype";
import type { Shape } from "../protocol/shape";
import type { BinaryVerb } from "../protocol/verbs";
import { binary, hasKernel, type Source, sweep } from "./binary";
import { type BinaryKernels, openBinary } from "./groups";
import { BLOCK_BYTES } from "./memory";
import { lengthAlong, plainBroadcast } from "./plain/elementwise";
import { typeIndex } from "./types";
import type { Workspace } from "./workspace";

const PLAIN_LENGTH = 64;

/** Blocks that are boxes: each takes some indices of `axis`, and all of the `unit` elements under each. */
interface Boxes {
  readonly axis: number;
  readonly unit: number;
  readonly block: number;
  /** The elements under the whole of `axis`. */
  readonly span: number;
}

function boxesOf(shape: Shape, elementBytes: number): Boxes {
  const most = BLOCK_BYTES / elementBytes;
  let axis = shape.length - 1;
  let unit = 1;
  while (axis > 0 && unit * shape[axis] <= most) unit *= shape[axis--];
  return { axis, unit, block: most - (most % unit), span: unit * shape[axis] };
}

/**
 * Reads `x` as if it had the whole shape. A box needs one contiguous window of it, which is then repeated along
 * each axis that it lacks. The copy is kept while the window stays the same, as a bias's does.
 */
function stretched(
  work: Workspace<BinaryKernels>,
  x: Storage,
  xShape: Shape,
  shape: Shape,
  boxes: Boxes,
): Source {
  const port = work.port(x);
  const spare = work.slot();
  let heldStart = -1;
  let heldLength = 0;
  let address = 0;
  return {
    read(start, length) {
      let windowStart = 0;
      let windowLength = 1;
      for (let axis = shape.length - 1, rest = start, stride = 1; axis >= 0; axis--) {
        if (lengthAlong(axis, shape, xShape) > 1) {
          windowStart += (rest % shape[axis]) * stride;
          stride *= shape[axis];
          if (axis >= boxes.axis) windowLength *= axis > boxes.axis ? shape[axis] : length / boxes.unit;
        }
        rest = Math.floor(rest / shape[axis]);
      }
      if (windowStart === heldStart && length <= heldLength) return address;
      heldStart = windowStart;
      heldLength = length;
      address = port.read(windowStart, windowLength);
      for (
        let axis = shape.length - 1, chunks = windowLength, bytes = port.size;
        axis >= boxes.axis;
        axis--
      ) {
        const times = axis > boxes.axis ? shape[axis] : length / boxes.unit;
        if (lengthAlong(axis, shape, xShape) > 1) chunks /= times;
        else if (times > 1) {
          const free = address === spare ? port.slot : spare;
          work.kernels.repeat(free, address, chunks, bytes, times);
          address = free;
        }
        bytes *= times;
      }
      return address;
    },
  };
}

/** `binary` on operands that broadcast to `shape`. No stretched copy of either is allocated. */
export function binaryBroadcast(
  op: BinaryVerb,
  out: Storage,
  shape: Shape,
  a: Storage,
  aShape: Shape,
  b: Storage,
  bShape: Shape,
): void {
  const { length } = out;
  if (!length) return;
  if (a.length === length && (b.length === length || b.length === 1))
    binary(op, out, a, b.length < length ? b[0] : b);
  else if (a.length === 1) binary(op, out, a[0], b);
  else {
    const type = typeIndex(a);
    const work = length > PLAIN_LENGTH && hasKernel(op, type) && openBinary(BLOCK_BYTES, out, a, b);
    if (work) {
      const boxes = boxesOf(shape, a.BYTES_PER_ELEMENT);
      const left = a.length < length ? stretched(work, a, aShape, shape, boxes) : work.port(a);
      const right =
        b === a && bShape === aShape
          ? left
          : b.length < length
            ? stretched(work, b, bShape, shape, boxes)
            : work.port(b);
      sweep(work, op, type, out, left, right, boxes.block, boxes.span);
    } else plainBroadcast(op, out, shape, a, aShape, b, bShape);
  }
}

/** Writes `x`, broadcast to `shape`, to `out`. */
export function broadcastCopy(out: Storage, shape: Shape, x: Storage, xShape: Shape): void {
  if (x.length === 1) out.fill(x[0]);
  else if (x.length === out.length) out.set(x);
  // The larger of a number and itself is that number, in every type.
  else binaryBroadcast("maximum", out, shape, x, xShape, x, xShape);
}
