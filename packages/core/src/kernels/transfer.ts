// Copying a run of elements from one memory to another.
import type { Storage } from "../protocol/dtype";
import { builtin } from "./workers";

/** A shorter run is copied before two views of it are made. */
const LONG_RUN_BYTES = 4096;

/**
 * V8 copies to and from shared memory a word at a time, whereas filling one of Node's buffers from another is a block
 * copy, and over three times as fast. Deno's imitation goes a byte at a time.
 */
const NodeBuffer = /* @__PURE__ */ (() => ("Deno" in globalThis ? undefined : builtin("buffer")?.Buffer))();

/** Copies elements of `x`, by default all, to `out` from `to` on. The two runs do not overlap. */
export function transfer(out: Storage, to: number, x: Storage, from = 0, length = x.length): void {
  const size = x.BYTES_PER_ELEMENT;
  const bytes = length * size;
  if (NodeBuffer && bytes >= LONG_RUN_BYTES && out.constructor === x.constructor) {
    const run = new Uint8Array(x.buffer, x.byteOffset + from * size, bytes);
    NodeBuffer.from(out.buffer, out.byteOffset + to * size, bytes).fill(run);
  } else out.set(length < x.length ? x.subarray(from, from + length) : x, to);
}
