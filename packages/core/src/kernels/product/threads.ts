// Workers that share a job's tasks with the calling thread. Tasks are numbered tickets that any thread
// may take, so the caller does whatever the workers do not, and never waits for one to start.
import { fail } from "../../protocol/errors";
import { shareable as maths } from "../../wasm/maths.gen";
import { compileWasm } from "../wasm";
import {
  createEngine,
  type Engine,
  OPERANDS,
  SCRATCH,
  SCRATCH_BYTES,
  TASK_KERNELS,
  type Team,
} from "./engine";
import { coreCount, startWorker } from "./workers";

// Indices of 32-bit counters in the shared memory, each on a cache line of its own, and of the task list.
const TICKETS = 32;
const UNFINISHED = 64;
const READY = 96;
const TASKS = 128;
/** A task is its kernel, the number of its arguments, and up to seven of them. */
const TASK_FIELDS = 9;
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
  "({modules,names,memory,scratch})=>{" +
  "const all=Object.assign({},...modules.map(module=>new WebAssembly.Instance(module,{env:{memory}}).exports))," +
  "ints=new Int32Array(memory.buffer);" +
  `Atomics.add(ints,${READY},1);` +
  "for(let spins=0;;){" +
  `let left=Atomics.load(ints,${TICKETS});` +
  `if(left<1){if(++spins>${SPINS})Atomics.wait(ints,${TICKETS},left),spins=0}` +
  `else if((left=Atomics.sub(ints,${TICKETS},1))>0){` +
  `const at=${TASKS}+(left-1)*${TASK_FIELDS},kernel=all[names[ints[at]]];` +
  "kernel(...ints.subarray(at+2,at+2+ints[at+1]),scratch);" +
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

type TaskKernels = Record<string, (...args: number[]) => void>;

/** Takes tasks until none is left, and tells whether the workers finished theirs. */
function runTasks(ints: Int32Array, kernels: TaskKernels): boolean {
  for (let left = Atomics.sub(ints, TICKETS, 1); left > 0; left = Atomics.sub(ints, TICKETS, 1)) {
    const at = TASKS + (left - 1) * TASK_FIELDS;
    kernels[TASK_KERNELS[ints[at]]](...ints.subarray(at + 2, at + 2 + ints[at + 1]), SCRATCH);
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
    const modules = [module, compileWasm(maths, true) as WebAssembly.Module];
    const { exports } = new WebAssembly.Instance(modules[1], { env: { memory } });
    const kernels = { ...engine.kernels, ...exports } as unknown as TaskKernels;
    let queued = 0;
    const begin = (): void => {
      if (queued === 0) return;
      Atomics.store(ints, UNFINISHED, queued);
      Atomics.store(ints, TICKETS, queued);
      Atomics.notify(ints, TICKETS, queued);
      queued = 0;
    };
    const finish = (): boolean => {
      begin();
      return shared === engine && runTasks(ints, kernels);
    };
    const add: Team["add"] = (kernel, ...args) => {
      if (queued === MAX_TASKS) finish();
      const at = TASKS + queued++ * TASK_FIELDS;
      ints[at] = TASK_KERNELS.indexOf(kernel);
      ints[at + 1] = args.length;
      for (let i = 0; i < args.length; i++) ints[at + 2 + i] = args[i];
    };
    engine.team = { size, add, begin, finish };
    shared = engine;
    for (let i = 1; i < size; i++) {
      workers.push(
        startWorker(workerProgram(), {
          modules,
          names: TASK_KERNELS,
          memory,
          scratch: SCRATCH + i * SCRATCH_BYTES,
        }),
      );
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
 * Sets how many threads large products, softmaxes and functions such as `exp` use, the calling one included. The default is one a core, up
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
