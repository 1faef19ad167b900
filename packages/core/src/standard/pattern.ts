// What follows from a sparse array's positions alone. They never change, so it is worked out once for all the arrays
// that share them, such as a matrix and its multiples.
import type { CompressedRows } from "../kernels";
import { ascendingOrder, type Sparse } from "../protocol";

/** Below this many entries, working a fact out again is quicker than remembering it. */
const WORTH_KEEPING = 32;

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

export function transpositionOf({ positions, shape: [height, width] }: Sparse): Transposition {
  return remember(positions, `transpose of ${height} by ${width}`, () =>
    transposePositions(positions, height, width),
  );
}
