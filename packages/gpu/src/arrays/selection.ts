import { type HostArray, type Shape, sizeOf } from "@structured-arrays/core/protocol";
import type { Lease } from "../runtime/memory";
import { OnDevice } from "./base";
import type { Stored } from "./stored";

/** Makes the one-hot array on the host. */
export type Encode = (shape: Shape, axis: number, indices: Int32Array) => HostArray;

/** A one-hot array whose indices only the device knows. Each is a class, or −1 for none. */
export class Selection extends OnDevice {
  readonly kind = "gpuOneHot";
  readonly buffer: Lease;
  /** In the shape of the other axes. */
  readonly classes: Stored;

  constructor(
    shape: Shape,
    readonly axis: number,
    classes: Stored,
    readonly encode: Encode,
  ) {
    super(classes.gpu, "bool", shape);
    this.buffer = classes.buffer;
    this.classes = classes.reshaped(shape.toSpliced(axis, 1));
  }

  /** A view, if an axis of the new shape has as many elements before and after it as the class axis has. */
  reshaped(shape: Shape): Selection | undefined {
    const axis = shape.findLastIndex(
      (length, i) =>
        length === this.shape[this.axis] &&
        sizeOf(shape, 0, i) === sizeOf(this.shape, 0, this.axis) &&
        sizeOf(shape, i + 1) === sizeOf(this.shape, this.axis + 1),
    );
    return axis < 0 ? undefined : new Selection(shape, axis, this.classes, this.encode);
  }
}
