import type { DType, Storage } from "./dtype";
import type { Device, Family } from "./family";
import type { Index, Shape } from "./shape";
import type { Tracer } from "./tracer";

/** What every array has. Write a function over `AnyArray` to serve plain, traced and GPU arrays alike. */
export interface AnyArray {
  readonly kind: string;
  readonly dtype: DType;
  readonly shape: Shape;
  /** The rules of a kind that is not standard. */
  readonly family?: Family | undefined;
  /** Where the array lives, if not in this thread's memory. */
  readonly device?: Device | undefined;
  /** What follows the array's use, inside a transformation such as `grad`. */
  readonly tracer?: Tracer | undefined;
  /** The first index of each axis, if not 0. */
  readonly origin?: Index | undefined;
}

/** An array whose values can be read at once. */
export interface HostArray extends AnyArray {
  readonly device?: undefined;
  readonly tracer?: undefined;
}

/** An array of any kind on a GPU. */
export interface DeviceArray extends AnyArray {
  readonly device: Device;
  readonly tracer?: undefined;
}

/** The stand-in for an array inside a transformation such as `grad`, `vmap` or `jit`. */
export interface Traced extends AnyArray {
  readonly kind: "traced";
  readonly tracer: Tracer;
  /** The value one level down, which an outer transformation may be tracing in turn. */
  readonly inner: Operand;
  /** Whether it stands for a plain number, and so follows a number's dtype rules. */
  readonly isNumber: boolean;
  /** Whether that number stands for a boolean, as the result of `any` does. */
  isBoolean?: boolean;
  /** If it stands for a list of numbers, which a tree takes for a branch: that list, of traced numbers. */
  items?(): Operand[];
}

/** What an elementwise verb takes. */
export type Operand = AnyArray | number;

/** Every element, row-major, in one typed array. */
export interface Dense<S extends Storage = Storage> extends HostArray {
  readonly kind: "dense";
  readonly data: S;
}

/** All that a reader of a dense array needs. */
export interface DenseData {
  readonly shape: Shape;
  readonly data: Storage;
}

/** A view of a matrix with its two axes swapped. */
export interface Transposed extends HostArray {
  readonly kind: "transposed";
  readonly parent: Dense | RowSparse;
}

/** A square matrix that stores its diagonal, as a vector of any kind. */
export interface Diagonal<V extends HostArray = HostArray> extends HostArray {
  readonly kind: "diagonal";
  readonly values: V;
}

/**
 * A triangular or symmetric matrix. `values` is the whole square, row-major: the half that is not stored
 * holds zeros, or for `symmetric` the mirror of the upper half.
 */
export interface Square<K extends SquareKind = SquareKind> extends HostArray {
  readonly kind: K;
  readonly values: Storage;
}
export type SquareKind = "upper" | "lower" | "symmetric";

/** Stored entries at any rank. `positions` are row-major, ascending and distinct, and are never written to. */
export interface Sparse extends HostArray {
  readonly kind: "sparse";
  readonly positions: Float64Array;
  readonly values: Storage;
}

/** Some slices of the first axis. `rows` are distinct, in any order, and never written to; `values` follows them. */
export interface RowSparse extends HostArray {
  readonly kind: "rowSparse";
  readonly rows: Int32Array;
  readonly values: Storage;
}

/** A view whose axes start at `origin`. */
export interface Offset<P extends HostArray = HostArray> extends HostArray {
  readonly kind: "offset";
  readonly parent: P;
  readonly origin: Index;
}

/** The kinds that every family can become, and that core's verbs fall back on. */
export type StandardArray =
  | Dense
  | Transposed
  | Diagonal
  | Square<"upper">
  | Square<"lower">
  | Square<"symmetric">
  | Sparse
  | RowSparse;

/**
 * Narrows an array to a standard kind in this thread's memory.
 * @example
 * import { diagonal, isKind } from "@structured-arrays/core";
 * isKind(diagonal([1, 2]), "diagonal"); // => true
 */
export function isKind<K extends (StandardArray | Offset)["kind"]>(
  x: Operand,
  kind: K,
): x is Extract<StandardArray | Offset, { kind: K }> {
  return typeof x === "object" && x.kind === kind && !x.device;
}
