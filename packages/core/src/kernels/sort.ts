// A stable sort of numbers by their bits. Each pass deals a run into buckets by its own range, so the cost is linear, and
// the buckets soon fit the cache.
import type { Storage } from "../protocol/dtype";
import { BOOL, FLOAT32, FLOAT64, typeIndex } from "./types";

/** Runs up to this long are sorted by insertion. */
const SHORT_RUN = 24;
const MAX_BUCKET_BITS = 11;
const SIGN = 1 << 31;
const NO_KEYS = /* @__PURE__ */ new Int32Array(0);
const starts = /* @__PURE__ */ new Int32Array(2 ** MAX_BUCKET_BITS + 1);

/** Sorts lanes of one array. NaN counts as the largest, and −0 equals 0. */
export class Sorter {
  /** For each place in the sorted lane, the index that its element had. */
  readonly order: Int32Array;
  /** Integers that compare as the elements do, in the same order as `order`. For float64, they are the high words. */
  private readonly keys: Int32Array;
  /** The low words of float64 keys, by index. */
  private readonly lows: Int32Array;
  private readonly spare: Int32Array;
  private readonly words: Int32Array;
  private readonly type: number;

  constructor(x: Storage, longest: number) {
    this.type = typeIndex(x);
    this.words =
      this.type === BOOL ? new Int32Array(x) : new Int32Array(x.buffer, x.byteOffset, x.byteLength / 4);
    this.order = new Int32Array(longest);
    this.keys = new Int32Array(longest);
    this.lows = this.type === FLOAT64 ? new Int32Array(longest) : NO_KEYS;
    this.spare = new Int32Array(longest > SHORT_RUN ? 2 * longest : 0);
  }

  /** Fills `order` for the `length` elements from `start` on, `stride` apart. */
  sort(start: number, stride: number, length: number, descending: boolean): Int32Array {
    const { keys, lows, order, type, words } = this;
    const flip = descending ? -1 : 0;
    const infinity = type === FLOAT64 ? 0x7ff00000 : 0x7f800000;
    for (let i = 0, at = start; i < length; i++, at += stride) {
      let key = type === FLOAT64 ? words[2 * at + 1] : words[at];
      if (type === FLOAT64 || type === FLOAT32) {
        let low = type === FLOAT64 ? words[2 * at] : 0;
        const size = key & ~SIGN;
        if (size >= infinity && (size > infinity || low !== 0)) {
          key = ~SIGN;
          low = 0;
        } else if ((size | low) === 0) key = 0;
        // Among negative numbers, larger bits mean a smaller number.
        const negative = key >> 31;
        key ^= negative & ~SIGN;
        if (type === FLOAT64) lows[i] = low ^ negative ^ SIGN ^ flip;
      }
      keys[i] = key ^ flip;
      order[i] = i;
    }
    this.sortRun(0, length, type === FLOAT64);
    return order;
  }

  private sortRun(start: number, end: number, hasLows: boolean): void {
    const { keys, lows, order } = this;
    if (end - start <= SHORT_RUN) {
      this.insert(start, end, hasLows);
      return;
    }
    let least = keys[start];
    let most = least;
    for (let i = start + 1; i < end; i++) {
      if (keys[i] < least) least = keys[i];
      if (keys[i] > most) most = keys[i];
    }
    if (least === most) {
      if (!hasLows) return;
      for (let i = start; i < end; i++) keys[i] = lows[order[i]];
      this.sortRun(start, end, false);
      return;
    }
    const bits = Math.min(32 - Math.clz32(end - start), MAX_BUCKET_BITS);
    const shift = Math.max(32 - Math.clz32(most - least) - bits, 0);
    this.deal(start, end, least, shift, ((most - least) >>> shift) + 1);
    if (shift === 0 && !hasLows) return;
    // Neighbouring short buckets are finished together, as no element has to leave its own.
    let done = start;
    for (let first = start; first + SHORT_RUN < end; ) {
      const bucket = (keys[first + SHORT_RUN] - least) >>> shift;
      let last = first + SHORT_RUN;
      while (last > first && (keys[last - 1] - least) >>> shift === bucket) last--;
      if (last === first) {
        for (last += SHORT_RUN; last < end && (keys[last] - least) >>> shift === bucket; ) last++;
        this.insert(done, first, hasLows);
        this.sortRun(first, last, hasLows);
        done = last;
      }
      first = last;
    }
    this.insert(done, end, hasLows);
  }

  /** Puts a run in the order of its buckets. */
  private deal(start: number, end: number, least: number, shift: number, buckets: number): void {
    const { keys, order, spare } = this;
    for (let bucket = 0; bucket <= buckets; bucket++) starts[bucket] = 0;
    for (let i = start; i < end; i++) starts[((keys[i] - least) >>> shift) + 1]++;
    for (let bucket = 1; bucket < buckets; bucket++) starts[bucket] += starts[bucket - 1];
    for (let i = start; i < end; i++) {
      const to = 2 * starts[(keys[i] - least) >>> shift]++;
      spare[to] = keys[i];
      spare[to + 1] = order[i];
    }
    for (let i = start, from = 0; i < end; i++, from += 2) {
      keys[i] = spare[from];
      order[i] = spare[from + 1];
    }
  }

  private insert(start: number, end: number, hasLows: boolean): void {
    const { keys, lows, order } = this;
    for (let i = start + 1; i < end; i++) {
      const key = keys[i];
      const index = order[i];
      let j = i;
      for (; j > start; j--) {
        const before = keys[j - 1];
        if (before < key || (before === key && !(hasLows && lows[order[j - 1]] > lows[index]))) break;
        keys[j] = before;
        order[j] = order[j - 1];
      }
      keys[j] = key;
      order[j] = index;
    }
  }
}

/** The stable order that sorts all of `x`. */
export function sortedOrder(x: Storage, descending = false): Int32Array {
  return new Sorter(x, x.length).sort(0, 1, x.length, descending);
}
