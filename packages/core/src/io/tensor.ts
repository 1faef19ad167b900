// One safetensors tensor, and its element types.
import { widenBfloat16, widenFloat16 } from "../interop/float16";
import type { DType } from "../protocol/dtype";
import type { Shape } from "../protocol/shape";

/** The typed array that holds each element type. Half-precision floats are held as their bits. */
const CONTAINERS = {
  U8: Uint8Array,
  I8: Int8Array,
  U16: Uint16Array,
  I16: Int16Array,
  U32: Uint32Array,
  I32: Int32Array,
  U64: BigUint64Array,
  I64: BigInt64Array,
  F32: Float32Array,
  F64: Float64Array,
  BOOL: Uint8Array,
  F16: Uint16Array,
  BF16: Uint16Array,
};

export type TensorType = keyof typeof CONTAINERS;
export type TypedArray = InstanceType<(typeof CONTAINERS)[TensorType]>;

export interface Tensor {
  readonly type: TensorType;
  readonly shape: Shape;
  /** Row-major and little-endian. */
  readonly bytes: Uint8Array;
}

export const TENSOR_TYPE_OF: Record<DType, TensorType> = {
  bool: "BOOL",
  int32: "I32",
  float32: "F32",
  float64: "F64",
};

export function isTensorType(type: unknown): type is TensorType {
  return typeof type === "string" && Object.hasOwn(CONTAINERS, type);
}

export function bytesPerElement(type: TensorType): number {
  return CONTAINERS[type].BYTES_PER_ELEMENT;
}

/** The element type for a typed array with this class name. */
export function tensorTypeNamed(className: string): TensorType {
  if (className === "Float16Array") return "F16";
  const types = Object.keys(CONTAINERS) as TensorType[];
  return types.find((type) => CONTAINERS[type].name === className) ?? "U8";
}

/** A plain view of the same bytes. Unlike that of a Node `Buffer`, its `slice` copies. */
export function bytesOf(view: ArrayBufferView): Uint8Array {
  // The constructor throws on a buffer that was transferred away, whose views are empty.
  return view.byteLength ? new Uint8Array(view.buffer, view.byteOffset, view.byteLength) : new Uint8Array(0);
}

/** The tensor's values, with half precision widened. Without `copy` they view its bytes where those are aligned. */
export function valuesOf({ type, bytes }: Tensor, copy: boolean): TypedArray {
  const width = bytesPerElement(type);
  const widen = type === "F16" ? widenFloat16 : type === "BF16" ? widenBfloat16 : undefined;
  const source = (copy && !widen) || bytes.byteOffset % width ? bytes.slice() : bytes;
  const values = new CONTAINERS[type](source.buffer as ArrayBuffer, source.byteOffset, source.length / width);
  return widen ? (widen(values as Uint16Array) as TypedArray) : values;
}

/** Whether the tensor's values are of this dtype, once half precision is widened. */
export function holds({ type }: Tensor, dtype: DType): boolean {
  return type === TENSOR_TYPE_OF[dtype] || (dtype === "float32" && (type === "F16" || type === "BF16"));
}
