// Picking along one axis: slice and take.
import { copyBlocks } from "../kernels";
import {
  type AnyArray,
  ascendingOrder,
  type Call,
  type Dense,
  entriesOf,
  type HostArray,
  type Indices,
  lowerBound,
  makeDense,
  makeSparse,
  makeTransposed,
  newStorage,
  type Operand,
  type Shape,
  type Sparse,
  sizeOf,
  sparseFromEntries,
  toStandard,
} from "../protocol";
import { alongRowSparse } from "./along-row-sparse";
import { elementsIn, resultFor } from "./elements";
import { reshapeStandard } from "./layout";
import { aroundAxis, coordinates, restride } from "./positions";
import { blockOf, findRows, placeBlock } from "./row-blocks";
import { isSparse } from "./structure";
import { takeFull } from "./take-full";

export function sliceStandard(
  [array]: [AnyArray],
  [axis, start, end]: [number, number, number],
  call: Call<"slice">,
): HostArray {
  const { verb, dtype, shape } = call;
  const x = toStandard(verb, array);
  const [outer, length, inner] = aroundAxis(x.shape, axis);
  const run = (end - start) * inner;
  if (x.kind === "diagonal")
    return fromDiagonal(call.run(x.values, 0, start, end), (i) => start + i, outer, inner, call);
  const sliced = alongRowSparse(
    x,
    axis,
    (table) => {
      const slots = table.rows
        .map((_, slot) => slot)
        .filter((slot) => table.rows[slot] >= start && table.rows[slot] < end);
      return placeBlock(
        blockOf(table, slots),
        slots.map((slot) => table.rows[slot] - start),
        end - start,
      );
    },
    (block, along) => call.run(block, along, start, end),
  );
  if (sliced) return sliced;
  if (isSparse(x)) {
    const entries = entriesOf(verb, x);
    const first = lowerBound(entries.positions, start * inner);
    const last = lowerBound(entries.positions, ((outer - 1) * length + end) * inner);
    const positions = entries.positions.slice(first, last);
    const values = entries.values.slice(first, last);
    let count = 0;
    for (let i = 0; i < positions.length; i++) {
      const block = Math.floor(positions[i] / (length * inner));
      const within = positions[i] - (block * length + start) * inner;
      if (within < 0 || within >= run) continue;
      positions[count] = block * run + within;
      values[count++] = values[i];
    }
    return makeSparse(dtype, shape, positions.slice(0, count), values.slice(0, count));
  }
  if (x.kind === "transposed") {
    const part = makeTransposed(call.run(x.parent, 1 - axis, start, end) as Dense);
    return makeDense(dtype, shape, elementsIn(verb, part, dtype));
  }
  const result = resultFor(call);
  copyBlocks(result.data, 0, run, elementsIn(verb, x, dtype), start * inner, length * inner, outer, run);
  return result;
}

/** Rows or columns of a diagonal, from the values picked out of its vector and the index that each came from. */
function fromDiagonal(
  picked: Operand,
  source: (i: number) => number,
  outer: number,
  inner: number,
  { verb, dtype, shape }: Pick<Call, "verb" | "dtype" | "shape">,
): Sparse {
  const { positions, values, shape: picks } = entriesOf(verb, picked as HostArray);
  const placed = positions.map((i) => (outer > 1 ? source(i) * sizeOf(picks) + i : i * inner + source(i)));
  return sparseFromEntries(dtype, shape, placed, values);
}

export function takeStandard(
  [array, indices]: [AnyArray, Indices],
  [axis]: [number],
  call: Call<"take">,
): HostArray {
  const { verb, dtype, shape } = call;
  const x = toStandard(verb, array);
  if (x.kind === "diagonal") {
    const [outer, , inner] = aroundAxis(x.shape, axis);
    return fromDiagonal(call.run(x.values, indices, 0), (i) => indices.data[i], outer, inner, call);
  }
  if (isSparse(x)) {
    const list = indices.data as Int32Array;
    const taken = alongRowSparse(
      x,
      axis,
      (table) => {
        const [found, slots] = findRows(table, list);
        const block = blockOf(table, slots);
        return found.length === list.length ? block : placeBlock(block, found, list.length);
      },
      (block, along) => takeFull(verb, block, list, along),
    );
    return taken
      ? reshapeStandard(verb, taken, shape)
      : takeEntries(verb, entriesOf(verb, x), list, axis, shape);
  }
  return makeDense(dtype, shape, takeFull(verb, x, indices.data as Int32Array, axis).data);
}

function takeEntries(
  verb: string,
  x: Sparse,
  indices: ArrayLike<number>,
  axis: number,
  shape: Shape,
): Sparse {
  const around = aroundAxis(x.shape, axis);
  const inner = around[2];
  // With the entries ordered by the axis, each index owns one run of them. On the first axis they are already.
  const leads = around[0] === 1;
  const along = leads ? x.positions : coordinates(x.positions, x.shape, axis);
  const order = leads ? undefined : ascendingOrder(along);
  const keys = order ? along.map((_, i) => along[order[i]]) : along;
  const unit = leads ? inner : 1;
  const runs = new Int32Array(2 * indices.length);
  let count = 0;
  for (let j = 0; j < indices.length; j++) {
    runs[2 * j] = lowerBound(keys, indices[j] * unit);
    runs[2 * j + 1] = lowerBound(keys, (indices[j] + 1) * unit);
    count += runs[2 * j + 1] - runs[2 * j];
  }
  const sources = newStorage(verb, "float64", count);
  const shifts = new Float64Array(count);
  const values = newStorage(verb, x.dtype, count);
  for (let j = 0, at = 0; j < indices.length; j++) {
    for (let i = runs[2 * j]; i < runs[2 * j + 1]; i++, at++) {
      const entry = order ? order[i] : i;
      sources[at] = x.positions[entry];
      values[at] = x.values[entry];
      shifts[at] = j * inner;
    }
  }
  const positions = restride(sources, around, [indices.length * inner, 0, 1]);
  for (let i = 0; i < count; i++) positions[i] += shifts[i];
  return sparseFromEntries(x.dtype, shape, positions, values);
}
