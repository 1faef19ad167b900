// What follows from a sparse array's positions alone. They never change, so it is worked out once for all the arrays
// that share them, such as a matrix and its multiples.
import { type CompressedRows, groupByKey } from "../kernels";
import { ascendingOrder, MAX_STORED, type Sparse } from "../protocol";

/** Below this many entries, working a fact out again is quicker than remembering it. */
const WORTH_KEEPING = 32;
/** From this many, a kernel sorts them sooner than a plain loop. */
const WORTH_GROUPING = 512;

const remembered = /* @__PURE__ */ new WeakMap<object, Map<string, unknown>>();

/** The fact about `positions` that goes by this name, from `derive` the first time. */
export function remember<T>(positions: Float64Array | Int32Array, name: string, derive: () => T): T {
  if (positions.length < WORTH_KEEPING) return derive();
  let facts = remembered.get(positions);
  if (!facts) {
    facts = new Map();
    remembered.set(positions, facts);
  }
  if (!facts.has(name)) facts.set(name, derive());
  return facts.get(name) as T;
}

/** The rows of a matrix that hold entries. `indices` are valid where the number of columns fits int32. */
export interface Rows extends CompressedRows {
  /** The number of each row, ascending. */
  readonly used: Float64Array;
}

function compress(positions: Float64Array, height: number, width: number): Rows {
  const count = positions.length;
  const used = new Float64Array(Math.min(count, height));
  const starts = new Int32Array(used.length + 1);
  const indices = new Int32Array(count);
  let rows = 0;
  for (let i = 0; i < count; starts[++rows] = i) {
    used[rows] = Math.floor(positions[i] / width);
    const first = used[rows] * width;
    for (const end = first + width; i < count && positions[i] < end; i++) indices[i] = positions[i] - first;
  }
  if (rows === used.length) return { used, starts, indices };
  return { used: used.slice(0, rows), starts: starts.slice(0, rows + 1), indices };
}

export function rowsOf({ positions, shape: [height, width] }: Sparse): Rows {
  return remember(positions, `rows of ${width}`, () => compress(positions, height, width));
}

/** The positions of a matrix's transpose, and the entry that each comes from, unless they are in the same order. */
interface Transposition {
  readonly positions: Float64Array;
  readonly order: Int32Array | undefined;
}

function transposePositions(from: Float64Array, height: number, width: number): Transposition {
  const positions = new Float64Array(from.length);
  for (let i = 0; i < from.length; i++) positions[i] = from[i] - Math.floor(from[i] / width) * width;
  // A stable sort by column leaves each column in order.
  const order = ascendingOrder(positions);
  for (let i = 0; i < from.length; i++) {
    const position = from[order ? order[i] : i];
    const row = Math.floor(position / width);
    positions[i] = (position - row * width) * height + row;
  }
  return { positions, order };
}

/** As `transposePositions`, from compressed rows. Those of the transpose come with it, and are remembered. */
function transposeRows({ used, starts, indices }: Rows, height: number): Transposition {
  const count = indices.length;
  const { distinct, table } = groupByKey(indices);
  const order = table.slice(0, count);
  const rows = {
    used: new Float64Array(distinct),
    starts: table.slice(count),
    indices: new Int32Array(count),
  };
  const positions = new Float64Array(count);
  // Each row's number is put at its first entry and carried on, as a loop for each row would be mispredicted.
  const rowOf = new Int32Array(count);
  for (let row = 0; row < used.length; row++) rowOf[starts[row]] = used[row];
  for (let i = 1; i < count; i++) rowOf[i] = Math.max(rowOf[i], rowOf[i - 1]);
  for (let i = 0; i < count; i++) {
    rows.indices[i] = rowOf[order[i]];
    positions[i] = indices[order[i]] * height + rows.indices[i];
  }
  remember(positions, `rows of ${height}`, () => rows);
  return { positions, order };
}

export function transpositionOf(x: Sparse): Transposition {
  const {
    positions,
    shape: [height, width],
  } = x;
  return remember(positions, `transpose of ${height} by ${width}`, () =>
    positions.length >= WORTH_GROUPING && Math.max(height, width) <= MAX_STORED
      ? transposeRows(rowsOf(x), height)
      : transposePositions(positions, height, width),
  );
}
