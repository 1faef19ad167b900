// Straight-line code for the elements of one small item, in a loop that takes as many items at a time as there are lanes.
import { bytesPerElement } from "../protocol/dtype";
import { type Expr, nodesOf } from "../scalar/expression";
import { rarely } from "../scalar/instructions";
import { lower } from "../scalar/lower";
import { costOf } from "./elementwise";
import { laneCount, loadElement, loadSplat, storeLane } from "./lanes";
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
  set,
  simd,
} from "./module";
import { ANY_TRUE, VectorCode } from "./vector-code";

/** An element of each item: the stream of memory that holds it, and its place within an item there. */
export type Place = readonly [stream: number, element: number];

export interface Stream {
  /** The bytes from one item to the next. With 0, all items share the same ones. */
  readonly stride: number;
  /** An int32 in an earlier stream, which says where an item lies in this one. */
  readonly row?: Place | undefined;
}

export interface ItemProgram {
  readonly lanes: "float32" | "float64";
  readonly streams: readonly Stream[];
  readonly inputs: readonly Place[];
  readonly outputs: readonly Place[];
  readonly formulas: readonly Expr[];
  /** The formulas are right only where this holds. */
  readonly condition: Expr;
}

/** A node's arguments, without the one that only a rare branch computes. */
export function usualArgsOf({ op, args }: Expr): readonly Expr[] {
  return op === rarely ? [args[0], args[2]] : args;
}

/**
 * A module that exports `run(table, count)`, for `count` items from 1, and roughly the nanoseconds that an item takes.
 * The table has the int32 address of each stream. After them, it sets an int32 to other than 0 if a condition failed.
 */
export function emitItems({ lanes, streams, inputs, outputs, formulas, condition }: ItemProgram) {
  const builder = new FunctionBuilder(2);
  const [table, count, index] = [0, 1, builder.local(I32)];
  const size = bytesPerElement(lanes);
  const items = Array.from({ length: laneCount(lanes) }, () => builder.local(I32));
  const addresses = streams.map(({ stride }) => (stride ? items : [0]).map(() => builder.local(I32)));
  // Lanes past the last item repeat the first lane's.
  const chooseItems = items.map((item, lane) => [
    [get(index), int(lane), ADD_I32, set(item)],
    [get(item), get(index), get(item), get(count), LESS_U32, SELECT, set(item)],
  ]);
  const findItems = streams.map(({ stride, row }, stream) =>
    addresses[stream].map((local, lane) => [
      [get(table), LOAD_I32, at(4 * stream)],
      row ? [get(addresses[row[0]][lane]), LOAD_I32, at(4 * row[1])] : get(items[lane]),
      [int(stride), MUL_I32, ADD_I32, set(local)],
    ]),
  );
  const code = new VectorCode(builder, lanes, (i) => {
    const [stream, element] = inputs[i];
    const [first, ...others] = addresses[stream];
    return others.reduce<Code>(
      (vector, address, k) => [get(address), vector, loadElement(lanes, k + 1, element * size)],
      [get(first), loadSplat(lanes, element * size)],
    );
  });

  const [holds, ...results] = lower([condition, ...formulas], lanes);
  const usual = nodesOf([...results, holds], usualArgsOf);
  const isUsual = new Set(usual);
  const reads = usual.map((node) => nodesOf(node.args, (arg) => (isUsual.has(arg) ? [] : arg.args)));
  const lastReads = new Map(reads.flatMap((args, step) => args.map((arg) => [arg, step] as const)));
  for (const result of [holds, ...results]) lastReads.delete(result);
  const computed = usual.map((node, step) => {
    const computation = code.prepare(node);
    for (const arg of reads[step]) if (lastReads.get(arg) === step) code.release(arg);
    return computation;
  });
  const stored = outputs.map(([stream, element], i) =>
    addresses[stream].map((address, lane) => [
      get(address),
      code.value(results[i]),
      storeLane(lanes, lane, element * size),
    ]),
  );
  const checked = code.check(holds);
  const advance = [get(index), int(items.length), ADD_I32, set(index), get(index), get(count), LESS_U32];
  const report = [get(table), get(code.failed as number), simd(ANY_TRUE), STORE_I32, at(4 * streams.length)];
  if (code.isRefused) return undefined;
  return {
    bytes: builder.module([
      code.prelude,
      doWhile([chooseItems, findItems, computed, stored, checked], advance),
      report,
    ]),
    cost: 4 * costOf(usual.length + items.length * (inputs.length + outputs.length), lanes),
  };
}
