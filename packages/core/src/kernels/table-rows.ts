import type { Storage } from "../protocol/dtype";
import { openRows } from "./groups";
import { type Home, homeOf } from "./home";
import { putLoop } from "./loops/copy.gen";
import { BLOCK_BYTES, createHome } from "./memory";
import { INT32, typeIndex } from "./types";
import type { Port } from "./workspace";

/** Whether the kernels suit these rows: each holds a vector, and they are enough to repay the call. */
function suitsKernel(rowBytes: number, count: number): boolean {
  return rowBytes >= 16 && rowBytes <= BLOCK_BYTES && rowBytes * count >= 1024;
}

/** Calls `visit` on each block of rows, with the address of its indices. */
function eachBlock(
  indices: Port,
  rowBytes: number,
  visit: (row: number, count: number, indices: number) => void,
): void {
  const block = Math.floor(BLOCK_BYTES / rowBytes);
  const total = indices.data.length;
  for (let first = 0; first < total; first += BLOCK_BYTES / 4) {
    const end = Math.min(first + BLOCK_BYTES / 4, total);
    const address = indices.read(first, end - first);
    for (let row = first; row < end; row += block)
      visit(row, Math.min(block, end - row), address + 4 * (row - first));
  }
}

/** Copies rows of a table that has a home to `x`, or with `back`, the other way. False if it declines. */
function moveInHome(x: Storage, table: Storage, indices: Int32Array, width: number, back = false): boolean {
  const rowBytes = width * table.BYTES_PER_ELEMENT;
  const work = suitsKernel(rowBytes, indices.length) && openRows(BLOCK_BYTES, table);
  if (!work) return false;
  const port = work.port(x);
  const base = table.byteOffset;
  eachBlock(work.port(indices), rowBytes, (row, count, rows) => {
    const block = back ? port.read(row * width, count * width) : port.at(row * width);
    work.kernels.moveRows(block, base, rows, count, rowBytes, +back);
    if (!back) port.write(row * width, count * width);
  });
  return true;
}

/** Undoes `gather`: copies each row of `x` to its place among the `rows` of the table. */
export function putRows(table: Storage, x: Storage, rows: Int32Array, width: number): void {
  if (!(homeOf(table) && moveInHome(x, table, rows, width, true)))
    putLoop[typeIndex(table)](table, x, rows, width);
}

function scatterAddInHome(
  table: Storage,
  x: Storage,
  indices: Int32Array,
  width: number,
  scale: number,
): boolean {
  const type = typeIndex(table);
  const rowBytes = width * table.BYTES_PER_ELEMENT;
  const work = type < INT32 && suitsKernel(rowBytes, indices.length) && openRows(BLOCK_BYTES, table);
  if (!work) return false;
  const source = work.port(x);
  eachBlock(work.port(indices), rowBytes, (row, count, rows) =>
    work.kernels.scatterAdd(
      type,
      table.byteOffset,
      source.read(row * width, count * width),
      rows,
      count,
      rowBytes,
      scale,
    ),
  );
  return true;
}

/** A home whose tables have their rows read and added to by the kernels. */
export function createTableHome(slotBytes: number, dataBytes: number): Home | undefined {
  const home = createHome(slotBytes, dataBytes);
  return home && Object.assign(home, { gather: moveInHome, scatterAdd: scatterAddInHome });
}
