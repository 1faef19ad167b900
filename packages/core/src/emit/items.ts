// Straight-line code for the elements of one small item, in a loop that takes as many items at a time as there are lanes.
import { type Expr, nodesOf } from "../scalar/expression";
import { rarely } from "../scalar/instructions";
import { lower } from "../scalar/lower";
import { costOf } from "./elementwise";
import { laneCount } from "./lanes";
import {
  ADD_I32,
  at,
  doWhile,
  FunctionBuilder,
  get,
  I32,
  int,
  LESS_U32,
  SELECT,
  STORE_I32,
  SUB_I32,
  set,
  simd,
  when,
} from "./module";
import { type Place, type Stream, StreamCode } from "./streams";
import { ANY_TRUE, NOT, VectorCode } from "./vector-code";

export interface Guarded {
  readonly formulas: readonly Expr[];
  /** The formulas are right only where this holds. */
  readonly condition: Expr;
}

export interface ItemProgram extends Guarded {
  readonly lanes: "float32" | "float64";
  readonly streams: readonly Stream[];
  readonly inputs: readonly Place[];
  /** Each has all the elements of its stream, in order. */
  readonly outputs: readonly Place[];
  /** Shorter formulas to try first. The others are computed only for a vector in which their condition fails. */
  readonly usually?: Guarded | undefined;
}

/** A node's arguments, without the one that only a rare branch computes. */
export function usualArgsOf({ op, args }: Expr): readonly Expr[] {
  return op === rarely ? [args[0], args[2]] : args;
}

/**
 * A module that exports `run(table, count)`, for at least a vector of items, and roughly the nanoseconds that an item takes.
 * The table has the int32 address of each stream. After them, it sets an int32 to other than 0 if a condition failed.
 */
export function emitItems(program: ItemProgram) {
  const { lanes, streams, inputs, outputs, usually } = program;
  const builder = new FunctionBuilder(2);
  const [table, count, index, next] = [0, 1, builder.local(I32), builder.local(I32)];
  const width = laneCount(lanes);
  const memory = new StreamCode(builder, lanes, streams);
  const code = new VectorCode(builder, lanes, (i) => memory.read(inputs[i]));

  /** The code that stores the results, and their condition. */
  const write = ({ formulas, condition }: Guarded) => {
    code.forget();
    memory.loaded.clear();
    const [holds, ...results] = lower([condition, ...formulas], lanes);
    const usual = nodesOf([...results, holds], usualArgsOf);
    const isUsual = new Set(usual);
    const reads = usual.map((node) => nodesOf(node.args, (arg) => (isUsual.has(arg) ? [] : arg.args)));
    const lastReads = new Map(reads.flatMap((args, step) => args.map((arg) => [arg, step] as const)));
    for (const result of [holds, ...results]) lastReads.delete(result);
    const used = new Set(usual.flatMap(({ input }) => (input === undefined ? [] : `${inputs[input]}`)));
    const isUsed = (place: Place) => used.has(`${place}`);
    const computed = usual.map((node, step) => {
      const computation = [
        node.input === undefined ? [] : memory.preload(inputs[node.input], isUsed),
        code.prepare(node),
      ];
      for (const arg of reads[step]) if (lastReads.get(arg) === step) code.release(arg);
      return computation;
    });
    const stored = streams.map((_, stream) => {
      const vectors = results.filter((_, i) => outputs[i][0] === stream).map((result) => code.value(result));
      return memory.write(stream, vectors);
    });
    return { body: [computed, stored], holds, steps: usual.length };
  };
  const first = usually && write(usually);
  const fails = first && [code.mask(first.holds), simd(NOT), simd(ANY_TRUE)];
  const { body, holds, steps } = write(program);
  const checked = [body, code.check(holds)];
  // The last vector ends with the last item, and so may repeat some.
  const last = [get(count), int(width), SUB_I32];
  const choose = [get(next), last, get(next), last, LESS_U32, SELECT, set(index)];
  const advance = [get(next), int(width), ADD_I32, set(next), get(next), get(count), LESS_U32];
  const report = [get(table), get(code.failed as number), simd(ANY_TRUE), STORE_I32, at(4 * streams.length)];
  if (code.isRefused) return undefined;
  return {
    bytes: builder.module([
      memory.open(table),
      code.prelude,
      doWhile([choose, memory.seek(index), fails ? [first.body, when(fails, checked)] : checked], advance),
      report,
    ]),
    cost: 4 * costOf((first?.steps ?? steps) + width * (inputs.length + outputs.length), lanes),
  };
}
