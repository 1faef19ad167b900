// Pairs each row with a column so that the product of the paired entries is greatest, by shortest augmenting paths. The
// dual variables scale those entries to 1 and none above (Olschowka and Neumaier, 1996; Duff and Koster, 2001).
import type { SparseMatrix } from "./matrix";

export interface Matching {
  /** The column of each row. */
  readonly partners: Int32Array;
  /** The binary logarithms of the factors that scale each row and each column. */
  readonly rowLogs: Float64Array;
  readonly columnLogs: Float64Array;
}

const FREE = -1;

/** A binary heap, in which an item may appear more than once. */
class Heap {
  private readonly keys: number[] = [];
  private readonly items: number[] = [];
  size = 0;

  get least(): number {
    return this.size > 0 ? this.keys[0] : Infinity;
  }

  private put(at: number, key: number, item: number): void {
    this.keys[at] = key;
    this.items[at] = item;
  }

  add(key: number, item: number): void {
    const { keys, items } = this;
    let at = this.size++;
    for (let above = (at - 1) >> 1; at > 0 && keys[above] > key; at = above, above = (at - 1) >> 1)
      this.put(at, keys[above], items[above]);
    this.put(at, key, item);
  }

  take(): number {
    const { keys, items } = this;
    const first = items[0];
    const last = --this.size;
    let at = 0;
    for (let below = 1; below < last; at = below, below = 2 * at + 1) {
      if (below + 1 < last && keys[below + 1] < keys[below]) below++;
      if (keys[below] >= keys[last]) break;
      this.put(at, keys[below], items[below]);
    }
    this.put(at, keys[last], items[last]);
    return first;
  }
}

/** The best matching; `undefined` if every one takes a zero, so that the matrix is singular. */
export function matchRows({ n, starts, columns, values }: SparseMatrix): Matching | undefined {
  // An entry's slack is its cost less the logs of its row and its column. It is never negative, and is 0 where paired.
  const costs = values.map((value) => -Math.log2(Math.abs(value)));
  const rowLogs = new Float64Array(n).fill(Infinity);
  const columnLogs = rowLogs.slice();
  const distances = rowLogs.slice();
  for (let row = 0; row < n; row++) {
    for (let e = starts[row]; e < starts[row + 1]; e++) rowLogs[row] = Math.min(rowLogs[row], costs[e]);
    for (let e = starts[row]; e < starts[row + 1]; e++)
      columnLogs[columns[e]] = Math.min(columnLogs[columns[e]], costs[e] - rowLogs[row]);
  }
  if (!rowLogs.every(Number.isFinite) || !columnLogs.every(Number.isFinite)) return undefined;

  const partners = new Int32Array(n).fill(FREE);
  const owners = partners.slice();
  // Diagonal entries get the first chance, which keeps what symmetry the pattern has.
  for (const anywhere of [false, true]) {
    for (let row = 0; row < n; row++) {
      for (let e = starts[row]; e < starts[row + 1] && partners[row] === FREE; e++) {
        const column = columns[e];
        if (!(anywhere || column === row) || owners[column] !== FREE) continue;
        if (costs[e] - rowLogs[row] > columnLogs[column]) continue;
        partners[row] = column;
        owners[column] = row;
      }
    }
  }

  const cameFrom = new Int32Array(n);
  const heap = new Heap();
  const reached: number[] = [];
  for (let first = 0; first < n; first++) {
    if (partners[first] !== FREE) continue;
    // Dijkstra's method finds the nearest free column.
    let shortest = Infinity;
    let end = FREE;
    heap.size = reached.length = 0;
    for (let row = first, distance = 0; row !== FREE; ) {
      for (let e = starts[row]; e < starts[row + 1]; e++) {
        const column = columns[e];
        const further = distance + Math.max(0, costs[e] - rowLogs[row] - columnLogs[column]);
        if (further >= shortest || further >= distances[column]) continue;
        if (distances[column] === Infinity) reached.push(column);
        distances[column] = further;
        cameFrom[column] = row;
        if (owners[column] === FREE) {
          shortest = further;
          end = column;
        } else heap.add(further, column);
      }
      for (row = FREE; row === FREE && heap.least < shortest; ) {
        distance = heap.least;
        const column = heap.take();
        if (distance === distances[column]) row = owners[column];
      }
    }
    if (end === FREE) return undefined;
    rowLogs[first] += shortest;
    for (const column of reached) {
      const gain = shortest - distances[column];
      distances[column] = Infinity;
      if (gain <= 0) continue;
      columnLogs[column] -= gain;
      rowLogs[owners[column]] += gain;
    }
    while (end !== FREE) {
      const row = cameFrom[end];
      owners[end] = row;
      [partners[row], end] = [end, partners[row]];
    }
  }
  return { partners, rowLogs, columnLogs };
}
