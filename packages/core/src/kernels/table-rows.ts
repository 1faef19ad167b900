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
 * Calls `visit` on each block of rows, with the address of its indices. It declines unless each row holds a vector,
 * and they are enough to repay the call.
 */
function forRows(
  table: Storage,
  indices: Int32Array,
  rowBytes: number,
  visit: (work: Work, row: number, count: number, indices: number) => void,
): boolean {
  if (rowBytes < 16 || rowBytes > BLOCK_BYTES || rowBytes * indices.length < 1024) return false;
  const block = Math.floor(BLOCK_BYTES / rowBytes);
  const span = BLOCK_BYTES / 4;
  return withWorkspace(rowKernels, [table], {}, (work) => {
    const list = work.reserve(4 * Math.min(span, indices.length));
    for (let first = 0; first < indices.length; first += span) {
      const total = Math.min(span, indices.length - first);
      work.copy(indices, first, total, list);
      work.forEachBlock(
        total,
        rowBytes,
        (row, count) => visit(work, first + row, count, list + 4 * row),
        block,
      );
    }
  });
}

/** Copies rows of the table to `x`, or with `back`, the other way. False if it declines. */
function moveRows(x: Storage, table: Storage, indices: Int32Array, width: number, back = false): boolean {
  const rowBytes = width * table.BYTES_PER_ELEMENT;
  return forRows(table, indices, rowBytes, (work, row, count, rows) => {
    const block = back ? work.read(x, row * width, count * width) : work.write(x, row * width, count * width);
    work.kernels.moveRows(block, table.byteOffset, rows, count, rowBytes, +back);
  });
}

function addRows(table: Storage, x: Storage, indices: Int32Array, width: number, scale: number): boolean {
  const type = typeIndex(table);
  const rowBytes = width * table.BYTES_PER_ELEMENT;
  return (
    type < INT32 &&
    forRows(table, indices, rowBytes, (work, row, count, rows) => {
      const block = work.read(x, row * width, count * width);
      work.kernels.scatterAdd(type, table.byteOffset, block, rows, count, rowBytes, scale);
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
