// To core a batch is one dense array, and to the static package a list of items. Where the two would give different
// arrays for the same call, core refuses it.
import {
  type AnyArray,
  type AnyBatch,
  fail,
  innermost,
  isBatch,
  type Operand,
  type Shape,
  shapeOf,
} from "../protocol";

/** Whether static's function takes items of these shapes, and gives another array than core's verb does for the whole. */
export type Differs = (a: Shape, b: Shape, isBatchA: boolean, isBatchB: boolean) => boolean;

const itemShapeOf = (x: Operand): Shape => (isBatch(x) ? x.itemShape : shapeOf(x));

function staticTakes(x: Operand): boolean {
  if (typeof x === "number") return true;
  return (
    x?.shape !== undefined &&
    (isBatch(x) || x.shape.length === 0 || (innermost(x) as AnyArray).kind === "static")
  );
}

/** Refuses a call with a batch for which static's function of the same name gives another array. */
export function checkBatches(verb: string, differs: Differs, a: Operand, b: Operand): void {
  if (!(a as AnyBatch)?.asBatch && !(b as AnyBatch)?.asBatch) return;
  if (staticTakes(a) && staticTakes(b) && differs(itemShapeOf(a), itemShapeOf(b), isBatch(a), isBatch(b))) {
    fail(
      "shape",
      verb,
      `a batch is ambiguous here; use the static package's ${verb} to work item by item, or reshape(x, x.shape) to treat it as one array`,
    );
  }
}

/** Core lines up the last axes, so it would match the items of a batch with an axis of the other operand's. */
export const inBroadcasting: Differs = (a, b, isBatchA, isBatchB) =>
  (a.length < b.length ? isBatchA : a.length > b.length && isBatchB) &&
  a.every((length, axis) => length === 1 || [length, 1].includes(b[axis + b.length - a.length] ?? 1));

/** Core reads a batch of vectors as a matrix, which is the same only on the left of one vector or matrix. */
export const inProduct: Differs = (a, b, isBatchA, isBatchB) => {
  if (a.length === 0 || a.at(-1) !== b[Math.max(b.length - 2, 0)]) return false;
  if (isBatchB) return b.length < Math.max(a.length, 2) || (isBatchA && a.length < b.length);
  return b.length > Math.max(a.length, 2);
};

export const inSolve: Differs = (a, b, _, isBatchB) =>
  isBatchB && a.length === 2 && b.length === 1 && a[0] === b[0];

/** Core flattens both operands. */
export const inOuter: Differs = (a, b) => a.length === 1 && b.length === 1;

/** Core reverses the axis of the items too. */
export const inTranspose: Differs = (item) => item.length > 0;
