// A rowSparse array is a dense block with a list of where its rows go. Rules that work on the block run at the speed
// of dense arrays, which is tens of times that of going entry by entry.
import {
  type Dense,
  makeDense,
  makeRowSparse,
  type RowSparse,
  type Shape,
  type StandardArray,
} from "../protocol";
import { takeFull } from "./take-full";

/** The stored rows of `x` as a dense array: all of them as a view, or a copy of those at `slots`. */
export function blockOf({ dtype, rows, shape, values }: RowSparse, slots?: Int32Array): Dense {
  const block = makeDense(dtype, shape.with(0, rows.length), values);
  return slots ? takeFull("take", block, slots, 0) : block;
}

/** The array with `length` rows that has those of `block` at `rows`, which it takes over. */
export function placeBlock({ dtype, shape, data }: Dense, rows: Int32Array, length: number): RowSparse {
  return makeRowSparse(dtype, shape.with(0, length), rows, data);
}

/** By row, one more than its slot in the block of `x`, for a caller that will look up this many. */
export function slotsAfter({ rows, shape }: RowSparse, lookups: number): Record<number, number | undefined> {
  const isShort = shape[0] < 64 * (rows.length + lookups);
  const slotAfter: Record<number, number> = isShort ? new Int32Array(shape[0]) : {};
  for (let slot = 0; slot < rows.length; slot++) slotAfter[rows[slot]] = slot + 1;
  return slotAfter;
}

/** Which of the `wanted` rows `x` stores, by their places in that list, and the slot of each in its block. */
export function findRows(x: RowSparse, wanted: ArrayLike<number>): [found: Int32Array, slots: Int32Array] {
  const slotAfter = slotsAfter(x, wanted.length);
  const found = new Int32Array(wanted.length);
  const slots = new Int32Array(wanted.length);
  let count = 0;
  for (let i = 0; i < wanted.length; i++) {
    const after = slotAfter[wanted[i]];
    if (!after) continue;
    found[count] = i;
    slots[count++] = after - 1;
  }
  return [found.slice(0, count), slots.slice(0, count)];
}

/**
 * A product whose rows, of `shape`, each come from the same row of every operand, or from all of one that broadcasts.
 * `f` gets the rows that all store. It is `undefined` unless one or two operands are rowSparse and the rest dense.
 */
export function onCommonRows(
  xs: readonly StandardArray[],
  shape: Shape,
  f: (...blocks: Dense[]) => unknown,
): RowSparse | undefined {
  const hasRows = (x: StandardArray) => x.shape.length === shape.length && x.shape[0] === shape[0];
  const fits = (x: StandardArray) => x.kind === "dense" || (x.kind === "rowSparse" && hasRows(x));
  const [first, second, third] = xs.filter((x) => x.kind === "rowSparse");
  if (!first || third || !xs.every(fits)) return undefined;
  const [inFirst, inSecond] = second ? findRows(second, first.rows) : [];
  const rows = inFirst?.map((slot) => first.rows[slot]) ?? first.rows.slice();
  const partOf = (x: StandardArray) => {
    if (x.kind === "rowSparse") return blockOf(x, x === first ? inFirst : inSecond);
    return hasRows(x) ? takeFull("take", x, rows, 0) : (x as Dense);
  };
  return placeBlock(f(...xs.map(partOf)) as Dense, rows, shape[0]);
}
