// Arrays whose every value the host knows: the lazy kinds, and one-hot arrays.
import {
  type AnyArray,
  cast,
  type Dense,
  type FillFields,
  type HostArray,
  type Index,
  type OneElementFields,
  type OneHotFields,
  type Operand,
  sizeOf,
} from "@structured-arrays/core/protocol";
import { Derived } from "../runtime/derived";
import type { Lease } from "../runtime/memory";
import type { Runtime } from "../runtime/runtime";
import { deviceDType, OnDevice } from "./base";

const LAZY_KINDS = ["fill", "zeros", "ones", "eye", "oneElement"];

/** A lazy kind on a device. Nothing is sent: its value reaches a kernel as a parameter. */
export class Lazy extends OnDevice {
  readonly kind: string;
  readonly buffer = undefined;
  readonly value: number | undefined;
  readonly index: Index | undefined;

  constructor(
    gpu: Runtime,
    /** The same array on the host, in the device's dtype. */
    readonly host: HostArray,
  ) {
    super(gpu, host.dtype, host.shape);
    this.kind = host.kind;
    this.value = (host as Partial<OneElementFields>).value;
    this.index = (host as Partial<OneElementFields>).index;
  }
}

/** A one-hot array. Without a `buffer` it is a host operand, whose indices are sent as a kernel needs them. */
export class Hot extends OnDevice implements OneHotFields {
  readonly kind = "oneHot";
  readonly axis: number;
  readonly indices: Int32Array;

  constructor(
    gpu: Runtime,
    readonly host: OneHotFields,
    readonly buffer: Lease | undefined,
    readonly derived = new Derived(gpu, buffer),
  ) {
    super(gpu, host.dtype, host.shape);
    this.axis = host.axis;
    this.indices = host.indices;
  }

  get indexTable(): Lease {
    return this.buffer ?? this.gpu.write(this.indices);
  }

  /** A view of the same indices under another shape or class axis. */
  viewedAs(host: OneHotFields): Hot {
    return new Hot(this.gpu, host, this.buffer, this.derived);
  }
}

/** A lazy host array with some fields changed, in the device's dtype and in the same family. */
export function lazyLike(gpu: Runtime, x: AnyArray, changes?: Partial<FillFields>): Lazy {
  const { kind, dtype, shape, value = 0, index } = { ...(x as Lazy), ...changes };
  if (!changes && dtype !== "float64") return new Lazy(gpu, x as HostArray);
  const stored = deviceDType(dtype);
  const fields = {
    kind,
    dtype: stored,
    shape,
    ...(kind !== "eye" && { value: cast(value, stored) }),
    ...(kind === "oneElement" && { index }),
  };
  return new Lazy(gpu, x.family?.rebuild?.(fields) ?? fields);
}

export function isLazyKind(x: AnyArray): boolean {
  return LAZY_KINDS.includes(x.kind);
}

/** The one value of a number, a constant array, or a host array of one element, which is how core passes a number. */
export function constantOf(x: Operand): number | undefined {
  if (typeof x === "number") return x;
  if (x.kind === "fill" || x.kind === "ones" || x.kind === "zeros") return (x as FillFields).value;
  return x.kind === "dense" && sizeOf(x.shape) === 1 ? (x as Dense).data[0] : undefined;
}
