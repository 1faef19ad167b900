// Where the storage of a result comes from. This file imports no kernel, so every bundle can afford it.
import { type DType, newStorage, type StorageOf } from "../protocol/dtype";

/** Gives storage with unspecified contents, or zeros on request, or declines. */
export type Allocator = <D extends DType>(
  dtype: D,
  length: number,
  zeroed: boolean,
) => StorageOf[D] | undefined;

/** Engines keep typed arrays up to this size on their own heap, which is quicker than making a view. */
export const ON_HEAP_BYTES = 64;

let running: Allocator | undefined;

/** Calls `f`, during which `allocate` draws on `allocator`. */
export function withAllocator<T>(allocator: Allocator | undefined, f: () => T): T {
  const outer = running;
  running = allocator;
  try {
    return f();
  } finally {
    running = outer;
  }
}

/** From this many elements, a result's memory may have to come from the operating system. */
const LARGE = 16384;
/** Just under the most that glibc's thresholds follow. */
const KEPT_BYTES = 33e6;
let isMemoryKept = false;

/**
 * Touching fresh pages can take longer than computing a result. The C library under Node on Linux keeps freed memory for
 * reuse up to twice the largest block that was ever freed (see mallopt), so one large block is made, untouched, and dropped.
 */
function fromCollector<D extends DType>(verb: string, dtype: D, length: number): StorageOf[D] {
  if (length >= LARGE && !isMemoryKept) {
    isMemoryKept = true;
    newStorage(verb, "bool", KEPT_BYTES);
  }
  return newStorage(verb, dtype, length);
}

/** Storage with unspecified contents, from the running arena if there is one. Too large a length is a `limit` error. */
export function allocate<D extends DType>(verb: string, dtype: D, length: number): StorageOf[D] {
  return running?.(dtype, length, false) ?? fromCollector(verb, dtype, length);
}

/** As `allocate`, and filled with zeros. */
export function allocateZeros<D extends DType>(verb: string, dtype: D, length: number): StorageOf[D] {
  return running?.(dtype, length, true) ?? fromCollector(verb, dtype, length);
}
