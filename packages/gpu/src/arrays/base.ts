import {
  type Device,
  type DeviceArray,
  type DType,
  type Family,
  fail,
  type Shape,
  showList,
} from "@structured-arrays/core/protocol";
import type { Lease } from "../runtime/memory";
import type { Runtime } from "../runtime/runtime";

export function refuseRead(verb: string): never {
  return fail("device", verb, "cannot read a GPU array at once; use await device.download(x)");
}

/** The dtype that the device uses in place of this one. */
export function deviceDType(dtype: DType): DType {
  return dtype === "float64" ? "float32" : dtype;
}

/** What the arrays on a device share: where they are, and that they cannot be read at once. */
export abstract class OnDevice implements DeviceArray {
  abstract readonly kind: string;
  /** The memory that the array owns, or shares with the array that it views. */
  abstract readonly buffer: Lease | undefined;
  readonly device: Device;

  constructor(
    readonly gpu: Runtime,
    readonly dtype: DType,
    readonly shape: Shape,
  ) {
    this.device = gpu.device;
  }

  get family(): Family {
    return this.gpu.family;
  }

  get(): never {
    return refuseRead("get");
  }

  toDense(): never {
    return refuseRead("toDense");
  }

  /** Arithmetic on a 0-d array would otherwise give NaN in silence. */
  [Symbol.toPrimitive](hint: string): string {
    return hint === "string"
      ? `${this.kind} ${this.dtype} ${showList(this.shape)} on a GPU`
      : refuseRead("Number");
  }

  [Symbol.for("nodejs.util.inspect.custom")](): string {
    return `${this}`;
  }
}
