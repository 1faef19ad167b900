import type { Dense, Family, HostArray, Index, Shape, Storage } from "@structured-arrays/core/protocol";

/** A small array whose shape is part of its type. */
export interface SArray<S extends Shape = Shape> extends HostArray {
  readonly kind: "static";
  readonly shape: Readonly<S>;
  /** The elements, row-major, each as the dtype stores it. */
  readonly data: number[];
  readonly family: Family;
  /** The element at an index. */
  get(index: Index): number;
  /** Every element, in a new typed array. */
  toDense(): Dense;
}

/** A static vector of length `N`. */
export type SVector<N extends number = number> = SArray<[N]>;

/** A static matrix of `R` rows and `C` columns. */
export type SMatrix<R extends number = number, C extends number = number> = SArray<[R, C]>;

/** Many items of shape `S` in one typed array: a dense array whose first axis counts them. */
export interface Batch<S extends Shape = Shape, Data extends Storage = Storage> extends Dense<Data> {
  readonly shape: readonly [number, ...S];
  readonly itemShape: Readonly<S>;
}

/** One item of shape `S`, or a batch of them. */
export type Items<S extends Shape = Shape> = SArray<S> | Batch<S>;
