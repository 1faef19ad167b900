/** Listing entries beats storing every element while under this share of them is stored. */
export const SPARSE_SHARE = 1 / 16;

/** Whether an array that could be either is better sparse than dense. */
export function isSparseEnough(stored: number, size: number): boolean {
  return stored < size * SPARSE_SHARE;
}

/** Whether positions beside the values take less room than the zeros would. A parameter's gradient stays sparse that long. */
export function savesMemory(stored: number, size: number): boolean {
  return 2 * stored <= size;
}
