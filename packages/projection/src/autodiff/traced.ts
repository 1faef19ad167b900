import {
  type AnyArray,
  checkReadable,
  type Device,
  type DType,
  type Family,
  fail,
  type Index,
  type Operand,
  type Shape,
  type Sparse,
  showList,
  type Traced,
  type Verb,
  type VerbArgs,
} from "@structured-arrays/core/protocol";
import type { BackwardPass } from "./backward";
import { shapeOf } from "./operands";
import type { Forward, Pullback } from "./pullbacks/types";
import type { Tape } from "./tape";

/** A caller's rule, which gives the term of every input at once. */
export type CustomPullback = (dy: Operand) => (Operand | undefined)[];

/** How a traced array was computed. `inputs` has the traced arguments, each at its own index. */
export class Operation implements Forward {
  value: Operand = 0;
  gradient: AnyArray | undefined = undefined;

  constructor(
    readonly verb: Verb | "customVjp",
    readonly inputs: readonly (TracedArray | undefined)[],
    readonly pullback: Pullback | CustomPullback,
    readonly args: VerbArgs[Verb],
    readonly run: Forward["run"],
  ) {}
}

/** A lighter record than an `Operation`, for a result that is a number. */
export interface ScalarStep {
  pull(pass: BackwardPass, dy: Operand): void;
}

/** The stand-in for a value while a tape records. A scalar's `primal` is a number, as in a plain call. */
export class TracedArray implements Traced {
  readonly kind = "traced";
  readonly id: number;
  readonly dtype: DType;
  readonly shape: Shape;
  readonly origin: Index | undefined;
  readonly device: Device | undefined;

  /** A `borrowed` primal is in the caller's memory, and not in the tape's. */
  constructor(
    readonly tracer: Tape,
    readonly primal: Operand,
    scalarDType: DType,
    readonly borrowed: boolean,
    readonly support?: Sparse,
    readonly operation?: Operation | ScalarStep,
  ) {
    const array = typeof primal === "number" ? undefined : primal;
    this.id = tracer.nodes.push(this) - 1;
    this.dtype = array?.dtype ?? scalarDType;
    this.shape = shapeOf(primal);
    this.origin = array?.origin;
    this.device = array?.device;
  }
  get family(): Family {
    return this.tracer.family;
  }
  get data(): unknown {
    return checkReadable("data", this);
  }
  get(): void {
    checkReadable("get", this);
  }
  toDense(): void {
    checkReadable("toDense", this);
  }
  [Symbol.toPrimitive](): never {
    return fail(
      "autodiff",
      "grad",
      "a traced value is not a number; use verbs such as div(x, 3), or stopGradient",
    );
  }
  [Symbol.for("nodejs.util.inspect.custom")](): string {
    return `traced ${this.dtype} ${showList(this.shape)}`;
  }
}

export function isTraced(x: unknown): x is TracedArray {
  return typeof x === "object" && (x as AnyArray | null)?.tracer !== undefined;
}

/** Refuses a traced array that its tape, or this other `tape`, is not recording now. */
export function checkLive(verb: string, x: TracedArray, tape = x.tracer): Tape {
  if (x.tracer === tape && tape.recording) return tape;
  return fail(
    "autodiff",
    verb,
    "a traced array was used outside the call that traced it; return stopGradient(x) to keep it",
  );
}
