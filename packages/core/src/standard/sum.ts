// Sums and means, to which structural zeros add nothing.
import { sumAll, sumAxis } from "../kernels";
import {
  type AnyArray,
  type Call,
  type Dense,
  entriesOf,
  foldOf,
  isSum,
  type OneHotFields,
  type Operand,
  type ReduceVerb,
  type RowSparse,
  sizeOf,
  toStandard,
} from "../protocol";
import { div } from "../verbs/arithmetic";
import { astype } from "../verbs/convert";
import { alongRowSparse } from "./along-row-sparse";
import { sumEntries } from "./reduce-entries";
import { reduceFull } from "./reduce-full";
import { blockOf } from "./row-blocks";
import { classCounts } from "./selection-counts";
import { isSparse, type SparseKind, storedCount, storedValues } from "./structure";

export function sumStandard(
  [array]: [AnyArray],
  [axis]: [number | undefined],
  call: Call<ReduceVerb>,
): Operand {
  const isTotal = isSum(foldOf(call));
  const counts = array.kind === "oneHot" && isTotal && classCounts(array as OneHotFields, axis);
  if (counts) return counts;
  const x = toStandard(call.verb, array);
  if (!isSparse(x) || sizeOf(x.shape) === 0) return reduceFull(x, axis, call, sumAll, sumAxis);
  if (axis === undefined || call.shape.length === 0) return sumStored(x, call);
  if (x.kind === "diagonal" && x.shape[0] > 1) {
    const values = astype(x.values, call.dtype);
    return isTotal ? values : div(values, x.shape[0]);
  }
  const sumDown = (table: RowSparse) => (isTotal ? (call.run(blockOf(table), 0) as Dense) : undefined);
  return alongRowSparse(x, axis, sumDown, call.run) ?? sumEntries(entriesOf(call.verb, x), axis, call);
}

/** Works from the same reduction of the stored values, which for a diagonal may be lazy. */
function sumStored(x: SparseKind, call: Call<ReduceVerb>): number {
  const size = sizeOf(x.shape);
  const count = storedCount(x);
  if (count === 0) return 0;
  const value = call.run(storedValues(x), undefined) as number;
  if (isSum(foldOf(call)) || count === size) return value;
  return Number.isFinite(value * count) ? (value * count) / size : value * (count / size);
}
