// A batch is a dense array whose first axis counts items. The static package makes them, and works item by item.
import type { AnyArray, Operand } from "./kinds";
import type { Shape } from "./shape";

/** A batch, or a traced array that stands for one. A batch's clone has no methods, and so is none. */
export interface AnyBatch extends AnyArray {
  readonly itemShape: Shape;
  /** Makes a batch of another array, which may be traced, without importing the static package. */
  readonly asBatch: (x: AnyArray) => AnyBatch;
}

export function isBatch(x: Operand): x is AnyBatch {
  return (x as Partial<AnyBatch>).asBatch !== undefined;
}
