import { checkStorable, type DType, newStorage, type StorageOf } from "../protocol/dtype";
import { arrayIn, bytesInHeap, createHeap, MIN_SCRATCH_BYTES } from "./memory";
import { withRowKernels } from "./table-rows";

/** Smaller arrays are as quick to copy as to reach in place. */
const MIN_RESIDENT_BYTES = 4096;
/** Each heap reserves gigabytes of address space. Chromium has enough for about 124, which the whole page shares. */
const MAX_RESIDENT_HEAPS = 32;
const MAX_SCRATCH_BYTES = 786432;

let residentHeaps = 0;
let collected: FinalizationRegistry<undefined> | undefined;

/**
 * Zeroed arrays in one heap of their own, where kernels reach them without a copy. They are ordinary arrays when
 * they are small, when many such heaps are alive, or when the runtime refuses one.
 */
export function residentStorage<D extends DType>(
  verb: string,
  dtype: D,
  lengths: readonly number[],
): StorageOf[D][] {
  let bytes = 0;
  const offsets = lengths.map((length) => {
    const offset = bytes;
    bytes += bytesInHeap(dtype, checkStorable(verb, length));
    return offset;
  });
  // The more heaps are alive, the larger an array must be to get one: 4 MB for the last.
  const worthHeap =
    residentHeaps < MAX_RESIDENT_HEAPS && bytes >= MIN_RESIDENT_BYTES * 2 ** Math.floor(residentHeaps / 3);
  // A clone of a resident array copies the scratch too, so it stays a small share of the whole.
  const scratchBytes = Math.max(MIN_SCRATCH_BYTES, Math.min(bytes / 16, MAX_SCRATCH_BYTES));
  const heap = worthHeap && createHeap("resident", scratchBytes, bytes);
  if (!heap) return lengths.map((length) => newStorage(verb, dtype, length));
  residentHeaps++;
  // Where nothing reports that a heap was collected, each counts for good.
  if (typeof FinalizationRegistry === "function")
    collected ??= new FinalizationRegistry(() => residentHeaps--);
  collected?.register(heap, undefined);
  withRowKernels(heap);
  return lengths.map((length, i) => arrayIn(heap, dtype, offsets[i], length));
}
