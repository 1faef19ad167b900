import { fail } from "@structured-arrays/core/protocol";
import { Batch } from "./batch";
import { STATUS_BYTES } from "./constants";
import type { Fault, Faults } from "./faults";
import { type Failure, Journal, stampOf } from "./journal";
import type { Pipeline } from "./pipelines";
import type { Pool, Slot } from "./pool";
import { readBuffer, waitFor } from "./reader";

/**
 * The most multiplications in one submission. Drivers reset a GPU that takes about two seconds over one, and this
 * is a fraction of a second on an integrated GPU, or on a CPU that emulates one.
 */
const MOST_WORK = { hardware: 2 ** 35, software: 2 ** 29 };
/** A submission costs the host as much as several dispatches, so less than this waits for more to join it. */
const WORTH_SUBMITTING = { dispatches: 16, work: 2 ** 28 };
/** The pool counts a step for this many submissions, in case the caller never ends one. */
const SUBMISSIONS_PER_STEP = 64;
const QUIET_MS = 2000;

/**
 * Sends dispatches to the device, reads results back, and recovers from failures. A *step* is an outermost
 * `device.scope`, or else a run of calls between two returns to the event loop.
 */
export class Queue {
  /** How many dispatches have been recorded, which is the number of the next. */
  private recorded = 0;
  private stepStart = 0;
  private endScheduled = false;
  private quietTimer: ReturnType<typeof setTimeout> | undefined;
  private journal = new Journal();
  private readonly batch: Batch;
  private readonly reads = new Set<Promise<unknown>>();
  private readonly mostWork: number;

  constructor(
    private readonly native: GPUDevice,
    private readonly faults: Faults,
    private readonly pool: Pool,
    software: boolean,
  ) {
    this.batch = new Batch(native);
    this.mostWork = MOST_WORK[software ? "software" : "hardware"];
  }

  /** The number of the first dispatch that has not been submitted. */
  get submitted(): number {
    return this.recorded - this.batch.length;
  }

  /** Whether this step made the array. Writing to it in place then only completes it, as a gradient's sums do. */
  isUnfinished(slot: Slot): boolean {
    return slot.made >= this.stepStart;
  }

  /** Records a launch, in several dispatches if it is too much work for one submission. */
  record(
    pipeline: Pipeline,
    slots: readonly Slot[],
    count: number,
    work: number,
    args: Readonly<Record<string, unknown>>,
    refusal: Fault | undefined,
  ): void {
    const { batch, mostWork } = this;
    const { perGroup, updates, readCount } = pipeline;
    const total = Math.ceil(count / perGroup);
    // An update stays whole, so that a failure cannot leave it half done.
    const most = updates ? total : Math.ceil(total / Math.ceil(work / mostWork || 1));
    for (let firstGroup = 0; firstGroup < total; firstGroup += most) {
      const groups = Math.min(most, total - firstGroup);
      const share = (work * groups) / total;
      if (batch.isFull || batch.work + share > mostWork) this.flush();
      const at = this.recorded++;
      for (let i = 0; i < slots.length; i++) {
        slots[i].used = at;
        if (i >= readCount && (!updates || this.isUnfinished(slots[i]))) slots[i].made = at;
      }
      if (refusal) this.journal.mayRefuse(at, refusal);
      const end = Math.min(count, (firstGroup + groups) * perGroup);
      batch.add({ pipeline, slots, firstGroup, groups, end, work: share }, stampOf(at), args);
    }
    this.scheduleEnd();
  }

  ifUndone(undo: () => void): void {
    this.journal.ifUndone(this.recorded - 1, undo);
  }

  /** A new buffer may fail its whole submission, which must not take the work of earlier steps with it. */
  submitEarlierSteps(): void {
    if (this.submitted < this.stepStart) this.flush();
  }

  beginStep(): void {
    this.stepStart = this.recorded;
  }

  endStep(): void {
    const { length, work, hasUpdates } = this.batch;
    if (hasUpdates || length >= WORTH_SUBMITTING.dispatches || work >= WORTH_SUBMITTING.work) this.flush();
    this.beginStep();
    this.age(1);
  }

  /** Once the caller returns to the event loop, submits what is left and sees to the memory that it freed. */
  scheduleEnd(): void {
    if (this.endScheduled) return;
    this.endScheduled = true;
    queueMicrotask(() => {
      this.endScheduled = false;
      this.flush();
      if (this.stepStart < this.recorded) this.endStep();
      clearTimeout(this.quietTimer);
      if (!this.pool.holdsMuch) return;
      this.quietTimer = setTimeout(
        () => (this.reads.size > 0 ? this.scheduleEnd() : this.releaseIdle()),
        QUIET_MS,
      );
      // In Node, the timer must not keep the process alive.
      (this.quietTimer as { unref?(): void }).unref?.();
    });
  }

  /** The first bytes of a buffer, once all earlier work is known to have succeeded. With none it only waits. */
  async read(verb: string, slot: Slot | undefined, bytes: number): Promise<ArrayBuffer> {
    this.flush();
    this.age(1);
    const { native, faults, journal, recorded } = this;
    const known = slot?.fault;
    const copy = (source: GPUBuffer, size: number) => readBuffer(native, faults, source, size);
    const copies = Promise.allSettled([
      slot && !known && bytes > 0 ? copy(slot.buffer, bytes) : native.queue.onSubmittedWorkDone(),
      journal.needsStatus ? copy(this.batch.status as GPUBuffer, STATUS_BYTES) : undefined,
    ]);
    const settled = waitFor(native, Promise.all([copies, faults.next()]));
    this.reads.add(settled);
    const [[contents, status], found] = await settled;
    this.reads.delete(settled);

    if (status.status === "fulfilled" && status.value) journal.noteRefusal(new Uint32Array(status.value)[1]);
    const failure = journal.failure && journal.failure.at < recorded ? journal.failure : undefined;
    if (failure && journal === this.journal) this.recover(failure);
    // After a fault, memory may be short.
    if (found || failure) this.releaseIdle();
    const fault = faults.lost ?? known ?? failure?.fault ?? found;
    if (fault) fail(fault.code, verb, fault.problem);
    for (const { reason } of [contents, status].filter((outcome) => outcome.status === "rejected")) {
      fail("device", verb, `the device could not be read, and may be lost: ${reason}`);
    }
    journal.confirm(recorded);
    return (contents as PromiseFulfilledResult<ArrayBuffer | undefined>).value ?? new ArrayBuffer(0);
  }

  /** Submits what has been recorded, and destroys its own buffers when the reads in progress have ended. */
  async close(): Promise<void> {
    this.flush();
    await Promise.all(this.reads);
    clearTimeout(this.quietTimer);
    this.batch.reset();
  }

  private flush(): void {
    if (this.batch.length === 0) return;
    const { journal, submitted: at } = this;
    this.faults.watch(
      ["validation"],
      () => this.batch.submit(),
      (fault) => fault && journal.fail({ at, fault }),
    );
    this.age(1 / SUBMISSIONS_PER_STEP);
  }

  /** Everything from the failure until now is void. */
  private recover({ at, fault }: Failure): void {
    this.flush();
    this.pool.spoil(fault, at);
    this.journal.undo(at);
    this.journal = new Journal();
    this.batch.reset();
  }

  private age(steps: number): void {
    if (this.pool.pass(steps, this.submitted)) this.batch.forgetBindGroups();
  }

  private releaseIdle(): void {
    if (this.pool.trim(this.submitted)) this.batch.forgetBindGroups();
  }
}
