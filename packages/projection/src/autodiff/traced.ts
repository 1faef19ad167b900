import {
  type AnyArray,
  type Derivative,
  type DType,
  type Operand,
  type Operands,
  type Params,
  type Primitive,
  type Step,
  TracedArray,
} from "@structured-arrays/core/protocol";
import type { BackwardPass } from "./backward";
import type { Tape } from "./tape";

/** How the cotangents of some results reach the arrays that they were computed from. */
export interface Pullable {
  pull(pass: BackwardPass, result: TapeArray): void;
}

/** A recorded call. `inputs` has the operands that are on the tape, each at its own index. */
export class Operation implements Step, Pullable {
  readonly value: Operand;
  /** The arrays on the tape for the results, if there are several. */
  outputs: (TapeArray | undefined)[] | undefined = undefined;
  hasFilledZeros = false;

  constructor(
    readonly primitive: Primitive,
    readonly derivative: Derivative,
    readonly inputs: readonly (TapeArray | undefined)[],
    readonly operands: Operands,
    readonly params: Params,
    readonly results: Operands,
  ) {
    this.value = results[0];
  }

  pull(pass: BackwardPass, result: TapeArray): void {
    pass.pullOperation(this, result);
  }
}

/** The stand-in for a value while a tape records. */
export class TapeArray extends TracedArray<Tape> {
  readonly id: number;

  /** A `borrowed` value is in the caller's memory, and not in the tape's. One with no `source` is a parameter. */
  constructor(
    tape: Tape,
    inner: Operand,
    numberDType: DType,
    readonly borrowed: boolean,
    readonly support?: AnyArray,
    readonly source?: Pullable,
  ) {
    super(tape, inner, numberDType);
    this.id = tape.nodes.push(this) - 1;
  }
}
