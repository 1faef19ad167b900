// The multifrontal method (Duff and Reid, 1983; Liu, 1992). Each front is a dense matrix that sums some of the
// matrix's entries and what its children left. It eliminates the rows and columns to which nothing more will be added,
// and leaves the rest on a stack for its parent. A row with no safe pivot is left for the parent too.
import { type Analysis, panelWidth } from "./analysis";
import { type FrontMemory, updaterFor, withRoom } from "./front-kernels";
import { type Panel, PanelList } from "./panels";
import type { Front, Pivoting } from "./pivoting";

const SHORT_LIST = 48;

export interface Fronts {
  readonly panels: readonly Panel[];
  /** Front `f` made the panels from `panelStarts[f]` to `panelStarts[f + 1]`: at least one, which may be empty. */
  readonly panelStarts: Int32Array;
}

function sortRange(list: Int32Array, start: number, end: number): void {
  if (end - start > SHORT_LIST) {
    list.subarray(start, end).sort();
    return;
  }
  for (let i = start + 1; i < end; i++) {
    const item = list[i];
    let to = i;
    for (; to > start && list[to - 1] > item; to--) list[to] = list[to - 1];
    list[to] = item;
  }
}

class Factorisation implements Front {
  readonly list: PanelList;
  private readonly symmetric: boolean;
  /** The last panel of each front on the stack. What it did not eliminate is the front's contribution. */
  private readonly stack: Panel[] = [];
  private top = 0;
  /** The labels of the present front, and each label's place in it. */
  readonly rows: Int32Array;
  readonly columns: Int32Array;
  private readonly rowPlaces: Int32Array;
  private readonly columnPlaces: Int32Array;
  /** One more than the last front whose border had the label. */
  private readonly listedIn: Int32Array;
  size = 0;
  complete = 0;

  constructor(
    private readonly verb: string,
    private readonly plan: Analysis,
    private readonly values: Float64Array,
    private readonly pivoting: Pivoting,
    public memory: FrontMemory,
  ) {
    const ints = () => new Int32Array(plan.rowLabels.length);
    this.rows = ints();
    this.columns = ints();
    this.rowPlaces = ints();
    this.columnPlaces = ints();
    this.listedIn = ints();
    this.symmetric = pivoting.method === "cholesky";
    this.list = new PanelList(verb, this.symmetric);
  }

  /** Assembles and eliminates the next front; `false` if a pivot fails. */
  run(f: number): boolean {
    const firstChild = this.stack.length - this.plan.childCounts[f];
    this.listLabels(f, firstChild);
    const { size, symmetric } = this;
    this.pivoting.begin(this, this.plan.pivotStarts[f + 1] - this.plan.pivotStarts[f]);
    const width = Math.min(this.complete, panelWidth(size));
    const front = this.top;
    const scratch = front + size * size;
    const memory = withRoom(this.verb, this.memory, front, scratch + (2 * width + 1) * size);
    this.memory = memory;
    this.assemble(f, firstChild, front, scratch);

    const upper = scratch;
    const lower = symmetric ? upper : upper + width * size;
    let done = 0;
    do {
      const corner = front + done * (size + 1);
      const rest = size - done;
      const count = this.pivoting.makePanel(this, corner, rest, width, upper, lower);
      if (count < 0) return false;
      this.list.add(count, rest, memory.floats, upper, lower, this.rows, this.columns, done);
      if (count > 0) {
        const update = updaterFor(memory, rest - count);
        update(corner + count * (size + 1), size, rest - count, lower + count, upper + count, rest, count);
      }
      done += count;
    } while (done < this.complete);

    memory.kernels.packBlock(this.top, front + done * (size + 1), size, size - done, symmetric ? 1 : 0);
    this.top += this.packedLength(size - done);
    this.stack.push(this.list.panels[this.list.panels.length - 1]);
    return true;
  }

  private packedLength(size: number): number {
    return this.symmetric ? (size * (size + 1)) / 2 : size * size;
  }

  /** Lists the front's own pivots, then those that its children delayed, then its border in ascending order. */
  private listLabels(f: number, firstChild: number): void {
    const { rows, columns, listedIn, stack } = this;
    const { pivotStarts, entryStarts, entryRows, entryColumns } = this.plan;
    const end = pivotStarts[f + 1];
    let size = 0;
    for (let label = pivotStarts[f]; label < end; label++, size++) rows[size] = columns[size] = label;
    for (let c = firstChild; c < stack.length; c++) {
      const child = stack[c];
      for (
        let i = child.count;
        i < child.size && child.labels[child.rows + i] < pivotStarts[f];
        i++, size++
      ) {
        rows[size] = child.labels[child.rows + i];
        columns[size] = child.labels[child.columns + i];
      }
    }
    this.complete = size;
    for (let c = firstChild; c < stack.length; c++) {
      const { labels, rows: first, count } = stack[c];
      for (let i = first + count, last = first + stack[c].size; i < last; i++) {
        const label = labels[i];
        if (label < end || listedIn[label] > f) continue;
        listedIn[label] = f + 1;
        rows[size++] = label;
      }
    }
    for (let e = entryStarts[f]; e < entryStarts[f + 1]; e++) {
      const label = Math.max(entryRows[e], entryColumns[e]);
      if (label < end || listedIn[label] > f) continue;
      listedIn[label] = f + 1;
      rows[size++] = label;
    }
    sortRange(rows, this.complete, size);
    for (let i = this.complete; i < size; i++) columns[i] = rows[i];
    for (let i = 0; i < size; i++) this.rowPlaces[rows[i]] = this.columnPlaces[columns[i]] = i;
    this.size = size;
  }

  /** Sums the front's entries and its children's contributions, which it takes off the stack. */
  private assemble(f: number, firstChild: number, front: number, scratch: number): void {
    const { size, rowPlaces, columnPlaces, values, stack, symmetric } = this;
    const { entryStarts, entries, entryRows, entryColumns } = this.plan;
    const { floats, ints, kernels } = this.memory;
    floats.fill(0, front, front + size * size);
    for (let e = entryStarts[f]; e < entryStarts[f + 1]; e++)
      floats[front + rowPlaces[entryRows[e]] * size + columnPlaces[entryColumns[e]]] = values[entries[e]];
    const places = 2 * scratch;
    while (stack.length > firstChild) {
      const { labels, rows, columns, count, size: whole } = stack.pop() as Panel;
      const rest = whole - count;
      for (let i = 0; i < rest; i++) {
        ints[places + i] = rowPlaces[labels[rows + count + i]];
        ints[places + rest + i] = columnPlaces[labels[columns + count + i]];
      }
      this.top -= this.packedLength(rest);
      kernels.addBlock(front, size, this.top, rest, places, places + rest, symmetric ? 1 : 0);
    }
  }
}

/** Factorises the matrix with these `values`; `undefined` if it is singular, or for Cholesky not positive definite. */
export function eliminateFronts(
  verb: string,
  plan: Analysis,
  values: Float64Array,
  pivoting: Pivoting,
  memory: FrontMemory,
): Fronts | undefined {
  const factorisation = new Factorisation(verb, plan, values, pivoting, memory);
  const { panels } = factorisation.list;
  const panelStarts = new Int32Array(plan.childCounts.length + 1);
  for (let f = 0; f < plan.childCounts.length; f++) {
    if (!factorisation.run(f)) return undefined;
    panelStarts[f + 1] = panels.length;
  }
  return { panels, panelStarts };
}
