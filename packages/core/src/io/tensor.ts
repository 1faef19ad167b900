// One safetensors tensor, and its element types.
import { float8Widener, widenBfloat16, widenFloat16 } from "../interop/narrow-floats";
import type { DType } from "../protocol/dtype";
import type { Shape } from "../protocol/shape";

/** The typed array that holds each element type. Narrow floats are held as their bits. */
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
  F8_E4M3: Uint8Array,
  F8_E5M2: Uint8Array,
  F8_E4M3FNUZ: Uint8Array,
  F8_E5M2FNUZ: Uint8Array,
  F8_E8M0: Uint8Array,
};

export type TensorType = keyof typeof CONTAINERS;
export type TypedArray = InstanceType<(typeof CONTAINERS)[TensorType]>;

/** How the bits of each narrow float become `float32`. */
const WIDENERS: { readonly [T in TensorType]?: (bits: TypedArray) => Float32Array } = {
  F16: widenFloat16,
  BF16: widenBfloat16,
  F8_E4M3: /* @__PURE__ */ float8Widener("e4m3fn"),
  F8_E5M2: /* @__PURE__ */ float8Widener("e5m2"),
  F8_E4M3FNUZ: /* @__PURE__ */ float8Widener("e4m3fnuz"),
  F8_E5M2FNUZ: /* @__PURE__ */ float8Widener("e5m2fnuz"),
  F8_E8M0: /* @__PURE__ */ float8Widener("e8m0"),
};

/** A stretch of memory. Unlike a `Uint8Array` in Node 20, it may be longer than 4 GiB. */
export interface Bytes {
  readonly buffer: ArrayBufferLike;
  readonly byteOffset: number;
  readonly byteLength: number;
}

export interface Tensor {
  readonly type: TensorType;
  readonly shape: Shape;
  /** Row-major and little-endian. */
  readonly bytes: Bytes;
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

export function isNarrowFloat(type: TensorType): boolean {
  return type in WIDENERS;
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

/** A plain view of the bytes from `start` up to `end`. Unlike that of a Node `Buffer`, its `slice` copies. */
export function bytesOf(bytes: Bytes, start = 0, end = bytes.byteLength): Uint8Array {
  // The constructor throws on a buffer that was transferred away, whose views are empty.
  return end > start
    ? new Uint8Array(bytes.buffer, bytes.byteOffset + start, end - start)
    : new Uint8Array(0);
}

/** The tensor's values, with narrow floats widened. Without `copy` they view its bytes where those are aligned. */
export function valuesOf({ type, bytes }: Tensor, copy: boolean): TypedArray {
  const width = bytesPerElement(type);
  const widen = WIDENERS[type];
  const source = (copy && !widen) || bytes.byteOffset % width ? bytesOf(bytes).slice() : bytes;
  const values = new CONTAINERS[type](
    source.buffer as ArrayBuffer,
    source.byteOffset,
    source.byteLength / width,
  );
  return widen ? (widen(values) as TypedArray) : values;
}

/** Whether the tensor's values are of this dtype, once narrow floats are widened. */
export function holds({ type }: Tensor, dtype: DType): boolean {
  return type === TENSOR_TYPE_OF[dtype] || (dtype === "float32" && isNarrowFloat(type));
}
