import {
  checkStorable,
  type DType,
  entriesOf,
  lowerBound,
  makeSparse,
  newStorage,
  type Sparse,
  type StandardArray,
  type Storage,
} from "../protocol";
import { convert } from "./elements";
import { type Lanes, lanesOf } from "./lanes";
import { type Rows, rowsOf } from "./pattern";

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

/** For each entry of `a`, the run of entries of `b` that it multiplies: where it starts, and then where it ends. */
function partnersOf(a: Sparse, b: Sparse): Int32Array {
  const { used, slots } = lanesOf(a, 0);
  const rows = rowsOf(b);
  const places = used.map((column) =>
    rows.used.length === b.shape[0] ? column : lowerBound(rows.used, column),
  );
  const runs = new Int32Array(2 * slots.length);
  for (let entry = 0; entry < slots.length; entry++) {
    const place = places[slots[entry]];
    if (rows.used[place] !== used[slots[entry]]) continue;
    runs[2 * entry] = rows.starts[place];
    runs[2 * entry + 1] = rows.starts[place + 1];
  }
  return runs;
}

function countEntries(verb: string, { starts }: Rows, runs: Int32Array, { used, slots }: Lanes): number {
  const lastRowOf = new Int32Array(used.length).fill(-1);
  let count = 0;
  for (let row = 0; row + 1 < starts.length; row++) {
    for (let entry = starts[row]; entry < starts[row + 1]; entry++) {
      for (let i = runs[2 * entry], end = runs[2 * entry + 1]; i < end; i++) {
        if (lastRowOf[slots[i]] !== row) count++;
        lastRowOf[slots[i]] = row;
      }
    }
    checkStorable(verb, count);
  }
  return count;
}

function writeEntries(
  out: Sparse,
  rows: Rows,
  runs: Int32Array,
  { used, slots }: Lanes,
  x: Storage,
  y: Storage,
): void {
  const { positions, values, shape } = out;
  const sums = new Float64Array(used.length);
  const lastRowOf = new Int32Array(used.length).fill(-1);
  const touched = new Int32Array(used.length);
  for (let row = 0, entry = 0, at = 0; entry < x.length; row++) {
    let width = 0;
    for (const last = rows.starts[row + 1]; entry < last; entry++) {
      const factor = x[entry];
      for (let i = runs[2 * entry], end = runs[2 * entry + 1]; i < end; i++) {
        const slot = slots[i];
        if (lastRowOf[slot] !== row) {
          lastRowOf[slot] = row;
          sums[slot] = 0;
          touched[width++] = slot;
        }
        sums[slot] += factor * y[i];
      }
    }
    sortSlots(touched, width, lastRowOf, row);
    for (let i = 0, first = rows.used[row] * shape[1]; i < width; i++, at++) {
      positions[at] = first + used[touched[i]];
      values[at] = sums[touched[i]];
    }
  }
}

/** Gustavson's algorithm: each row of the result is a sum of rows of `b`, gathered in one accumulator. */
export function sparseTimesSparse(
  verb: string,
  left: StandardArray,
  right: StandardArray,
  dtype: DType,
): Sparse {
  const [a, b] = [entriesOf(verb, left), entriesOf(verb, right)];
  const [rows, runs, columns] = [rowsOf(a), partnersOf(a, b), lanesOf(b, 0)];
  const count = countEntries(verb, rows, runs, columns);
  const shape = [a.shape[0], b.shape[1]];
  const result = makeSparse(dtype, shape, newStorage(verb, "float64", count), newStorage(verb, dtype, count));
  const [x, y] = [convert(verb, a.values, a.dtype, dtype), convert(verb, b.values, b.dtype, dtype)];
  writeEntries(result, rows, runs, columns, x, y);
  return result;
}
