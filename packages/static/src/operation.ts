import type { AnyArray, BasicVerbs, DType, Operand, Shape } from "@structured-arrays/core/protocol";
import type { StaticArray } from "./array";
import type { Kernel } from "./batch/kernel";

/** A function of one or two items. One that takes a single operand gets it as both `a` and `b`. */
export interface Operation {
  /** Checks the items' shapes, and gives that of the result. */
  readonly shape: (verb: string, a: Shape, b: Shape) => Shape;
  /** The result's dtype, from the wider of the operands'. */
  readonly dtype: (common: DType) => DType;
  /** Writes the unrounded result to `out`, which may be an operand, or answers false and writes nothing. */
  readonly run: (out: StaticArray, a: StaticArray, b: StaticArray) => unknown;
  /** The result for checked operands of which one is traced. It is `undefined` if it fails and may not throw. */
  readonly traced: (a: AnyArray, b: AnyArray, call: TracedCall) => Operand | undefined;
  readonly kernel?: Kernel;
  /** Whether it is a product or a reduction: a result of rank 0 is a number, and integers must fit and do not wrap. */
  readonly reduces?: true;
}

/** Throws for an operation that failed, on the given item if that was in a batch. */
export type Refusal = (verb: string, item?: number) => never;

export interface TracedCall {
  readonly verb: string;
  readonly verbs: BasicVerbs;
  /** The shape of one item of the result. */
  readonly shape: Shape;
  /** The axes before those: the number of items if an operand is a batch, and otherwise none. */
  readonly lead: Shape;
  readonly refuse: Refusal | undefined;
}
