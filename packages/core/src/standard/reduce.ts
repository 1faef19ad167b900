// Products, extremes and their positions, in which a structural zero takes part.
import { applyScalar, reduceAll, reduceAxis } from "../kernels";
import {
  type AnyArray,
  type Call,
  type Dense,
  directionOf,
  entriesOf,
  foldOf,
  type HostArray,
  makeDense,
  makeSparse,
  multiplies,
  newStorage,
  type OneHotFields,
  type Operand,
  type ReduceVerb,
  sizeOf,
  sparseFromEntries,
  storedAt,
  toStandard,
} from "../protocol";
import { atLeast } from "../scalar/instructions";
import { maximum, minimum, mul } from "../verbs/arithmetic";
import { astype } from "../verbs/convert";
import { alongRowSparse } from "./along-row-sparse";
import { resultFor } from "./elements";
import { reduceEntries } from "./reduce-entries";
import { reduceFull } from "./reduce-full";
import { isSparse, type SparseKind, storedCount, storedValues } from "./structure";

export function reduceStandard(
  [array]: [AnyArray],
  [axis]: [number | undefined],
  call: Call<ReduceVerb>,
): Operand {
  const findsIndex = foldOf(call).gives === "position";
  const direct = array.kind === "oneHot" && reduceSelection(array as OneHotFields, axis, call);
  if (direct) return direct;
  const x = toStandard(call.verb, array);
  if (!isSparse(x) || sizeOf(x.shape) === 0) return reduceFull(x, axis, call, reduceAll, reduceAxis);
  if (axis === undefined || call.shape.length === 0) return reduceSparse(x, call);
  if (x.kind === "diagonal" && x.shape[0] > 1 && !findsIndex) return reduceDiagonal(x.values, call);
  const reduced = !findsIndex && alongRowSparse(x, axis, () => undefined, call.run);
  return reduced || reduceEntries(entriesOf(call.verb, x), axis, call);
}

/** What can be read straight from one-hot indices. */
function reduceSelection(
  x: OneHotFields,
  axis: number | undefined,
  call: Call<ReduceVerb>,
): Dense | undefined {
  const fold = foldOf(call);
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
  return count === size ? value : fold.combine.value(value, 0);
}
