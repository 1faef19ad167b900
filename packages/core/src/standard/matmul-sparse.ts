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
import { laneStarts, lanesOf } from "./lanes";

/** Gustavson's algorithm: each row of the result is a sum of rows of `b`, gathered in one accumulator. */
export function thinTimesThin(verb: string, left: StandardArray, right: StandardArray, dtype: DType): Sparse {
  const [a, b] = [entriesOf(verb, left), entriesOf(verb, right)];
  const n = b.shape[1];
  const [x, y] = [convert(verb, a.values, a.dtype, dtype), convert(verb, b.values, b.dtype, dtype)];
  const [rows, inner, bRows, { used: columns, slots }] = [
    lanesOf(a, 1),
    lanesOf(a, 0),
    lanesOf(b, 1),
    lanesOf(b, 0),
  ];
  const starts = laneStarts(bRows);
  // For each used column of `a`, the row of `b` that it meets, or −1.
  const partners = new Int32Array(inner.used.length);
  for (let i = 0; i < partners.length; i++) {
    const slot = lowerBound(bRows.used, inner.used[i]);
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
    for (; entry < x.length && rows.slots[entry] === row; entry++) {
      const partner = partners[inner.slots[entry]];
      for (let i = partner < 0 ? y.length : starts[partner], end = starts[partner + 1]; i < end; i++) {
        const slot = slots[i];
        if (lastRowOf[slot] !== row) {
          lastRowOf[slot] = row;
          sums[slot] = 0;
          touched[width++] = slot;
        }
        sums[slot] += x[entry] * y[i];
      }
    }
    if (count + width > positions.length) {
      const capacity = Math.min(2 * checkStorable(verb, count + width), MAX_STORED);
      const [oldPositions, oldValues] = [positions, values];
      positions = new Float64Array(capacity);
      values = newStorage(verb, dtype, capacity);
      positions.set(oldPositions);
      values.set(oldValues);
    }
    if (width > 1) touched.subarray(0, width).sort();
    for (let i = 0; i < width; i++, count++) {
      positions[count] = rows.used[row] * n + columns[touched[i]];
      values[count] = sums[touched[i]];
    }
  }
  return makeSparse(dtype, [a.shape[0], n], positions.slice(0, count), values.slice(0, count));
}
