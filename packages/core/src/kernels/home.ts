import type { Storage } from "../protocol/dtype";

/**
 * A WebAssembly memory that kernels run on: slots of scratch, then the arrays that live there, then a little
 * spare. It never grows, since that would detach its arrays. Other copies of this code read these fields.
 */
export interface Home {
  readonly memory: WebAssembly.Memory;
  /** The whole memory in each storage type, by `typeIndex`. */
  readonly views: readonly Storage[];
  readonly slotBytes: number;
  // These two serve bundles with no WebAssembly of their own, for a table that lives here. False means declined.
  gather?(out: Storage, table: Storage, indices: Int32Array, width: number): boolean;
  scatterAdd?(table: Storage, x: Storage, indices: Int32Array, width: number, scale: number): boolean;
}

/** The key of a home on its buffer. The number changes with the layout. */
export const HOME: symbol = /* @__PURE__ */ Symbol.for("structured-arrays.home.1");

/** The home that an array lives in, if any. */
export function homeOf(x: Storage): Home | undefined {
  // Reading `buffer` moves a small array off the heap, so the offset comes first. In a home it is never 0.
  return x.byteOffset ? (x.buffer as unknown as Record<symbol, Home | undefined>)[HOME] : undefined;
}
