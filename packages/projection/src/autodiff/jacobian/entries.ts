// Sparse matrices from terms in plain lists.
import { allocate } from "@structured-arrays/core/kernels";
import {
  makeSparse,
  newStorage,
  type Shape,
  type Sparse,
  savesMemory,
  sparseFromEntries,
} from "@structured-arrays/core/protocol";

const verb = "jacobian";

/** An entry for each element: its row of the base, counted from 1 or 0 for none, and its weight. A single weight serves all elements. */
export interface Listed {
  readonly rows: Int32Array;
  readonly weights: Float64Array;
}

function countEntries(terms: readonly Listed[]): number {
  let count = 0;
  for (const { rows } of terms) for (let i = 0; i < rows.length; i++) count += -rows[i] >>> 31;
  return count;
}

/** The elements that are sorted at a time, so that their entries stay in the cache. */
const BLOCK = 256;

/** The entries of a block of elements, each of which has room for `room` of them. */
interface Block {
  readonly room: number;
  readonly counts: Int32Array;
  readonly columns: Int32Array;
  readonly values: Float64Array;
}

/** Inserts a term's entry for each element from `first` on, in its place among that element's others. */
function insertTerm(
  { room, counts, columns, values }: Block,
  { rows, weights }: Listed,
  first: number,
): void {
  const step = weights.length > 1 ? 1 : 0;
  for (let i = 0, length = Math.min(counts.length, rows.length - first); i < length; i++) {
    const column = rows[first + i];
    if (column === 0) continue;
    const weight = weights[(first + i) * step];
    const start = i * room;
    const end = start + counts[i];
    let at = end;
    while (at > start && columns[at - 1] > column) at--;
    if (at > start && columns[at - 1] === column) values[at - 1] += weight;
    else {
      for (let j = end; j > at; j--) {
        columns[j] = columns[j - 1];
        values[j] = values[j - 1];
      }
      columns[at] = column;
      values[at] = weight;
      counts[i]++;
    }
  }
}

/** Appends the entries of a block to the `end` that `out` has so far, and gives the new end. */
function appendBlock(
  { room, counts, columns, values }: Block,
  out: Sparse,
  first: number,
  end: number,
): number {
  const { positions, shape } = out;
  const sums = out.values as Float64Array;
  let at = end;
  for (let i = 0; i < counts.length; i++) {
    const before = (first + i) * shape[1] - 1;
    for (let j = i * room, last = j + counts[i]; j < last; j++) {
      positions[at] = before + columns[j];
      sums[at++] = values[j];
    }
  }
  return at;
}

/** The matrix with an entry for each element and term. */
export function entriesByElement(unordered: readonly Listed[], shape: Shape): Sparse {
  const size = shape[0];
  // Terms mostly keep their order from one element to the next, so that little is moved.
  const terms = unordered.toSorted((a, b) => a.rows[size >> 1] - b.rows[size >> 1]);
  const most = countEntries(terms);
  const out = makeSparse(
    "float64",
    shape,
    newStorage(verb, "float64", most),
    newStorage(verb, "float64", most),
  );
  const [room, length] = [terms.length, Math.min(size, BLOCK)];
  const block: Block = {
    room,
    counts: new Int32Array(length),
    columns: new Int32Array(length * room),
    values: new Float64Array(length * room),
  };
  let end = 0;
  for (let first = 0; first < size; first += BLOCK) {
    block.counts.fill(0);
    for (const term of terms) insertTerm(block, term, first);
    end = appendBlock(block, out, first, end);
  }
  const cut = savesMemory(end, most) ? "slice" : "subarray";
  return end === most
    ? out
    : makeSparse("float64", shape, out.positions[cut](0, end), out.values[cut](0, end));
}

/** As `entriesByElement`, where each element is added to the row that `targets` gives it, counted from 1. */
export function entriesByTarget(terms: readonly Listed[], shape: Shape, targets: ArrayLike<number>): Sparse {
  const positions = allocate(verb, "float64", countEntries(terms));
  const values = allocate(verb, "float64", positions.length);
  let end = 0;
  for (const { rows, weights } of terms) {
    for (let i = 0; i < rows.length; i++) {
      const weight = weights[weights.length > 1 ? i : 0];
      // Zeros, as from the side that `where` leaves out, would make a long row of a short one.
      if (rows[i] === 0 || weight === 0) continue;
      positions[end] = (targets[i] - 1) * shape[1] + rows[i] - 1;
      values[end++] = weight;
    }
  }
  return sparseFromEntries("float64", shape, positions.subarray(0, end), values);
}
