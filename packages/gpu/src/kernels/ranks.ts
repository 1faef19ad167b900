// Sorting a batch's indices is most of what the host does for a lookup's gradient.
import { ascendingOrder } from "@structured-arrays/core/protocol";
import type { Keys } from "../arrays/patterned";

export interface Ranks<K extends Keys> {
  /** The keys from 0 on, ascending and once each. */
  readonly distinct: K;
  /** Each key's place in `distinct`, or −1 for a key of −1. */
  readonly ranks: Int32Array;
}

/** A bit for every possible key beats a sort while the bitmap has no more than this many words a key. */
const WORDS_PER_KEY = 4;

function countBits(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

function byBitmap(keys: Int32Array, words: number): Ranks<Int32Array> {
  // Each word of bits is followed by the count of the bits before it.
  const bitmap = new Int32Array(2 * words);
  for (let i = 0; i < keys.length; i++) if (keys[i] >= 0) bitmap[2 * (keys[i] >> 5)] |= 1 << keys[i];
  let count = 0;
  for (let at = 0; at < bitmap.length; at += 2) {
    bitmap[at + 1] = count;
    count += countBits(bitmap[at]);
  }
  const distinct = new Int32Array(count);
  const ranks = new Int32Array(keys.length);
  for (let i = 0; i < keys.length; i++) {
    const key = keys[i];
    const at = 2 * (key >> 5);
    ranks[i] = key < 0 ? -1 : bitmap[at + 1] + countBits(bitmap[at] & ~(-1 << key));
    if (key >= 0) distinct[ranks[i]] = key;
  }
  return { distinct, ranks };
}

function bySorting<K extends Keys>(keys: K): Ranks<K> {
  const order = ascendingOrder(Float64Array.from(keys).map((key) => key + 1));
  const distinct = keys.slice();
  const ranks = new Int32Array(keys.length);
  let count = 0;
  for (let i = 0, last = -1; i < keys.length; i++) {
    const term = order ? order[i] : i;
    if (keys[term] > last) distinct[count++] = keys[term];
    last = keys[term];
    ranks[term] = count - 1;
  }
  return { distinct: distinct.slice(0, count) as K, ranks };
}

export function rankKeys<K extends Keys>(keys: K): Ranks<K> {
  if (!(keys instanceof Int32Array)) return bySorting(keys);
  let largest = 0;
  for (let i = 0; i < keys.length; i++) if (keys[i] > largest) largest = keys[i];
  const words = (largest >> 5) + 1;
  return words <= WORDS_PER_KEY * keys.length ? (byBitmap(keys, words) as Ranks<K>) : bySorting(keys);
}
