// Matrix products of a sparse and a full factor. A row or column of the result that no entry reaches is not stored.
import {
  allocate,
  denseTimesColumns,
  denseTimesRows,
  gather,
  identical,
  sparseTimesDense,
  suitsColumns,
} from "../kernels";
import {
  type Dense,
  type DType,
  entriesOf,
  type HostArray,
  MAX_STORED,
  makeDense,
  makeRowSparse,
  makeSparse,
  makeTransposed,
  type RowSparse,
  type Shape,
  type Sparse,
  type StandardArray,
  type Storage,
} from "../protocol";
import { convert, elementsIn } from "./elements";
import { lanesOf } from "./lanes";
import { transposeEntries, transposeStandard } from "./layout";
import { fullProduct, type ProductCall } from "./matmul-full";
import { type Rows, remember, rowsOf } from "./pattern";
import { pairwiseSums, steps } from "./positions";
import { blockOf, findRows, slotsAfter } from "./row-blocks";
import { takeFull } from "./take-full";

function blockProduct(verb: string, a: StandardArray, b: StandardArray, dtype: DType): Dense {
  return fullProduct(a, b, {
    verb: verb as "matmul",
    dtype,
    shape: [a.shape[0], b.shape[1]],
    out: undefined,
  });
}

/** Ascending rows of a matrix and their values, as the cheapest kind that stores just those. */
function fromRows(
  verb: string,
  dtype: DType,
  shape: Shape,
  rows: Float64Array,
  values: Storage,
): StandardArray {
  if (rows.length === shape[0]) return makeDense(dtype, shape, values);
  if (shape[0] <= MAX_STORED) {
    return makeRowSparse(
      dtype,
      shape,
      remember(rows, "as int32", () => new Int32Array(rows)),
      values,
    );
  }
  const starts = rows.map((row) => row * shape[1]);
  return makeSparse(dtype, shape, pairwiseSums(verb, starts, steps(verb, shape[1], 1)), values);
}

/**
 * The elements of the full factor `x`, and each entry's index into its rows. If it would have to be converted
 * or transposed, and has more rows than there are entries, only those that they meet are.
 */
function reachedBy(verb: string, x: StandardArray, entries: Sparse, dtype: DType) {
  if ((x.kind !== "transposed" && x.dtype === dtype) || entries.values.length >= x.shape[0]) {
    return { data: elementsIn(verb, x, dtype), indices: rowsOf(entries).indices };
  }
  const { used, slots } = lanesOf(entries, 0);
  return { data: elementsIn(verb, takeFull(verb, x, new Int32Array(used), 0), dtype), indices: slots };
}

export function sparseTimesFull(
  verb: string,
  a: StandardArray,
  b: StandardArray,
  dtype: DType,
  out?: Dense,
): HostArray {
  const shape = [a.shape[0], b.shape[1]];
  if (a.kind === "rowSparse") {
    return makeRowSparse(dtype, shape, a.rows.slice(), blockProduct(verb, blockOf(a), b, dtype).data);
  }
  if (a.kind === "transposed" && a.parent.kind === "rowSparse") {
    return blockProduct(verb, makeTransposed(blockOf(a.parent)), takeFull(verb, b, a.parent.rows, 0), dtype);
  }
  const entries = entriesOf(verb, a);
  const { used, starts } = rowsOf(entries);
  const { data, indices } = reachedBy(verb, b, entries, dtype);
  const values = convert(verb, entries.values, a.dtype, dtype);
  if (!out || used.length < shape[0])
    return sumsOfRows(verb, { used, starts, indices }, values, data, shape, dtype);
  sparseTimesDense(out.data, { starts, indices }, values, data, shape[1]);
  return out;
}

/** The product of compressed rows and a table. */
function sumsOfRows(
  verb: string,
  rows: Rows,
  values: Storage,
  table: Storage,
  shape: Shape,
  dtype: DType,
): HostArray {
  const sums = allocate(verb, dtype, rows.used.length * shape[1]);
  sparseTimesDense(sums, rows, values, table, shape[1]);
  return fromRows(verb, dtype, shape, rows.used, sums);
}

/** Lists the places in `rows` of those that have a slot, and gives their count. */
function listStored(
  places: Int32Array,
  rows: Int32Array,
  slotAfter: Record<number, number | undefined>,
): number {
  let count = 0;
  // Each place is written, and kept only by being counted, as a branch would be mispredicted.
  for (let i = 0, end = rows.length; i < end; i++) {
    places[count] = i;
    count = (count + ((0 - (slotAfter[rows[i]] ?? 0)) >>> 31)) | 0;
  }
  return count;
}

/** The `entries` of a pattern that meet the `stored` rows of the other factor, with that row's slot as their index. */
interface Meeting extends Rows {
  readonly stored: Int32Array;
  readonly entries: Int32Array;
}

function meetingOf(verb: string, rows: Rows, b: RowSparse): Meeting {
  const columns = rows.indices;
  const slotAfter = slotsAfter(b, columns.length);
  const entries = allocate(verb, "int32", columns.length + 1);
  const count = listStored(entries, columns, slotAfter);
  entries[count] = columns.length;
  const used = new Float64Array(Math.min(rows.used.length, count));
  const starts = new Int32Array(used.length + 1);
  const indices = new Int32Array(count);
  let height = 0;
  for (let row = 0, i = 0; i < count; row++) {
    for (const end = rows.starts[row + 1]; entries[i] < end; i++)
      indices[i] = (slotAfter[columns[entries[i]]] as number) - 1;
    if (i === starts[height]) continue;
    used[height] = rows.used[row];
    starts[++height] = i;
  }
  return {
    stored: b.rows.slice(),
    entries: entries.slice(0, count),
    used: used.subarray(0, height),
    starts: starts.subarray(0, height + 1),
    indices,
  };
}

/** The last meeting of each pattern. The same rows often come again, as a graph's labelled nodes do in every step. */
const meetings = /* @__PURE__ */ new WeakMap<Rows, Meeting>();

function entriesMeeting(verb: string, a: Sparse, b: RowSparse, dtype: DType): [Rows, Storage] {
  const rows = rowsOf(a);
  const last = meetings.get(rows);
  const meeting = last && identical(last.stored, b.rows) ? last : meetingOf(verb, rows, b);
  meetings.set(rows, meeting);
  const values = allocate(verb, a.dtype, meeting.entries.length);
  gather(values, a.values, meeting.entries, 1, a.values.length, 1);
  return [meeting, convert(verb, values, a.dtype, dtype)];
}

/** Only what meets a stored row of `b` takes part. It is `undefined` if nothing does. */
export function sparseTimesRows(
  verb: string,
  a: StandardArray,
  b: RowSparse,
  dtype: DType,
): HostArray | undefined {
  if (a.kind === "transposed" && a.parent.kind === "rowSparse") {
    const [inA, inB] = findRows(b, a.parent.rows);
    return inA.length
      ? blockProduct(verb, makeTransposed(blockOf(a.parent, inA)), blockOf(b, inB), dtype)
      : undefined;
  }
  const [rows, values] = entriesMeeting(verb, entriesOf(verb, a), b, dtype);
  if (!values.length) return undefined;
  return sumsOfRows(
    verb,
    rows,
    values,
    convert(verb, b.values, b.dtype, dtype),
    [a.shape[0], b.shape[1]],
    dtype,
  );
}

/** `a·b` in the columns of `b` that hold entries, which are those `used`. */
function sumsOfColumns(
  verb: string,
  a: StandardArray,
  b: Sparse,
  dtype: DType,
): { used: Float64Array; data: Storage } {
  const [m, k] = a.shape;
  const rows = rowsOf(b);
  // Where few columns of `a` meet an entry, only those are read.
  const picks = 2 * rows.used.length < k && (a.kind === "transposed" || a.dtype !== dtype || m > 3);
  const x = elementsIn(verb, picks ? takeFull(verb, a, new Int32Array(rows.used), 1) : a, dtype);
  const { used, slots } = lanesOf(b, 0);
  const data = allocate(verb, dtype, m * used.length);
  if (suitsColumns(m, x.length / m, used.length, slots.length)) {
    const flipped = transposeEntries(verb, b);
    const { starts, indices } = rowsOf(flipped);
    const columns = { starts, indices: picks ? lanesOf(flipped, 0).slots : indices };
    if (denseTimesColumns(data, x, m, columns, convert(verb, flipped.values, b.dtype, dtype)))
      return { used, data };
  }
  const places = picks ? steps(verb, rows.used.length, 1) : rows.used;
  denseTimesRows(
    data,
    x,
    m,
    places,
    { starts: rows.starts, indices: slots },
    convert(verb, b.values, b.dtype, dtype),
  );
  return { used, data };
}

export function fullTimesSparse(
  a: StandardArray,
  b: StandardArray,
  { verb, dtype, shape }: ProductCall,
): HostArray {
  const [m, n] = [a.shape[0], b.shape[1]];
  const flip = (x: HostArray) => transposeStandard(verb, x, [1, 0]);
  if (b.kind === "rowSparse") return blockProduct(verb, takeFull(verb, a, b.rows, 1), blockOf(b), dtype);
  if (b.kind === "transposed") return flip(sparseTimesFull(verb, b.parent, flip(a), dtype));
  // A transposed factor is a table as it lies.
  if (a.kind === "transposed" && shape.length > 1) {
    const flipped = flip(sparseTimesFull(verb, flip(b), a.parent, dtype));
    return flipped.kind === "transposed" && flipped.parent.kind === "dense"
      ? makeDense(dtype, [m, n], elementsIn(verb, flipped, dtype))
      : flipped;
  }
  const { used, data } = sumsOfColumns(verb, a, entriesOf(verb, b), dtype);
  const sums = makeDense(dtype, [m, used.length], data);
  if (used.length === n) return sums;
  if (shape.length === 1) return makeSparse(dtype, shape, used, data);
  return flip(fromRows(verb, dtype, [n, m], used, elementsIn(verb, makeTransposed(sums), dtype)));
}
