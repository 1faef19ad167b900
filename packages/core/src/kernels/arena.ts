// Reusable memory for the intermediate values of `grad` and `jit`. All arenas stack their arrays in one heap, so
// that kernels run on them in place. Once workers are running, that is the heap which they share.
import type { Storage } from "../protocol/dtype";
import { type Allocator, ON_HEAP_BYTES, withAllocator } from "./allocate";
import { type Heap, heapOf } from "./heap";
import {
  arrayIn,
  BLOCK_BYTES,
  bytesInHeap,
  createHeap,
  MAX_ARENA_BYTES,
  SCRATCH_BYTES,
  type Weak,
  weakly,
} from "./memory";
import { withRowKernels } from "./table-rows";
import { discardPool, sharedHeap } from "./threads";

/**
 * Memory for values that all die together. An arena is cheap to make and holds nothing between uses, so each call
 * may make its own. Its arrays may be views of a `SharedArrayBuffer`: copy one before a user gets it.
 */
export interface Arena {
  /** Calls `f`, during which `allocate` draws on this arena. Runs may nest. */
  run<T>(f: () => T): T;
  /** Takes back all that was allocated, whose contents may then change. Call it in a `finally`. */
  reset(): void;
  /** Whether an array may lie in memory that `reset` takes back. */
  owns(data: Storage): boolean;
}

/** The part of a heap that arenas draw on. */
interface Stack {
  readonly heap: Heap;
  readonly capacity: number;
  used: number;
  /** The most that was ever used, and for how many resets in a row far less has been. */
  peak: number;
  idle: number;
  /** Where the last array of each arena ends. */
  readonly tenants: Set<{ end: number }>;
}

/** The memory is given up once it has been mostly empty for this many resets. */
const IDLE_RESETS = 256;
const IDLE_BYTES = 4194304;
/** A program with less than this has no call that threads would share, and copies faster to a heap of its own. */
const MIN_SHARED_BYTES = 262144;

/** The stack for the next arena. It is held weakly where the runtime can, so that it is freed once training ends. */
let current: Weak<Stack> | undefined;
/** A shared heap has one stack for as long as it lives. */
const sharedStacks = /* @__PURE__ */ new WeakMap<Heap, Stack>();

function stackIn(heap: Heap, capacity: number): Stack {
  return { heap: withRowKernels(heap), capacity, used: 0, peak: 0, idle: 0, tenants: new Set() };
}

/** The stack for the next call, after one that needed this many bytes. */
function nextStack(stack: Stack | undefined, needed: number): Stack | undefined {
  const isIdle = stack !== undefined && stack.idle > IDLE_RESETS;
  if (isIdle && stack.heap === sharedHeap()) discardPool();
  const shared = sharedHeap();
  if (shared && (needed >= MIN_SHARED_BYTES || stack?.heap === shared)) {
    if (!sharedStacks.has(shared)) sharedStacks.set(shared, stackIn(shared, MAX_ARENA_BYTES));
    return sharedStacks.get(shared);
  }
  if (stack && stack.heap.kind === "local" && needed <= stack.capacity && !isIdle) return stack;
  const capacity = Math.min(2 * needed + BLOCK_BYTES, MAX_ARENA_BYTES);
  const heap = createHeap("local", SCRATCH_BYTES, capacity);
  return heap && stackIn(heap, capacity);
}

/** Makes room for the arenas that follow, if together they need this many bytes. */
export function prepareArenas(needed: number): void {
  const last = current?.deref();
  const next = nextStack(last, Math.min(needed, MAX_ARENA_BYTES));
  if (next && next !== last) current = weakly(next);
}

/** What does not fit an arena comes from the garbage collector, and `reset` makes room for it for the next time. */
export function createArena(): Arena {
  const tenant = { end: 0 };
  let stack: Stack | undefined;
  let start = 0;
  /** The bytes asked for since the last reset, those that did not fit included. */
  let wanted = 0;

  const allocator: Allocator = (dtype, length, zeroed) => {
    const bytes = bytesInHeap(dtype, length);
    if (bytes <= ON_HEAP_BYTES || bytes > MAX_ARENA_BYTES) return undefined;
    if (!wanted) {
      stack = current?.deref();
      stack?.tenants.add(tenant);
      start = tenant.end = stack?.used ?? 0;
    }
    wanted += bytes;
    if (!stack || stack.used + bytes > stack.capacity) return undefined;
    const offset = stack.used;
    stack.used = tenant.end = offset + bytes;
    // Shared memory is filled an element at a time, so the widest are the quickest.
    if (zeroed) arrayIn(stack.heap, "float64", offset, bytes / 8).fill(0);
    return arrayIn(stack.heap, dtype, offset, length);
  };

  function reset(): void {
    if (!wanted) return;
    const needed = Math.min(Math.max(start + wanted, tenant.end), MAX_ARENA_BYTES);
    if (stack) {
      stack.tenants.delete(tenant);
      stack.used = 0;
      for (const { end } of stack.tenants) stack.used = Math.max(stack.used, end);
      stack.peak = Math.max(stack.peak, needed);
      if (!stack.used) stack.idle = 8 * needed + IDLE_BYTES < stack.peak ? stack.idle + 1 : 0;
    }
    stack = undefined;
    wanted = 0;
    prepareArenas(needed);
  }

  return {
    run: (f) => withAllocator(allocator, f),
    reset,
    owns: (data) => !!stack && heapOf(data) === stack.heap && data.byteOffset >= stack.heap.dataStart + start,
  };
}
