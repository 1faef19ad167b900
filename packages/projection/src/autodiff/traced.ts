// The traced array and its family, which refer to each other.
import {
  type AnyArray,
  type Call,
  type Device,
  type DType,
  type Family,
  fail,
  type Index,
  isFloat,
  type Operand,
  type Shape,
  type Sparse,
  showList,
  type Traced,
  type Verb,
  type VerbArgs,
} from "@structured-arrays/core/protocol";
import { shapeOf } from "./operands";
import { pullbacks } from "./pullbacks/table";
import type { Forward, Pullback } from "./pullbacks/types";
import { supportOf } from "./support";
import type { Tape } from "./tape";

/** How a traced array was computed. `inputs` has the traced arguments, each at its own index. */
export interface Operation extends Forward {
  readonly verb: Verb | "customVjp";
  readonly inputs: readonly (TracedArray | undefined)[];
  readonly pullback: Pullback;
  /** A caller's code, which turns the cotangent into what `pullback` takes. It never runs in the arena. */
  readonly prepare?: (dy: Operand) => Operand;
}

/** Which arguments' values a verb's pullback reads: those beside a traced one, or all. Most read none. */
const READS: Partial<Record<Verb, "others" | "all">> = {
  mul: "others",
  matmul: "others",
  dot: "others",
  kron: "others",
  ...Object.fromEntries(
    "div pow maximum minimum abs log tanhPullback sigmoidPullback reluPullback where max min prod norm det solve"
      .split(" ")
      .map((verb) => [verb, "all"]),
  ),
};

export function isView(verb: string): boolean {
  return verb === "reshape" || verb === "transpose";
}

function refuseRead(verb: string): never {
  return fail("autodiff", verb, "cannot read a traced array; use core's verbs, or stopGradient");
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
    readonly tape: Tape,
    readonly primal: Operand,
    scalarDType: DType,
    readonly borrowed: boolean,
    readonly support?: Sparse,
    readonly operation?: Operation,
  ) {
    const array = typeof primal === "number" ? undefined : primal;
    this.id = tape.nodes.push(this) - 1;
    this.dtype = array?.dtype ?? scalarDType;
    this.shape = shapeOf(primal);
    this.origin = array?.origin;
    this.device = array?.device;
  }
  get family(): Family {
    return tracedFamily;
  }
  get data(): never {
    return refuseRead("data");
  }
  get(): never {
    return refuseRead("get");
  }
  toDense(): never {
    return refuseRead("toDense");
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
  return (x as AnyArray | undefined)?.tape !== undefined;
}

/** Refuses a traced array that its tape, or this other `tape`, is not recording now. */
export function checkLive(verb: string, x: TracedArray, tape = x.tape): Tape {
  if (x.tape === tape && tape.recording) return tape;
  return fail(
    "autodiff",
    verb,
    "a traced array was used outside the call that traced it; return stopGradient(x) to keep it",
  );
}

/** An argument with plain values for traced ones. Lists are copied, as a caller may reuse an index. */
function untrace(arg: unknown): unknown {
  return isTraced(arg) ? arg.primal : Array.isArray(arg) ? arg.map(untrace) : arg;
}

function record(traced: VerbArgs[Verb], call: Call): Operand | undefined {
  const { verb, run } = call;
  const operands = (verb === "concat" ? traced[0] : traced) as readonly unknown[];
  const tape = (operands.find(isTraced) as TracedArray).tape;
  const inputs = operands.map((x) => (isTraced(x) && checkLive(verb, x, tape) ? x : undefined));
  if (call.out) fail("autodiff", verb, "cannot write a traced result to out; leave out away");
  const pullback = pullbacks[verb] as Pullback | "constant" | "unsupported";
  const args = traced.map(untrace) as VerbArgs[Verb];
  const isLoss = verb === "softmaxCrossEntropy";
  if (pullback === "unsupported" || (isLoss && args[3])) return undefined;
  const rounds = verb === "astype" && !isFloat(call.dtype) && call.dtype !== inputs[0]?.dtype;
  if (pullback === "constant" || rounds) return run(...args);

  const reads = isLoss && inputs[1] ? "all" : READS[verb];
  for (let i = 0; reads && i < args.length; i++) {
    const isRead =
      typeof args[i] === "object" && (args[i] as AnyArray).shape && (reads === "all" || inputs[1 - i]);
    const mayChange = inputs[i] ? inputs[i]?.borrowed && !tape.arena : true;
    if (isRead && mayChange) args[i] = tape.within(() => tape.snapshots.keep(args[i] as Operand));
  }
  const operation = {
    verb,
    inputs,
    pullback,
    args,
    run,
    value: 0 as Operand,
    gradient: undefined as AnyArray | undefined,
  };
  if (isLoss && inputs[0]) {
    args[3] = (gradient) => {
      operation.gradient = gradient;
    };
  }
  // The gradient of logits that are a parameter is a final result, so it is made where it can stay.
  const isFinal = isLoss && !inputs[0]?.operation;
  operation.value = isFinal ? run(...args) : tape.within(() => run(...args));
  const borrowed = isView(verb) && !!inputs[0]?.borrowed;
  return new TracedArray(
    tape,
    operation.value,
    call.dtype,
    borrowed,
    supportOf(verb, operation, inputs),
    operation,
  );
}

const tracedFamily: Family = {
  version: 1,
  rules: { any: record },
  standard: (_, verb) => refuseRead(verb),
};
