import { slice, sum, toDense } from "@structured-arrays/core";
import {
  type AnyArray,
  floating,
  isKind,
  type Operand,
  sizeOf,
  type VerbArgs,
} from "@structured-arrays/core/protocol";
import { zeros } from "@structured-arrays/fill";
import { isPatterned } from "../pattern";
import { Cotangent } from "./cotangent";
import { copyOf } from "./operands";
import type { Tape } from "./tape";
import { type CustomPullback, Operation, type TracedArray } from "./traced";

/** Verbs whose pullback can give a view of the cotangent, where no axis is summed. */
const MAY_VIEW = /^(add|sub|broadcastTo|reshape|transpose)$/;

/** The parts of `dy` that `concat` took from each of `xs`. A slice may read every entry, so it cuts in halves. */
function split(dy: AnyArray, xs: readonly AnyArray[], axis: number): AnyArray[] {
  if (xs.length === 1) return [dy];
  const first = xs.slice(0, xs.length >> 1);
  const cut = first.reduce((length, x) => length + x.shape[axis], 0);
  return split(slice(dy, axis, 0, cut), first, axis).concat(
    split(slice(dy, axis, cut), xs.slice(first.length), axis),
  );
}

/** One pass over a tape, from the cotangents of some results to those of the parameters. */
export class BackwardPass {
  /** By each array's `id`. The terms that are numbers have their own list, which keeps scalar code quick. */
  private readonly sums: (Cotangent | undefined)[];
  private readonly numbers: (number | undefined)[];

  private hasFilledZeros = false;
  /** Whether a gradient is not finite, perhaps because a zero that was filled in has met an infinite slope. */
  isInDoubt = false;

  /** With `mayFillZeros`, cotangents with many entries are made dense. */
  constructor(
    private readonly tape: Tape,
    private readonly mayFillZeros: boolean,
  ) {
    this.sums = new Array(tape.nodes.length);
    this.numbers = new Array(tape.nodes.length);
  }

  /** Adds a term to the cotangent of `node`. It is `fresh` if nothing else refers to its memory. */
  add(node: TracedArray, term: Operand, fresh: boolean): void {
    if (typeof term === "number") this.numbers[node.id] = (this.numbers[node.id] ?? 0) + term;
    else this.sumOf(node).add(term, fresh);
  }

  run(): void {
    const { nodes } = this.tape;
    for (let id = nodes.length - 1; id >= 0; id--) {
      const { operation } = nodes[id];
      if (!operation) continue;
      const dy = this.sums[id] ? this.takeTotal(id) : this.numbers[id];
      if (dy === undefined) continue;
      if (operation instanceof Operation) this.pull(operation, dy);
      else operation.pull(this, dy);
    }
  }

  /** The gradient of a parameter, in memory of its own, and dense where its structure would save nothing. */
  gradient(leaf: TracedArray): Operand {
    const total = this.total(leaf.id) ?? zeros(leaf.shape, { dtype: floating(leaf.dtype) });
    this.isInDoubt ||= this.hasFilledZeros && !Number.isFinite(sum(total));
    const crowded = isKind(total, "sparse") && !leaf.support && 2 * total.values.length > sizeOf(leaf.shape);
    if (crowded || (isKind(total, "transposed") && total.parent.kind === "dense")) return toDense(total);
    return this.sums[leaf.id]?.owned === false ? copyOf(total) : total;
  }

  sumOf(node: TracedArray): Cotangent {
    this.sums[node.id] ??= new Cotangent(node);
    return this.sums[node.id] as Cotangent;
  }

  private total(id: number): Operand | undefined {
    const terms = this.sums[id];
    const number = this.numbers[id];
    if (!terms) return number;
    if (number !== undefined) terms.add(number, true);
    const total = terms.total(this.mayFillZeros);
    this.hasFilledZeros ||= terms.hasFilledZeros;
    return total;
  }

  private takeTotal(id: number): Operand | undefined {
    const total = this.tape.within(() => this.total(id));
    this.sums[id] = undefined;
    return total;
  }

  private pull(operation: Operation, dy: Operand): void {
    const { verb, inputs } = operation;
    if (verb === "slice" && !isPatterned(dy)) {
      const [, axis, start, end] = operation.args as VerbArgs["slice"];
      this.sumOf(inputs[0] as TracedArray).addSlab(axis, { values: dy as AnyArray, start, end });
      return;
    }
    // A caller's rule never runs in the arena, as it may keep what it makes.
    const custom = verb === "customVjp" ? (operation.pullback as CustomPullback)(dy) : undefined;
    const pieces =
      verb === "concat" &&
      isPatterned(dy) &&
      split(dy as AnyArray, ...(operation.args as VerbArgs["concat"]));
    for (let index = 0; index < inputs.length; index++) {
      const input = inputs[index];
      if (!input) continue;
      if (custom) this.add(input, custom[index] as Operand, false);
      else if (pieces) this.add(input, pieces[index], pieces[index] !== dy);
      else if (typeof dy !== "number" || input.shape.length) this.pullArray(operation, dy, input, index);
      else this.add(input, operation.pullback(dy, operation, index) as Operand, false);
    }
  }

  private pullArray(operation: Operation, dy: Operand, input: TracedArray, index: number): void {
    const contribute = () => {
      const term = operation.pullback(dy, operation, index, input.support) as Operand;
      const isView =
        MAY_VIEW.test(operation.verb) && sizeOf((dy as AnyArray).shape ?? []) === sizeOf(input.shape);
      const shared = term === operation.gradient ? !this.tape.arena : term === dy || isView;
      // It may now be written to, so another pass must work it out again.
      if (!shared && term === operation.gradient) operation.gradient = undefined;
      this.add(input, term, !shared);
    };
    // A parameter's gradient is made outside the arena, which saves copying it out.
    if (input.operation) this.tape.within(contribute);
    else contribute();
  }
}
