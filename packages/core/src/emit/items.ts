// Straight-line code for the elements of one small item, in a loop that takes as many items at a time as there are lanes.
import { bytesPerElement } from "../protocol/dtype";
import { type Expr, nodesOf } from "../scalar/expression";
import { rarely } from "../scalar/instructions";
import { lower } from "../scalar/lower";
import { costOf } from "./elementwise";
import { laneCount, load, loadElement, loadSplat, store, storeLane } from "./lanes";
import {
  ADD_I32,
  at,
  type Code,
  doWhile,
  FunctionBuilder,
  get,
  I32,
  int,
  LESS_U32,
  LOAD_I32,
  MUL_I32,
  SELECT,
  STORE_I32,
  SUB_I32,
  set,
  simd,
  when,
} from "./module";
import { transposed } from "./transpose";
import { ANY_TRUE, NOT, VectorCode } from "./vector-code";

/** An element of each item: the stream of memory that holds it, and its place within an item there. */
export type Place = readonly [stream: number, element: number];

export interface Stream {
  /** The bytes from one item to the next. With 0, all items share the same ones. */
  readonly stride: number;
  /** An int32 in an earlier stream, which says where an item lies in this one. */
  readonly row?: Place | undefined;
}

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
  const size = bytesPerElement(lanes);
  const eachLane = Array.from({ length: laneCount(lanes) }, (_, lane) => lane);
  const starts = streams.map(() => builder.local(I32));
  // Each lane's item lies at a local's address and an offset. Only rows of a table need a local for each lane.
  const items = streams.map(({ stride, row }) => {
    const shared = builder.local(I32);
    return (stride ? eachLane : [0]).map((lane) =>
      row ? { local: builder.local(I32), offset: 0 } : { local: shared, offset: lane * stride },
    );
  });
  const readTable = starts.map((start, stream) => [get(table), LOAD_I32, at(4 * stream), set(start)]);
  const findItems = streams.map(({ stride, row }, stream) =>
    items[stream].slice(0, row ? undefined : 1).map(({ local }, lane) => {
      const source = row && items[row[0]][lane];
      const item = source ? [get(source.local), LOAD_I32, at(source.offset + 4 * row[1])] : get(index);
      return [get(starts[stream]), item, int(stride), MUL_I32, ADD_I32, set(local)];
    }),
  );
  const width = eachLane.length;
  /** The first element of the vector that holds this one, within an item. */
  const chunkOf = ([stream, element]: Place): Place => [stream, element - (element % width)];
  const hasChunks = ([stream]: Place) => streams[stream].stride > size;
  /** The locals that hold the chunks loaded so far, with an element in each. */
  const loaded = new Map<string, number[]>();
  const code = new VectorCode(builder, lanes, (i) => {
    const [stream, element] = inputs[i];
    const chunk = loaded.get(`${chunkOf(inputs[i])}`);
    if (chunk) return get(chunk[element % width]);
    const [first, ...others] = items[stream];
    if (streams[stream].stride === size && !streams[stream].row)
      return [get(first.local), load(lanes, lanes)];
    return others.reduce<Code>(
      (vector, { local, offset }, k) => [
        get(local),
        vector,
        loadElement(lanes, k + 1, offset + element * size),
      ],
      [get(first.local), loadSplat(lanes, element * size)],
    );
  });

  /** The code that stores the results, and their condition. */
  const write = ({ formulas, condition }: Guarded) => {
    code.forget();
    loaded.clear();
    const [holds, ...results] = lower([condition, ...formulas], lanes);
    const usual = nodesOf([...results, holds], usualArgsOf);
    const isUsual = new Set(usual);
    const reads = usual.map((node) => nodesOf(node.args, (arg) => (isUsual.has(arg) ? [] : arg.args)));
    const lastReads = new Map(reads.flatMap((args, step) => args.map((arg) => [arg, step] as const)));
    for (const result of [holds, ...results]) lastReads.delete(result);
    const used = new Set(usual.flatMap(({ input }) => (input === undefined ? [] : `${inputs[input]}`)));
    // Neighbouring elements are quicker loaded as a vector for each item, which is then transposed.
    const loadChunk = (place: Place): Code => {
      const [stream, first] = chunkOf(place);
      const wanted = eachLane.filter((k) => used.has(`${stream},${first + k}`));
      if (!hasChunks(place) || 2 * wanted.length <= width || loaded.has(`${stream},${first}`)) return [];
      const chunk = transposed(
        builder,
        items[stream].map(({ local, offset }) => [get(local), load(lanes, lanes, offset + first * size)]),
      );
      loaded.set(`${stream},${first}`, chunk.locals);
      return chunk.code;
    };
    const computed = usual.map((node, step) => {
      const computation = [node.input === undefined ? [] : loadChunk(inputs[node.input]), code.prepare(node)];
      for (const arg of reads[step]) if (lastReads.get(arg) === step) code.release(arg);
      return computation;
    });
    const stored = outputs.map(([stream, element], i): Code => {
      const [{ stride }, [, first]] = [streams[stream], chunkOf(outputs[i])];
      const toEach = (vector: (lane: number) => Code, write: (lane: number, offset: number) => Code) =>
        items[stream].map(({ local, offset }, lane) => [
          get(local),
          vector(lane),
          write(lane, offset + element * size),
        ]);
      if (stride === size) return [get(items[stream][0].local), code.value(results[i]), store(lanes, lanes)];
      if ((first + width) * size > stride)
        return toEach(
          () => code.value(results[i]),
          (lane, offset) => storeLane(lanes, lane, offset),
        );
      if (element > first) return [];
      const chunk = transposed(
        builder,
        results.slice(i, i + width).map((result) => code.value(result)),
      );
      return [
        chunk.code,
        toEach(
          (lane) => get(chunk.locals[lane]),
          (_, offset) => store(lanes, lanes, offset),
        ),
      ];
    });
    return { body: [computed, stored], holds, steps: usual.length };
  };
  const first = usually && write(usually);
  const fails = first && [code.mask(first.holds), simd(NOT), simd(ANY_TRUE)];
  const { body, holds, steps } = write(program);
  const checked = [body, code.check(holds)];
  // The last vector ends with the last item, and so may repeat some.
  const last = [get(count), int(eachLane.length), SUB_I32];
  const choose = [get(next), last, get(next), last, LESS_U32, SELECT, set(index)];
  const advance = [get(next), int(eachLane.length), ADD_I32, set(next), get(next), get(count), LESS_U32];
  const report = [get(table), get(code.failed as number), simd(ANY_TRUE), STORE_I32, at(4 * streams.length)];
  if (code.isRefused) return undefined;
  return {
    bytes: builder.module([
      readTable,
      code.prelude,
      doWhile([choose, findItems, fails ? [first.body, when(fails, checked)] : checked], advance),
      report,
    ]),
    cost: 4 * costOf((first?.steps ?? steps) + eachLane.length * (inputs.length + outputs.length), lanes),
  };
}
