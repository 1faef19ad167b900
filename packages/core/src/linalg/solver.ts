import type { Sparse, Storage } from "../protocol";
import type { Wide } from "./scaling";

/** What a matrix's factors answer, whatever its structure. They are computed when first needed, and then kept. */
export interface Solver {
  /** Writes `A⁻¹·b` or `A⁻ᵀ·b` for `b[n, k]`. It gives false if `A` is singular at the precision of its dtype. */
  solve(out: Storage, b: Storage, k: number, transposed: boolean): boolean;
  /** It is NaN if an element is not finite, and otherwise 0 if `A` is singular in float64. */
  determinant(): Wide;
  /** Whether all its elements are whole numbers. */
  isWhole(): boolean;
  /** For a sparse `A` that is regular, the elements of `A⁻ᵀ` where `A` has entries. */
  inverseAtEntries?(): Sparse | undefined;
}

/** Calls `f` on first use only. */
export function once<T>(f: () => T): () => T {
  let result: [T] | undefined;
  return () => {
    result ??= [f()];
    return result[0];
  };
}
