import type { Storage } from "../protocol/dtype";

/**
 * A WebAssembly memory that kernels run on: scratch, then the arrays that live there, then a little spare.
 * It never grows, since that would detach its arrays. Other copies of this code read these fields.
 */
export interface Heap {
  /** A `WebAssembly.Memory`, spelt out so that these types need no DOM library. */
  readonly memory: { readonly buffer: ArrayBuffer };
  /** The whole memory in each storage type, by `typeIndex`. */
  readonly views: readonly Storage[];
  /** The part of each view that was last copied out. */
  readonly parts: Storage[];
  /** Where the scratch ends and the arrays start. */
  readonly dataStart: number;
  /** Workers can reach a `shared` heap. Users hold the buffer of a `resident` one, so its scratch is wiped after use. */
  readonly kind: "local" | "shared" | "resident";
  // These two serve bundles with no WebAssembly of their own, for a table that lives here. False means declined.
  gather?(out: Storage, table: Storage, indices: Int32Array, width: number): boolean;
  scatterAdd?(table: Storage, x: Storage, indices: Int32Array, width: number, scale: number): boolean;
}

/** The key of a heap on its buffer. The number changes with the layout. */
export const HEAP: symbol = /* @__PURE__ */ Symbol.for("structured-arrays.heap.2");

/** A shared buffer is frozen and takes no key, so to other copies of this code its arrays are ordinary ones. */
export const sharedHeaps: WeakMap<object, Heap> = /* @__PURE__ */ new WeakMap();

/** The heap that an array lives in, if any. */
export function heapOf(x: Storage): Heap | undefined {
  // Reading `buffer` makes the engine allocate one for a small array, so the offset comes first. In a heap it is never 0.
  if (!x.byteOffset) return undefined;
  const { buffer } = x;
  return (buffer as unknown as Record<symbol, Heap | undefined>)[HEAP] ?? sharedHeaps.get(buffer);
}
