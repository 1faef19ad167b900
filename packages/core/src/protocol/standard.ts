// Constructors of the standard kinds for code that has checked its input. None checks or copies.
import type { DType, Storage } from "./dtype";
import type { Dense, RowSparse, Sparse, Square, SquareKind, Transposed } from "./kinds";
import { PrintableArray } from "./print";
import type { Shape } from "./shape";
import { rowSparseElement, sparseElement, squareElement, transposedElement } from "./stored";

class DenseArray<S extends Storage> extends PrintableArray implements Dense<S> {
  override readonly kind = "dense";
  constructor(
    override readonly dtype: DType,
    override readonly shape: Shape,
    readonly data: S,
  ) {
    super();
  }
  stored(position: number): number {
    return this.data[position];
  }
}

class SparseArray extends PrintableArray implements Sparse {
  override readonly kind = "sparse";
  constructor(
    override readonly dtype: DType,
    override readonly shape: Shape,
    readonly positions: Float64Array,
    readonly values: Storage,
  ) {
    super();
  }
  stored(position: number): number | undefined {
    return sparseElement(this, position);
  }
}

class RowSparseArray extends PrintableArray implements RowSparse {
  override readonly kind = "rowSparse";
  constructor(
    override readonly dtype: DType,
    override readonly shape: Shape,
    readonly rows: Int32Array,
    readonly values: Storage,
  ) {
    super();
  }
  stored(position: number): number | undefined {
    return rowSparseElement(this, position);
  }
}

class TransposedArray extends PrintableArray implements Transposed {
  override readonly kind = "transposed";
  constructor(
    override readonly dtype: DType,
    override readonly shape: Shape,
    readonly parent: Dense | RowSparse,
  ) {
    super();
  }
  stored(position: number): number | undefined {
    return transposedElement(this, position);
  }
}

class SquareArray<K extends SquareKind> extends PrintableArray implements Square<K> {
  constructor(
    override readonly kind: K,
    override readonly dtype: DType,
    override readonly shape: Shape,
    readonly values: Storage,
  ) {
    super();
  }
  stored(position: number): number | undefined {
    return squareElement(this, position);
  }
}

export function makeDense<S extends Storage>(dtype: DType, shape: Shape, data: S): Dense<S> {
  return new DenseArray(dtype, shape, data);
}

export function makeSparse(dtype: DType, shape: Shape, positions: Float64Array, values: Storage): Sparse {
  return new SparseArray(dtype, shape, positions, values);
}

export function makeRowSparse(dtype: DType, shape: Shape, rows: Int32Array, values: Storage): RowSparse {
  return new RowSparseArray(dtype, shape, rows, values);
}

export function makeTransposed(parent: Dense | RowSparse): Transposed {
  return new TransposedArray(parent.dtype, [parent.shape[1], parent.shape[0]], parent);
}

/** Takes over `matrix.data`, and zeroes or mirrors the half that the kind does not store, unless it `isComplete`. */
export function makeSquare<K extends SquareKind>(
  kind: K,
  { dtype, shape, data }: Dense,
  isComplete = false,
): Square<K> {
  const n = shape[0];
  for (let row = 0; row < n && !isComplete; row++) {
    const start = row * n;
    if (kind === "upper") data.fill(0, start, start + row);
    else if (kind === "lower") data.fill(0, start + row + 1, start + n);
    else for (let column = 0; column < row; column++) data[start + column] = data[column * n + row];
  }
  return new SquareArray(kind, dtype, shape, data);
}
