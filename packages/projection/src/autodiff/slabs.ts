// The cotangents of slices. Where they reach every position, as those of a layer's gates do, their sum is dense, and
// joining them is many times quicker than adding them as sparse arrays.
import { concat, scatterAdd } from "@structured-arrays/core";
import type { AnyArray } from "@structured-arrays/core/protocol";
import { zeros } from "@structured-arrays/fill";
import { range } from "./operands";

/** Values for every position from `start` to `end` on an axis. */
export interface Slab {
  readonly values: AnyArray;
  readonly start: number;
  readonly end: number;
}

/** The slab in an axis of this `length`, as an array that stores nothing else. */
export function placeSlab({ values, start, end }: Slab, axis: number, length: number): AnyArray {
  return scatterAdd(values, range(start, 1, end - start), axis, length);
}

const inOrder = (slabs: readonly Slab[]) => slabs.toSorted((a, b) => a.start - b.start);

/** The first position that no slab covers. */
export function reachOf(slabs: readonly Slab[]): number {
  return inOrder(slabs).reduce((end, slab) => (slab.start > end ? end : Math.max(end, slab.end)), 0);
}

/** Terms in new memory whose sum is that of the slabs. Without `mayFill`, they store no position that the slabs do not. */
export function joinSlabs(
  slabs: readonly Slab[],
  axis: number,
  length: number,
  mayFill: boolean,
): AnyArray[] {
  let rest = inOrder(slabs);
  const reach = reachOf(slabs);
  const { shape, dtype } = rest[0].values;
  const terms: AnyArray[] = [];
  // Each round joins slabs that do not overlap, for as long as they fill a good part of the axis.
  while (mayFill || reach === length) {
    const pieces: AnyArray[] = [];
    let end = 0;
    let gaps = 0;
    const skipTo = (start: number) => {
      if (start > end) pieces.push(zeros(shape.with(axis, start - end), { dtype }));
      gaps += start - end;
    };
    const others = rest.filter((slab) => {
      if (slab.start < end) return true;
      skipTo(slab.start);
      pieces.push(slab.values);
      end = slab.end;
      return false;
    });
    skipTo(length);
    if (gaps >= 0.75 * length) break;
    terms.push(concat(pieces, axis));
    rest = others;
  }
  return terms.concat(rest.map((slab) => placeSlab(slab, axis, length)));
}
