import { operand } from "../dispatch/operand";
import {
  type AnyArray,
  type AnyBatch,
  asOperand,
  type Batch,
  type Call,
  checkAxis,
  checkFunction,
  checkRunning,
  fail,
  innermost,
  isBatch,
  isKind,
  isNumberLike,
  isTraced,
  listOf,
  mapLeaves,
  nextLevel,
  type Operand,
  type Results,
  type SArray,
  type StaticBatch,
  sizeOf,
  strict,
  TracedArray,
  type Tracer,
  trace,
  withStandIns,
} from "../protocol";
import { basicVerbs } from "../verbs/basic";
import { broadcastTo, reshape, withAxisMoved } from "../verbs/layout";
import { SHARED_RULES } from "./batch-rules";
import { Conditions } from "./conditions";

const SMALL_ITEM = 256;

/** A batch stores every element on the host, so large items with a structure of their own stay as they are. */
function suitsBatch(all: AnyArray): boolean {
  const x = innermost(all) as AnyArray;
  const stored = isKind(x, "transposed") ? x.parent : x;
  return !x.device && (stored.kind === "dense" || x.kind === "static" || sizeOf(all.shape, 1) <= SMALL_ITEM);
}

/** Its arrays stand for one item, and hold all the items along their first axis. */
class Batcher implements Tracer {
  readonly verb = "vmap";
  readonly level = nextLevel();
  readonly verbs = basicVerbs;
  readonly conditions = new Conditions();
  isRunning = false;
  size: number | undefined;
  /** Set if the items come from a batch, in which case the results are batches too. */
  private asBatch: AnyBatch["asBatch"] | undefined;

  itemOf(items: AnyArray, isNumber = false): TracedArray {
    return new TracedArray(this, items, items.dtype, items.shape.slice(1), isNumber);
  }

  process(call: Call): Results {
    const { primitive, params, verb } = call;
    const rule = primitive.batch;
    this.conditions.used(call.operands);
    if (rule === "composite") return primitive.composite?.(call.operands, params, basicVerbs) as Results;
    const isBatched = call.operands.map((x) => (x as AnyArray).tracer === this);
    const operands = call.operands.map((x, i) => (isBatched[i] ? (x as TracedArray).inner : x));
    const batch: Batch = { operands, params, isBatched, size: this.size as number, call };
    const results = (typeof rule === "string" ? SHARED_RULES[rule] : rule)(batch, basicVerbs);
    const givesNumber =
      primitive.givesNumber || (primitive.scalar !== undefined && call.operands.every(isNumberLike));
    const items = (listOf(results) as AnyArray[]).map((x) =>
      this.itemOf(x, givesNumber && x.shape.length === 1),
    );
    for (const item of items) this.conditions.made(verb, item);
    return call.layouts ? items : items[0];
  }

  /** An argument's leaf as one item. */
  enter(leaf: unknown, axis: number, place: string): unknown {
    const given = asOperand("vmap", leaf);
    if (given === undefined) return leaf;
    const x = operand("vmap", given);
    if (x.shape.length === 0)
      fail("shape", "vmap", `${place} has no axis to map; give it null in axes to share it`);
    const items = withAxisMoved(x, checkAxis("vmap", axis, x.shape.length), 0);
    this.size ??= items.shape[0];
    if (items.shape[0] !== this.size)
      fail("shape", "vmap", `${place} has ${items.shape[0]} items, and an earlier argument ${this.size}`);
    if (!isBatch(items)) return this.itemOf(items);
    this.asBatch = items.asBatch;
    return this.itemOf(reshape(items, items.shape));
  }

  /** A result's leaf for all items. */
  leave(leaf: unknown): unknown {
    const x = asOperand("vmap", leaf);
    if (x === undefined) return leaf;
    this.conditions.used([x]);
    const isOwn = isTraced(x) && x.tracer === this;
    if (isTraced(x) && !isOwn) checkRunning("vmap", x.tracer);
    const all = isOwn
      ? (x.inner as AnyArray)
      : broadcastTo(x, [this.size as number, ...operand("vmap", x).shape]);
    return this.asBatch && suitsBatch(all) ? this.asBatch(all) : all;
  }
}

export interface VmapOptions {
  /** For each argument, the axis that holds its items, or `null` if all items share it. It is 0 by default. */
  readonly axes?: readonly (number | null | undefined)[];
}

/** The tree `T` of one item, for all the items together. */
export type Batched<T> = T extends Operand
  ? AnyArray
  : T extends object
    ? { [K in keyof T]: Batched<T[K]> }
    : T;

/** As `Batched`, where the items come from a batch. */
type Batches<T> = T extends number
  ? StaticBatch<[]>
  : T extends SArray<infer S>
    ? StaticBatch<S>
    : T extends AnyArray
      ? AnyArray
      : T extends object
        ? { [K in keyof T]: Batches<T[K]> }
        : T;

/**
 * The function that runs `f` on every item along an axis of its arguments, all at once, and puts the items on the
 * first axis of its results. Arguments and results may be trees. The items of a `batch` serve as static arrays, and
 * the results are then batches.
 * @example
 * const lengths = vmap((point) => norm(point));
 * toArray(lengths(dense([[3, 4], [5, 12]]))); // => [5, 13]
 * const scaled = vmap((x, k) => mul(x, k), { axes: [null, 0] });
 * toArray(scaled(dense([1, 2]), dense([10, 100]))); // => [[10, 20], [100, 200]]
 */
export const vmap = /* @__PURE__ */ strict(
  "vmap(f, { axes })",
  <Args extends unknown[] = AnyArray[], Output = Operand>(
    f: (...args: Args) => Output,
    { axes = [] }: VmapOptions = {},
  ) => {
    checkFunction("vmap", f);
    if (!Array.isArray(axes)) fail("dtype", "vmap", "axes is a list, with an axis or null for each argument");
    return <Given extends { [K in keyof Args]: Args[K] | Batched<Args[K]> }>(
      ...args: Given
    ): Given[0] extends StaticBatch ? Batches<Output> : Batched<Output> => {
      if (axes.length > args.length)
        fail("shape", "vmap", `axes has ${axes.length} entries for ${args.length} arguments`);
      const batcher = new Batcher();
      const items = args.map((arg, i) =>
        axes[i] === null
          ? arg
          : withStandIns("vmap", arg, (leaf, _, path) =>
              batcher.enter(leaf, axes[i] ?? 0, `argument ${i}${path}`),
            ),
      );
      if (batcher.size === undefined) fail("shape", "vmap", "no argument has an axis to map");
      const output = trace(batcher, () => f(...(items as Args)));
      const results = mapLeaves("vmap", output, (leaf) => batcher.leave(leaf));
      batcher.conditions.check("vmap");
      return results as never;
    };
  },
);
