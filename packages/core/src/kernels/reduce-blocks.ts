// Runs the kernels of assembly/sums.ts or assembly/reduce.ts over an array, a block at a time.
import type { Storage } from "../protocol/dtype";
import { adds, directionOf, type FoldFacts, multiplies } from "../protocol/fold";
import type { ReduceKernel } from "./groups";
import { BLOCK_BYTES, PLAIN_LENGTH } from "./memory";
import type { KernelModule } from "./module";
import { BOOL, FLOAT64, typeIndex } from "./types";
import { withWorkspace } from "./workspace";

type Module = KernelModule<ReduceKernel>;

/** About how many nanoseconds a kernel takes for each byte. */
const COST_PER_BYTE = 0.03;
/** The float64 values that a block holds. */
const BLOCK_VALUES = BLOCK_BYTES / 8;

/** Copies float64 results from scratch to `out`, and makes means of sums. */
function deliver(
  fold: FoldFacts,
  out: Storage,
  to: number,
  values: Storage,
  slot: number,
  count: number,
  length: number,
): void {
  const results = (values as Float64Array).subarray(slot / 8, slot / 8 + count);
  if (fold.gives === "mean") for (let i = 0; i < count; i++) results[i] /= length;
  out.set(results, to);
}

/** Reduces rows that each fit a block. */
function reduceRows(
  module: Module,
  fold: FoldFacts,
  out: Storage,
  x: Storage,
  rows: number,
  length: number,
): boolean {
  const rowBytes = length * x.BYTES_PER_ELEMENT;
  return withWorkspace(module, [x], { cost: COST_PER_BYTE * x.byteLength }, (work) =>
    work.forEachBlock(rows, rowBytes + 8, (row, count) => {
      const results = work.reserve(8 * count);
      work.run(
        "reduceRows",
        typeIndex(x),
        results,
        work.read(x, row * length, count * length),
        count,
        length,
        directionOf(fold),
        +(fold.gives === "position"),
      );
      work.afterwards(() => deliver(fold, out, row, work.heap.views[FLOAT64], results, count, length));
    }),
  );
}

/** Reduces rows of any length, each as the reduction of its blocks' results. */
function reduceLongRows(
  module: Module,
  fold: FoldFacts,
  out: Storage,
  x: Storage,
  rows: number,
  length: number,
): boolean {
  const sign = directionOf(fold);
  const size = x.BYTES_PER_ELEMENT;
  const block = BLOCK_BYTES / size;
  return withWorkspace(module, [x], {}, (work) => {
    const result = work.reserve(8);
    const scratch = work.reserve(BLOCK_BYTES);
    const [view, values] = [work.viewFor(x), work.heap.views[FLOAT64]];
    for (let row = 0; row < rows; row++) {
      let total = 0;
      let best = 0;
      for (let done = 0; done < length; done += block) {
        const count = Math.min(block, length - done);
        const address = work.read(x, row * length + done, count, scratch);
        work.kernels.reduceRows(typeIndex(x), result, address, 1, count, sign, +(fold.gives === "position"));
        const answer = values[result / 8];
        if (adds(fold)) total += answer;
        else {
          const value = sign * (fold.gives === "position" ? view[address / size + answer] : answer);
          if (done && (value <= best || Number.isNaN(best))) continue;
          best = value;
          total = fold.gives === "position" ? done + answer : answer;
        }
      }
      out[row] = fold.gives === "mean" ? total / length : total;
    }
  });
}

/** Reduces down the columns of each matrix, a band of columns at a time. */
function reduceColumns(
  module: Module,
  fold: FoldFacts,
  out: Storage,
  x: Storage,
  outer: number,
  length: number,
  inner: number,
): boolean {
  const block = inner > BLOCK_VALUES ? 1 : Math.floor(BLOCK_BYTES / x.BYTES_PER_ELEMENT / inner);
  return withWorkspace(module, [x], {}, (work) => {
    const values = work.reserve(8 * Math.min(inner, BLOCK_VALUES));
    const positions = work.reserve(8 * Math.min(inner, BLOCK_VALUES));
    const scratch = work.reserve(BLOCK_BYTES);
    const view = work.heap.views[FLOAT64];
    for (let matrix = 0; matrix < outer; matrix++) {
      for (let column = 0; column < inner; column += BLOCK_VALUES) {
        const width = Math.min(BLOCK_VALUES, inner - column);
        view.fill(fold.identity, values / 8, values / 8 + width + 1);
        if (fold.gives === "position") view.fill(0, positions / 8, positions / 8 + width);
        for (let row = 0; row < length; row += block) {
          const count = Math.min(block, length - row);
          const address = work.read(x, (matrix * length + row) * inner + column, count * width, scratch);
          work.kernels.reduceColumns(
            typeIndex(x),
            values,
            address,
            count,
            width,
            directionOf(fold),
            positions,
            row,
          );
        }
        deliver(
          fold,
          out,
          matrix * inner + column,
          view,
          fold.gives === "position" ? positions : values,
          width,
          length,
        );
      }
    }
  });
}

/** Reduces the middle axis of `x`, or gives false if that is left to a plain loop. */
export function reduceInBlocks(
  module: Module,
  fold: FoldFacts,
  out: Storage,
  x: Storage,
  outer: number,
  length: number,
  inner: number,
): boolean {
  if (inner > 1)
    return length * inner > PLAIN_LENGTH && reduceColumns(module, fold, out, x, outer, length, inner);
  if (x.length <= PLAIN_LENGTH || typeIndex(x) === BOOL || multiplies(fold)) return false;
  return (length > BLOCK_VALUES ? reduceLongRows : reduceRows)(module, fold, out, x, outer, length);
}
