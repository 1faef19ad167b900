// The pool of workers: when it starts, and when it ends.
import { fail } from "../protocol/errors";
import { strict } from "../protocol/options";
import type { Heap } from "./heap";
import { createHeap, MAX_ARENA_BYTES, SCRATCH_BYTES, type Weak, weakly } from "./memory";
import { TaskQueue, workerProgram } from "./queue";
import { coreCount, type StartedWorker, startWorker } from "./workers";

/** Workers, and the one heap that they share with this thread. */
export interface Pool {
  /** The number of threads, this one included. */
  readonly size: number;
  readonly heap: Heap;
  readonly queue: TaskQueue;
}

const MAX_THREADS = 64;
const MAX_DEFAULT_THREADS = 8;
/** The scratch that each thread adds, for a product's panels. */
const THREAD_BYTES = 1048576;

// Amounts of work, in nanoseconds on one thread.
/** A program that does less than this in all ends before a worker would have started. */
const WORK_BEFORE_START = 4e6;
/** Workers that are still starting will join a job this long. */
const LONG_JOB = 5e7;
const WORK_AFTER_FAILURE = 3e10;
/** About how much of a job's time the workers save, and the most of these savings that later stalls may use up. */
const SAVED_SHARE = 0.25;
const MAX_SAVINGS = 1e7;
/** Once stalls have cost more than was saved, this many times the loss is done alone. */
const BACK_OFF = 8;
const MAX_WORK_ALONE = 1e8;

let threadCount: number | undefined;
let workBeforeStart = WORK_BEFORE_START;
let workAlone = 0;
let savings = 0;
let pool: Pool | undefined;
let workers: StartedWorker[] = [];
/** The workers' heap outlives them until it is collected, so that a program which works in bursts has only one. */
let lastHeap: Weak<Heap> | undefined;

function stop(): void {
  for (const worker of workers) worker.terminate();
  workers = [];
  pool = undefined;
  workBeforeStart = WORK_BEFORE_START;
}

/** Ends the workers and drops their heap, so that one which was only slow can spoil no later call. */
export function discardPool(workBeforeNext = WORK_BEFORE_START): void {
  stop();
  lastHeap = undefined;
  workBeforeStart = workBeforeNext;
}

/** The heap that workers share, or will again when they come back. */
export function sharedHeap(): Heap | undefined {
  return lastHeap?.deref();
}

function start(): void {
  const cores = coreCount();
  const size = cores && (threadCount ?? Math.min(cores, MAX_DEFAULT_THREADS));
  workBeforeStart = Infinity;
  if (size < 2) return;
  try {
    // Blocked workers cannot be sent another memory, so this one has room for the arenas from the start.
    const scratchBytes = SCRATCH_BYTES + size * THREAD_BYTES;
    const heap = sharedHeap() ?? createHeap("shared", scratchBytes, MAX_ARENA_BYTES);
    if (!heap) throw new RangeError();
    lastHeap = weakly(heap);
    const started = { size, heap, queue: new TaskQueue() };
    const onEnd = (failed: boolean) => {
      if (pool !== started) return;
      if (failed || started.queue.lost) discardPool(WORK_AFTER_FAILURE);
      else stop();
    };
    pool = started;
    for (let thread = 1; thread < size; thread++) {
      workers.push(
        startWorker(workerProgram(), { memory: heap.memory, buffer: started.queue.buffer, thread }, onEnd),
      );
    }
  } catch {
    discardPool(WORK_AFTER_FAILURE);
  }
}

/** The pool for a job that takes one thread this many nanoseconds, if it is ready. Enough such jobs start it. */
export function poolFor(cost: number): Pool | undefined {
  // A program that never returns to its event loop hears of no worker's end, so it is looked for here.
  if (pool?.queue.lost) discardPool(WORK_AFTER_FAILURE);
  else if (pool?.queue.hasEnded()) stop();
  workBeforeStart -= cost;
  if (workBeforeStart < 0) start();
  if (!pool || !(pool.queue.hasStarted() || cost >= LONG_JOB)) return undefined;
  // Where other programs keep the cores busy, waiting for a worker costs more than it saves. A single stall, as when
  // the garbage collector takes its core, says little about the next job.
  savings -= 1e6 * pool.queue.stalled;
  pool.queue.stalled = 0;
  if (savings < 0) workAlone = Math.min(-BACK_OFF * savings, MAX_WORK_ALONE);
  workAlone = Math.max(workAlone - cost, 0);
  savings = workAlone ? 0 : Math.min(Math.max(savings, 0) + SAVED_SHARE * cost, MAX_SAVINGS);
  return workAlone ? undefined : pool;
}

/**
 * Sets how many threads large calls use, the calling one included. The default is one for each core, up to 8, and 1
 * turns workers off. Results have the same bits at any count.
 *
 * Workers start once there has been enough work, end after two idle seconds and never keep a process alive. They
 * need Node 20.16 or later, or a cross-origin-isolated page; anywhere else one thread does the job. A browser starts
 * them only after the calling thread has returned to its event loop.
 * @example
 * setThreadCount(1);
 * setThreadCount(0); // throws "setThreadCount: the count is 0"
 */
export const setThreadCount = /* @__PURE__ */ strict("setThreadCount(count)", (count: number): void => {
  if (!Number.isInteger(count) || count < 1 || count > MAX_THREADS) {
    fail("limit", "setThreadCount", `the count is ${String(count)}; use an integer from 1 to ${MAX_THREADS}`);
  }
  if (count === threadCount) return;
  threadCount = count;
  discardPool();
});
