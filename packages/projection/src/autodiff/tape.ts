import type { Arena } from "@structured-arrays/core/kernels";
import type { Recorder } from "@structured-arrays/core/protocol";
import { tracedFamily } from "./record";
import { recordArithmetic, recordRead } from "./scalar";
import { Snapshots } from "./snapshots";
import type { TracedArray } from "./traced";

/** The traced arrays of one call, in the order in which they were made. */
export class Tape implements Recorder {
  readonly family = tracedFamily;
  readonly read = recordRead;
  readonly combine = recordArithmetic;
  readonly nodes: TracedArray[] = [];
  readonly snapshots: Snapshots;
  recording = true;

  /** A tape with an `arena` is run backwards once, before its call returns. One without may be kept. */
  constructor(
    readonly verb: string,
    readonly arena?: Arena,
  ) {
    this.snapshots = new Snapshots(!arena);
  }

  /** Runs verbs whose results die with the tape. */
  within<T>(f: () => T): T {
    return this.arena ? this.arena.run(f) : f();
  }
}
