import { reduceAll, reduceAxis } from "../kernels";
import {
  ascendingOrder,
  type Call,
  castStorage,
  entriesOf,
  type HostArray,
  makeDense,
  makeSparse,
  newStorage,
  type Operand,
  type ReduceVerb,
  type Sparse,
  sizeOf,
  sparseFromEntries,
  sparseToDense,
  storedAt,
  toStandard,
  type VerbArgs,
} from "../protocol";
import { mul } from "../verbs/binary";
import { elementsIn, resultFor } from "./elements";
import { aroundAxis, coordinates, restride } from "./positions";
import { isThin, storedCount, storedValues, type Thin } from "./structure";

type ReduceCall = Call<ReduceVerb>;

export function findsIndex(verb: ReduceVerb): boolean {
  return verb === "argmax" || verb === "argmin";
}

export function reduceStandard([array, axis]: VerbArgs[ReduceVerb], call: ReduceCall): Operand {
  const { verb } = call;
  const x = toStandard(verb, array);
  const whole = call.shape.length === 0;
  if (isThin(x)) return whole ? reduceAllEntries(x, call) : reduceEntries(x, axis as number, call);
  if (x.kind === "transposed" && !(whole && findsIndex(verb))) {
    return call.run(x.parent, whole ? undefined : 1 - (axis as number));
  }
  if (whole) return reduceAll(verb, elementsIn(verb, x, x.dtype));
  const values = elementsIn(verb, x, findsIndex(verb) ? x.dtype : call.dtype);
  const result = resultFor(call);
  reduceAxis(verb, result.data, values, ...aroundAxis(x.shape, axis as number));
  return result;
}

function reduceAllEntries(x: Thin, call: ReduceCall): number {
  const { verb } = call;
  const size = sizeOf(x.shape);
  const count = storedCount(x);
  if (count === 0) return verb === "mean" ? 0 / size : +(verb === "prod" && size === 0);
  // Beside a zero, a product is 0 unless it holds a NaN or an infinity.
  if (verb === "prod" && count < size)
    return Math.abs(call.run(mul(storedValues(x), 0), undefined) as number);
  if (findsIndex(verb)) {
    // A diagonal may be lazy, and only its own best element and its first can win.
    const keep = x.kind === "diagonal" && [0, (call.run(x.values, undefined) as number) * (x.shape[0] + 1)];
    const { positions, values } = keep ? entriesAt(x, [...new Set(keep)]) : entriesOf(verb, x);
    return best(verb, values, positions, 0, values.length, size);
  }
  const value = call.run(storedValues(x), undefined) as number;
  if (verb === "sum" || count === size) return value;
  return verb === "mean" ? (value * count) / size : Math[verb as "max" | "min"](value, 0);
}

function entriesAt(x: Thin, positions: number[]): Sparse {
  return sparseFromEntries(
    x.dtype,
    x.shape,
    positions,
    positions.map((position) => storedAt(x, position) ?? 0),
  );
}

/** One lane's largest or smallest element, or its index. The lane holds entries `from` up to `to`, and zeros. */
function best(
  verb: ReduceVerb,
  values: ArrayLike<number>,
  along: Float64Array,
  from: number,
  to: number,
  length: number,
): number {
  const sign = verb === "max" || verb === "argmax" ? 1 : -1;
  let firstZero = 0;
  while (from + firstZero < to && along[from + firstZero] === firstZero) firstZero++;
  let index = firstZero;
  let value = firstZero < length ? 0 : -sign * Number.POSITIVE_INFINITY;
  for (let i = from; i < to && !Number.isNaN(value); i++) {
    if (sign * values[i] < sign * value || (values[i] === value && along[i] > index)) continue;
    index = along[i];
    value = values[i];
  }
  return findsIndex(verb) ? index : value;
}

/** The result is dense if it is no larger than the entries are, and so are indices. */
function reduceEntries(x: Thin, axis: number, call: ReduceCall): HostArray {
  const { verb, dtype, shape } = call;
  const around = aroundAxis(x.shape, axis);
  const length = around[1];
  if (length === 0)
    return call.run(makeDense(x.dtype, x.shape, newStorage(verb, x.dtype, 0)), axis) as HostArray;
  const entries = entriesOf(verb, x);
  const lanes = restride(entries.positions, around, [around[2], 0, 1]);
  const isSmall = sizeOf(shape) <= lanes.length;
  if (verb !== "sum" && verb !== "mean") {
    const result = reduceLanes(entries, lanes, axis, call);
    return isSmall || findsIndex(verb) ? sparseToDense(verb, result) : result;
  }
  const finish = (sums: ArrayLike<number>) =>
    castStorage(verb, verb === "sum" ? sums : (sums as Float64Array).map((sum) => sum / length), dtype);
  if (!isSmall) {
    const { positions, values } = sparseFromEntries("float64", shape, lanes, entries.values);
    return makeSparse(dtype, shape, positions, finish(values));
  }
  const sums = new Float64Array(sizeOf(shape));
  for (let i = 0; i < lanes.length; i++) sums[lanes[i]] += entries.values[i];
  return makeDense(dtype, shape, finish(sums));
}

function reduceLanes(
  x: Sparse,
  lanes: Float64Array,
  axis: number,
  { verb, dtype, shape }: ReduceCall,
): Sparse {
  const length = x.shape[axis];
  const order = ascendingOrder(lanes);
  const sorted = (list: ArrayLike<number>) => {
    const copy = new Float64Array(list.length);
    for (let i = 0; i < copy.length; i++) copy[i] = list[order ? order[i] : i];
    return copy;
  };
  const positions = sorted(lanes);
  const along = sorted(coordinates(x.positions, x.shape, axis));
  const values = sorted(x.values);
  const results = newStorage(verb, dtype, lanes.length);
  let count = 0;
  for (let from = 0, to = 0; from < lanes.length; from = to) {
    while (to < lanes.length && positions[to] === positions[from]) to++;
    let value = verb === "prod" ? +(to - from === length) : best(verb, values, along, from, to, length);
    for (let i = from; verb === "prod" && i < to; i++) {
      value = dtype === "int32" ? Math.imul(value, values[i]) : value * values[i];
    }
    positions[count] = positions[from];
    results[count++] = value;
  }
  return makeSparse(dtype, shape, positions.slice(0, count), results.slice(0, count));
}
