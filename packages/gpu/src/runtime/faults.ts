import type { ErrorCode } from "@structured-arrays/core/protocol";

/** A failure that the device reported after the call that caused it had returned. */
export interface Fault {
  readonly code: ErrorCode;
  readonly problem: string;
}

/** Collects WebGPU's asynchronous errors, which would otherwise leave stale numbers behind in silence. */
export class Faults {
  /** Set for good once the device is gone. */
  lost: Fault | undefined;
  private readonly found: Fault[] = [];
  private reported = 0;
  private readonly checks = new Set<Promise<unknown>>();

  constructor(
    private readonly device: GPUDevice,
    private readonly onFault: (fault: Fault, batch: number) => void,
  ) {
    device.lost.then(({ reason, message }) => {
      this.lost = { code: "device", problem: `the device was lost (${message || reason}); open a new one` };
    });
  }

  /** Runs WebGPU calls in an error scope that closes at once, so a shared device's other users never meet it. */
  watch<T>(filter: GPUErrorFilter, batch: number, calls: () => T): T {
    this.device.pushErrorScope(filter);
    try {
      return calls();
    } finally {
      const settle = (error: { message: string } | null) => {
        this.checks.delete(check);
        if (error) this.record(filter, error.message.trim(), batch);
      };
      const check: Promise<void> = this.device.popErrorScope().then(settle, settle);
      this.checks.add(check);
    }
  }

  /** The first fault that no read had reported when this one began, once all work so far has been checked. */
  async next(): Promise<Fault | undefined> {
    const seen = this.reported;
    await Promise.all(this.checks);
    if (this.found.length === seen) return this.lost;
    // One failure fails the work that depends on it too, and all of that is a single report.
    while (this.checks.size > 0) await Promise.all(this.checks);
    this.reported = this.found.length;
    return this.lost ?? this.found[seen];
  }

  private record(filter: GPUErrorFilter, message: string, batch: number): void {
    const fault: Fault =
      filter === "out-of-memory"
        ? { code: "limit", problem: `the device ran out of memory; use device.scope or free (${message})` }
        : { code: "device", problem: `the device refused earlier work: ${message}` };
    this.found.push(fault);
    this.onFault(fault, batch);
  }
}
