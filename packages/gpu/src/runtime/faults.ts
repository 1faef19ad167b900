import type { ErrorCode } from "@structured-arrays/core/protocol";

/** A failure that the device reported after the call that caused it had returned. */
export interface Fault {
  readonly code: ErrorCode;
  readonly problem: string;
}

function faultOf(filter: GPUErrorFilter, message: string): Fault {
  if (filter !== "out-of-memory")
    return { code: "device", problem: `the device refused earlier work: ${message}` };
  return {
    code: "limit",
    problem: "the device ran out of memory; release arrays with device.scope or device.free",
  };
}

/** Collects WebGPU's asynchronous errors, which would otherwise leave stale numbers behind in silence. */
export class Faults {
  /** Set for good once the device is gone. */
  lost: Fault | undefined;
  private readonly found: Fault[] = [];
  private reported = 0;
  private readonly checks = new Set<Promise<unknown>>();

  constructor(private readonly device: GPUDevice) {
    device.lost.then(({ reason, message }) => {
      this.lost = { code: "device", problem: `the device was lost (${message || reason}); open a new one` };
    });
  }

  get count(): number {
    return this.found.length;
  }

  /**
   * Runs WebGPU calls in error scopes that close at once, so a shared device's other users never meet them.
   * For each scope, `onChecked` then gets nothing, or the first unreported fault, as the likely cause of its own.
   */
  watch<T>(filters: readonly GPUErrorFilter[], calls: () => T, onChecked?: (cause?: Fault) => void): T {
    for (const filter of filters) this.device.pushErrorScope(filter);
    try {
      return calls();
    } finally {
      for (const filter of filters.toReversed()) {
        const settle = (error: { message: string } | null) => {
          this.checks.delete(check);
          if (error) this.found.push(faultOf(filter, error.message.trim()));
          onChecked?.(error ? this.found[this.reported] : undefined);
        };
        const check: Promise<void> = this.device.popErrorScope().then(settle, settle);
        this.checks.add(check);
      }
    }
  }

  /** The first fault that no read had reported when this one began, once all work so far has been checked. */
  async next(): Promise<Fault | undefined> {
    const seen = this.reported;
    await Promise.all(this.checks);
    if (this.found.length === seen) return undefined;
    // One failure fails the work that depends on it too, and all of that is a single report.
    while (this.checks.size > 0) await Promise.all(this.checks);
    this.reported = this.found.length;
    return this.found[seen];
  }
}
