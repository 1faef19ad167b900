// One run of a caller's function, which can then push tangents forwards or pull cotangents back any number of times.
import type { Arena } from "@structured-arrays/core/kernels";
import {
  asOperand,
  canVary,
  isKind,
  isTraced,
  listOf,
  mapLeaves,
  type Operand,
  type Sparse,
  type Tangents,
} from "@structured-arrays/core/protocol";
import { BackwardPass } from "../backward";
import { tangentFor } from "../jvp";
import { constrains, project } from "../project";
import { isOnTape, record } from "../reverse";
import { Tape } from "../tape";
import { Operation, type TapeArray } from "../traced";

/** A tape that records scalar code in full too, since its shortcuts only run backwards. */
class TwoWayTape extends Tape {
  override readonly read = () => undefined;
  override readonly combine = () => undefined;
}

/** The leaves of a tree that can vary, in order. */
function varyingLeaves(verb: string, tree: unknown): Operand[] {
  const leaves: Operand[] = [];
  mapLeaves(verb, tree, (leaf) => {
    const x = asOperand(verb, leaf);
    if (canVary(x)) leaves.push(x);
    return leaf;
  });
  return leaves;
}

/** The derivative of a function at one point. Its inputs and outputs are the leaves that can vary. */
export class Linearisation {
  /** The tree that the function returned. */
  readonly output: unknown;
  readonly inputs: readonly Operand[];
  readonly outputs: readonly Operand[];
  private readonly tape: Tape;
  private parameters: readonly TapeArray[] = [];
  private readonly results: readonly (TapeArray | undefined)[];

  /** The values of `f` last until `arena` is reset. */
  constructor(
    readonly verb: string,
    readonly arena: Arena | undefined,
    f: (x: unknown) => unknown,
    x: unknown,
  ) {
    const tape = new TwoWayTape(verb, true, arena);
    this.tape = tape;
    this.output = record(tape, x, (traced) => {
      this.parameters = varyingLeaves(verb, traced) as TapeArray[];
      return f(traced);
    }).output;
    const leaves = varyingLeaves(verb, this.output);
    this.results = leaves.map((y) => (isOnTape(y, tape) ? y : undefined));
    this.inputs = this.parameters.map(({ inner }) => inner);
    this.outputs = leaves.map((y, i) => this.results[i]?.inner ?? y);
  }

  /** Whether the function calls a `customVjp`, which has no forward rule. */
  get hasCustomRule(): boolean {
    return this.tape.nodes.some(({ source }) => source && !(source instanceof Operation));
  }

  /** The tangent of each output, from that of one input. */
  push(input: number, tangent: Operand): Tangents {
    const { nodes, verbs } = this.tape;
    const tangents = new Array<Operand | undefined>(nodes.length);
    const { id, inner } = this.parameters[input];
    tangents[id] = tangentFor(inner, this.projected(tangent, input));
    for (const node of nodes) {
      const operation = node.source as Operation | undefined;
      if (!operation || (operation.outputs && operation.outputs.find(Boolean) !== node)) continue;
      const given = operation.inputs.map((x) => x && tangents[x.id]);
      if (given.every((t) => t === undefined)) continue;
      const found = listOf(operation.derivative.forward(given, operation, verbs));
      for (const [i, result] of (operation.outputs ?? [node]).entries())
        if (result) tangents[result.id] = tangentFor(result.inner, found[i]);
    }
    return this.results.map((y) => y && tangents[y.id]);
  }

  /** The cotangent of each input, from that of one output. */
  pull(output: number, cotangent: Operand): Tangents {
    const result = this.results[output];
    if (!result) return [];
    const pass = new BackwardPass(this.tape, false);
    pass.add(result, cotangent, false);
    pass.run();
    return this.parameters.map((x, i) => this.projected(pass.gradient(x), i));
  }

  /** The positions at which a sparse input can vary. */
  supportOf(input: number): Sparse | undefined {
    const { inner, support } = this.parameters[input];
    return support && !isTraced(inner) && isKind(support, "sparse") ? support : undefined;
  }

  private projected(tangent: Operand, input: number): Operand {
    const { inner, support } = this.parameters[input];
    if (!constrains(inner)) return tangent;
    // A product costs what the entries do, where a projection would take the tangents one at a time. Under any
    // transformation but `jit`, the support may be wider than the pattern.
    const isPattern = !isTraced(inner) || inner.tracer.takesAllCalls;
    return support && isPattern ? this.tape.verbs.mul(tangent, support) : project(tangent, inner, this.verb);
  }
}
