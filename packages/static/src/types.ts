import type { StaticBatch as Batch, SArray, Shape } from "@structured-arrays/core/protocol";

export type { Batch, SArray };

/** A static vector of length `N`. */
export type SVector<N extends number = number> = SArray<[N]>;

/** A static matrix of `R` rows and `C` columns. */
export type SMatrix<R extends number = number, C extends number = number> = SArray<[R, C]>;

/** One item of shape `S`, or a batch of them. */
export type Items<S extends Shape = Shape> = SArray<S> | Batch<S>;
