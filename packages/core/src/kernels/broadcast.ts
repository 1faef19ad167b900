import type { Storage } from "../protocol/dtype";
import type { Shape } from "../protocol/shape";
import type { BinaryVerb } from "../protocol/verbs";
import { binary, hasKernel, type Source, sourceOf, sweep } from "./binary";
import { type BinaryKernel, binaryKernels } from "./groups";
import { BLOCK_BYTES, PLAIN_LENGTH } from "./memory";
import { lengthAlong, plainBroadcast } from "./plain/elementwise";
import { typeIndex } from "./types";
import type { Workspace } from "./workspace";
import { withWorkspace } from "./workspace";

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
  work: Workspace<BinaryKernel>,
  x: Storage,
  xShape: Shape,
  shape: Shape,
  boxes: Boxes,
): Source {
  const slot = work.reserve(BLOCK_BYTES);
  const spare = work.reserve(BLOCK_BYTES);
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
      address = work.addressOf(x, windowStart) || work.copy(x, windowStart, windowLength, slot);
      for (
        let axis = shape.length - 1, chunks = windowLength, bytes = x.BYTES_PER_ELEMENT;
        axis >= boxes.axis;
        axis--
      ) {
        const times = axis > boxes.axis ? shape[axis] : length / boxes.unit;
        if (lengthAlong(axis, shape, xShape) > 1) chunks /= times;
        else if (times > 1) {
          const free = address === spare ? slot : spare;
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
    const done =
      length > PLAIN_LENGTH &&
      hasKernel(op, type) &&
      withWorkspace(binaryKernels, [out, a, b], {}, (work) => {
        const boxes = boxesOf(shape, a.BYTES_PER_ELEMENT);
        const left =
          a.length < length ? stretched(work, a, aShape, shape, boxes) : sourceOf(work, a, type, 0);
        const right =
          b === a && bShape === aShape
            ? left
            : b.length < length
              ? stretched(work, b, bShape, shape, boxes)
              : sourceOf(work, b, type, 0);
        sweep(work, op, type, out, left, right, boxes.block, boxes.span);
      });
    if (!done) plainBroadcast(op, out, shape, a, aShape, b, bShape);
  }
}

/** Writes `x`, broadcast to `shape`, to `out`. */
export function broadcastCopy(out: Storage, shape: Shape, x: Storage, xShape: Shape): void {
  if (x.length === 1) out.fill(x[0]);
  else if (x.length === out.length) out.set(x);
  // The larger of a number and itself is that number, in every type.
  else binaryBroadcast("maximum", out, shape, x, xShape, x, xShape);
}
