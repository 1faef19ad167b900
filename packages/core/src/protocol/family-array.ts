import type { Family } from "./family";
import type { Dense } from "./kinds";
import { PrintableArray } from "./print";
import { checkIndex, type Index } from "./shape";

/**
 * A base for a family's arrays, which gives them `get` and printing. A subclass sets `kind`, `dtype` and
 * `shape` as its own fields, and keeps `family` a getter so that the array can be cloned.
 */
export abstract class FamilyArray extends PrintableArray {
  abstract get family(): Family;

  /** Every element, in new storage. */
  abstract toDense(): Dense;

  /** The element at an index. */
  get(index: Index): number {
    return this.stored(checkIndex("get", index, this.shape)) ?? 0;
  }
}
