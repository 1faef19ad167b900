import { fail } from "../protocol/errors";
import type { Family } from "../protocol/family";
import type { AnyArray, HostArray } from "../protocol/kinds";
import { makeDense, makeRowSparse, makeSparse, makeSquare, makeTransposed } from "../protocol/standard";
import { makeDiagonal, makeOffset } from "../protocol/wrappers";
import { isArrayLike, isKnownArray } from "./fields";
import { isRecord } from "./values";

/**
 * Restores the arrays in a tree of lists and records that came through `postMessage` or `structuredClone`. They
 * print again, and those of the given families get back their methods and shortcuts. Gives a new tree over the
 * same typed arrays. Arrays that are not revived still give the right values in core's verbs.
 * @example
 * import { revive } from "@structured-arrays/core/io";
 * import { fill, fillFamily } from "@structured-arrays/fill";
 * const message = structuredClone({ bias: fill(2, [1000, 1000]) });
 * const { bias } = revive(message, [fillFamily]);
 * bias.get([5, 7]); // => 2
 */
export function revive<T>(tree: T, families: readonly Family[] = []): T {
  checkFamilies("revive", families);
  const revived = new Map<unknown, unknown>();
  const visit = (value: unknown): unknown => {
    if (!Array.isArray(value) && !isRecord(value)) return value;
    if (isArrayLike(value) && (value.family || value.device)) return value;
    if (revived.has(value)) return revived.get(value);
    // Spreading makes `__proto__` an own key, which the assignment below then finds before the inherited setter.
    const copy = (Array.isArray(value) ? value.slice() : { ...value }) as Record<string, unknown>;
    revived.set(value, copy);
    for (const key of Array.isArray(copy) ? copy.keys() : Object.keys(copy)) {
      if (typeof copy[key] === "object") copy[key] = visit(copy[key]);
    }
    if (isArrayLike(copy)) revived.set(value, rebuild(copy, families) ?? copy);
    return revived.get(value);
  };
  return visit(tree) as T;
}

export function checkFamilies(verb: string, families: readonly Family[]): void {
  if (!Array.isArray(families) || !families.every((family) => family?.version === 1)) {
    fail("format", verb, "families must be a list of families of protocol version 1, such as [fillFamily]");
  }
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
