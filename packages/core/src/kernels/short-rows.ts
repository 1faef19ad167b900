// Checking indices and summing short rows by them. A plain loop takes several times as long over each row.
import type { Storage } from "../protocol/dtype";
import { FEW_TERMS } from "./gather";
import { shortRowKernels } from "./groups";
import { SCRATCH_BYTES } from "./memory";
import { FLOAT64, INT32, typeIndex } from "./types";
import { withWorkspace } from "./workspace";

/** Rows of values, with the index of each. */
export interface IndexedRows {
  readonly rows: Int32Array;
  readonly values: Storage;
}

/** Whether all the indices are known to lie in an axis of this length. */
export function areIndices(indices: Int32Array, length: number): boolean {
  let areValid = true;
  const ran = withWorkspace(shortRowKernels, [indices], {}, (work) =>
    work.forEachBlock(indices.length, 4, (start, count) => {
      areValid &&= work.kernels.areBelow(work.read(indices, start, count), count, length) !== 0;
    }),
  );
  return ran && areValid;
}

/**
 * The sum at each index that occurs, of floats of one dtype, added up in a table of `length` rows. It declines a float64
 * sum so long that it needs compensation.
 */
export function sumInTable(
  terms: readonly IndexedRows[],
  length: number,
  width: number,
  storage: (length: number) => Storage,
): IndexedRows | undefined {
  const type = typeIndex(terms[0].values);
  const tableBytes = 8 * length * (width + 1);
  const scratchBytes = tableBytes + 4 * length + 65536;
  const arrays = terms.flatMap(({ rows, values }) => [rows, values]);
  let sums: IndexedRows | undefined;
  if (scratchBytes > SCRATCH_BYTES) return undefined;
  withWorkspace(shortRowKernels, arrays, { scratchBytes }, (work) => {
    const [table, list] = [work.reserve(tableBytes), work.reserve(4 * length)];
    work.kernels.clearTable(table, length, width);
    for (const { rows, values } of terms) {
      work.forEachBlock(rows.length, 4 + width * values.BYTES_PER_ELEMENT, (start, count) => {
        const x = work.read(values, start * width, count * width);
        work.kernels.addRows(type, table, x, work.read(rows, start, count), count, width);
      });
    }
    const mostTerms = type === FLOAT64 ? FEW_TERMS[type] : 2 ** 31 - 1;
    const stored = work.kernels.packRows(type, table, list, length, width, mostTerms);
    if (stored < 0) return;
    const values = storage(stored * width);
    work.copyOut(values, 0, values.length, table);
    sums = { rows: work.heap.views[INT32].slice(list / 4, list / 4 + stored) as Int32Array, values };
  });
  return sums;
}
