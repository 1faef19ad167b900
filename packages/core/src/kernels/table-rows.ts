// Rows of a table that lives in a heap, by index. The kernels run there, and the other operands go through scratch.
import type { Storage } from "../protocol/dtype";
import { rowKernels } from "./groups";
import { type Heap, heapOf } from "./heap";
import { putLoop } from "./loops/copy.gen";
import { BLOCK_BYTES } from "./memory";
import { INT32, typeIndex } from "./types";
import { type Workspace, withWorkspace } from "./workspace";

type Work = Workspace<"moveRows" | "scatterAdd">;

/**
 * Calls `visit` on each block of rows, with the address of its indices and of scratch for the rows. It declines unless
 * each row holds a vector, and they are enough to repay the call.
 */
function forRows(
  table: Storage,
  indices: Int32Array,
  rowBytes: number,
  visit: (work: Work, row: number, count: number, indices: number, scratch: number) => void,
): boolean {
  const total = indices.length;
  if (rowBytes < 16 || rowBytes > BLOCK_BYTES || rowBytes * total < 1024) return false;
  const block = Math.min(Math.floor(BLOCK_BYTES / rowBytes), total);
  const span = Math.min(BLOCK_BYTES / 4, total);
  return withWorkspace(rowKernels, [table], {}, (work) => {
    const list = work.reserve(4 * span);
    const scratch = work.reserve(block * rowBytes);
    for (let first = 0; first < total; first += span) {
      const end = Math.min(first + span, total);
      work.copy(indices, first, end - first, list);
      for (let row = first; row < end; row += block)
        visit(work, row, Math.min(block, end - row), list + 4 * (row - first), scratch);
    }
  });
}

/** Copies rows of the table to `x`, or with `back`, the other way. False if it declines. */
function moveRows(x: Storage, table: Storage, indices: Int32Array, width: number, back = false): boolean {
  const rowBytes = width * table.BYTES_PER_ELEMENT;
  const base = table.byteOffset;
  return forRows(table, indices, rowBytes, (work, row, count, rows, scratch) => {
    const block = back ? work.read(x, row * width, count * width, scratch) : work.addressOf(x, row * width);
    work.kernels.moveRows(block || scratch, base, rows, count, rowBytes, +back);
    if (!block) work.copyOut(x, row * width, count * width, scratch);
  });
}

function addRows(table: Storage, x: Storage, indices: Int32Array, width: number, scale: number): boolean {
  const type = typeIndex(table);
  const rowBytes = width * table.BYTES_PER_ELEMENT;
  const base = table.byteOffset;
  return (
    type < INT32 &&
    forRows(table, indices, rowBytes, (work, row, count, rows, scratch) => {
      const block = work.read(x, row * width, count * width, scratch);
      work.kernels.scatterAdd(type, base, block, rows, count, rowBytes, scale);
    })
  );
}

/** Undoes `gather`: copies each row of `x` to its place among the `rows` of the table. */
export function putRows(table: Storage, x: Storage, rows: Int32Array, width: number): void {
  if (!(heapOf(table) && moveRows(x, table, rows, width, true)))
    putLoop[typeIndex(table)](table, x, rows, width);
}

/** The same heap, whose tables now have their rows read and added to by the kernels. */
export function withRowKernels(heap: Heap): Heap {
  return Object.assign(heap, { gather: moveRows, scatterAdd: addRows });
}
