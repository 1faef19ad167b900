import type { Storage } from "../protocol/dtype";
import { openRows } from "./groups";
import { homeOf } from "./home";
import { scatterAddLoop } from "./loops/rows.gen";
import { BLOCK_BYTES } from "./memory";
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

/** What a resident home offers `gather`. */
export function gatherInHome(out: Storage, table: Storage, indices: Int32Array, width: number): boolean {
  const rowBytes = width * table.BYTES_PER_ELEMENT;
  const work = suitsKernel(rowBytes, indices.length) && openRows(BLOCK_BYTES, table);
  if (!work) return false;
  const target = work.port(out);
  const base = table.byteOffset;

  eachBlock(work.port(indices), rowBytes, (row, count, rows) => {
    work.kernels.gather(target.at(row * width), base, rows, count, rowBytes);
    target.write(row * width, count * width);
  });
  return true;
}

/** The adjoint of `gather`: adds `scale` times each slice of `x` to `dst` at its index, in order, and skips −1. */
export function scatterAdd(
  dst: Storage,
  x: Storage,
  indices: Int32Array,
  outer: number,
  length: number,
  inner: number,
  scale: number,
): void {
  const type = typeIndex(dst);
  const rowBytes = inner * dst.BYTES_PER_ELEMENT;
  const work =
    outer === 1 &&
    type < INT32 &&
    suitsKernel(rowBytes, indices.length) &&
    homeOf(dst) &&
    openRows(BLOCK_BYTES, dst);
  if (!work) {
    if (x.length) scatterAddLoop[type](dst, x, indices, outer, length, inner, scale, type);
    return;
  }
  const source = work.port(x);
  eachBlock(work.port(indices), rowBytes, (row, count, rows) =>
    work.kernels.scatterAdd(
      type,
      dst.byteOffset,
      source.read(row * inner, count * inner),
      rows,
      count,
      rowBytes,
      scale,
    ),
  );
}
