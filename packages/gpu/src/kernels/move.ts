// Kernels that move slices about by index.
import { type Shape, sizeOf } from "@structured-arrays/core/protocol";
import { keyTable, type Patterned } from "../arrays/patterned";
import type { Selection } from "../arrays/selection";
import { allocate, type Stored, scalarType } from "../arrays/stored";
import type { Lease } from "../runtime/memory";
import type { Arguments } from "../runtime/runtime";
import { kernel, lanesFor, type ScalarType, unroll, vectorOf } from "../runtime/shader";

// Copies move bits, so one shader serves every dtype.
const gatherKernel = /* @__PURE__ */ kernel("gather", (lanes: number) => ({
  reads: { x: vectorOf("i32", lanes), indices: "i32" },
  writes: { out: vectorOf("i32", lanes) },
  params: { count: "u32", length: "u32", inner: "u32" },
  body: `
    let slice = item / p.inner;
    let index = indices[slice % p.count];
    var value = ${vectorOf("i32", lanes)}();
    if (index >= 0) { value = x[(slice / p.count * p.length + u32(index)) * p.inner + item % p.inner]; }
    out[item] = value;`,
}));

/** The slices of `x` at `count` indices along an axis. An index of −1 gives zeros. */
export function gather(x: Stored, indices: Lease, count: number, axis: number): Stored {
  const out = allocate(x.gpu, x.dtype, x.shape.with(axis, count));
  const inner = sizeOf(x.shape, axis + 1);
  const lanes = lanesFor(inner);
  const args = { out: out.buffer, x: x.buffer, indices, count, length: x.shape[axis], inner: inner / lanes };
  x.gpu.launch(gatherKernel(lanes), out.size / lanes, args);
  return out;
}

const expandKernel = /* @__PURE__ */ kernel("expand", () => ({
  reads: { classes: "i32" },
  writes: { out: "i32" },
  params: { depth: "u32", inner: "u32" },
  body: `
    let line = item / p.inner;
    out[item] = i32(classes[line / p.depth * p.inner + item % p.inner] == i32(line % p.depth));`,
}));

/** Every element of a one-hot array. */
export function expand({ gpu, shape, axis, buffer }: Selection): Stored {
  const out = allocate(gpu, "bool", shape);
  const args = { out: out.buffer, classes: buffer, depth: shape[axis], inner: sizeOf(shape, axis + 1) };
  gpu.launch(expandKernel(), out.size, args);
  return out;
}

const scatterKernel = /* @__PURE__ */ kernel(
  "scatter",
  (type: ScalarType, from: ScalarType, lanes: number) => ({
    reads: { values: vectorOf(from, lanes), keys: "u32" },
    writes: { dst: vectorOf(type, lanes) },
    params: { width: "u32", keyStride: "u32", stride: "u32", scale: type },
    updates: true,
    body: `
    let at = keys[item / p.width] * p.keyStride + item % p.width * p.stride;
    dst[at] += p.scale * ${vectorOf(type, lanes)}(values[item]);`,
  }),
);

/** `dst += scale·x`, or with `flipped` its transpose. Keys are distinct, so no two threads meet. */
export function scatter(dst: Stored, x: Patterned, scale: number, flipped = false): void {
  const lanes = flipped ? 1 : lanesFor(x.pattern.width);
  const width = x.pattern.width / lanes;
  if (x.values.size === 0) return;
  dst.gpu.launch(scatterKernel(scalarType(dst.dtype), scalarType(x.dtype), lanes), x.values.size / lanes, {
    dst: dst.buffer,
    values: x.buffer,
    keys: keyTable(x.pattern),
    width,
    keyStride: flipped ? 1 : width,
    stride: flipped ? x.shape[0] : 1,
    scale,
  });
}

const assignKernel = /* @__PURE__ */ kernel(
  "assign",
  (type: ScalarType, from: ScalarType, adds: boolean) => ({
    reads: { x: vectorOf(from, 4) },
    writes: { dst: vectorOf(type, 4) },
    params: { scale: type },
    updates: true,
    body: `dst[item] ${adds ? "+= p.scale *" : "="} ${vectorOf(type, 4)}(x[item]);`,
  }),
);

/** `dst = x`, or with a `scale`, `dst += scale·x`. The two have one shape, and different buffers. */
export function assign(dst: Stored, x: Stored, scale?: number): void {
  const shader = assignKernel(scalarType(dst.dtype), scalarType(x.dtype), scale !== undefined);
  dst.gpu.launch(shader, Math.ceil(dst.size / 4), { dst: dst.buffer, x: x.buffer, scale });
}

/** Each line of the result takes a piece of each part in turn, which ends where that part's `end` says. */
const placeKernel = /* @__PURE__ */ kernel("place", (type: ScalarType, ...from: ScalarType[]) => {
  const end = (i: number) => (i < 0 ? "0u" : `p.end${i}`);
  const read = (i: number) =>
    `if (column < ${end(i)}) { out[at] = ${type}(x${i}[line * (${end(i)} - ${end(i - 1)}) + column - ${end(i - 1)}]); }`;
  return {
    reads: Object.fromEntries(from.map((stored, i) => [`x${i}`, stored])),
    writes: { out: type },
    params: { start: "u32", stride: "u32", ...Object.fromEntries(from.map((_, i) => [`end${i}`, "u32"])) },
    body: `
      let line = item / ${end(from.length - 1)};
      let column = item % ${end(from.length - 1)};
      let at = p.start + line * p.stride + column;
      ${unroll(from.length, read, " else ")}`,
  };
});

/** Each number of parts is a shader of its own. */
const MOST_PARTS = 4;

export function concatenate(
  parts: readonly Stored[],
  axis: number,
  shape: Shape,
  dtype: Stored["dtype"],
): Stored {
  const [{ gpu }] = parts;
  const out = allocate(gpu, dtype, shape);
  const count = Math.min(MOST_PARTS, gpu.mostBuffers - 1);
  for (let first = 0, start = 0; first < parts.length; first += count) {
    const some = parts.slice(first, first + count);
    const args: Arguments = { out: out.buffer, start, stride: sizeOf(shape, axis) };
    let width = 0;
    for (const [i, x] of some.entries()) {
      width += sizeOf(x.shape, axis);
      args[`x${i}`] = x.buffer;
      args[`end${i}`] = width;
    }
    const shader = placeKernel(scalarType(dtype), ...some.map((x) => scalarType(x.dtype)));
    gpu.launch(shader, sizeOf(shape, 0, axis) * width, args);
    start += width;
  }
  return out;
}
