import type { Storage } from "../../protocol/dtype";
import {
  addTask,
  CACHED_BLOCK,
  endOf,
  MAX_TASK_BYTES,
  MAX_TASK_ROWS,
  MIN_SHARED_SIDE,
  multiplyBlocks,
  stage,
} from "./blocks";
import { floatSize, MIN_SIMD_WORK } from "./dense";
import { copyRows, type Engine, localEngine, MAX_BLOCK, OPERANDS } from "./engine";
import { productLoop } from "./loops";
import { matrixIn } from "./matrix";
import { sharedEngine } from "./threads";

/** An item with fewer multiply-adds than this is done before a kernel would be called. */
const MIN_ITEM_WORK = 8;

/** The end of the longest run from `first`, before `limit`, that uses only the `span` items from its own on. */
function runEnd(items: Int32Array, first: number, limit: number, span: number): number {
  let end = first + 1;
  while (end < limit && items[end] >= items[first] && items[end] < items[first] + span) end++;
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
): void {
  const count = aItems.length;
  const work = m * n * k;
  const size = work >= MIN_ITEM_WORK && count * work >= MIN_SIMD_WORK ? floatSize(a, b, m, n, k) : 0;
  const local = size && localEngine();
  if (!local) {
    for (let i = 0; i < count; i++) {
      productLoop(out, a, b, m, n, k, false, false, i * m * n, aItems[i] * m * k, bItems[i] * k * n);
    }
    return;
  }
  const aItem = (i: number) => matrixIn(a, aItems[i] * m * k, k);
  const bItem = (i: number) => matrixIn(b, bItems[i] * k * n, n);

  /** Copies the operands of a run of items in at once, and their results out. */
  const multiplyRun = (engine: Engine, first: number, end: number): boolean => {
    const memory = engine.floats(size);
    const rows = (end - first) * m;
    let aCount = 0;
    let bCount = 0;
    for (let i = first; i < end; i++) {
      aCount = Math.max(aCount, aItems[i] - aItems[first] + 1);
      bCount = Math.max(bCount, bItems[i] - bItems[first] + 1);
    }
    const sums = matrixIn(memory, OPERANDS / size, n);
    const x = stage(engine, memory, endOf(sums, rows, n), aItem(first), aCount * m, k);
    const y = stage(engine, memory, endOf(x, aCount * m, k), bItem(first), bCount * k, n);
    engine.kernels.describe(size, m, n, k, n * size, k * size, n * size, false, false, 0);
    for (let i = first; i < end; i++) {
      const aAt = x.at + (aItems[i] - aItems[first]) * m * k;
      const bAt = y.at + (bItems[i] - bItems[first]) * k * n;
      addTask(engine, (sums.at + (i - first) * m * n) * size, aAt * size, bAt * size, m, n);
    }
    if (engine.team && !engine.team.finish()) return false;
    copyRows(out, first * m * n, n, memory, sums.at, n, rows, n);
    return true;
  };

  const mayShare = Math.min(m, n, k) >= MIN_SHARED_SIDE;
  const span = Math.floor((mayShare ? MAX_BLOCK : CACHED_BLOCK) / 4 / Math.max(m * n, m * k, k * n));
  const isSmall = span >= 8 && m <= MAX_TASK_ROWS && n * size <= MAX_TASK_BYTES;
  for (let first = 0, end = 1; first < count; first = end++) {
    if (!isSmall) {
      multiplyBlocks(local, size, matrixIn(out, first * m * n, n), aItem(first), bItem(first), m, n, k, 0);
      continue;
    }
    end = runEnd(bItems, first, runEnd(aItems, first, Math.min(first + span, count), span), span);
    const shared = mayShare && sharedEngine((end - first) * work);
    if (!shared || !multiplyRun(shared, first, end)) multiplyRun(local, first, end);
  }
}
