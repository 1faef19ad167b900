import type { Storage } from "../../protocol/dtype";
import { type Shape, sizeOf } from "../../protocol/shape";

function copyStrided(out: Storage, shape: Shape, x: Storage, strides: number[]): void {
  let to = 0;
  const walk = (axis: number, from: number): void => {
    if (axis === shape.length) out[to++] = x[from];
    else for (let i = 0; i < shape[axis]; i++) walk(axis + 1, from + i * strides[axis]);
  };
  if (out.length) walk(0, 0);
}

export function permute(out: Storage, x: Storage, shape: Shape, axes: readonly number[]): void {
  copyStrided(
    out,
    axes.map((axis) => shape[axis]),
    x,
    axes.map((axis) => sizeOf(shape, axis + 1)),
  );
}

export function broadcastCopy(out: Storage, shape: Shape, x: Storage, xShape: Shape): void {
  const extra = shape.length - xShape.length;
  copyStrided(
    out,
    shape,
    x,
    shape.map((_, axis) => (xShape[axis - extra] > 1 ? sizeOf(xShape, axis - extra + 1) : 0)),
  );
}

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
  for (let i = 0; length && i < count; i++) {
    for (let j = 0; j < length; j++) out[outStart + i * outStride + j] = x[xStart + i * xStride + j];
  }
}

export function gather(
  out: Storage,
  x: Storage,
  indices: Int32Array,
  outer: number,
  length: number,
  inner: number,
): void {
  for (let o = 0, to = 0; to < out.length && o < outer; o++) {
    for (const index of indices)
      for (let j = 0; j < inner; j++) out[to++] = index < 0 ? 0 : x[(o * length + index) * inner + j];
  }
}

export function scatterAdd(
  dst: Storage,
  x: Storage,
  indices: Int32Array,
  outer: number,
  length: number,
  inner: number,
  scale: number,
): void {
  for (let o = 0, from = 0; from < x.length && o < outer; o++) {
    for (const index of indices) {
      if (index >= 0)
        for (let j = 0; j < inner; j++) dst[(o * length + index) * inner + j] += scale * x[from + j];
      from += inner;
    }
  }
}

export function sumRows(
  x: Storage,
  indices: Int32Array,
  width: number,
  allocate: (length: number) => Storage,
): { rows: Int32Array; values: Storage } {
  const slots = new Map<number, number>();
  for (const index of indices) if (index >= 0 && !slots.has(index)) slots.set(index, slots.size);
  const values = allocate(slots.size * width).fill(0);
  scatterAdd(
    values,
    x,
    indices.map((index) => slots.get(index) ?? -1),
    1,
    slots.size,
    width,
    1,
  );
  return { rows: Int32Array.from(slots.keys()), values };
}
