// The tracer of `jit`. It runs each call on the arguments of the first call, and notes it in a graph.
import {
  type AnyArray,
  type Call,
  type DType,
  dtypeOf,
  isTraced,
  listOf,
  nextLevel,
  type Operand,
  type Operands,
  type Results,
  rerun,
  shapeOf,
  TracedArray,
  type Tracer,
  untraced,
} from "../protocol";
import { Conditions } from "../transforms/conditions";
import { basicVerbs } from "../verbs/basic";
import { isImmutable, isPure, type Node, type Value } from "./graph";
import { Guards } from "./guards";
import { rowOf } from "./lists";
import { refuseWrite, Writes } from "./writes";

export class Recorded extends TracedArray<Recorder> {
  readonly value: Value;

  constructor(recorder: Recorder, example: Operand, numberDType?: DType) {
    super(recorder, example, numberDType);
    this.value = { shape: this.shape, dtype: dtypeOf(example), example, constant: undefined };
  }
}

export class Recorder implements Tracer {
  readonly verb = "jit";
  readonly level = nextLevel();
  readonly verbs = basicVerbs;
  readonly takesAllCalls = true;
  readonly conditions = new Conditions();
  readonly writes = new Writes();
  readonly checkWrite = refuseWrite;
  readonly fixed = new WeakSet<object>();
  readonly nodes: Node[] = [];
  private readonly constants = new Map<Operand, Value>();
  private readonly rows = new Map<Value, { readonly matrix: Value; readonly row: number }>();
  private readonly guards = new Guards();
  isRunning = false;

  valueOf(x: Operand): Value {
    if ((x as AnyArray).tracer === this) return (x as Recorded).value;
    // A map would take −0 for 0, and numbers need no sharing.
    const value = this.constants.get(x) ?? {
      shape: shapeOf(x),
      dtype: dtypeOf(x),
      example: x,
      constant: x,
      isFixed: isImmutable(x) || this.fixed.has(x as AnyArray),
    };
    if (typeof x !== "number") this.constants.set(x, value);
    if (!value.isFixed) this.writes.used(x as AnyArray);
    return value;
  }

  /** A stand-in for one row of an argument's matrix. */
  rowOf(matrix: Recorded, row: number): Recorded {
    const standIn = new Recorded(this, rowOf(matrix.inner as AnyArray, row));
    const run: Node["run"] = ([x]) => [rowOf(x as AnyArray, row)];
    this.nodes.push({
      primitive: undefined,
      params: [],
      operands: [matrix.value],
      results: [standIn.value],
      run,
    });
    this.rows.set(standIn.value, { matrix: matrix.value, row });
    return standIn;
  }

  /** The matrix in the place of its rows, if these are all of them in order. */
  private joined(parts: Value[]): Value[] {
    const matrix = this.rows.get(parts[0])?.matrix;
    const isInPlace = (x: Value, i: number) =>
      this.rows.get(x)?.matrix === matrix && this.rows.get(x)?.row === i;
    return matrix?.shape[0] === parts.length && parts.every(isInPlace) ? [matrix] : parts;
  }

  choose<X extends Operand | Operands>(given: X, choice: (x: X) => boolean): boolean {
    const own = (x: Operand): Operand => (isTraced(x) && x.tracer.level > this.level ? own(x.inner) : x);
    const values = listOf<Operand>(given).map((x) => this.valueOf(own(x)));
    const examples = values.map(({ example }) => example);
    const isList = Array.isArray(given);
    const guards = isList
      ? this.guards.ofList(values, choice as never)
      : this.guards.ofOne(values[0], choice as never);
    for (const guard of guards) this.nodes.push(guard);
    return choice((isList ? examples : examples[0]) as X);
  }

  process(call: Call): Results {
    const { primitive, params, layouts } = call;
    this.conditions.used(call.operands);
    const given = call.operands.map((x) => this.valueOf(x));
    const operands = primitive.assembles ? this.joined(given) : given;
    const step = { primitive, params };
    const examples = untraced(() =>
      rerun<Results>(
        step,
        operands.map(({ example }) => example as Operand),
      ),
    );
    const outputs = listOf(examples).map((x, i) => new Recorded(this, x, (layouts?.[i] ?? call).dtype));
    const results = outputs.map(({ value }) => value);
    const isFixed = operands.every(({ constant }) => constant !== undefined && isImmutable(constant));
    if (isFixed && isPure({ primitive, results }) && listOf(examples).every(isImmutable)) return examples;
    const node: Node = {
      primitive,
      params,
      operands,
      results,
      run: (xs) => listOf(rerun<Results>(step, xs)),
    };
    this.nodes.push(node);
    this.guards.made(node);
    for (const output of outputs) this.conditions.made(call.verb, output);
    return Array.isArray(examples) ? outputs : outputs[0];
  }
}
