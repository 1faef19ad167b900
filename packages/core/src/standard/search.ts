// Finding values: in a sorted vector, in a set, and among an array's own elements.
import { allocate } from "../kernels";
import { findAll, identify, listNonzero, searchAll } from "../kernels/loops/search.gen";
import { sortedOrder } from "../kernels/sort";
import { typeIndex } from "../kernels/types";
import {
  type AnyArray,
  type Call,
  checkInt32,
  type Dense,
  entriesOf,
  type FillFields,
  fail,
  type HostArray,
  MAX_STORED,
  makeDense,
  makeSparse,
  newStorage,
  type Sparse,
  type Storage,
  sizeOf,
  sparseFromEntries,
  toStandard,
} from "../protocol";
import { elementsIn } from "./elements";
import { isSparse, storedValues, withValues } from "./structure";

/** Looks each element of an array up. Where 0 gives 0, structural zeros stay. */
function lookUp(
  array: AnyArray,
  { verb, dtype }: Call,
  find: (out: Storage, values: Storage) => void,
): HostArray {
  const each = (x: AnyArray): Dense => {
    const data = allocate(verb, dtype, sizeOf(x.shape));
    find(data, elementsIn(verb, x, x.dtype));
    return makeDense(dtype, x.shape, data);
  };
  const x = toStandard(verb, array);
  const keepsZeros = isSparse(x) && each(makeDense(x.dtype, [], newStorage(verb, x.dtype, 1))).data[0] === 0;
  return keepsZeros ? withValues(x, each(storedValues(x))) : each(x);
}

export function searchsortedStandard(
  [vector, x]: [AnyArray, AnyArray],
  [takesEqual]: [boolean],
  call: Call,
): HostArray {
  const sorted = elementsIn(call.verb, vector, vector.dtype);
  return lookUp(x, call, (out, values) => searchAll[typeIndex(values)](out, values, sorted, takesEqual));
}

function distinctOf(verb: string, values: Storage) {
  // A small table can afford to be nearly empty, so that most searches end at their first cell.
  const cells = Math.max(2 * values.length, 16 * Math.min(values.length, 4096), 2);
  const table = newStorage(verb, "int32", 2 ** Math.ceil(Math.log2(cells)));
  const keys = newStorage(verb, "float64", values.length);
  const ids = newStorage(verb, "int32", values.length);
  return { table, ids, keys: keys.subarray(0, identify[typeIndex(values)](table, keys, ids, values)) };
}

/**
 * Elements that show every value of an array: all of them, or else those at `positions`, which are its entries and, at
 * the place `zero` among them, its first structural zero.
 */
function samplesOf(
  verb: string,
  array: AnyArray,
): { values: Storage; positions?: Float64Array; zero?: number } {
  const x = toStandard(verb, array);
  if (!isSparse(x)) return { values: elementsIn(verb, x, x.dtype) };
  const entries = entriesOf(verb, x);
  const count = entries.values.length;
  if (count === sizeOf(x.shape)) return { values: entries.values };
  let zero = 0;
  while (entries.positions[zero] === zero) zero++;
  const spaced = <S extends Storage>(from: S, to: S, filler: number) => {
    to.set(from.subarray(0, zero));
    to[zero] = filler;
    to.set(from.subarray(zero), zero + 1);
    return to;
  };
  return {
    values: spaced(entries.values, newStorage(verb, x.dtype, count + 1), 0),
    positions: spaced(entries.positions, new Float64Array(count + 1), zero),
    zero,
  };
}

export function isinStandard([x, set]: [AnyArray, AnyArray], _: unknown, call: Call): HostArray {
  const { table, keys } = distinctOf(call.verb, samplesOf(call.verb, set).values);
  return lookUp(x, call, (out, values) => findAll[typeIndex(values)](out, values, table, keys));
}

function vectorOf(data: Int32Array): Dense<Int32Array> {
  return makeDense("int32", [data.length], data);
}

/** All of `unique` but the values, which lie at the `indices`. */
export function uniqueStandard(verb: string, given: AnyArray) {
  // A constant has the indices and counts that structural zeros have, unless it is NaN, of which each is distinct.
  const isConstant =
    given.kind === "ones" || (given.kind === "fill" && !Number.isNaN((given as FillFields).value));
  const x = isConstant ? sparseFromEntries("bool", given.shape, [], []) : given;
  const { values, positions, zero } = samplesOf(verb, x);
  const { keys, ids } = distinctOf(verb, values);
  const order = sortedOrder(keys);
  const ranks = new Int32Array(order.length);
  for (let i = 0; i < order.length; i++) ranks[order[i]] = i;
  const indices = new Int32Array(order.length);
  const counts = new Int32Array(order.length);
  for (let i = 0; i < ids.length; i++) {
    const rank = ranks[ids[i]];
    ids[i] = rank;
    if (counts[rank]++ === 0) indices[rank] = positions ? checkInt32(verb, positions[i]) : i;
  }
  let inverse: Dense | Sparse = makeDense("int32", x.shape, ids);
  if (positions && zero !== undefined) {
    const rank = ids[zero];
    counts[rank] = checkInt32(verb, counts[rank] + sizeOf(x.shape) - ids.length);
    if (rank === 0) inverse = makeSparse("int32", x.shape, positions, ids);
    else {
      inverse = makeDense("int32", x.shape, newStorage(verb, "int32", sizeOf(x.shape)).fill(rank));
      for (let i = 0; i < ids.length; i++) inverse.data[positions[i]] = ids[i];
    }
  }
  return { indices: vectorOf(indices), inverse, counts: vectorOf(counts) };
}

export function nonzeroStandard(verb: string, x: AnyArray): Dense<Int32Array>[] {
  const { shape } = x;
  const isZero = x.kind === "fill" && (x as FillFields).value === 0;
  const { values, positions } = isZero
    ? { values: new Uint8Array(), positions: undefined }
    : samplesOf(verb, x);
  const found = newStorage(verb, "int32", values.length);
  const count = listNonzero[typeIndex(values)](found, values);
  if (shape.some((length) => length > MAX_STORED + 1))
    fail("limit", verb, `indices into [${shape.join(", ")}] do not fit int32`);
  if (shape.length === 1 && !positions) return [vectorOf(found.slice(0, count))];
  const lists = shape.map(() => new Int32Array(count));
  const columns = lists[shape.length - 1];
  const width = shape[shape.length - 1];
  // The entries of one row share all their indices but the last.
  for (let i = 0; i < count; ) {
    const first = i;
    let row = Math.floor((positions ? positions[found[i]] : found[i]) / width);
    for (const start = row * width; i < count; i++) {
      const column = (positions ? positions[found[i]] : found[i]) - start;
      if (column >= width) break;
      columns[i] = column;
    }
    for (let axis = shape.length - 2; axis >= 0; axis--) {
      const outer = Math.floor(row / shape[axis]);
      for (let j = first, list = lists[axis], index = row - outer * shape[axis]; j < i; j++) list[j] = index;
      row = outer;
    }
  }
  return lists.map(vectorOf);
}
