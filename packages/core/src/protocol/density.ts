/** Listing entries beats storing every element while under this share of them is stored. */
export const SPARSE_SHARE = 1 / 16;

/** Whether an array that could be either is better sparse than dense. */
export function isSparseEnough(stored: number, size: number): boolean {
  return stored < size * SPARSE_SHARE;
}
