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

/** Storage with unspecified contents, from the running arena if there is one. Too large a length is a `limit` error. */
export function allocate<D extends DType>(verb: string, dtype: D, length: number): StorageOf[D] {
  return running?.(dtype, length, false) ?? newStorage(verb, dtype, length);
}

/** As `allocate`, and filled with zeros. */
export function allocateZeros<D extends DType>(verb: string, dtype: D, length: number): StorageOf[D] {
  return running?.(dtype, length, true) ?? newStorage(verb, dtype, length);
}
