import type { Storage } from "../../protocol/dtype";

/** Copies a lane of `x` in this `order`. The result's lane starts at the same position. */
export function reorderLane(
  out: Storage,
  x: Storage,
  order: Int32Array,
  start: number,
  stride: number,
): void {
  for (let i = 0, to = start; i < order.length; i++, to += stride) out[to] = x[start + order[i] * stride];
}

/**
 * Fills `indices` with those of the largest elements of a lane, largest first, or gives `false` if it holds a NaN. The
 * best so far are kept in a heap, whose root is the one to drop next.
 */
export function selectLargest(
  indices: Int32Array,
  values: Float64Array,
  x: Storage,
  start: number,
  stride: number,
  length: number,
): boolean {
  const count = indices.length;
  for (let i = count - 1; i >= 0; i--) {
    if (Number.isNaN(x[start + i * stride])) return false;
    sink(indices, values, count, i, i, x[start + i * stride]);
  }
  for (let i = count; ; i++) {
    i = nextAbove(x, start, stride, i, length, values[0]);
    if (i === length) break;
    if (Number.isNaN(x[start + i * stride])) return false;
    sink(indices, values, count, 0, i, x[start + i * stride]);
  }
  for (let size = count - 1; size > 0; size--) {
    const dropped = indices[0];
    sink(indices, values, size, 0, indices[size], values[size]);
    indices[size] = dropped;
  }
  return true;
}

/** The first index from `first` on whose element is above `limit` or is NaN, or else `length`. */
function nextAbove(
  x: Storage,
  start: number,
  stride: number,
  first: number,
  length: number,
  limit: number,
): number {
  let i = first;
  let at = start + first * stride;
  for (; stride === 1 && i + 3 < length; i += 4, at += 4)
    if (!(x[at] <= limit && x[at + 1] <= limit && x[at + 2] <= limit && x[at + 3] <= limit)) break;
  for (; i < length && x[at] <= limit; at += stride) i++;
  return i;
}

/** Puts an element in the heap at `node` or below. Of equal values, the later one is nearer the root. */
function sink(
  indices: Int32Array,
  values: Float64Array,
  size: number,
  node: number,
  index: number,
  value: number,
): void {
  for (let child = 2 * node + 1; child < size; node = child, child = 2 * node + 1) {
    const other = child + 1;
    if (
      other < size &&
      (values[other] < values[child] || (values[other] === values[child] && indices[other] > indices[child]))
    )
      child = other;
    if (value < values[child] || (value === values[child] && index > indices[child])) break;
    values[node] = values[child];
    indices[node] = indices[child];
  }
  values[node] = value;
  indices[node] = index;
}

/** For each value, how many of `sorted` are below it, or with `takesEqual`, not above it. NaN counts as the largest. */
export function searchAll(out: Storage, values: Storage, sorted: Storage, takesEqual: boolean): void {
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    let low = 0;
    let count = sorted.length;
    if (Number.isNaN(value)) {
      for (; count > 0; count >>>= 1) {
        const half = count >>> 1;
        if (takesEqual || !Number.isNaN(sorted[low + half])) low += count - half;
      }
    }
    // Which half to take is too hard to predict for a branch.
    for (; count > 0; count >>>= 1) {
      const half = count >>> 1;
      low += (count - half) & -(takesEqual ? +(sorted[low + half] <= value) : +(sorted[low + half] < value));
    }
    out[i] = low;
  }
}

const float = /* @__PURE__ */ new Float64Array(1);
const words = /* @__PURE__ */ new Int32Array(float.buffer);

/** The cell of a hash table that holds `value`, or else the empty one for it. A cell is 1 more than an index into `keys`. */
function cellOf(table: Int32Array, keys: Float64Array, value: number): number {
  float[0] = value + 0;
  const mixed = Math.imul(words[0] ^ Math.imul(words[1], 0x2c1b3c6d), 0x9e3779b1);
  const mask = table.length - 1;
  let cell = Math.imul(mixed ^ (mixed >>> 15), 0x297a2d39) >>> Math.clz32(mask);
  while (table[cell] !== 0 && keys[table[cell] - 1] !== value) cell = (cell + 1) & mask;
  return cell;
}

/**
 * Lists the distinct values of `x` in `keys`, in order of first appearance, and gives their count. `ids` gets each
 * element's place among them. The `table` is a power of two long, and mostly stays empty. Each NaN is distinct.
 */
export function identify(table: Int32Array, keys: Float64Array, ids: Int32Array, x: Storage): number {
  let count = 0;
  for (let i = 0; i < x.length; i++) {
    const cell = cellOf(table, keys, x[i]);
    const known = table[cell];
    ids[i] = known > 0 ? known - 1 : count;
    if (known > 0) continue;
    keys[count++] = x[i];
    if (!Number.isNaN(x[i])) table[cell] = count;
  }
  return count;
}

/** Whether each element of `x` is in a table that `identify` has filled. */
export function findAll(out: Storage, x: Storage, table: Int32Array, keys: Float64Array): void {
  for (let i = 0; i < x.length; i++) out[i] = +(table[cellOf(table, keys, x[i])] !== 0);
}

/** Lists the indices of the elements that are not 0, and gives their count. */
export function listNonzero(out: Int32Array, x: Storage): number {
  let count = 0;
  for (let i = 0; i < x.length; i++) {
    out[count] = i;
    count += +(x[i] !== 0);
  }
  return count;
}

/**
 * Writes `wanted` for each row that has an element of that truth, and the opposite for the others. It gives the number
 * of rows that it did, as it gives up when they take so long to decide that a kernel would be quicker.
 */
export function decideEarly(out: Storage, x: Storage, length: number, wanted: number): number {
  const share = Math.min(length >> 2, 256);
  for (let row = 0, budget = 256; row < out.length; row++) {
    const start = row * length;
    const end = start + Math.min(length, budget);
    let i = start;
    while (i < end && +(x[i] !== 0) !== wanted) i++;
    if (i === end && budget < length) return row;
    out[row] = i < end ? wanted : 1 - wanted;
    budget += share - (i - start);
  }
  return out.length;
}

/**
 * Writes the indices of the `count` largest elements of each lane, largest first, or gives `false` at a NaN. The best so
 * far are kept in order, which for short lanes is quicker than a heap.
 */
export function insertLargest(
  indices: Int32Array,
  x: Storage,
  outer: number,
  length: number,
  inner: number,
  count: number,
): boolean {
  const values = new Float64Array(count);
  for (let block = 0; block < outer; block++) {
    for (let j = 0; j < inner; j++) {
      const first = block * count * inner + j;
      let least = NaN;
      for (let i = 0, at = block * length * inner + j; i < length; i++, at += inner) {
        const value = x[at];
        if (value <= least) continue;
        if (Number.isNaN(value)) return false;
        let place = Math.min(i, count - 1);
        let to = first + place * inner;
        for (; place > 0 && values[place - 1] < value; place--, to -= inner) {
          values[place] = values[place - 1];
          indices[to] = indices[to - inner];
        }
        values[place] = value;
        indices[to] = i;
        if (i >= count - 1) least = values[count - 1];
      }
    }
  }
  return true;
}

/** Whether `|a − b| ≤ atol + rtol·|b|` everywhere, or the two are equal. */
export function allAgree(a: Storage, b: Storage, rtol: number, atol: number): boolean {
  const { length } = a;
  let i = 0;
  while (
    i + 3 < length &&
    a[i] === b[i] &&
    a[i + 1] === b[i + 1] &&
    a[i + 2] === b[i + 2] &&
    a[i + 3] === b[i + 3]
  )
    i += 4;
  for (; i < length; i++) {
    const x = a[i];
    const y = b[i];
    if (x !== y && !(Math.abs(x - y) - rtol * Math.abs(y) <= atol)) return false;
  }
  return true;
}
