import { type DType, makeDense, type Shape, type Storage } from "@structured-arrays/core/protocol";
import type { BatchOperand, Checked } from "../operand";
import type { Kernel } from "./kernel";

/** Computes one item of a batch with plain loops, and stores it as item `slot` of `target`. */
export type ItemRunner = (item: number, target: Storage, slot: number) => boolean;

/** Fills `out` with SIMD and says whether every item succeeded, or declines with `undefined`. */
export type Accelerator = (
  kernel: Kernel,
  out: BatchOperand,
  a: Checked,
  b: Checked,
  runItem: ItemRunner,
) => boolean | undefined;

/**
 * A dense array that is marked as a batch. The accelerator travels with it, so that only a program that
 * calls `batch` bundles the WebAssembly. It is not enumerable, so the batch can be cloned.
 */
export function makeBatch(
  dtype: DType,
  shape: Shape,
  data: Storage,
  accelerator?: Accelerator,
): BatchOperand {
  const marked = Object.assign(makeDense(dtype, shape, data), { itemShape: shape.slice(1) });
  return Object.defineProperty(marked, "accelerator", { value: accelerator });
}
