import type { Storage } from "../../protocol/dtype";
import { FLOAT32, INT32 } from "../types";

export function gatherLoop(
  out: Storage,
  x: Storage,
  indices: Int32Array,
  outer: number,
  length: number,
  inner: number,
): void {
  const count = indices.length;
  for (let slab = 0, to = 0; slab < outer; slab++) {
    if (inner === 1) {
      for (let i = 0, start = slab * length; i < count; i++) {
        const index = indices[i];
        out[to++] = index < 0 ? 0 : x[start + index];
      }
    } else {
      for (let i = 0; i < count; ) {
        const index = indices[i++];
        let from = (slab * length + index) * inner;
        let end = to + inner;
        // Consecutive rows are one copy.
        if (index < 0) while (to < end) out[to++] = 0;
        else for (; i < count && indices[i] === indices[i - 1] + 1; i++) end += inner;
        if (end - to > 48) out.set(x.subarray(from, from + end - to), to);
        else while (to < end) out[to++] = x[from++];
        to = end;
      }
    }
  }
}

export function addRow(dst: Storage, to: number, x: Storage, from: number, length: number): void {
  for (let i = 0; i < length; i++) dst[to + i] += x[from + i];
}

/** Rounds and wraps as the WebAssembly kernels do. */
export function scatterAddLoop(
  dst: Storage,
  x: Storage,
  indices: Int32Array,
  outer: number,
  length: number,
  inner: number,
  scale: number,
  type: number,
): void {
  const count = indices.length;
  const single = Math.fround(scale);
  for (let slab = 0, from = 0; slab < outer; slab++) {
    for (let i = 0; i < count; i++, from += inner) {
      if (indices[i] < 0) continue;
      const to = (slab * length + indices[i]) * inner;
      if (type === FLOAT32) for (let j = 0; j < inner; j++) dst[to + j] += Math.fround(single * x[from + j]);
      else if (type === INT32) for (let j = 0; j < inner; j++) dst[to + j] += Math.imul(scale, x[from + j]);
      else for (let j = 0; j < inner; j++) dst[to + j] += scale * x[from + j];
    }
  }
}
