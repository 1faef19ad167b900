import { type DType, type Shape, sizeOf } from "@structured-arrays/core/protocol";
import type { Lease } from "../runtime/memory";
import type { Runtime } from "../runtime/runtime";
import type { ScalarType } from "../runtime/shader";
import { deviceDType, OnDevice } from "./base";
import type { Patterned } from "./patterned";

/** Every element, row-major, in one buffer. A `symmetric` matrix stores both halves. */
export class Stored extends OnDevice {
  constructor(
    gpu: Runtime,
    dtype: DType,
    shape: Shape,
    readonly buffer: Lease,
    readonly kind: "gpu" | "symmetric" = "gpu",
  ) {
    super(gpu, dtype, shape);
  }

  get size(): number {
    return sizeOf(this.shape);
  }

  /** A view of the same buffer. */
  reshaped(shape: Shape, kind?: Stored["kind"]): Stored {
    return new Stored(this.gpu, this.dtype, shape, this.buffer, kind);
  }
}

/** A view of a stored or `rowSparse` matrix with its axes swapped. */
export class Flipped<Parent extends Stored | Patterned = Stored | Patterned> extends OnDevice {
  readonly kind = "transposed";
  readonly buffer: Lease;

  constructor(readonly parent: Parent) {
    super(parent.gpu, parent.dtype, [parent.shape[1], parent.shape[0]]);
    this.buffer = parent.buffer;
  }
}

/** An array that kernels read in place. */
export type Strided = Stored | Flipped<Stored>;

/** A new array, which a kernel must fill. */
export function allocate(gpu: Runtime, dtype: DType, shape: Shape): Stored {
  return new Stored(gpu, deviceDType(dtype), shape, gpu.allocate(sizeOf(shape)));
}

export function scalarType(dtype: DType): ScalarType {
  return dtype === "int32" || dtype === "bool" ? "i32" : "f32";
}

/** The distance between neighbours on each axis of a row-major shape. */
export function rowMajorStrides(shape: Shape): number[] {
  return shape.map((_, axis) => sizeOf(shape, axis + 1));
}

export function stridesOf(x: Strided): number[] {
  return x instanceof Flipped ? [1, x.shape[0]] : rowMajorStrides(x.shape);
}
