// Where a call runs: on which heap, and whether on threads.
import { type Heap, heapOf } from "./heap";
import { createHeap, SCRATCH_BYTES } from "./memory";
import { type Pool, poolFor, sharedHeap } from "./threads";
import type { Values } from "./types";

/** A call's operands and results. What is not an array is skipped. */
export type Arrays = readonly (Values | undefined)[];

/** A job of fewer nanoseconds than this is done before it would be handed out. */
const MIN_SHARED_COST = 20_000;
/** Workers that sleep between jobs wake late and with cold caches, so it takes a burst of this much work to use them. */
const MIN_BURST = 200_000;
/** Short jobs add up to a burst if they fill this share of the time. */
const MIN_BUSY_SHARE = 0.3;
/** Copying to and from shared memory is slower. Threads repay it from this many nanoseconds for each byte. */
const COST_PER_COPIED_BYTE = 0.06;

/** Serves calls on arrays that live in no heap. */
export let scratchHeap: Heap | undefined;

/** The bytes of those arrays that would be copied to reach this heap. */
function bytesOutside(heap: Heap | undefined, arrays: Arrays): number {
  let bytes = 0;
  for (const x of arrays) if (typeof x === "object" && !(heap && heapOf(x) === heap)) bytes += x.byteLength;
  return bytes;
}

/** Of the heaps with enough scratch, the one that spares the most copying. */
export function chooseHeap(arrays: Arrays, scratchBytes: number): Heap | undefined {
  let best: Heap | undefined;
  for (const x of arrays) {
    const heap = typeof x === "object" ? heapOf(x) : undefined;
    if (!heap || heap === best || heap.dataStart < scratchBytes) continue;
    if (!best || bytesOutside(heap, arrays) < bytesOutside(best, arrays)) best = heap;
  }
  if (best) return best;
  if (scratchBytes > SCRATCH_BYTES) return createHeap("local", scratchBytes, 0);
  scratchHeap ??= createHeap("local", SCRATCH_BYTES, 0);
  return scratchHeap;
}

/** The work of the present burst, which drains as time passes, and when its last job came, in nanoseconds. */
let burst = 0;
let lastTime = 0;

function isInBurst(cost: number): boolean {
  const time = 1e6 * performance.now();
  burst = Math.min(Math.max(burst - MIN_BUSY_SHARE * (time - lastTime), 0), 2 * MIN_BURST) + cost;
  lastTime = time;
  return burst >= MIN_BURST;
}

/** The workers, if a job of this `cost` repays handing it out and copying its arrays to their heap. */
export function choosePool(arrays: Arrays, cost: number, bytes: number): Pool | undefined {
  if (cost < MIN_SHARED_COST || bytes > SCRATCH_BYTES) return undefined;
  // Arrays in an arena count as shared, since the arena moves there once there are workers.
  const heaps = arrays.map((x) => (typeof x === "object" ? heapOf(x) : undefined));
  const heap = sharedHeap() ?? heaps.find((own) => own?.kind === "local");
  return cost >= COST_PER_COPIED_BYTE * bytesOutside(heap, arrays) && isInBurst(cost)
    ? poolFor(cost)
    : undefined;
}
