// The host hears of a failure long after it has queued later work. From the failure on, the device skips every
// write in place, so arrays keep their last good values. The journal then lets the host take back its own part.
import type { Fault } from "./faults";

/** Something that is tied to one dispatch. Dispatches are numbered in the order in which they are recorded. */
export interface Failure {
  readonly at: number;
  readonly fault: Fault;
}

/** What a shader writes to the status buffer to say that this dispatch refused. It is never 0. */
export function stampOf(at: number): number {
  return (at % 2 ** 31) + 1;
}

/** The work since the device was opened or last recovered, as far as no read has yet confirmed it. */
export class Journal {
  /** The earliest failure that is known. */
  failure: Failure | undefined;
  private possibleRefusals: Failure[] = [];
  private undos: { readonly at: number; readonly undo: () => void }[] = [];

  /** Whether only the status buffer can tell that the work succeeded. */
  get needsStatus(): boolean {
    return this.possibleRefusals.length > 0;
  }

  mayRefuse(at: number, fault: Fault): void {
    this.possibleRefusals.push({ at, fault });
  }

  ifUndone(at: number, undo: () => void): void {
    this.undos.push({ at, undo });
  }

  fail(failure: Failure): void {
    if (!this.failure || failure.at < this.failure.at) this.failure = failure;
  }

  noteRefusal(stamp: number): void {
    const refusal = this.possibleRefusals.find(({ at }) => stampOf(at) === stamp);
    if (refusal) this.fail(refusal);
  }

  /** Forgets the dispatches before `end`, which have succeeded. */
  confirm(end: number): void {
    this.possibleRefusals = this.possibleRefusals.filter(({ at }) => at >= end);
    this.undos = this.undos.filter(({ at }) => at >= end);
  }

  /** Takes back what was tied to the dispatches from `start` on, last first. */
  undo(start: number): void {
    for (const { at, undo } of this.undos.splice(0).reverse()) if (at >= start) undo();
  }
}
