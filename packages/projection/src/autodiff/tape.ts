import type { Arena } from "@structured-arrays/core/kernels";
import { tracedFamily } from "./record";
import { Snapshots } from "./snapshots";
import type { TracedArray } from "./traced";

/** The traced arrays of one call, in the order in which they were made. */
export class Tape {
  readonly family = tracedFamily;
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
