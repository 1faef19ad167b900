// Putting slices in place along one axis: concat, and scatterAdd, the adjoint of take.
import { allocateZeros, copyBlocks, sumByIndex } from "../kernels";
import {
  type AnyArray,
  type Call,
  entriesOf,
  type HostArray,
  type Indices,
  isSparseEnough,
  MAX_STORED,
  makeDense,
  makeTransposed,
  newStorage,
  type Shape,
  type Storage,
  sizeOf,
  sparseFromEntries,
  toStandard,
} from "../protocol";
import { alongRowSparse } from "./along-row-sparse";
import { convert, elementsIn, resultFor } from "./elements";
import { aroundAxis, coordinates, restride } from "./positions";
import { blockOf } from "./row-blocks";
import { sumIntoRows } from "./row-sums";
import { isSparse, storedCount } from "./structure";
import { takeFull } from "./take-full";

export function concatStandard(
  arrays: readonly AnyArray[],
  [axis]: [number],
  call: Call<"concat">,
): HostArray {
  const { verb, dtype, shape } = call;
  const xs = arrays.map((x) => toStandard(verb, x));
  const [outer, length, inner] = aroundAxis(shape, axis);
  const stored = () => xs.reduce((total, x) => total + storedCount(x), 0);
  let start = 0;
  if (xs.some(isSparse) && (xs.every(isSparse) || isSparseEnough(stored(), sizeOf(shape)))) {
    const parts = xs.map((x) => entriesOf(verb, x));
    const count = parts.reduce((total, part) => total + part.values.length, 0);
    const positions = newStorage(verb, "float64", count);
    const values = newStorage(verb, dtype, count);
    let at = 0;
    for (const part of parts) {
      const run = part.shape[axis] * inner;
      const moved = restride(part.positions, [outer, run], [length * inner, 1]);
      values.set(part.values, at);
      for (let i = 0; i < moved.length; i++) positions[at++] = moved[i] + start;
      start += run;
    }
    return sparseFromEntries(dtype, shape, positions, values);
  }
  const result = resultFor(call);
  for (const x of xs) {
    const run = x.shape[axis] * inner;
    copyBlocks(result.data, start, length * inner, elementsIn(verb, x, dtype), 0, run, outer, run);
    start += run;
  }
  return result;
}

export function scatterAddStandard(
  args: [AnyArray, Indices],
  [axis]: [axis: number, length: number],
  call: Call<"scatterAdd">,
): HostArray {
  const { verb, dtype, shape } = call;
  const [array, { data: indices }] = args;
  const x = toStandard(verb, array);
  const [outer, length, inner] = aroundAxis(shape, axis);
  const source = [outer, indices.length, inner];
  if (length <= MAX_STORED && !isSparse(x)) {
    const targets = indices as Int32Array;
    const values = elementsIn(verb, x, dtype);
    const byRows = (rows: Storage, table: Shape) => sumIntoRows(verb, dtype, rows, targets, table);
    if (axis === 0) return byRows(values, shape);
    if (shape.length === 2) {
      const columns = makeTransposed(makeDense(dtype, [outer, indices.length], values));
      return makeTransposed(byRows(elementsIn(verb, columns, dtype), [length, outer]));
    }
    if (!isSparseEnough(indices.length, length)) {
      const data = allocateZeros(verb, dtype, sizeOf(shape));
      sumByIndex(verb, data, values, targets, outer, length, inner);
      return makeDense(dtype, shape, data);
    }
  }
  const fromRows =
    args[1].shape.length > 0 &&
    (x.kind === "rowSparse" || shape.length === 2) &&
    alongRowSparse(
      x,
      axis,
      (table) =>
        call.run(blockOf(table), takeFull(verb, args[1], table.rows, 0) as Indices, 0, length) as HostArray,
    );
  if (fromRows) return fromRows;
  const entries = entriesOf(verb, x);
  const along = coordinates(entries.positions, source, 1);
  const positions = restride(entries.positions, source, [length * inner, 0, 1]);
  for (let i = 0; i < positions.length; i++) positions[i] += indices[along[i]] * inner;
  return sparseFromEntries(dtype, shape, positions, convert(verb, entries.values, x.dtype, dtype), verb);
}
