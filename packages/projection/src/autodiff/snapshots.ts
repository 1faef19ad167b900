// The backward pass reads operands that the caller owns, and may have overwritten since.

import { reshape, transpose } from "@structured-arrays/core";
import { identical } from "@structured-arrays/core/kernels";
import { type AnyArray, isKind, type Operand, sizeOf, storageOf } from "@structured-arrays/core/protocol";
import { copyOf } from "./operands";

/** Copying is quicker than comparing with an earlier copy, so the first few small arrays are just copied. */
const SMALL = 16384;
const FEW = 256;

/** Keeps the values that arrays had when a traced verb used them. */
export class Snapshots {
  private count = 0;
  /** By the array, or by its `data`, which views share. */
  private readonly seen = new Map<object, { copy: AnyArray; writes: number | undefined }>();

  /** With `lasting`, the values must also survive a device's scope. */
  constructor(private readonly lasting: boolean) {}

  /** An array that is used again and again, such as a recurrent layer's matrix, is not copied each time. */
  keep(x: Operand): Operand {
    if (typeof x === "number") return x;
    const { device, kind } = x;
    if (device && this.lasting) return copyOf(x);
    if (kind === "transposed") return transpose(this.keep(transpose(x)));
    if (x.family && kind !== "static" && kind !== "gpu") return x;
    if (!device && sizeOf(x.shape) <= SMALL && this.count++ < FEW) return copyOf(x);
    const key = isKind(x, "dense") ? x.data : x;
    const seen = this.seen.get(key);
    if (seen && (device ? device.writes === seen.writes : identical(storageOf(x), storageOf(seen.copy)))) {
      return key === x ? seen.copy : reshape(seen.copy, x.shape);
    }
    const copy = copyOf(x);
    this.seen.set(key, { copy, writes: device?.writes });
    return copy;
  }
}
