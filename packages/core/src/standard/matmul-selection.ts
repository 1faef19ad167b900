// Products with an array that has at most one 1 along an axis. None costs anything per position of that axis.
import { gather } from "../kernels";
import {
  type AnyArray,
  type Call,
  type Dense,
  type HostArray,
  isKind,
  makeDense,
  makeTransposed,
  type OneHotFields,
  sizeOf,
  type Transposed,
} from "../protocol";
import { elementsIn, resultFor } from "./elements";
import { transposeStandard } from "./layout";
import { sumIntoRows } from "./row-sums";
import { pairCounts } from "./selection-counts";
import { takeFull } from "./take-full";

type Full = Dense | Transposed;

/** The slices of `table` at `indices` on one axis. */
function picked(table: Full, indices: Int32Array, axis: number, call: Call<"matmul">): Dense {
  const { verb, dtype } = call;
  const { shape } = table;
  if (table.kind !== "dense" || table.dtype !== dtype) {
    return makeDense(dtype, call.shape, elementsIn(verb, takeFull(verb, table, indices, axis), dtype));
  }
  const result = resultFor(call);
  gather(result.data, table.data, indices, sizeOf(shape, 0, axis), shape[axis], sizeOf(shape, axis + 1));
  return result;
}

/** Contracting the selecting axis picks slices of the other factor. Contracting the other axis sums them by index. */
export function oneHotProduct(a: AnyArray, b: AnyArray, call: Call<"matmul">): HostArray | undefined {
  const selectionFirst = a.kind === "oneHot";
  if (!selectionFirst && b.kind !== "oneHot") return undefined;
  const selection = (selectionFirst ? a : b) as OneHotFields;
  const other = selectionFirst ? b : a;
  const { shape, axis, indices } = selection;
  const { verb, dtype } = call;
  if (selectionFirst && other.kind === "oneHot") return pairCounts(selection, other as OneHotFields);
  const rank = other.shape.length;
  if ((isKind(other, "transposed") ? other.parent : other).kind !== "dense") return undefined;
  if ((selectionFirst ? rank : shape.length) > 2) return undefined;
  const full = other as Full;
  if (axis === (selectionFirst ? shape.length - 1 : 0)) {
    return picked(full, indices, selectionFirst ? 0 : rank - 1, call);
  }
  if (shape.length > 2 || rank > 2) return undefined;
  const mirrored = !selectionFirst && rank === 2;
  const terms = elementsIn(verb, mirrored ? transposeStandard(verb, full, [1, 0]) : full, dtype);
  const sumShape = mirrored ? call.shape.toReversed() : call.shape;
  const sums = sumIntoRows(verb, dtype, terms, indices, sumShape);
  return mirrored ? makeTransposed(sums) : sums;
}
