// The queue of kernel calls that the threads share. The calling thread publishes numbered tasks. Workers take the
// oldest, and the caller takes the newest, so it does whatever they do not, and never waits for one to start. Each
// end of an array thus stays with the same cores from call to call, and in their caches.
import { fail } from "../protocol/errors";
import type { Instance } from "./module";

// The queue's buffer holds 32-bit counters, each on a cache line of its own, then a ring of tasks, then a module.
const PUBLISHED = 0;
const AWAKE = 64;
const STARTED = 96;
const ENDED = 97;
const MODULE_ID = 128;
const MODULE_LENGTH = 129;
/** Where the ring starts, in float64s. A task is its state, a kernel's number, a count and arguments. */
const RING = 128;
const TASK_FIELDS = 128;
export const RING_TASKS = 256;
const MODULE_START = 263168;
const MAX_MODULE_BYTES = 1048576;

// The states of a task.
const DONE = 0;
const WAITING = 1;
const TAKEN = 2;

/** How often a thread looks for news before it sleeps: about a quarter of a millisecond. */
const SPINS = 30_000;
/** A worker that has had no task for this long ends. */
const IDLE_MS = 2000;
/** A task takes milliseconds. A worker counts as lost after this many waits, which a suspended process skips. */
const PATIENCE = 120;
const WAIT_MS = 25;
/** A worker forgets its modules when it has this many. */
const MAX_MODULES = 512;

/** What a worker runs. It is text so that no bundler has to find it, or can rewrite it. */
export const workerProgram = (): string => `({ memory, buffer, thread }) => {
  const ints = new Int32Array(buffer), doubles = new Float64Array(buffer), modules = new Map();
  Atomics.add(ints, ${STARTED}, 1);
  Atomics.add(ints, ${AWAKE}, 1);
  for (let next = 0, spins = 0; ; ) {
    const published = Atomics.load(ints, ${PUBLISHED});
    if (next === published) {
      if (++spins < ${SPINS}) continue;
      Atomics.sub(ints, ${AWAKE}, 1);
      if (Atomics.wait(ints, ${PUBLISHED}, next, ${IDLE_MS}) === "timed-out") return Atomics.store(ints, ${ENDED}, 1);
      Atomics.add(ints, ${AWAKE}, 1);
    } else {
      if (published - next >>> 0 > ${RING_TASKS}) next = published - ${RING_TASKS};
      const at = ${RING} + (next & ${RING_TASKS - 1}) * ${TASK_FIELDS};
      next = next + 1 | 0;
      if (Atomics.compareExchange(ints, 2 * at, ${WAITING}, ${TAKEN}) !== ${WAITING}) continue;
      const id = ints[${MODULE_ID}], args = [];
      if (!modules.has(id)) {
        if (modules.size === ${MAX_MODULES}) modules.clear();
        const module = new WebAssembly.Module(new Uint8Array(buffer, ${MODULE_START}, ints[${MODULE_LENGTH}]).slice());
        modules.set(id, Object.values(new WebAssembly.Instance(module, { env: { memory } }).exports));
      }
      const kernel = modules.get(id)[doubles[at + 1]];
      for (let i = 0; i < doubles[at + 2]; i++) args[i] = doubles[at + 3 + i];
      kernel(...args, thread);
      Atomics.store(ints, 2 * at, ${DONE});
      Atomics.notify(ints, 2 * at);
    }
    spins = 0;
  }
}`;

const placeOf = (task: number): number => RING + (task & (RING_TASKS - 1)) * TASK_FIELDS;

/** The calling thread's side of the queue. Task numbers wrap around, as the counters do. */
export class TaskQueue {
  readonly buffer = new SharedArrayBuffer(MODULE_START + MAX_MODULE_BYTES);
  /** The number of the next task. */
  published = 0;
  /** Whether a worker took a task and never finished it. */
  lost = false;
  /** Milliseconds that this thread has spent waking workers or asleep, until someone resets it. */
  stalled = 0;
  /** The first task that is not known to be finished. */
  private oldest = 0;
  /** The tasks that may still be waiting, the newest last. */
  private readonly offered: number[] = [];
  private readonly ints = new Int32Array(this.buffer);
  private readonly doubles = new Float64Array(this.buffer);
  private readonly bytes = new Uint8Array(this.buffer);
  private instance!: Instance<string>;
  private job!: Job;
  private mayBlock = true;

  hasStarted(): boolean {
    return Atomics.load(this.ints, STARTED) > 0;
  }

  /** Whether a worker has ended for want of tasks. */
  hasEnded(): boolean {
    return Atomics.load(this.ints, ENDED) > 0;
  }

  /** Says whose tasks follow, once all earlier ones are finished. False if the module is too large to pass on. */
  begin(instance: Instance<string>, job: Job): boolean {
    const { ints } = this;
    if (instance.bytes.length > MAX_MODULE_BYTES) return false;
    if (ints[MODULE_ID] !== instance.id) {
      this.bytes.set(instance.bytes, MODULE_START);
      ints[MODULE_ID] = instance.id;
      ints[MODULE_LENGTH] = instance.bytes.length;
    }
    this.instance = instance;
    this.job = job;
    return true;
  }

  /** Queues a call of a kernel. */
  add(name: string, args: readonly number[]): void {
    const { ints, doubles, instance } = this;
    if (args.length > TASK_FIELDS - 3) {
      instance.kernels[name](...args);
      return;
    }
    this.finish((this.published - RING_TASKS + 1) | 0);
    const at = placeOf(this.published);
    doubles[at + 1] = instance.names.indexOf(name);
    doubles[at + 2] = args.length;
    for (let i = 0; i < args.length; i++) doubles[at + 3 + i] = args[i];
    Atomics.store(ints, 2 * at, WAITING);
    this.offered.push(this.published);
    this.published = (this.published + 1) | 0;
    Atomics.store(ints, PUBLISHED, this.published);
    if (Atomics.load(ints, AWAKE) === ints[STARTED]) return;
    const start = performance.now();
    Atomics.notify(ints, PUBLISHED);
    this.stalled += performance.now() - start;
  }

  /** Helps with the tasks until all those before `end` are finished. */
  finish(end: number): void {
    const { ints, offered } = this;
    while (((end - this.oldest) | 0) > 0) {
      if (Atomics.load(ints, 2 * placeOf(this.oldest)) === DONE) this.oldest = (this.oldest + 1) | 0;
      else {
        const task = offered.pop() ?? this.oldest;
        if (Atomics.compareExchange(ints, 2 * placeOf(task), WAITING, TAKEN) === WAITING) this.run(task);
        else if (task === this.oldest) this.waitFor(task);
        // The workers have come this far, so they have the older ones too.
        else offered.length = 0;
      }
    }
    if (this.oldest === this.published) offered.length = 0;
  }

  private run(task: number): void {
    const { doubles, instance } = this;
    const at = placeOf(task);
    const args: number[] = [];
    for (let i = 0; i < doubles[at + 2]; i++) args[i] = doubles[at + 3 + i];
    this.ints[2 * at] = DONE;
    instance.kernels[instance.names[doubles[at + 1]]](...args);
  }

  /** Waits for a task that a worker has. If the worker is lost, the task is done again where that is harmless. */
  private waitFor(task: number): void {
    const flag = 2 * placeOf(task);
    for (let looks = 0; looks < SPINS + PATIENCE && !this.lost; looks++) {
      if (Atomics.load(this.ints, flag) === DONE) return;
      if (looks >= SPINS) this.sleepOn(flag);
    }
    this.lost = true;
    if (this.job.isRepeatable()) this.run(task);
    else {
      this.ints[flag] = DONE;
      fail("device", "threads", "a worker was lost while it changed an array, so the result is incomplete");
    }
  }

  private sleepOn(flag: number): void {
    const start = performance.now();
    try {
      if (this.mayBlock) Atomics.wait(this.ints, flag, TAKEN, WAIT_MS);
    } catch {
      this.mayBlock = false;
    }
    // A page's main thread may not block, so it spins for the rest of the task.
    while (!this.mayBlock && Atomics.load(this.ints, flag) !== DONE && performance.now() < start + WAIT_MS);
    this.stalled += performance.now() - start;
  }
}

export interface Job {
  /** Whether a task that was cut short can be run again, as no task writes over what it reads. */
  isRepeatable(): boolean;
}
