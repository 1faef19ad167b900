// How each standard kind finds one element by row-major position. `undefined` is a structural zero.
import type { RowSparse, Sparse, Square, Transposed } from "./kinds";
import { sizeOf } from "./shape";

/** The first entry of an ascending list that is at least `position`. */
export function lowerBound(positions: ArrayLike<number>, position: number): number {
  let low = 0;
  for (let high = positions.length; low < high; ) {
    const middle = (low + high) >>> 1;
    if (positions[middle] < position) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function sparseElement(x: Sparse, position: number): number | undefined {
  const entry = lowerBound(x.positions, position);
  return x.positions[entry] === position ? x.values[entry] : undefined;
}

/** For each long list of rows: how often it has been searched, or once that has cost as much, where each row is. */
const searched = /* @__PURE__ */ new WeakMap<Int32Array, number | Map<number, number>>();
const SEARCHES_BEFORE_MAP = 64;

function slotOf(rows: Int32Array, row: number): number {
  if (rows.length < 64) return rows.indexOf(row);
  const known = searched.get(rows) ?? 0;
  if (typeof known !== "number") return known.get(row) ?? -1;
  searched.set(
    rows,
    known < SEARCHES_BEFORE_MAP ? known + 1 : new Map(Array.from(rows, (r, slot) => [r, slot])),
  );
  return rows.indexOf(row);
}

export function rowSparseElement(x: RowSparse, position: number): number | undefined {
  const width = sizeOf(x.shape, 1);
  const column = position % width;
  const slot = slotOf(x.rows, (position - column) / width);
  return slot < 0 ? undefined : x.values[slot * width + column];
}

export function transposedElement({ shape, parent }: Transposed, position: number): number | undefined {
  const column = position % shape[1];
  const swapped = column * shape[0] + (position - column) / shape[1];
  return parent.kind === "dense" ? parent.data[swapped] : rowSparseElement(parent, swapped);
}

export function squareElement({ kind, shape, values }: Square, position: number): number | undefined {
  const column = position % shape[0];
  const row = (position - column) / shape[0];
  return (kind === "upper" && row > column) || (kind === "lower" && row < column)
    ? undefined
    : values[position];
}
