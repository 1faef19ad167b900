// Runs an emitted row program over arrays, in blocks of rows and on threads.
import { TABLE_ENTRY } from "../emit/elementwise";
import { emitRows, type RowProgram, type RowTerm, tableBytes } from "../emit/rows";
import { kernelModule } from "../kernels/module";
import { FLOAT32, FLOAT64, INT32 } from "../kernels/types";
import { withWorkspace } from "../kernels/workspace";
import { bytesPerElement, type Storage } from "../protocol";

/** What a kernel does with a slot's array. `totals` has a row for each block, which starts as zeros and is added to. */
export type Access = "read" | "write" | "totals" | "none";

/** The bytes of all operands in one block. Blocks are the same at any thread count, and so is the order of each sum. */
const BLOCK_BYTES = 98304;
/** Each block has totals of its own, which several rows should share if they fit. */
const MIN_BLOCK_ROWS = 16;
const MAX_BLOCK_BYTES = 4194304;

function startOf(terms: readonly RowTerm[], row: number): number {
  return terms.reduce(
    (start, [divisor, length, stride]) => start + (Math.floor(row / divisor) % length) * stride,
    0,
  );
}

export interface RowKernel {
  readonly blocks: number;
  /** Takes a number or an array for each slot that has one. It gives false if the verbs have to do the job. */
  run(bound: readonly (Storage | number | undefined)[]): boolean;
}

export function rowKernel(
  program: RowProgram,
  access: readonly Access[],
  rows: number,
): RowKernel | undefined {
  const emitted = emitRows(program);
  if (!emitted) return undefined;
  const module = kernelModule<"run">(emitted.bytes);
  const { slots, width, lanes } = program;
  const arrays = slots.map((slot) => (slot.place === "array" ? slot : undefined));
  const lengths = arrays.map((slot) => (slot ? (slot.isWide ? width : 1) : 0));
  const sizes = arrays.map((slot) => (slot ? bytesPerElement(slot.dtype) : 0));
  const rowBytes = arrays.reduce(
    (total, slot, i) => total + (slot?.terms.length ? lengths[i] * sizes[i] : 0),
    1,
  );
  const fewest = access.includes("totals") ? Math.min(MIN_BLOCK_ROWS, MAX_BLOCK_BYTES / rowBytes) : 1;
  const wanted = Math.floor(Math.max(BLOCK_BYTES / rowBytes, fewest, 1));
  // Rows that write to the same place stay in one block.
  const runs = arrays.flatMap((slot, i) => (slot && access[i] === "write" ? slot.terms[0][0] : []));
  let blockRows = Math.min(rows, wanted);
  while (runs.some((length) => blockRows % length > 0)) blockRows++;
  const blocks = Math.ceil(rows / blockRows);

  // For each block and slot, the range of elements that its rows touch.
  const windows = Array.from({ length: blocks }, (_, block) =>
    arrays.map((slot, i) => {
      let [low, high] = [Infinity, 0];
      for (let row = block * blockRows; slot && row < Math.min((block + 1) * blockRows, rows); row++) {
        const start = startOf(slot.terms, row);
        [low, high] = [Math.min(low, start), Math.max(high, start)];
      }
      return slot ? { start: low, length: high + lengths[i] - low } : { start: 0, length: 0 };
    }),
  );
  const tableSize = tableBytes(program);
  const bytesOf = (block: (typeof windows)[0]) =>
    block.reduce((total, { length }, i) => total + length * sizes[i] + 512, tableSize);
  const blockBytes = windows.reduce((most, block) => Math.max(most, bytesOf(block)), 0);
  const needs = { cost: emitted.cost * rows, scratchBytes: blockBytes };

  const run: RowKernel["run"] = (bound) => {
    let failed = false;
    const done = withWorkspace(module, bound, needs, (work) => {
      const { views } = work.heap;
      const numbers = views[lanes === "float32" ? FLOAT32 : FLOAT64];
      // The address of each array that is in place, or that all rows share.
      const bases = bound.map((x, i) => {
        if (!arrays[i] || access[i] === "totals") return 0;
        return arrays[i].terms.length === 0 ? work.read(x as Storage) : work.addressOf(x as Storage);
      });
      const addressOf = (i: number, block: number): number => {
        const x = bound[i] as Storage;
        const { start, length } = windows[block][i];
        if (access[i] === "read") return work.read(x, start, length) - start * sizes[i];
        if (access[i] === "write") return work.write(x, start, length) - start * sizes[i];
        const totals = work.write(x, block * width, width);
        work.part(x, totals, width).fill(0);
        return totals;
      };
      const runBlock = (first: number, count: number) => {
        const table = work.reserve(tableSize);
        for (let i = 0, entry = table; i < slots.length; i++, entry += TABLE_ENTRY) {
          if (arrays[i]) views[INT32][entry / 4] = bases[i] || addressOf(i, first / blockRows);
          else if (typeof bound[i] === "number")
            numbers[entry / numbers.BYTES_PER_ELEMENT] = bound[i] as number;
        }
        work.run("run", table, first, first + count);
        work.afterwards(() => {
          failed ||= views[INT32][(table + slots.length * TABLE_ENTRY) / 4] !== 0;
        });
      };
      if (access.includes("totals")) work.willUpdate();
      work.forEachBlock(rows, blockBytes / blockRows, runBlock, blockRows);
    });
    return done && !failed;
  };
  return { blocks, run };
}
