import type { Storage } from "../protocol/dtype";
import { type Shape, sizeOf } from "../protocol/shape";
import { copyRows, transposeMatrices } from "./loops/copy.gen";
import { typeIndex } from "./types";

/** Copies `count` runs of `length` elements. Each side has its own start, and its own stride between runs. */
export function copyBlocks(
  out: Storage,
  outStart: number,
  outStride: number,
  x: Storage,
  xStart: number,
  xStride: number,
  count: number,
  length: number,
): void {
  if (!length) return;
  const joined = outStride === length && xStride === length;
  copyRows[typeIndex(x)](
    out,
    outStart,
    outStride,
    x,
    xStart,
    xStride,
    joined ? 1 : count,
    joined ? count * length : length,
  );
}

/** An axis, with the distance between its elements on each side of a copy. */
interface Axis {
  length: number;
  outStride: number;
  xStride: number;
}

const NO_AXIS: Axis = { length: 1, outStride: 1, xStride: 1 };

/** The result's axes from first to last, without those of length 1, and with those that stay together joined. */
function joinedAxes(shape: Shape, axes: readonly number[], size: number): Axis[] {
  const joined: Axis[] = [];
  let outStride = size;
  for (const axis of axes) {
    let length = shape[axis];
    if (length === 1) continue;
    outStride /= length;
    const xStride = sizeOf(shape, axis + 1);
    if (joined.at(-1)?.xStride === xStride * length) length *= (joined.pop() as Axis).length;
    joined.push({ length, outStride: outStride | 0, xStride });
  }
  return joined;
}

/** Rearranges `x`, of this `shape`, so that axis `i` of `out` is its axis `axes[i]`. */
export function permute(out: Storage, x: Storage, shape: Shape, axes: readonly number[]): void {
  if (!out.length) return;
  const type = typeIndex(x);
  if (shape.length === 2 && axes[0] === 1) {
    transposeMatrices[type](out, 0, 0, shape[0], x, 0, 0, shape[1], 1, shape[1], shape[0]);
    return;
  }
  const rest = joinedAxes(shape, axes, out.length);
  const cols = rest.pop() ?? NO_AXIS;
  // Unless the last axis stays last, it changes places with the one that is contiguous in `x`.
  const rows =
    cols.xStride > 1 &&
    rest.splice(
      rest.findIndex((axis) => axis.xStride === 1),
      1,
    )[0];
  const { length, outStride, xStride } = rest.pop() ?? NO_AXIS;
  const walk = (depth: number, to: number, from: number): void => {
    if (depth < rest.length) {
      const axis = rest[depth];
      for (let i = 0; i < axis.length; i++) walk(depth + 1, to + i * axis.outStride, from + i * axis.xStride);
    } else if (rows) {
      transposeMatrices[type](
        out,
        to,
        outStride,
        rows.outStride,
        x,
        from,
        xStride,
        cols.xStride,
        length,
        rows.length,
        cols.length,
      );
    } else copyRows[type](out, to, outStride, x, from, xStride, length, cols.length);
  };
  walk(0, 0, 0);
}
