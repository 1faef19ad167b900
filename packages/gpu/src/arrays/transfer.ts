import {
  type AnyArray,
  ascendingOrder,
  castStorage,
  checkDenseData,
  type Dense,
  type DenseData,
  type DType,
  entriesOf,
  type HostArray,
  indexAt,
  isDType,
  isFloat,
  makeDense,
  makeDiagonal,
  makeRowSparse,
  makeSparse,
  makeSquare,
  makeTransposed,
  type OneHotFields,
  type RowSparse,
  type Shape,
  type Storage,
  sizeOf,
  sparseToDense,
  toStandard,
} from "@structured-arrays/core/protocol";
import { gather } from "../kernels/move";
import type { Runtime } from "../runtime/runtime";
import { deviceDType, OnDevice } from "./base";
import { Hot, isLazyKind, Lazy, lazyLike } from "./known";
import { type Pattern, Patterned, patterned } from "./patterned";
import { Selection } from "./selection";
import { Flipped, Stored } from "./stored";

/** Refuses an array that is on another device or has been freed. */
export function checkResident(gpu: Runtime, x: AnyArray): OnDevice {
  if (!(x instanceof OnDevice && x.gpu === gpu)) {
    gpu.refuse("device", "an array is on another device; download it there, and upload it here");
  }
  if (x.buffer) gpu.slotOf(x.buffer);
  return x;
}

export function sendValues(gpu: Runtime, dtype: DType, shape: Shape, values: Storage): Stored {
  gpu.checkLength(values.length);
  const wide = isFloat(dtype) ? "float32" : "int32";
  const data = dtype === wide ? values : castStorage(gpu.verb, values, wide);
  return new Stored(gpu, deviceDType(dtype), shape, gpu.write(data as Float32Array | Int32Array));
}

function sendRows(gpu: Runtime, { dtype, shape, rows, values }: RowSparse): Patterned {
  const sent = sendValues(gpu, dtype, [rows.length, sizeOf(shape, 1)], values);
  const order = ascendingOrder(rows);
  if (!order) return patterned("rowSparse", shape, rows, sent);
  const sorted = gather(sent, gpu.write(order), order.length, 0);
  return patterned(
    "rowSparse",
    shape,
    order.map((slot) => rows[slot]),
    sorted,
  );
}

export function checkArray(gpu: Runtime, x: AnyArray | DenseData | number): AnyArray {
  if (typeof x === "number") return makeDense("float64", [], Float64Array.of(x));
  const array = x as AnyArray | undefined;
  if (array?.origin) gpu.refuse("device", "arrays on a GPU start at 0; upload the parent of an offset array");
  const hasKind = typeof array?.kind === "string" && isDType(array.dtype) && Array.isArray(array.shape);
  return hasKind && array.kind !== "dense" ? array : checkDenseData(gpu.verb, x as DenseData);
}

const DEVICE_DTYPES: readonly DType[] = ["bool", "int32", "float32"];

/** A family that projects onto its structure can also rebuild that from the entries. */
export function originalOf(x: AnyArray): Pattern["original"] {
  if (!x.family?.project) return undefined;
  const onto = new Map(DEVICE_DTYPES.map((dtype) => [dtype, x.family?.project?.(x, dtype)]));
  return { kind: x.kind, restore: (entries) => onto.get(entries.dtype)?.(entries) ?? entries };
}

/** The array on the device, in its own kind wherever that saves memory or marks structural zeros. */
export function upload(gpu: Runtime, given: AnyArray | DenseData | number): OnDevice {
  const array = checkArray(gpu, given);
  if (array.device && !array.tracer) return checkResident(gpu, array);
  if (isLazyKind(array)) return lazyLike(gpu, array);
  if (array.kind === "oneHot") {
    return new Hot(gpu, array as OneHotFields, gpu.write((array as OneHotFields).indices));
  }
  const x = toStandard(gpu.verb, array);
  switch (x.kind) {
    case "dense":
      return sendValues(gpu, x.dtype, x.shape, x.data);
    case "symmetric":
      return sendValues(gpu, x.dtype, x.shape, x.values).reshaped(x.shape, x.kind);
    case "transposed":
      return new Flipped(upload(gpu, x.parent) as Stored | Patterned);
    case "rowSparse":
      return sendRows(gpu, x);
    default: {
      const { positions, values } = entriesOf(gpu.verb, x);
      const sent = sendValues(gpu, x.dtype, [values.length], values);
      return patterned(x.kind, x.shape, positions, sent, x.kind === "sparse" ? originalOf(array) : undefined);
    }
  }
}

function patternedOnHost({ dtype, shape, pattern }: Patterned, values: Storage): HostArray {
  const { kind } = pattern;
  if (kind === "rowSparse") return makeRowSparse(dtype, shape, pattern.keys as Int32Array, values);
  const positions = pattern.keys as Float64Array;
  const entries = makeSparse(dtype, shape, positions, values);
  switch (kind) {
    case "sparse":
      return (pattern.original?.restore(entries) as HostArray | undefined) ?? entries;
    case "oneElement": {
      const fields = { kind, dtype, shape, value: values[0], index: indexAt(positions[0], shape) };
      return pattern.family?.rebuild?.(fields) ?? fields;
    }
    case "diagonal": {
      const [n] = shape;
      if (values.length === n) return makeDiagonal(makeDense(dtype, [n], values));
      return makeDiagonal(
        makeSparse(
          dtype,
          [n],
          positions.map((position) => position / (n + 1)),
          values,
        ),
      );
    }
    default:
      return makeSquare(kind, sparseToDense("download", entries));
  }
}

function onHost(x: OnDevice, bytes: ArrayBuffer): HostArray {
  if (x instanceof Lazy || x instanceof Hot) return x.host as HostArray;
  if (x instanceof Flipped) return makeTransposed(onHost(x.parent, bytes) as Dense | RowSparse);
  if (x instanceof Selection) return x.encode(x.shape, x.axis, new Int32Array(bytes));
  const wide = x.dtype === "float32" ? new Float32Array(bytes) : new Int32Array(bytes);
  const values = x.dtype === "bool" ? new Uint8Array(wide) : wide;
  if (x instanceof Patterned) return patternedOnHost(x, values);
  const elements = makeDense(x.dtype, x.shape, values);
  return x.kind === "symmetric" ? makeSquare(x.kind, elements) : elements;
}

function storedLength(x: OnDevice): number {
  if (x instanceof Flipped) return storedLength(x.parent);
  if (x instanceof Selection) return x.classes.size;
  return x instanceof Stored ? x.size : x instanceof Patterned ? x.values.size : 0;
}

/** Starts the read before it returns, so later writes and frees do not reach it. */
export function download(gpu: Runtime, array: AnyArray): Promise<HostArray> {
  const x = checkResident(gpu, array);
  return gpu.read(x.buffer, storedLength(x)).then((bytes) => onHost(x, bytes));
}
