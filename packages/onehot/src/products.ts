import { gather, sumRows } from "@structured-arrays/core/kernels";
import {
  type AnyArray,
  type Call,
  type Dense,
  makeDense,
  makeRowSparse,
  makeTransposed,
  newStorage,
  type OneHotFields,
  type RowSparse,
  type Storage,
  sizeOf,
  type Transposed,
} from "@structured-arrays/core/protocol";
import { isOneHot } from "./array";

/** Where a product goes. */
export type Target = Pick<Call, "shape" | "dtype" | "out" | "allocate">;

/** Writes the transpose of a matrix with this many rows, in the dtype of `out`. */
export function transposeInto(out: Storage, source: Storage, rows: number): Storage {
  for (let row = 0, from = 0; from < source.length; row++) {
    for (let to = row; to < out.length; to += rows) out[to] = source[from++];
  }
  return out;
}

/** The slices of `table` that `x` picks on one axis, transposed if `flip`. */
export function pick(
  { indices }: OneHotFields,
  table: Dense,
  axis: number,
  flip: boolean,
  call: Target,
): Dense {
  const { shape, dtype } = call;
  const out =
    (call.out as Dense | undefined) ?? makeDense(dtype, shape, call.allocate("matmul", dtype, sizeOf(shape)));
  const direct = !flip && table.dtype === dtype;
  const picked = direct ? out.data : newStorage("matmul", table.dtype, out.data.length);
  gather(
    picked,
    table.data,
    indices,
    sizeOf(table.shape, 0, axis),
    table.shape[axis],
    sizeOf(table.shape, axis + 1),
  );
  // The transpose of one row is a plain copy.
  if (!direct) transposeInto(out.data, picked, flip ? (axis ? table.shape[0] : indices.length) : 1);
  return out;
}

/** For each class of `x`, the sum of the rows of `dy` that have it, or of its columns if `flip`. */
export function sumByClass(
  { indices }: OneHotFields,
  dy: Dense,
  flip: boolean,
  call: Omit<Target, "out">,
): RowSparse {
  const { shape, dtype } = call;
  const allocate = (length: number) => call.allocate("matmul", dtype, length);
  const terms =
    flip || dy.dtype !== dtype
      ? transposeInto(allocate(dy.data.length), dy.data, flip ? dy.shape[0] : 1)
      : dy.data;
  const { rows, values } = sumRows(terms, indices, sizeOf(shape, 1), allocate);
  return makeRowSparse(dtype, shape, rows, values);
}

/** Contracting the class axis picks slices of the other factor. Contracting the other axis sums them by class. */
export function matmul(a: AnyArray, b: AnyArray, call: Call<"matmul">): AnyArray | undefined {
  const first = isOneHot(a);
  const x = (first ? a : b) as OneHotFields;
  const other = first ? b : a;
  const flip = other.kind === "transposed";
  const table = (flip ? (other as Transposed).parent : other) as Dense;
  const rank = table.shape.length;
  if (table.kind !== "dense" || b.shape.length > 2) return undefined;
  // The axis of `table` that the product contracts.
  const axis = flip ? +first : first ? 0 : rank - 1;
  if (x.axis === (first ? x.shape.length - 1 : 0)) return pick(x, table, axis, flip, call);
  if (x.shape.length > 2 || rank > 2) return undefined;
  if (first || rank === 1) return sumByClass(x, table, axis > 0, call);
  return makeTransposed(sumByClass(x, table, axis > 0, { ...call, shape: call.shape.toReversed() }));
}
