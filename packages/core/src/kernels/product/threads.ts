// Workers that share a product's tasks with the calling thread. Tasks are numbered tickets that any thread
// may take, so the caller does whatever the workers do not, and never waits for one to start.
import { fail } from "../../protocol/errors";
import { createEngine, type Engine, OPERANDS, SCRATCH, SCRATCH_BYTES } from "./engine";
import { coreCount, startWorker } from "./workers";

// Indices of 32-bit counters in the shared memory, each on a cache line of its own, and of the task list.
const TICKETS = 32;
const UNFINISHED = 64;
const READY = 96;
const TASKS = 128;
const TASK_FIELDS = 5;
const MAX_TASKS = /* @__PURE__ */ Math.floor((OPERANDS / 4 - TASKS) / TASK_FIELDS);

const MAX_THREADS = 64;
const MAX_DEFAULT_THREADS = 8;
/** How often a thread looks for news before it sleeps: about a tenth of a millisecond. */
const SPINS = 20_000;
/** A task takes milliseconds. A worker counts as lost after this many waits, which a suspended process skips. */
const PATIENCE = 40;
const WAIT_MS = 25;

// Amounts of work, in multiply-adds.
/** Less than this is done before a worker would wake. */
const MIN_SHARED_WORK = 900_000;
/** A program that does less than this in all ends before a worker would have started. */
const WORK_BEFORE_START = 2 ** 27;
const WORK_BEFORE_RESTART = 2 ** 40;

/** What a worker runs. It is text so that no bundler has to find it, or can rewrite it. */
const workerProgram = (): string =>
  "({module,memory,scratch})=>{" +
  "const{multiply}=new WebAssembly.Instance(module,{env:{memory}}).exports,ints=new Int32Array(memory.buffer);" +
  `Atomics.add(ints,${READY},1);` +
  "for(let spins=0;;){" +
  `let left=Atomics.load(ints,${TICKETS});` +
  `if(left<1){if(++spins>${SPINS})Atomics.wait(ints,${TICKETS},left),spins=0}` +
  `else if((left=Atomics.sub(ints,${TICKETS},1))>0){` +
  `const at=${TASKS}+(left-1)*${TASK_FIELDS};` +
  `multiply(...ints.subarray(at,at+${TASK_FIELDS}),scratch);` +
  `if(Atomics.sub(ints,${UNFINISHED},1)==1)Atomics.notify(ints,${UNFINISHED});` +
  "spins=0}}}";

let threadCount: number | undefined;
let workBeforeStart = WORK_BEFORE_START;
let shared: Engine | undefined;
let workers: { terminate(): unknown }[] = [];

/** Ends the workers. Their memory is dropped too, so one that was only slow can spoil no later product. */
function stop(workBeforeNext: number): void {
  for (const worker of workers) worker.terminate();
  workers = [];
  shared = undefined;
  workBeforeStart = workBeforeNext;
}

/** Runs `count` tasks together with the workers, and tells whether all of them were finished. */
function runTasks({ ints, kernels }: Engine, count: number): boolean {
  Atomics.store(ints, UNFINISHED, count);
  Atomics.store(ints, TICKETS, count);
  Atomics.notify(ints, TICKETS, count - 1);
  for (let left = Atomics.sub(ints, TICKETS, 1); left > 0; left = Atomics.sub(ints, TICKETS, 1)) {
    const at = TASKS + (left - 1) * TASK_FIELDS;
    kernels.multiply(ints[at], ints[at + 1], ints[at + 2], ints[at + 3], ints[at + 4], SCRATCH);
    Atomics.sub(ints, UNFINISHED, 1);
  }
  for (let looks = 0; looks < SPINS + PATIENCE; looks++) {
    const unfinished = Atomics.load(ints, UNFINISHED);
    if (unfinished === 0) return true;
    if (looks >= SPINS) Atomics.wait(ints, UNFINISHED, unfinished, WAIT_MS);
  }
  stop(WORK_BEFORE_RESTART);
  return false;
}

function start(): void {
  workBeforeStart = Infinity;
  try {
    const cores = coreCount();
    const size = cores && (threadCount ?? Math.min(cores, MAX_DEFAULT_THREADS));
    const engine = size > 1 && createEngine(size);
    if (!engine) return;
    const { module, memory, ints } = engine;
    // This throws on a thread that may not block, such as a page's main thread.
    Atomics.wait(ints, READY, 1, 0);
    let queued = 0;
    const finish = (): boolean => {
      const count = queued;
      queued = 0;
      return shared === engine && runTasks(engine, count);
    };
    const add = (...task: number[]): void => {
      if (queued === MAX_TASKS) finish();
      for (let i = 0; i < TASK_FIELDS; i++) ints[TASKS + queued * TASK_FIELDS + i] = task[i];
      queued++;
    };
    engine.team = { size, add, finish };
    shared = engine;
    for (let i = 1; i < size; i++) {
      workers.push(startWorker(workerProgram(), { module, memory, scratch: SCRATCH + i * SCRATCH_BYTES }));
    }
  } catch {
    stop(Infinity);
  }
}

/** The engine whose threads should share a job of `work` multiply-adds, if there is one yet. */
export function sharedEngine(work: number): Engine | undefined {
  if (work < MIN_SHARED_WORK) return undefined;
  workBeforeStart -= work;
  if (workBeforeStart < 0) start();
  return shared && Atomics.load(shared.ints, READY) > 0 ? shared : undefined;
}

/**
 * Sets how many threads large matrix products use, the calling one included. The default is one a core, up
 * to 8, and 1 turns workers off. Results have the same bits at any count.
 *
 * Workers start once there has been enough work, sleep when idle and never keep a process alive. They need
 * Node 20.16 or later, or a worker on a cross-origin-isolated page; anywhere else one thread does the job.
 * Chromium starts them only after that worker has returned to its event loop.
 * @example
 * setThreadCount(1);
 * setThreadCount(0); // throws "setThreadCount: the count is 0"
 */
export function setThreadCount(count: number): void {
  if (!Number.isInteger(count) || count < 1 || count > MAX_THREADS) {
    fail("limit", "setThreadCount", `the count is ${String(count)}; use an integer from 1 to ${MAX_THREADS}`);
  }
  if (count === threadCount) return;
  threadCount = count;
  stop(WORK_BEFORE_START);
}
