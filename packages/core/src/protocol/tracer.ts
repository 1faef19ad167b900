// A transformation such as `grad` or `vmap` runs a function on stand-ins for its arguments. Every verb that meets one
// hands its call to the stand-in's tracer. Tracers nest, and the one that started last takes the call.

import type { ScalarOp } from "../scalar/expression";
import type { BasicVerbs } from "./basic-verbs";
import { newStorage } from "./dtype";
import { fail } from "./errors";
import type { AnyArray, Operand, Traced } from "./kinds";
import { type Call, makeCall, type Operands, type Params, type Primitive, type Results } from "./primitive";

export interface Tracer {
  /** The transformation's name, for messages. */
  readonly verb: string;
  /** From `nextLevel`. A traced array holds only values of lower levels. */
  readonly level: number;
  /** For packages that do not import core. */
  readonly verbs: BasicVerbs;
  /** Whether it also takes calls that have no traced operand, as `jit` must to see the arrays that a function captures. */
  readonly takesAllCalls?: boolean;
  /** For a tracer that takes all calls: the arrays that a verb made from a caller's numbers, which nothing can write to. */
  readonly fixed?: WeakSet<object>;
  isRunning: boolean;
  /** Answers a call in which it has the highest level, usually by `rerun` on the values inside its own operands. */
  process(call: Call): Results;
  /** Throws if the function that is being traced must not write to this array. */
  checkWrite?(verb: string, destination: AnyArray): void;
  /** For a tracer that takes all calls: a choice that depends on the entries of arrays, which each later call must repeat. */
  choose?<X extends Operand | Operands>(x: X, choice: (x: X) => boolean): boolean;
  // Scalar code is mostly these two kinds of call, which cost less to answer than to check in full. `undefined` declines.
  /** `get`, at a checked row-major position. */
  read?(x: Traced, position: number): Operand | undefined;
  /** An elementwise function of one or two operands with no axes. For one, `b` is 0. */
  combine?(op: ScalarOp, a: Operand, b: Operand): Operand | undefined;
}

interface Tracing {
  levels: number;
  /** The tracers whose functions are running, outermost first. */
  running: readonly Tracer[];
  /** The innermost of them that takes all calls. */
  takingAll: Tracer | undefined;
}

function sharedState(): Tracing {
  const host = globalThis as unknown as Record<symbol, Tracing | undefined>;
  const key = Symbol.for("structured-arrays.tracing.1");
  host[key] ??= { levels: 0, running: [], takingAll: undefined };
  return host[key];
}

/** What is being traced now. All copies of the packages share it, so that their transformations nest. */
export const tracing: Tracing = /* @__PURE__ */ sharedState();

/** A level above that of every tracer so far. */
export function nextLevel(): number {
  return ++tracing.levels;
}

/** Calls `f` as if just these tracers were running. */
export function withRunning<T>(running: readonly Tracer[], f: () => T): T {
  const { running: outer, takingAll } = tracing;
  tracing.running = running;
  tracing.takingAll = running.findLast((tracer) => tracer.takesAllCalls);
  try {
    return f();
  } finally {
    tracing.running = outer;
    tracing.takingAll = takingAll;
  }
}

/** Notes that only the running verb has `x`, so that `jit` need not read it again in later calls. */
export function asFixed<X extends object>(x: X): X {
  tracing.takingAll?.fixed?.add(x);
  return x;
}

/** Calls `f` outside every transformation, for work on index arrays and other true constants. */
export function untraced<T>(f: () => T): T {
  return withRunning([], f);
}

/** Runs a caller's function under a tracer, whose arrays are of no use afterwards. */
export function trace<T>(tracer: Tracer, f: () => T): T {
  tracer.isRunning = true;
  try {
    const output = withRunning([...tracing.running, tracer], f);
    const promise = output as PromiseLike<unknown> | undefined;
    if (typeof promise?.then === "function") {
      // It will reject when it next uses a traced array, and this error has said so already.
      promise.then(undefined, () => {});
      fail("autodiff", tracer.verb, "f must not be async; await its inputs first");
    }
    return output;
  } finally {
    tracer.isRunning = false;
  }
}

/** Refuses a tracer whose function has returned. */
export function checkRunning<T extends Tracer>(verb: string, tracer: T): T {
  if (tracer.isRunning) return tracer;
  return fail(
    "autodiff",
    verb,
    "a traced array was used outside the call that traced it; return stopGradient(x) to keep it",
  );
}

/** Refuses a write that would make a running transformation wrong. Whatever writes to a caller's array calls this first. */
export function checkWrite(verb: string, destination: AnyArray): void {
  for (const tracer of tracing.running) tracer.checkWrite?.(verb, destination);
}

/** A choice that depends on how arrays are stored. `jit` makes it again in every call, and traces again if it changes. */
export function choose<X extends Operand | Operands>(x: X, choice: (x: X) => boolean): boolean {
  return tracing.takingAll?.choose?.(x, choice) ?? choice(x);
}

/** The tracer that takes a call on these operands, if any. `floor` is one that takes it unless theirs is higher. */
export function tracerOf(verb: string, operands: Operands, floor?: Tracer): Tracer | undefined {
  let top = floor;
  for (let i = 0; i < operands.length; i++) {
    const x = operands[i];
    const tracer = typeof x === "number" ? undefined : x.tracer;
    if (tracer && checkRunning(verb, tracer).level > (top?.level ?? 0)) top = tracer;
  }
  return top;
}

/** Hands a call to the tracer that takes it, for a package without core. It gives `undefined` if there is none. */
export function traceCall<O extends Operands, P extends Params>(
  primitive: Primitive<O, P>,
  operands: O,
  params: P,
): Results | undefined {
  return tracerOf(primitive.name, operands, tracing.takingAll)?.process(
    makeCall(primitive, operands, params, newStorage),
  );
}

export function isTraced(x: unknown): x is Traced {
  return typeof x === "object" && (x as AnyArray | null)?.tracer !== undefined;
}

/** Whether `x` is a number, or a traced scalar that stands for one. Neither widens the dtype of an array. */
export function isNumberLike(x: Operand): boolean {
  return typeof x === "number" || (x as Traced).isNumber === true;
}

/** The plain value under all the tracers of `x`. Under `vmap` it has more axes, and under `jit` it is an example. */
export function innermost(x: Operand): Operand {
  return isTraced(x) ? innermost(x.inner) : x;
}
