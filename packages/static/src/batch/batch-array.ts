import {
  type AnyArray,
  type AnyBatch,
  checkDenseData,
  checkInt32,
  checkReadable,
  checkWrite,
  type Dense,
  type DType,
  elementsOf,
  fail,
  isBatch,
  newStorage,
  overlaps,
  type Primitive,
  PrintableArray,
  type Shape,
  type Storage,
  sameShape,
  sizeOf,
} from "@structured-arrays/core/protocol";
import { allocate, type StaticArray } from "../array";
import { type Checked, type CheckedBatch, checkOut, itemShapeOf } from "../operand";
import type { Operation, Refusal, TracedCall } from "../operation";
import { applyPrimitive } from "../stacks";
import { withItems } from "../traced";
import { Kernel } from "./kernel";
import { type ItemRunner, runWithSimd } from "./simd";

/** A dense array that knows its items. */
export class BatchArray extends PrintableArray implements CheckedBatch {
  override readonly kind = "dense";
  override readonly shape: Shape;
  constructor(
    override readonly dtype: DType,
    count: number,
    readonly itemShape: Shape,
    readonly data: Storage,
  ) {
    super();
    this.shape = [count, ...itemShape];
  }

  stored(position: number): number {
    return this.data[position];
  }

  get asBatch(): typeof asBatch {
    return asBatch;
  }

  checked(verb: string): this {
    if (this.data.length !== sizeOf(this.shape))
      fail("shape", verb, "the batch's buffer is detached or resized");
    return this;
  }

  allocate(verb: string, { dtype, shape, data }: StaticArray): BatchArray {
    return new BatchArray(dtype, this.shape[0], shape, newStorage(verb, dtype, this.shape[0] * data.length));
  }

  read(item: number, into: StaticArray): StaticArray {
    const source = this.data;
    const { data } = into;
    for (let i = 0, from = item * data.length; i < data.length; i++) data[i] = source[from + i];
    return into;
  }

  apply(
    verb: string,
    operation: Operation,
    left: Checked,
    right: Checked,
    result: StaticArray,
    given?: AnyArray,
    refuse?: Refusal,
  ): AnyArray | undefined {
    const count = countOf(verb, left, right);
    const out = given === undefined ? this.allocate(verb, result) : destination(verb, given, count, result);
    if (given) checkWrite(verb, out);
    if (out.data.length === 0) return given ?? out;
    const a = apartFrom(out, left);
    const b = right === left ? a : apartFrom(out, right);
    const runItem = itemRunner(verb, operation, a, b, result, refuse);
    const { kernel } = operation;
    const succeeded =
      (kernel === undefined ? undefined : runWithSimd(kernel, out, result.shape, a, b, runItem)) ??
      runWithLoops(out, runItem);
    return succeeded ? (given ?? out) : undefined;
  }

  applyTraced(operation: Operation, a: AnyArray, b: AnyArray, single: TracedCall): AnyArray | undefined {
    const call = { ...single, lead: [countOf(single.verb, a, b)] };
    const run = operation.kernel === Kernel.Product ? multiplyStacks : operation.traced;
    const result = run(a, b, call) as AnyArray | undefined;
    return !result || isBatch(result) ? result : asBatch(result);
  }
}

/** The number of items in whichever operands are batches. */
function countOf(verb: string, a: AnyArray, b: AnyArray): number {
  const count = (isBatch(a) ? a : b).shape[0];
  if (isBatch(b) && b.shape[0] !== count)
    fail("shape", verb, `the batches hold ${count} and ${b.shape[0]} items`);
  return count;
}

/** Traced batches multiply as stacks of matrices, in which a vector is one row or one column. */
const multiplyStacks: Operation["traced"] = (a, b, { verbs, shape, lead }) => {
  const [left, right] = [a, b].map(itemShapeOf);
  const rank = Math.max(left.length, right.length, 2);
  const x = withItems(verbs, a, left.length > 1 ? left : [1, ...left], rank);
  const y = withItems(verbs, b, right.length > 1 ? right : [...right, 1], rank);
  return verbs.reshape(verbs.matmul(x, y), [...lead, ...shape]);
};

/** A batch of the slices of `x` along its first axis. It is a view of a dense array, and traced if `x` is. */
export function asBatch(x: AnyArray): AnyBatch {
  const result: AnyArray = applyPrimitive(AS_BATCH, [x], []);
  // Under `vmap` nothing else tells a batch from one item of a batch.
  return (result.tracer ? Object.assign(result, { asBatch }) : result) as AnyBatch;
}

const AS_BATCH: Primitive<[AnyArray], []> = {
  name: "batch",
  run: asBatch,
  infer: ([{ shape, dtype }]) => ({ shape, dtype }),
  host: ([x]) => new BatchArray(x.dtype, x.shape[0], x.shape.slice(1), elementsOf("batch", x).data),
  derivative: { forward: ([t]) => t, backward: (dy) => dy, reads: () => false },
  batch: "stacked",
  moves: true,
  view: true,
};

/** Checks that `out` can hold `count` items like this one. Any dense array of the right shape will do. */
function destination(verb: string, out: AnyArray, count: number, { dtype, shape }: StaticArray): Dense {
  const known = (out as Partial<BatchArray>)?.checked?.(verb);
  if (known?.dtype === dtype && known.shape[0] === count && sameShape(known.itemShape, shape)) return known;
  checkReadable(verb, Object(out));
  if (out?.kind !== "dense")
    fail("dtype", verb, `out must be a batch, as an operand is; got ${out?.kind ?? typeof out}`);
  return checkOut(verb, checkDenseData(verb, out as Dense), dtype, [count, ...shape]);
}

/** `x`, or a copy if writing an item of `out` could spoil a later item of `x`. */
function apartFrom(out: Dense, x: Checked): Checked {
  if (x.kind === "static" || !overlaps(x.data, out.data)) return x;
  const same = x.data.byteOffset === out.data.byteOffset && x.data.byteLength === out.data.byteLength;
  return same ? x : new BatchArray(x.dtype, x.shape[0], x.itemShape, x.data.slice());
}

function itemRunner(
  verb: string,
  { run, reduces }: Operation,
  a: Checked,
  b: Checked,
  result: StaticArray,
  refuse?: Refusal,
): ItemRunner {
  const roomFor = (x: Checked) => (x.kind === "static" ? x : allocate(verb, x.dtype, x.itemShape));
  let x: StaticArray | undefined;
  let y: StaticArray | undefined;
  const { data } = result;
  return (item, target, slot) => {
    x ??= roomFor(a);
    y ??= b === a ? x : roomFor(b);
    if (a.kind === "dense") a.read(item, x);
    if (b.kind === "dense" && b !== a) b.read(item, y);
    if (run(result, x, y) === false) return refuse?.(verb, item) ?? false;
    if (reduces && result.dtype === "int32") for (const value of data) checkInt32(verb, value);
    for (let i = 0, to = slot * data.length; i < data.length; i++) target[to + i] = data[i];
    return true;
  };
}

function runWithLoops({ data, shape }: Dense, runItem: ItemRunner): boolean {
  for (let item = 0; item < shape[0]; item++) if (!runItem(item, data, item)) return false;
  return true;
}
