import { applyScalar, reduceAll, reduceAxis } from "../kernels";
import {
  type AnyArray,
  adds,
  type Call,
  type Dense,
  directionOf,
  entriesOf,
  foldOf,
  type HostArray,
  isSum,
  makeDense,
  makeSparse,
  multiplies,
  newStorage,
  type OneHotFields,
  type Operand,
  type ReduceVerb,
  type RowSparse,
  sizeOf,
  sparseFromEntries,
  storedAt,
  toStandard,
} from "../protocol";
import { atLeast } from "../scalar/instructions";
import { div, maximum, minimum, mul } from "../verbs/arithmetic";
import { astype } from "../verbs/convert";
import { alongRowSparse } from "./along-row-sparse";
import { elementsIn, resultFor } from "./elements";
import { aroundAxis } from "./positions";
import { reduceEntries } from "./reduce-entries";
import { blockOf } from "./row-blocks";
import { classCounts } from "./selection-counts";
import { isSparse, type SparseKind, storedCount, storedValues } from "./structure";

export function reduceStandard(
  [array]: [AnyArray],
  [axis]: [number | undefined],
  call: Call<ReduceVerb>,
): Operand {
  const { verb } = call;
  const fold = foldOf(call);
  const findsIndex = fold.gives === "position";
  const direct = array.kind === "oneHot" && reduceSelection(array as OneHotFields, axis, call);
  if (direct) return direct;
  const x = toStandard(verb, array);
  const whole = call.shape.length === 0;
  if (x.kind === "diagonal" && !whole && x.shape[0] > 1 && !findsIndex) return reduceDiagonal(x.values, call);
  if (isSparse(x) && sizeOf(x.shape) > 0) {
    if (whole) return reduceSparse(x, call);
    const along = axis as number;
    const sumDown = (table: RowSparse) => (isSum(fold) ? (call.run(blockOf(table), 0) as Dense) : undefined);
    const reduced = !findsIndex && alongRowSparse(x, along, sumDown, call.run);
    return reduced || reduceEntries(entriesOf(verb, x), along, call);
  }
  if (x.kind === "transposed" && !(whole && findsIndex)) {
    return call.run(x.parent, whole ? undefined : 1 - (axis as number));
  }
  if (whole) return reduceAll(fold, elementsIn(verb, x, x.dtype));
  const values = elementsIn(verb, x, findsIndex ? x.dtype : call.dtype);
  const result = resultFor(call);
  const around = aroundAxis(x.shape, axis as number);
  reduceAxis(fold, result.data, values, around[0], around[1], around[2]);
  return result;
}

/** What can be read straight from one-hot indices. */
function reduceSelection(
  x: OneHotFields,
  axis: number | undefined,
  call: Call<ReduceVerb>,
): Dense | undefined {
  const fold = foldOf(call);
  if (isSum(fold)) return classCounts(x, axis);
  if (fold.gives !== "position" || directionOf(fold) < 0 || axis !== x.axis) return undefined;
  // A row with no class, −1, is a tie of zeros, which the first class wins.
  const result = resultFor(call);
  applyScalar(atLeast, "int32", result, [makeDense("int32", call.shape, x.indices), 0]);
  return result;
}

/** Each lane holds one of the values and some zeros, so this is elementwise on a vector of any family. */
function reduceDiagonal(vector: HostArray, call: Call<ReduceVerb>): Operand {
  const { verb, dtype } = call;
  const fold = foldOf(call);
  const values = astype(vector, dtype);
  if (adds(fold)) return isSum(fold) ? values : div(values, vector.shape[0]);
  const zero = makeDense(dtype, [], newStorage(verb, dtype, 1));
  return (multiplies(fold) ? mul : directionOf(fold) > 0 ? maximum : minimum)(values, zero);
}

/** Works from the same reduction of the stored values, which for a diagonal may be lazy. */
function reduceSparse(x: SparseKind, call: Call<ReduceVerb>): Operand {
  const { verb } = call;
  const fold = foldOf(call);
  const size = sizeOf(x.shape);
  const count = storedCount(x);
  if (count === 0) return 0;
  if (fold.gives === "position") {
    // Of a diagonal, only its best element and its first can win.
    const rivals = x.kind === "diagonal" && [
      ...new Set([0, (call.run(x.values, undefined) as number) * (x.shape[0] + 1)]),
    ];
    const { positions, values } = rivals
      ? sparseFromEntries(
          x.dtype,
          x.shape,
          rivals,
          rivals.map((position) => storedAt(x, position) ?? 0),
        )
      : entriesOf(verb, x);
    return storedAt(
      reduceEntries(makeSparse(x.dtype, [size], positions, values), 0, { ...call, dtype: "float64" }),
      0,
    ) as number;
  }
  // Beside a zero, a product is 0 unless it holds a NaN or an infinity.
  if (multiplies(fold) && count < size)
    return Math.abs(call.run(mul(storedValues(x), 0), undefined) as number);
  const value = call.run(storedValues(x), undefined) as number;
  if (isSum(fold) || count === size) return value;
  if (!adds(fold)) return fold.combine.value(value, 0);
  return Number.isFinite(value * count) ? (value * count) / size : value * (count / size);
}
