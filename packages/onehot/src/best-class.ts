import {
  type AnyArray,
  type DenseData,
  entriesOf,
  type FillFields,
  fail,
  isKind,
  MAX_STORED,
  newStorage,
  type Sparse,
  sizeOf,
  toStandard,
} from "@structured-arrays/core/protocol";
import { isOneHot } from "./types";

function refuseNaN(verb: string, row: number): never {
  return fail("label", verb, `row ${row} holds NaN, so none of its classes is the largest`);
}

function searchElements(
  verb: string,
  best: Int32Array,
  data: ArrayLike<number>,
  depth: number,
  inner: number,
): void {
  for (let row = 0; row < best.length; row++) {
    let position = (row - (row % inner)) * depth + (row % inner);
    let largest = -Infinity;
    let found = 0;
    for (let i = 0; i < depth; i++, position += inner) {
      const value = data[position];
      if (value <= largest) continue;
      if (Number.isNaN(value)) refuseNaN(verb, row);
      largest = value;
      found = i;
    }
    best[row] = found;
  }
}

/** The first class that a row does not store stands for all its zeros. */
function searchEntries(
  verb: string,
  best: Int32Array,
  { positions, values }: Sparse,
  depth: number,
  inner: number,
): void {
  const largest = new Float64Array(best.length).fill(-Infinity);
  const firstGap = new Float64Array(best.length);
  const consider = (row: number, index: number, value: number) => {
    if (Number.isNaN(value)) refuseNaN(verb, row);
    if (value < largest[row] || (value === largest[row] && index > best[row])) return;
    if (index > MAX_STORED) fail("limit", verb, `class ${index} does not fit int32`);
    largest[row] = value;
    best[row] = index;
  };
  for (let entry = 0; entry < positions.length; entry++) {
    const line = Math.floor(positions[entry] / inner);
    const row = Math.floor(line / depth) * inner + (positions[entry] % inner);
    if (line % depth === firstGap[row]) firstGap[row]++;
    consider(row, line % depth, values[entry]);
  }
  for (let row = 0; row < best.length; row++) if (firstGap[row] < depth) consider(row, firstGap[row], 0);
}

/** For each row, the first class with the largest value, or −1 if it has none. It costs the rows and the stored entries. */
export function bestClasses(verb: string, x: AnyArray | DenseData, axis: number): Int32Array {
  const array = x as AnyArray;
  if (isOneHot(array) && array.axis === axis) return array.indices;
  if (isKind(array, "transposed")) return bestClasses(verb, array.parent, 1 - axis);
  const depth = x.shape[axis];
  const inner = sizeOf(x.shape, axis + 1);
  const best = newStorage(verb, "int32", sizeOf(x.shape, 0, axis) * inner);
  if (depth * best.length === 0) return best.fill(-1);
  if (array.kind === "fill" || array.kind === "ones")
    return Number.isNaN((x as FillFields).value) ? refuseNaN(verb, 0) : best;
  const source = "data" in x ? x : toStandard(verb, x);
  if ("data" in source) searchElements(verb, best, source.data, depth, inner);
  else searchEntries(verb, best, entriesOf(verb, source), depth, inner);
  return best;
}

/** A copy of `classes` with −1 for each row of `x` that is all zeros, as a row with no class is once it is dense. */
export function withoutZeroRows(
  verb: string,
  x: AnyArray | DenseData,
  axis: number,
  classes: Int32Array,
): Int32Array {
  const array = x as AnyArray;
  if (isOneHot(array) && array.axis === axis) return classes;
  const kept = new Int32Array(classes.length).fill(-1);
  if (array.kind === "fill" || array.kind === "ones") return (x as FillFields).value ? classes : kept;
  const { positions, values } = "data" in x ? { positions: undefined, values: x.data } : entriesOf(verb, x);
  const inner = sizeOf(x.shape, axis + 1);
  const span = x.shape[axis] * inner;
  for (let entry = 0; entry < values.length; entry++) {
    if (values[entry] === 0) continue;
    const position = positions ? positions[entry] : entry;
    const row = Math.floor(position / span) * inner + (position % inner);
    kept[row] = classes[row];
  }
  return kept;
}
