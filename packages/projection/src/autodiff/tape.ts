import type { Arena } from "@structured-arrays/core/kernels";
import { type Operand, sizeOf } from "@structured-arrays/core/protocol";
import { Cotangent } from "./cotangent";
import { Snapshots } from "./snapshots";
import type { Operation, TracedArray } from "./traced";

/** Verbs whose pullback can give a view of the cotangent, where no axis is summed. */
const MAY_VIEW = /^(add|sub|broadcastTo|reshape|transpose)$/;

/** The traced arrays of one call, in the order in which they were made. */
export class Tape {
  readonly nodes: TracedArray[] = [];
  readonly snapshots: Snapshots;
  recording = true;

  /** A tape with an `arena` is run backwards once, before its call returns. One without may be kept. */
  constructor(
    readonly verb: string,
    readonly arena?: Arena,
  ) {
    this.snapshots = new Snapshots(verb, !arena);
  }

  /** Runs verbs whose results die with the tape. */
  within<T>(f: () => T): T {
    return this.arena ? this.arena.run(f) : f();
  }

  /** Pulls the cotangents of some results back to the parameters. Both are listed by their arrays' `id`. */
  backward(sums: (Cotangent | undefined)[]): void {
    for (let id = this.nodes.length - 1; id >= 0; id--) {
      const sum = sums[id];
      const node = this.nodes[id];
      const { operation } = node;
      if (!sum || !operation) continue;
      sums[id] = undefined;
      const total = this.within(() => sum.total());
      if (total === undefined) continue;
      const dy = operation.prepare?.(total) ?? total;
      operation.inputs.forEach((input, index) => {
        if (!input) return;
        const target = sums[input.id] ?? new Cotangent(input);
        sums[input.id] = target;
        const contribute = () => {
          const term = operation.pullback(dy, operation, index, input.support);
          target.add(term, typeof term === "number" || !this.isShared(term, dy, node, input));
        };
        // A parameter's gradient is made outside the arena, which saves copying it out.
        if (input.operation) this.within(contribute);
        else contribute();
      });
    }
  }

  private isShared(term: Operand, dy: Operand, node: TracedArray, input: TracedArray): boolean {
    const { verb, gradient } = node.operation as Operation;
    if (term === gradient) return !this.arena;
    return term === dy || (MAY_VIEW.test(verb) && sizeOf(node.shape) === sizeOf(input.shape));
  }
}
