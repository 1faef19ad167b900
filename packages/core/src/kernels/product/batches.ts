import type { Storage } from "../../protocol/dtype";
import { withWorkspace } from "../workspace";
import { multiplyBlocks } from "./blocks";
import { MIN_SIMD_WORK } from "./dense";
import { costOf, isOneTask, PANEL_BYTES, productKernels, reservePanels } from "./kernels";
import { productLoop } from "./loops";
import { matrixIn } from "./matrix";
import { tileFor } from "./tiles";

/** An item with fewer multiply-adds than this is done before a kernel would be called. */
const MIN_ITEM_WORK = 8;
/** Larger items are worth a call each. */
const MAX_ITEM_BYTES = 524288;
/** The most items in a block, whose runs must all fit its scratch. */
const MAX_BLOCK_ITEMS = 128;

/** The end of the run from `first`, before `limit`, whose items lie in a range that is no longer than the run. */
function runEnd(items: Int32Array, first: number, limit: number): number {
  let end = first + 1;
  while (end < limit && items[end] >= items[first] && items[end] - items[first] <= end - first) end++;
  return end;
}

/** Item `i` of `out` is item `aItems[i]` of `a` times item `bItems[i]` of `b`, each as in `product`. */
export function batchedProduct(
  out: Storage,
  a: Storage,
  b: Storage,
  m: number,
  n: number,
  k: number,
  aItems: Int32Array,
  bItems: Int32Array,
  aTransposed = false,
  bTransposed = false,
): void {
  const count = aItems.length;
  const itemWork = m * n * k;
  const size = itemWork >= MIN_ITEM_WORK && count * itemWork >= MIN_SIMD_WORK ? out.BYTES_PER_ELEMENT : 0;
  const itemBytes = (m * n + m * k + k * n) * size;
  const aRow = aTransposed ? m : k;
  const bRow = bTransposed ? k : n;

  const isSmall = size && itemBytes <= MAX_ITEM_BYTES && isOneTask(size, m, n);
  const needs = {
    cost: count * costOf(size, m * n * k, m * n + m * k + k * n),
    scratchBytes: PANEL_BYTES + 4 * MAX_ITEM_BYTES,
  };
  const tile = isSmall ? tileFor(needs.cost) : 0;
  const done =
    isSmall &&
    withWorkspace(productKernels, [out, a, b], needs, (work) => {
      const panels = reservePanels(work, tile);
      /** Where item 0 would be, given the items of a run. It may lie before the heap, and wraps back in the kernel. */
      const origin = (x: Storage, items: Int32Array, first: number, end: number, length: number) => {
        let last = items[first];
        for (let i = first; i < end; i++) last = Math.max(last, items[i]);
        const start = items[first] * length;
        return work.read(x, start, (last + 1) * length - start) - start * size;
      };
      const multiplyRuns = (start: number, length: number) => {
        const sums = work.write(out, start * m * n, length * m * n);
        const [aList, bList] = [work.read(aItems, start, length), work.read(bItems, start, length)];
        for (let first = start, end = 0; first < start + length; first = end) {
          end = Math.min(runEnd(aItems, first, start + length), runEnd(bItems, first, start + length));
          const skipped = first - start;
          work.run(
            "multiplyItems",
            size,
            sums + skipped * m * n * size,
            origin(a, aItems, first, end, m * k),
            aList + 4 * skipped,
            +aTransposed,
            origin(b, bItems, first, end, k * n),
            bList + 4 * skipped,
            +bTransposed,
            m,
            n,
            k,
            end - first,
            panels,
          );
        }
      };
      // Each item may be a run of its own, with two padded copies.
      work.forEachBlock(
        count,
        itemBytes + 1024,
        multiplyRuns,
        Math.min(work.blockLength(itemBytes), MAX_BLOCK_ITEMS),
      );
    });
  const item = (data: Storage, at: number, length: number, stride: number, transposed: boolean) =>
    matrixIn(data.subarray(at, at + length), 0, stride, transposed);
  for (let i = 0; !done && i < count; i++) {
    const [to, x, y] = [i * m * n, aItems[i] * m * k, bItems[i] * k * n];
    if (
      !size ||
      !multiplyBlocks(
        size,
        item(out, to, m * n, n, false),
        item(a, x, m * k, aRow, aTransposed),
        item(b, y, k * n, bRow, bTransposed),
        m,
        n,
        k,
        0,
      )
    )
      productLoop(out, a, b, m, n, k, aTransposed, bTransposed, to, x, y);
  }
}
