// Making an array again from its bare fields.
import { fail } from "../protocol/errors";
import type { Family } from "../protocol/family";
import type { AnyArray, HostArray } from "../protocol/kinds";
import { sameShape } from "../protocol/shape";
import { makeDense, makeRowSparse, makeSparse, makeSquare, makeTransposed } from "../protocol/standard";
import { makeDiagonal, makeOffset } from "../protocol/wrappers";
import { CORE_FAMILIES } from "./core-families";
import { isKnownArray, isKnownKind } from "./fields";

/** The caller's families, checked, and those that need no mention. */
export function withCoreFamilies(verb: string, families: readonly Family[] = []): Family[] {
  if (!Array.isArray(families) || !families.every((family) => family?.version === 1)) {
    fail("format", verb, "families must be a list of families of protocol version 1, such as [fillFamily]");
  }
  return [...families, ...CORE_FAMILIES];
}

/** One array from its fields, with any array inside it restored already; `undefined` if no one knows its kind. */
export function rebuild(x: AnyArray, families: readonly Family[]): HostArray | undefined {
  if (isKnownArray(x)) {
    switch (x.kind) {
      case "dense":
        // Other packages may add fields to a dense array, as a batch does.
        return Object.assign(makeDense(x.dtype, x.shape, x.data), x);
      case "transposed":
        return makeTransposed(x.parent);
      case "diagonal":
        return makeDiagonal(x.values);
      case "upper":
      case "lower":
      case "symmetric":
        return makeSquare(x.kind, makeDense(x.dtype, x.shape, x.values));
      case "sparse":
        return makeSparse(x.dtype, x.shape, x.positions, x.values);
      case "rowSparse":
        return makeRowSparse(x.dtype, x.shape, x.rows, x.values);
      case "offset":
        return makeOffset(x.parent, x.origin);
    }
  }
  for (const family of families) {
    const array = family.rebuild?.(x);
    if (array) return array;
  }
  return undefined;
}

/** As `rebuild`, for the fields of a file: whatever a family makes of them is the array that they claim, or a fault. */
export function restore(
  x: AnyArray,
  families: readonly Family[],
  refuse: (problem: string) => never,
): HostArray {
  let array: HostArray | undefined;
  try {
    array = rebuild(x, families);
  } catch (error) {
    refuse(`is refused by its family (${(error as Error | undefined)?.message})`);
  }
  if (isKnownKind(x.kind)) return array ?? (x as HostArray);
  if (array?.kind === x.kind && array.dtype === x.dtype && sameShape(array.shape, x.shape)) return array;
  return refuse(`(${x.kind}) has fields that do not make an array of its dtype and shape`);
}
