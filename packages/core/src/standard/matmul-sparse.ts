import {
  checkStorable,
  type DType,
  entriesOf,
  lowerBound,
  MAX_STORED,
  makeSparse,
  newStorage,
  type Sparse,
  type StandardArray,
} from "../protocol";
import { convert } from "./elements";
import { lanesOf } from "./lanes";
import { rowsOf } from "./pattern";

/** Up to this many, inserting each in its place beats a call to the engine's sort. */
const SHORT_ROW = 32;

/** Puts in order the first `count` of `touched`, which are the slots whose mark is `row`. */
function sortSlots(touched: Int32Array, count: number, marks: Int32Array, row: number): void {
  if (count <= SHORT_ROW) {
    for (let i = 1; i < count; i++) {
      const slot = touched[i];
      let j = i;
      for (; j > 0 && touched[j - 1] > slot; j--) touched[j] = touched[j - 1];
      touched[j] = slot;
    }
  } else if (marks.length > 32 * count) touched.subarray(0, count).sort();
  else {
    for (let slot = 0, i = 0; i < count; slot++) {
      touched[i] = slot;
      i += +(marks[slot] === row);
    }
  }
}

/** Gustavson's algorithm: each row of the result is a sum of rows of `b`, gathered in one accumulator. */
export function thinTimesThin(verb: string, left: StandardArray, right: StandardArray, dtype: DType): Sparse {
  const [a, b] = [entriesOf(verb, left), entriesOf(verb, right)];
  const n = b.shape[1];
  const [x, y] = [convert(verb, a.values, a.dtype, dtype), convert(verb, b.values, b.dtype, dtype)];
  const [rows, inner, bRows, { used: columns, slots }] = [rowsOf(a), lanesOf(a, 0), rowsOf(b), lanesOf(b, 0)];
  const { starts } = bRows;
  const hasEveryRow = bRows.used.length === b.shape[0];
  // For each used column of `a`, the row of `b` that it meets, or −1.
  const partners = new Int32Array(inner.used.length);
  for (let i = 0; i < partners.length; i++) {
    const slot = hasEveryRow ? inner.used[i] : lowerBound(bRows.used, inner.used[i]);
    partners[i] = bRows.used[slot] === inner.used[i] ? slot : -1;
  }
  const sums = new Float64Array(columns.length);
  const lastRowOf = new Int32Array(columns.length).fill(-1);
  const touched = new Int32Array(columns.length);
  let positions = new Float64Array(0);
  let values = newStorage(verb, dtype, 0);
  let count = 0;
  for (let row = 0, entry = 0; entry < x.length; row++) {
    let width = 0;
    for (const last = rows.starts[row + 1]; entry < last; entry++) {
      const partner = partners[inner.slots[entry]];
      if (partner < 0) continue;
      const factor = x[entry];
      for (let i = starts[partner], end = starts[partner + 1]; i < end; i++) {
        const slot = slots[i];
        if (lastRowOf[slot] !== row) {
          lastRowOf[slot] = row;
          sums[slot] = 0;
          touched[width++] = slot;
        }
        sums[slot] += factor * y[i];
      }
    }
    if (count + width > positions.length) {
      // The rows so far suggest how many entries there will be.
      const needed = checkStorable(verb, count + width);
      const capacity = Math.min(Math.ceil(needed * Math.min((1.25 * x.length) / entry, 16)), MAX_STORED);
      const [oldPositions, oldValues] = [positions, values];
      positions = new Float64Array(capacity);
      values = newStorage(verb, dtype, capacity);
      positions.set(oldPositions);
      values.set(oldValues);
    }
    sortSlots(touched, width, lastRowOf, row);
    for (let i = 0; i < width; i++, count++) {
      positions[count] = rows.used[row] * n + columns[touched[i]];
      values[count] = sums[touched[i]];
    }
  }
  return makeSparse(dtype, [a.shape[0], n], positions.slice(0, count), values.slice(0, count));
}
