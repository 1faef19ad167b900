// How an array divides into items. One axis runs over them, perhaps several steps to an item, and an item keeps that
// axis, so that a verb means the same on one item as on all. With a count of 1, the whole array is the one item.
import { type Shape, sizeOf } from "../../protocol";

export interface ItemLayout {
  /** The shape of one item, or of the whole array if all items share it. */
  readonly shape: Shape;
  readonly size: number;
  /** The axis that runs over the items, or −1. */
  readonly axis: number;
  /** How many of an item's elements lie side by side in memory. */
  readonly run: number;
}

/** It is `undefined` if several axes could run over the items. */
export function itemLayoutOf(whole: Shape, count: number): ItemLayout | undefined {
  const [axis = -1, another] = count === 1 ? [] : [...whole.keys()].filter((i) => whole[i] % count === 0);
  const shape = whole.map((length, i) => (i === axis ? length / count : length));
  return another === undefined
    ? { shape, size: sizeOf(shape), axis, run: sizeOf(shape, Math.max(axis, 0)) }
    : undefined;
}

/** The position in the whole array of an item's element. */
export function positionOf({ axis, run }: ItemLayout, count: number, item: number, element: number): number {
  return axis < 0 ? element : (Math.floor(element / run) * count + item) * run + (element % run);
}
