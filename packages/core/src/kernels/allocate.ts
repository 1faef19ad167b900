import { checkStorable, type DType, newStorage, type Storage, type StorageOf } from "../protocol/dtype";
import { type Home, homeOf } from "./home";
import { aligned, BLOCK_BYTES, dataAddress, LONG_BLOCK_BYTES, WIDE_SLOT_BYTES } from "./memory";
import { createTableHome } from "./table-rows";

/** Reusable memory for values that all die together. */
export interface Arena {
  /** Calls `f`, during which `allocate` draws on this arena. Runs may nest. */
  run<T>(f: () => T): T;
  /** Takes back all that was allocated, whose contents may then change. No array is ever detached. */
  reset(): void;
  /** Whether an array lies in memory that `reset` takes back. */
  owns(data: Storage): boolean;
}

interface Bump {
  home: Home | undefined;
  capacity: number;
  used: number;
  /** The bytes asked for since the last reset, those that did not fit included. */
  wanted: number;
}

/** Engines keep typed arrays up to this size on their heap, which is quicker than making a view. */
export const ON_HEAP_BYTES = 64;
const MAX_ARENA_BYTES = 536870912;
/** An arena shrinks once it has been mostly empty for this many resets. */
const IDLE_RESETS = 256;
/** Smaller arrays are as quick to copy as to reach in place. */
const MIN_RESIDENT_BYTES = 4096;
/** Each memory reserves gigabytes of address space, which other WebAssembly in the process also needs. */
const MAX_RESIDENT_HOMES = 256;

let running: Bump | undefined;
let residentHomes = 0;
let collected: FinalizationRegistry<undefined> | undefined;

function bytesOf(dtype: DType, length: number): number {
  return length * (dtype === "float64" ? 8 : dtype === "bool" ? 1 : 4);
}

function viewIn<D extends DType>(home: Home, dtype: D, offset: number, length: number): StorageOf[D] {
  const View =
    dtype === "float32"
      ? Float32Array
      : dtype === "float64"
        ? Float64Array
        : dtype === "int32"
          ? Int32Array
          : Uint8Array;
  return new View(home.views[0].buffer as ArrayBuffer, dataAddress(home) + offset, length) as StorageOf[D];
}

function fromArena<D extends DType>(arena: Bump, dtype: D, length: number): StorageOf[D] | undefined {
  const bytes = aligned(bytesOf(dtype, length));
  if (bytes <= ON_HEAP_BYTES || bytes > MAX_ARENA_BYTES) return undefined;
  const { home, used } = arena;
  arena.wanted += bytes;
  if (!home || used + bytes > arena.capacity) return undefined;
  arena.used += bytes;
  return viewIn(home, dtype, used, length);
}

/** Storage with unspecified contents, from the running arena if there is one. Too large a length is a `limit` error. */
export function allocate<D extends DType>(verb: string, dtype: D, length: number): StorageOf[D] {
  return (running && fromArena(running, dtype, length)) ?? newStorage(verb, dtype, length);
}

/** As `allocate`, and filled with zeros. */
export function allocateZeros<D extends DType>(verb: string, dtype: D, length: number): StorageOf[D] {
  return (
    ((running && fromArena(running, dtype, length))?.fill(0) as StorageOf[D]) ??
    newStorage(verb, dtype, length)
  );
}

/**
 * An arena that sizes itself. What does not fit comes from the garbage collector, and the next `reset` makes
 * room for it; so an arena that is used once costs no memory of its own.
 */
export function createArena(): Arena {
  const arena: Bump = { home: undefined, capacity: 0, used: 0, wanted: 0 };
  let idle = 0;
  return {
    run(f) {
      const outer = running;
      running = arena;
      try {
        return f();
      } finally {
        running = outer;
      }
    },
    reset() {
      const needed = Math.min(arena.wanted, MAX_ARENA_BYTES);
      idle = 8 * needed + WIDE_SLOT_BYTES < arena.capacity ? idle + 1 : 0;
      if (needed > arena.capacity || idle > IDLE_RESETS) {
        arena.capacity = Math.min(2 * needed + BLOCK_BYTES, MAX_ARENA_BYTES);
        arena.home = createTableHome(WIDE_SLOT_BYTES, arena.capacity);
      }
      arena.used = arena.wanted = 0;
    },
    owns: (data) => arena.home !== undefined && homeOf(data) === arena.home,
  };
}

/**
 * Zeroed arrays in one WebAssembly memory of their own, where kernels reach them without a copy. They are
 * ordinary arrays when they are small, when many such memories are alive, or when the runtime refuses one.
 */
export function residentStorage<D extends DType>(
  verb: string,
  dtype: D,
  lengths: readonly number[],
): StorageOf[D][] {
  let bytes = 0;
  const offsets = lengths.map((length) => {
    const offset = bytes;
    bytes += aligned(bytesOf(dtype, checkStorable(verb, length)));
    return offset;
  });
  // The more homes are alive, the larger an array must be to get one.
  const worthHome =
    bytes >= MIN_RESIDENT_BYTES * Math.max(1, residentHomes / 4) && residentHomes < MAX_RESIDENT_HOMES;
  // A clone of a resident array copies the scratch too, so it stays a small share of the whole.
  const slotBytes = Math.max(BLOCK_BYTES, Math.min(aligned(bytes / 96), LONG_BLOCK_BYTES));
  const home = worthHome && createTableHome(slotBytes, bytes);
  if (!home) return lengths.map((length) => newStorage(verb, dtype, length));
  residentHomes++;
  collected ??= new FinalizationRegistry(() => residentHomes--);
  collected.register(home, undefined);
  return lengths.map((length, i) => viewIn(home, dtype, offsets[i], length));
}
