// The kernels of assembly/product.ts, which documents them, and their limits.
import type { ProductKernel } from "../groups";
import { INT32 } from "../types";
import type { Workspace } from "../workspace";

export { productKernels } from "../groups";

export type Work = Workspace<ProductKernel>;

export const MAX_TASK_ROWS = 256;
export const MAX_TASK_BYTES = 1024;
/** The scratch in which one thread packs its operands. */
export const PANEL_BYTES = 917504;

/** Whether one call of a kernel can give a result of this many rows and columns, in floats of `size` bytes. */
export function isOneTask(size: number, m: number, n: number): boolean {
  return m <= MAX_TASK_ROWS && n * size <= MAX_TASK_BYTES;
}

/** Reserves each thread's panels, and notes before them the tile that the kernel is to use. */
export function reservePanels<Name extends string>(work: Workspace<Name>, tile: number): number {
  const panels = work.reserve(64 + work.threads * PANEL_BYTES) + 64;
  work.heap.views[INT32][panels / 4 - 1] = tile;
  return panels;
}

/** About how many nanoseconds a product takes in floats of `size` bytes, for its arithmetic and to read its elements. */
export function costOf(size: number, multiplyAdds: number, elements = 0): number {
  return (size * (multiplyAdds + 2 * elements)) / 120;
}
