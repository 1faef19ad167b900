// Passes batches through WebAssembly memory, in blocks that stay in the cache.
import { INT32, kernelModule, type Workspace, withWorkspace } from "@structured-arrays/core/kernels";
import { type Dense, isFloat, type Shape, type Storage, sizeOf } from "@structured-arrays/core/protocol";
import { type Checked, itemShapeOf } from "../operand";
import { simd } from "../wasm/batch.gen";
import { Kernel } from "./kernel";
import { type Plan, plan } from "./plan";

/** The bytes of the result and the operands together in one block. */
const BLOCK_BYTES = 65536;
/** The list of rejected items has room for every item of a block. */
const LIST_BYTES = 65536;
/** Four items and a factorisation's copy of them, 16 bytes for each element, fit in memory up to this size. */
const MAX_ITEM_ELEMENTS = 4096;
const ITEM_BYTES = 262144;

/** Computes one item with plain loops, stores it as item `slot` of `target`, and says whether it succeeded. */
export type ItemRunner = (item: number, target: Storage, slot: number) => boolean;

const batchKernels = /* @__PURE__ */ kernelModule<"run">(simd);

/** Fills `length` elements from `start` with copies of `values`. */
function repeat(memory: Storage, start: number, length: number, values: readonly number[]): void {
  for (let i = 0; i < values.length; i++) memory[start + i] = values[i];
  for (let done = values.length; done < length; done *= 2) {
    memory.copyWithin(start + done, start, start + Math.min(done, length - done));
  }
}

/** Making a view costs as much as copying a small batch, so the whole array stands for itself. */
function part(data: Storage, start: number, length: number): Storage {
  return length === data.length ? data : data.subarray(start, start + length);
}

/** Fills `out` and says whether every item succeeded, or declines with `undefined`. */
export function runWithSimd(
  wanted: Kernel,
  out: Dense,
  item: Shape,
  a: Checked,
  b: Checked,
  runItem: ItemRunner,
): boolean | undefined {
  if (!isFloat(out.dtype)) return undefined;
  const chosen = plan(wanted, item, a, b);
  if (!chosen) return undefined;
  const outSize = sizeOf(item);
  const aSize = sizeIn(chosen, chosen.a, outSize);
  const bSize = chosen.b ? sizeIn(chosen, chosen.b, outSize) : 0;
  if (aSize === 0 || outSize + aSize + bSize > MAX_ITEM_ELEMENTS) return undefined;
  let succeeded: boolean | undefined;
  withWorkspace(batchKernels, [], { scratchBytes: LIST_BYTES + ITEM_BYTES }, (work) => {
    succeeded = runBlocks(work, chosen, out, outSize, aSize, bSize, runItem);
  });
  return succeeded;
}

/** The elements that an operand takes up for each item. Arithmetic stretches a static one to the result's. */
function sizeIn({ kernel }: Plan, x: Checked, outSize: number): number {
  return kernel >= Kernel.Add && x.kind === "static" ? outSize : sizeOf(itemShapeOf(x));
}

function runBlocks(
  work: Workspace<"run">,
  { kernel, a, b, m, k, n }: Plan,
  out: Dense,
  outSize: number,
  aSize: number,
  bSize: number,
  runItem: ItemRunner,
): boolean {
  const wide = out.dtype === "float64";
  const memory = work.viewFor(out.data);
  const list = work.reserve(LIST_BYTES);
  const results = work.reserve(ITEM_BYTES);
  const bytes = wide ? 8 : 4;
  const count = out.shape[0];
  const shared = kernel === Kernel.SharedProduct;
  const fitting = (BLOCK_BYTES / bytes / (outSize + aSize + (shared ? 0 : bSize))) & ~15;
  // A whole number of groups of four, so that every region is aligned and holds its last group.
  const block = Math.min((count + 3) & ~3, Math.max(4, fitting));
  // A vector that is stored at the end of the results may overhang them.
  const aStart = results / bytes + block * outSize + 16;
  const bStart = aStart + block * aSize;
  const workStart = bStart + (shared ? bSize : block * bSize);
  if (a.kind === "static") repeat(memory, aStart, bStart - aStart, a.data);
  if (b?.kind === "static") repeat(memory, bStart, workStart - bStart, b.data);

  for (let first = 0; first < count; first += block) {
    const items = Math.min(block, count - first);
    if (a.kind === "dense") memory.set(part(a.data, first * aSize, items * aSize), aStart);
    if (b?.kind === "dense") memory.set(part(b.data, first * bSize, items * bSize), bStart);
    const rejections = work.kernels.run(
      kernel,
      +wide,
      results,
      aStart * bytes,
      bStart * bytes,
      workStart * bytes,
      items,
      m,
      k,
      n,
      list,
    );
    const values = work.part(out.data, results, items * outSize);
    for (let i = 0; i < rejections; i++) {
      const item = work.heap.views[INT32][list / 4 + i];
      if (item < items && !runItem(first + item, values, item)) return false;
    }
    out.data.set(values, first * outSize);
  }
  return true;
}
