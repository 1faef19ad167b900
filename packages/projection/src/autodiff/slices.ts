// The cotangents of slices. Where they reach every position, as those of a layer's gates do, their sum is dense, and
// joining them is many times quicker than adding them as sparse arrays.
import { concat, scatterAdd } from "@structured-arrays/core";
import type { AnyArray } from "@structured-arrays/core/protocol";
import { zeros } from "@structured-arrays/fill";
import { range } from "./operands";

/** Values for every position from `start` to `end` on an axis. */
export interface Slice {
  readonly values: AnyArray;
  readonly start: number;
  readonly end: number;
}

/** The slice in an axis of this `length`, as an array that stores nothing else. */
function placeSlice({ values, start, end }: Slice, axis: number, length: number): AnyArray {
  return scatterAdd(values, range(start, 1, end - start), axis, length);
}

const inOrder = (slices: readonly Slice[]) => slices.toSorted((a, b) => a.start - b.start);

/** The first position that no slice covers. */
export function reachOf(slices: readonly Slice[]): number {
  return inOrder(slices).reduce((end, slice) => (slice.start > end ? end : Math.max(end, slice.end)), 0);
}

/** Terms in new memory whose sum is that of the slices. Without `mayFill`, they store no position that the slices do not. */
export function joinSlices(
  slices: readonly Slice[],
  axis: number,
  length: number,
  mayFill: boolean,
): AnyArray[] {
  let rest = inOrder(slices);
  const reach = reachOf(slices);
  const { shape, dtype } = rest[0].values;
  const terms: AnyArray[] = [];
  // Each round joins slices that do not overlap, for as long as they fill a good part of the axis.
  while (mayFill || reach === length) {
    const pieces: AnyArray[] = [];
    let end = 0;
    let gaps = 0;
    const skipTo = (start: number) => {
      if (start > end) pieces.push(zeros(shape.with(axis, start - end), { dtype }));
      gaps += start - end;
    };
    const others = rest.filter((slice) => {
      if (slice.start < end) return true;
      skipTo(slice.start);
      pieces.push(slice.values);
      end = slice.end;
      return false;
    });
    skipTo(length);
    if (gaps >= 0.75 * length) break;
    terms.push(concat(pieces, axis));
    rest = others;
  }
  return terms.concat(rest.map((slice) => placeSlice(slice, axis, length)));
}
