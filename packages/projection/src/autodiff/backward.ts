import {
  type AnyArray,
  choose,
  floating,
  hasStructuralZeros,
  isNumberLike,
  isTraced,
  listOf,
  type Operand,
  type Operands,
  type Step,
  storageOf,
  type Tangents,
  trace,
} from "@structured-arrays/core/protocol";
import { Cotangent } from "./cotangent";
import { pullExactly } from "./filled-zeros";
import { copyOf, memoryOf, ownCopy } from "./operands";
import { LinearTape, type Tape } from "./tape";
import { type Operation, TapeArray } from "./traced";

/** Whether a rule has made this term, as against passing on a view of one of the `others`. */
function isNew(term: Operand, others: Operands): boolean {
  if (typeof term === "number") return true;
  const memory = memoryOf(term);
  return others.every((x) => typeof x === "number" || memoryOf(x) !== memory);
}

/** One pass over a tape, from the cotangents of some results to those of the parameters. */
export class BackwardPass {
  /** By each array's `id`. The terms that are numbers have their own list, which keeps scalar code quick. */
  private readonly sums: (Cotangent | undefined)[];
  private readonly numbers: (number | undefined)[];

  /** The values whose cotangent may store zeros that stand for structural ones. */
  private readonly filled = new Set<TapeArray>();

  /** With `mayFillZeros`, cotangents with many entries are made dense. */
  constructor(
    private readonly tape: Tape,
    private readonly mayFillZeros: boolean,
  ) {
    this.sums = new Array(tape.nodes.length);
    this.numbers = new Array(tape.nodes.length);
  }

  /** Adds a term to the cotangent of `node`. It is `fresh` if nothing else refers to its memory. */
  add(node: TapeArray, term: Operand, fresh: boolean): void {
    if (typeof term === "number") this.numbers[node.id] = (this.numbers[node.id] ?? 0) + term;
    else this.sumOf(node).add(term, fresh);
  }

  run(): void {
    const { nodes } = this.tape;
    for (let id = nodes.length - 1; id >= 0; id--) nodes[id].source?.pull(this, nodes[id]);
  }

  /** The cotangent of a parameter, in memory of its own. */
  gradient(leaf: TapeArray): Operand {
    const { arena, verbs } = this.tape;
    const total = this.total(leaf) ?? verbs.zeros(leaf.shape, floating(leaf.dtype));
    if (typeof total === "number" || isTraced(total)) return ownCopy(total);
    const storage = storageOf(total);
    const isShared =
      this.sums[leaf.id]?.owned === false || (ArrayBuffer.isView(storage) && arena?.owns(storage));
    return isShared ? copyOf(total) : total;
  }

  sumOf(node: TapeArray): Cotangent {
    this.sums[node.id] ??= new Cotangent(node);
    return this.sums[node.id] as Cotangent;
  }

  /** The whole cotangent of a value, which is then forgotten; `undefined` if it is structurally zero. */
  takeTotal(node: TapeArray): Operand | undefined {
    const { id } = node;
    const total = this.sums[id] ? this.tape.within(() => this.total(node)) : this.numbers[id];
    this.sums[id] = this.numbers[id] = undefined;
    return total;
  }

  /** Whether the cotangent of a value may store zeros that stand for structural ones. */
  hasFilledZeros(node: TapeArray | undefined): boolean {
    return this.filled.size > 0 && this.filled.has(node as TapeArray);
  }

  markFilled(node: TapeArray): void {
    this.filled.add(node);
  }

  pullOperation(operation: Operation, result: TapeArray): void {
    const { primitive, derivative, inputs, outputs = [result] } = operation;
    const cotangents = outputs.map((output) => output && this.takeTotal(output));
    if (cotangents.every((dy) => dy === undefined)) return;
    const dy = cotangents[0] as Operand;
    operation.hasFilledZeros = outputs.some((output) => this.hasFilledZeros(output));
    for (const input of operation.hasFilledZeros ? inputs : []) if (input) this.filled.add(input);
    if (operation.outputs || !derivative.backward) {
      const terms = this.tape.within(() =>
        pullExactly(
          operation,
          cotangents,
          (step, dys, supports) => this.transpose(operation, step, dys, supports),
          inputs.map((input) => input?.support),
        ),
      );
      for (const [i, term] of terms.entries())
        if (term !== undefined) this.add(inputs[i] as TapeArray, term, false);
    } else if (primitive.isWindow && !choose(dy, hasStructuralZeros)) {
      const [axis, start, end] = operation.params as number[];
      this.sumOf(inputs[0] as TapeArray).addSlice(axis, { values: dy as AnyArray, start, end });
    } else {
      inputs.forEach((input, index) => {
        // A parameter's gradient is made outside the arena, which saves copying it out.
        if (input?.source) this.tape.within(() => this.pullInput(operation, dy, input, index));
        else if (input) this.pullInput(operation, dy, input, index);
      });
    }
  }

  private total(node: TapeArray): Operand | undefined {
    const { id } = node;
    const terms = this.sums[id];
    const number = this.numbers[id];
    if (!terms) return number;
    if (number !== undefined) terms.add(number, true);
    const total = terms.total(this.mayFillZeros);
    if (terms.hasFilledZeros) this.filled.add(node);
    return total;
  }

  private pullInput(operation: Operation, dy: Operand, input: TapeArray, index: number): void {
    const { derivative, operands, results } = operation;
    const { verbs } = this.tape;
    const [term] = pullExactly(
      operation,
      [dy],
      (step, [cotangent], [support]) => [
        derivative.backward?.(cotangent as Operand, step, index, verbs, support as AnyArray | undefined),
      ],
      [input.support],
    );
    if (term === undefined) return;
    // A residual is of no further use, unless the tape may run backwards again.
    const kept = this.tape.lasts ? results : [operation.value];
    this.add(
      input,
      term,
      isNew(term, [dy, ...kept]) && (operation.primitive.variadic || isNew(term, operands)),
    );
  }

  /** A forward rule is linear in its tangents, so recording it and running that backwards gives the cotangents. */
  private transpose(
    { inputs, derivative }: Operation,
    step: Step,
    cotangents: Tangents,
    supports: Tangents,
  ): Tangents {
    const tape = new LinearTape(this.tape.verb, true);
    const tangents = inputs.map((x, i) => {
      const dtype = floating(x?.dtype ?? "float64");
      const support = supports[i] as AnyArray | undefined;
      return (
        x &&
        new TapeArray(tape, isNumberLike(x) ? 0 : tape.verbs.zeros(x.shape, dtype), dtype, false, support)
      );
    });
    const results = listOf(trace(tape, () => derivative.forward(tangents, step, tape.verbs)));
    const pass = new BackwardPass(tape, false);
    cotangents.forEach((dy, i) => {
      if (dy !== undefined && (results[i] as AnyArray | undefined)?.tracer === tape)
        pass.add(results[i] as TapeArray, dy, false);
    });
    pass.run();
    return tangents.map((tangent) => tangent && pass.total(tangent));
  }
}
