// The standard kinds fall in three classes, and the rules here are written for classes, not for pairs.
// A full array stores every element, a sparse one few of them, and a triangular one lies between.
import {
  type Dense,
  type Diagonal,
  type HostArray,
  makeDense,
  makeDiagonal,
  makeRowSparse,
  makeSparse,
  makeSquare,
  makeTransposed,
  type RowSparse,
  type Sparse,
  type Square,
  type StandardArray,
  sizeOf,
  type Transposed,
} from "../protocol";

export type SparseKind = Sparse | RowSparse | Diagonal | (Transposed & { parent: RowSparse });

export function isSparse(x: StandardArray): x is SparseKind {
  const { kind } = x.kind === "transposed" ? x.parent : x;
  return kind === "sparse" || kind === "rowSparse" || kind === "diagonal";
}

export function isTriangular(x: StandardArray): x is Square<"upper"> | Square<"lower"> {
  return x.kind === "upper" || x.kind === "lower";
}

/** The values that `x` holds, in its own order: a vector, or the whole square of a square kind. */
export function storedValues(x: StandardArray): HostArray {
  switch (x.kind) {
    case "dense":
      return x;
    case "diagonal":
      return x.values;
    case "transposed":
      return storedValues(x.parent);
    case "sparse":
    case "rowSparse":
      return makeDense(x.dtype, [x.values.length], x.values);
    default:
      return makeDense(x.dtype, x.shape, x.values);
  }
}

export function storedCount(x: StandardArray): number {
  return sizeOf(storedValues(x).shape);
}

/** The structure of `x` over values computed elementwise, laid out as `storedValues(x)` is. */
export function withValues(x: StandardArray, values: HostArray): HostArray {
  const { dtype, data } = values as Dense;
  switch (x.kind) {
    case "dense":
      return values;
    case "diagonal":
      return makeDiagonal(values);
    case "transposed":
      return makeTransposed(withValues(x.parent, values) as Dense | RowSparse);
    case "sparse":
      return makeSparse(dtype, x.shape, x.positions, data);
    case "rowSparse":
      return makeRowSparse(dtype, x.shape, x.rows.slice(), data);
    default:
      // Elementwise work keeps a mirror, but may have spoilt a triangle's zeros with NaN.
      return makeSquare(x.kind, values as Dense, x.kind === "symmetric");
  }
}
