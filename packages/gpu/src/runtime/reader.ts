import { fail } from "@structured-arrays/core/protocol";
import { MAP_READ, READBACK_USAGE } from "./constants";
import type { Faults } from "./faults";
import type { Slot } from "./pool";

/** Reads from the device. A read succeeds only if all the work before it did. */
export class Reader {
  private readonly pending = new Set<Promise<unknown>>();

  constructor(
    private readonly device: GPUDevice,
    private readonly faults: Faults,
  ) {}

  /** The first bytes of a buffer after all that has been submitted; with none to read, it only waits. */
  async read(verb: string, slot: Slot | undefined, bytes: number): Promise<ArrayBuffer> {
    const known = slot?.fault;
    const contents = slot && !known && bytes > 0 ? this.copy(slot.buffer, bytes) : this.wait();
    const settled = Promise.all([Promise.allSettled([contents]), this.faults.next()]);
    this.pending.add(settled);
    const [[outcome], found] = await settled;
    this.pending.delete(settled);
    const fault = this.faults.lost ?? known ?? found;
    if (fault) fail(fault.code, verb, fault.problem);
    if (outcome.status === "fulfilled") return outcome.value;
    return fail("device", verb, `the device could not be read, and may be lost: ${outcome.reason}`);
  }

  /** Resolves when the reads in progress have ended. */
  drain(): Promise<unknown> {
    return Promise.all(this.pending);
  }

  private async wait(): Promise<ArrayBuffer> {
    await this.device.queue.onSubmittedWorkDone();
    return new ArrayBuffer(0);
  }

  private async copy(source: GPUBuffer, size: number): Promise<ArrayBuffer> {
    const { device } = this;
    // A submission fails whole, so this one is apart from the work: a read that fails spoils no array.
    const [staging, mapped] = this.faults.watch(["validation", "out-of-memory"], () => {
      const buffer = device.createBuffer({ size, usage: READBACK_USAGE });
      const encoder = device.createCommandEncoder();
      encoder.copyBufferToBuffer(source, 0, buffer, 0, size);
      device.queue.submit([encoder.finish()]);
      return [buffer, buffer.mapAsync(MAP_READ)] as const;
    });
    try {
      await mapped;
      return staging.getMappedRange().slice(0);
    } finally {
      staging.destroy();
    }
  }
}
