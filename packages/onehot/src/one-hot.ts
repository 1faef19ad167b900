import {
  type AnyArray,
  checkAxis,
  checkShape,
  type DenseData,
  type DeviceArray,
  type HostArray,
  joinTraced,
  makeCall,
  newStorage,
  type Primitive,
  strict,
  tracerOf,
  tracing,
} from "@structured-arrays/core/protocol";
import { encode, makeOneHot } from "./array";
import type { Nested } from "./input";
import type { OneHot } from "./types";

export interface AxisOption {
  /** The class axis; a negative one counts from the end. By default it is the last. */
  readonly axis?: number | undefined;
}

export interface OneHotOptions extends AxisOption {
  /** An index that stands for padding. It gives a row with no class. */
  readonly ignore?: number | undefined;
}

type IndexInput = Nested<number | ArrayLike<number>> | DenseData | HostArray;

function uncheckedOneHot(indices: DeviceArray, depth: number, options?: OneHotOptions): DeviceArray;
function uncheckedOneHot(indices: IndexInput, depth: number, options?: OneHotOptions): OneHot;
function uncheckedOneHot(
  indices: IndexInput | Nested<AnyArray | number>,
  depth: number,
  options?: OneHotOptions,
): AnyArray;
function uncheckedOneHot(given: unknown, depth: number, { axis = -1, ignore }: OneHotOptions = {}): AnyArray {
  checkShape("oneHot", [depth]);
  const indices = joinTraced("oneHot", given) as AnyArray;
  if (!indices?.kind) return encode(indices, depth, axis, ignore);
  return encodeArray(indices, depth, checkAxis("oneHot", axis, indices.shape.length + 1), ignore);
}

function encodeArray(indices: AnyArray, depth: number, axis: number, ignore?: number): AnyArray {
  const call = makeCall(ONE_HOT, [indices], [depth, axis, ignore], newStorage);
  const tracer = tracerOf("oneHot", [indices], tracing.takingAll);
  if (tracer) return tracer.process(call) as AnyArray;
  const onDevice = indices.device?.rules.any?.([indices, axis, ignore, makeOneHot], call);
  return (onDevice as AnyArray | undefined) ?? encode(indices, depth, axis, ignore);
}

const ONE_HOT: Primitive<[AnyArray], [depth: number, axis: number, ignore?: number]> = {
  name: "oneHot",
  run: encodeArray,
  // One level down, a traced scalar is a plain number, which has no shape.
  infer: ([{ shape = [] }], [depth, axis]) => ({ shape: shape.toSpliced(axis, 0, depth), dtype: "bool" }),
  host: ([indices], [depth, axis, ignore]) => encode(indices, depth, axis, ignore),
  derivative: "flat",
  batch: ({ operands: [indices], params: [depth, axis, ignore] }) =>
    encodeArray(indices, depth, axis + 1, ignore),
};

/**
 * Encodes each index as a row of `depth` classes with a single 1. Stores one integer per row, whatever the depth.
 * The indices are a number, a list, nested lists or an array, and are checked and copied. They may be traced. Those on a GPU stay there.
 * @example
 * toArray(oneHot([1, 0], 3)); // => [[0, 1, 0], [1, 0, 0]]
 * toArray(oneHot([-1, 1], 2, { ignore: -1 })); // => [[0, 0], [0, 1]]
 * oneHot([1, 7], 3); // throws "oneHot: indices[1] is 7; use an integer from 0 to 2"
 */
export const oneHot = /* @__PURE__ */ strict("oneHot(indices, depth, { axis, ignore })", uncheckedOneHot);
