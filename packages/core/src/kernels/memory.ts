import { HOME, type Home } from "./home";

/** How much of an operand a kernel takes at a time, so that a few operands fit the first-level cache. */
export const BLOCK_BYTES = 16384;

/** The same for kernels with much to compute, which gain more from long runs that the processor prefetches. */
export const LONG_BLOCK_BYTES = 131072;

const SLOTS = 6;
const PAGE_BYTES = 65536;
/** Room for a kernel to overrun. It also keeps slots from falling into the same cache sets. */
const SPARE_BYTES = 320;

/** Slots that hold a row of logits for a large vocabulary. Pages cost nothing until they are touched. */
export const WIDE_SLOT_BYTES = 1048576;

/** The address of a slot. It is never 0, which kernels take for "none". */
export function slotAddress(home: Home, slot: number): number {
  return 64 + slot * (home.slotBytes + SPARE_BYTES);
}

/** Where the arrays of a home start. */
export function dataAddress(home: Home): number {
  return slotAddress(home, SLOTS);
}

/** Rounds up to whole cache lines. */
export function aligned(bytes: number): number {
  return Math.ceil(bytes / 64) * 64;
}

/** A zeroed home, or `undefined` where the runtime has no WebAssembly or refuses the memory. */
export function createHome(slotBytes: number, dataBytes: number): Home | undefined {
  try {
    const pages = Math.ceil((SLOTS * slotBytes + (SLOTS + 2) * SPARE_BYTES + dataBytes) / PAGE_BYTES);
    const memory = new WebAssembly.Memory({ initial: pages, maximum: pages });
    const views = [Float32Array, Float64Array, Int32Array, Uint8Array].map((View) => new View(memory.buffer));
    const home = { memory, views, slotBytes };
    Object.defineProperty(memory.buffer, HOME, { value: home });
    return home;
  } catch {
    return undefined;
  }
}
