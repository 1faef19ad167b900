import { bytesPerElement, type DType, type StorageOf } from "../protocol/dtype";
import { HEAP, type Heap, sharedHeaps } from "./heap";

/** Up to this many elements, a plain loop is done before a kernel would have its operands. */
export const PLAIN_LENGTH = 64;

/** How much of an operand a kernel takes at a time, so that a few operands fit the first-level cache. */
export const BLOCK_BYTES = 16384;

/** The scratch that every heap has. */
export const MIN_SCRATCH_BYTES = 98304;
/** The scratch of a heap that is not a resident array's. Pages cost nothing until they are touched. */
export const SCRATCH_BYTES = 27262976;
/** The most that the arenas hold at a time. */
export const MAX_ARENA_BYTES = 536870912;
/** Scratch starts here, so that no address is 0, which kernels take for "none". */
export const SCRATCH_START = 64;
/** Room for a kernel to overrun. It also keeps blocks from falling into the same cache sets. */
export const SPARE_BYTES = 320;

const PAGE_BYTES = 65536;
/** An engine collects all its garbage before it refuses a memory, so asking again at once would be slow. */
const RETRY_MS = 1000;

let refusal = { pages: Infinity, time: 0 };

/** Rounds up to whole cache lines. */
export function aligned(bytes: number): number {
  return Math.ceil(bytes / 64) * 64;
}

/** A zeroed heap, or `undefined` where the runtime has no WebAssembly or refuses the memory for now. */
export function createHeap(kind: Heap["kind"], scratchBytes: number, dataBytes: number): Heap | undefined {
  // Arrays start on a page of the processor, which a table's rows then straddle least often.
  const dataStart = Math.ceil((SCRATCH_START + scratchBytes) / 4096) * 4096;
  const pages = Math.ceil((dataStart + dataBytes + SPARE_BYTES) / PAGE_BYTES);
  if (pages >= refusal.pages && Math.abs(Date.now() - refusal.time) < RETRY_MS) return undefined;
  try {
    const memory = new WebAssembly.Memory({ initial: pages, maximum: pages, shared: kind === "shared" });
    const { buffer } = memory;
    const views = [Float32Array, Float64Array, Int32Array, Uint8Array].map((View) => new View(buffer));
    const heap = { memory, views, parts: [...views], dataStart, kind };
    if (kind === "shared") sharedHeaps.set(buffer, heap);
    else Object.defineProperty(buffer, HEAP, { value: heap });
    return heap;
  } catch {
    refusal = { pages, time: Date.now() };
    return undefined;
  }
}

/** The bytes that an array takes up in a heap. */
export function bytesInHeap(dtype: DType, length: number): number {
  return aligned(length * bytesPerElement(dtype));
}

/** An array that lives in a heap, `offset` bytes after the scratch. */
export function arrayIn<D extends DType>(heap: Heap, dtype: D, offset: number, length: number): StorageOf[D] {
  const buffer = heap.views[0].buffer as ArrayBuffer;
  return new (storageType(dtype))(buffer, heap.dataStart + offset, length) as StorageOf[D];
}

function storageType(dtype: DType) {
  if (dtype === "float32") return Float32Array;
  return dtype === "float64" ? Float64Array : dtype === "int32" ? Int32Array : Uint8Array;
}

export interface Weak<T> {
  deref(): T | undefined;
}

/** A reference that does not keep its target from being collected, where the runtime has such. */
export function weakly<T extends object>(target: T): Weak<T> {
  return typeof WeakRef === "function" ? new WeakRef(target) : { deref: () => target };
}
