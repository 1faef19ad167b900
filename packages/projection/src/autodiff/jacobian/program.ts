// A linear function, written down as the calls that it makes on its argument.
import {
  type AnyArray,
  type Call,
  isNumberLike,
  isTraced,
  type Layout,
  listOf,
  nextLevel,
  type Operand,
  type Operands,
  type Params,
  type Primitive,
  type Results,
  rerun,
  sizeOf,
  type Tangents,
  TracedArray,
  type Tracer,
  trace,
} from "@structured-arrays/core/protocol";
import { derivativeVerbs } from "../verbs";
import type { LinearFunction } from "./units";

/** A value that is linear in the argument. It is known by its identity. */
export type Variable = Layout;

export interface LinearCall {
  readonly primitive: Primitive;
  readonly params: Params;
  /** A number is an index into the constants. */
  readonly operands: readonly (Variable | number)[];
  readonly results: readonly Variable[];
}

/** It holds no array. Its constants are kept apart, since an outer transformation may be tracing them. */
export interface LinearProgram {
  readonly input: Variable;
  readonly calls: readonly LinearCall[];
  readonly outputs: readonly (Variable | undefined)[];
}

class Linear extends TracedArray<Recorder> {
  constructor(
    recorder: Recorder,
    readonly variable: Variable,
    isNumber = false,
  ) {
    super(recorder, isNumber ? 0 : derivativeVerbs.zeros(variable.shape, variable.dtype), variable.dtype);
  }
}

/** Notes each call, and computes nothing. */
class Recorder implements Tracer {
  readonly level = nextLevel();
  readonly verbs = derivativeVerbs;
  readonly calls: LinearCall[] = [];
  readonly constants: Operand[] = [];
  isRunning = false;

  constructor(readonly verb: string) {}

  variableOf(x: Operand | undefined): Variable | undefined {
    return isTraced(x) && x.tracer === this ? (x as Linear).variable : undefined;
  }

  process(call: Call): Results {
    const { primitive, params, layouts } = call;
    const operands = call.operands.map((x) => this.variableOf(x) ?? this.constants.push(x) - 1);
    const results = (layouts ?? [call]).map(({ shape, dtype }) => ({ shape, dtype }));
    this.calls.push({ primitive, params, operands, results });
    const givesNumber =
      primitive.givesNumber || (primitive.scalar !== undefined && call.operands.every(isNumberLike));
    const traced = results.map((y) => new Linear(this, y, givesNumber && y.shape.length === 0));
    return layouts ? traced : traced[0];
  }
}

/** The calls that the results of `f` need, and their constants. */
export function recordLinear(verb: string, f: LinearFunction, input: Variable): [LinearProgram, Operands] {
  const recorder = new Recorder(verb);
  const outputs = trace(recorder, () => f(new Linear(recorder, input))).map((y) => recorder.variableOf(y));
  const needed = new Set<unknown>(outputs);
  const constants: Operand[] = [];
  const calls = recorder.calls.reverse().flatMap((call) => {
    if (!call.results.some((y) => needed.has(y))) return [];
    const operands = call.operands.map((x) =>
      typeof x === "number" ? constants.push(recorder.constants[x]) - 1 : x,
    );
    for (const x of operands) needed.add(x);
    return { primitive: call.primitive, params: call.params, operands, results: call.results };
  });
  return [{ input, calls: calls.reverse(), outputs }, constants];
}

/** Runs a program on values of any type, each of which is dropped after its last use. */
export function interpret<T>(
  { input, calls, outputs }: LinearProgram,
  argument: T,
  step: (call: LinearCall, values: readonly (T | undefined)[]) => readonly T[],
): (T | undefined)[] {
  const lastUse = new Map<unknown, LinearCall | undefined>();
  for (const call of calls) for (const x of call.operands) lastUse.set(x, call);
  for (const y of outputs) lastUse.delete(y);
  const known = new Map<unknown, T>([[input, argument]]);
  for (const call of calls) {
    const results = step(
      call,
      call.operands.map((x) => known.get(x)),
    );
    for (const x of call.operands) if (lastUse.get(x) === call) known.delete(x);
    for (const [i, y] of call.results.entries()) known.set(y, results[i]);
  }
  return outputs.map((y) => known.get(y));
}

/** The results of a call on these values of its variables. One that is left out is zero. */
export function runCall(call: LinearCall, values: Tangents, constants: Operands): Operands {
  const zero = ({ shape, dtype }: Variable): AnyArray => derivativeVerbs.zeros(shape, dtype);
  const operands = call.operands.map((x, i) =>
    typeof x === "number" ? constants[x] : (values[i] ?? zero(x)),
  );
  return listOf(rerun<Results>(call, operands));
}

/** The function that a program stands for. */
export function functionOf(program: LinearProgram, constants: Operands): LinearFunction {
  return (x) => interpret(program, x, (call, values) => runCall(call, values, constants));
}

/** Whether each element of every result depends on the same element of the argument alone. */
export function isElementwise({ input, calls }: LinearProgram): boolean {
  return calls.every(
    ({ primitive, results }) =>
      (primitive.scalar || primitive.copies || primitive.keepsOrder) &&
      sizeOf(results[0].shape) === sizeOf(input.shape),
  );
}
