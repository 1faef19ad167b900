import type {
  AnyArray,
  Dense,
  DenseData,
  DeviceArray,
  Diagonal,
  HostArray,
  Offset,
  RowSparse,
  Sparse,
  Square,
  StaticBatch,
  Storage,
  Transposed,
} from "./protocol-types";
import type { NoTangent, ZeroTangent } from "./tangents";

/** What a tree holds beside arrays and numbers, and arrays that cannot vary. */
export type Constant =
  | string
  | boolean
  | bigint
  | symbol
  | null
  | undefined
  | ((...args: never[]) => unknown)
  | NoTangent
  | ZeroTangent
  | { readonly kind: "oneHot" }
  | { readonly dtype: "bool" }
  | Dense<Uint8Array>;

export type StaticLike = HostArray & { readonly kind: "static" };

/** A tangent that keeps its own kind. */
type Kept<T> =
  T extends Offset<infer Parent>
    ? Kept<Parent>
    : T extends Dense | number
      ? Dense
      : T extends { readonly kind: "oneHot" }
        ? Sparse
        : T extends AnyArray
          ? T
          : Dense;

type StaticVector = StaticLike & { readonly shape: readonly [number]; readonly data: number[] };

type ProjectedArray<P, T> = P extends DeviceArray
  ? DeviceArray
  : P extends StaticLike | Sparse | RowSparse
    ? P
    : P extends StaticBatch<infer S, infer Data>
      ? StaticBatch<S, Data extends Float32Array | Float64Array ? Data : Storage>
      : P extends Offset<infer Parent>
        ? Offset<ProjectedArray<Parent, T> & HostArray>
        : P extends Diagonal
          ? Diagonal<T extends StaticLike ? StaticVector : HostArray>
          : P extends Square<infer Kind>
            ? Square<Kind> | (T extends Diagonal ? Diagonal : Diagonal extends T ? Diagonal : never)
            : P extends Transposed
              ? HostArray
              : Diagonal extends P
                ? P
                : Kept<T>;

/** What projecting a tangent of type `T` onto a primal of type `P` gives. */
export type Projected<P, T> = T extends NoTangent | ZeroTangent
  ? T
  : P extends Constant
    ? NoTangent
    : P extends number
      ? T extends DeviceArray
        ? DeviceArray
        : number
      : P extends AnyArray | DenseData
        ? ProjectedArray<P, T>
        : { -readonly [K in keyof P]: Projected<P[K], T[K extends keyof T ? K : number & keyof T]> };

/** Maps any tangent into the tangent space of a primal of type `P`. */
export type Projector<P> = <const T>(tangent: T) => Projected<P, T>;
