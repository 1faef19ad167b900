// Copying a run of elements from one memory to another.
import type { Storage } from "../protocol/dtype";
import { builtin } from "./workers";

/** A shorter run is copied before two views of it are made. */
const LONG_RUN = 1024;

/**
 * V8 copies to and from shared memory a word at a time, whereas filling one of Node's buffers from another is a block
 * copy, and over three times as fast. Deno's imitation goes a byte at a time.
 */
const NodeBuffer = /* @__PURE__ */ (() => ("Deno" in globalThis ? undefined : builtin("buffer")?.Buffer))();

const isShared = (x: Storage): boolean => x.buffer instanceof SharedArrayBuffer;

/** Copies elements of `x`, by default all, to `out` from `to` on. The two runs do not overlap. */
export function transfer(
  out: Storage,
  to: number,
  x: Storage,
  from = 0,
  length = x.length,
  mayBeShared = true,
): void {
  const isLong = mayBeShared && length >= LONG_RUN && out.constructor === x.constructor;
  if (isLong && NodeBuffer && (isShared(out) || isShared(x))) {
    const size = x.BYTES_PER_ELEMENT;
    const bytes = length * size;
    const run = new Uint8Array(x.buffer, x.byteOffset + from * size, bytes);
    NodeBuffer.from(out.buffer, out.byteOffset + to * size, bytes).fill(run);
  } else out.set(length < x.length ? x.subarray(from, from + length) : x, to);
}
