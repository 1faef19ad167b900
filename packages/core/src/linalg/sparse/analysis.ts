// Plans a multifrontal factorisation from the pattern alone: the order of the pivots, and the tree of dense fronts.
import { identical } from "../../kernels";
import { type Weak, weakly } from "../../kernels/memory";
import { remember } from "../../standard/pattern";
import { failFill, MAX_FILL } from "./limit";
import { groupStarts, identityOrder, isSymmetric, type Pattern } from "./matrix";
import { type Elimination, eliminateGreedily, NONE } from "./ordering";

/** Rows and columns are labelled by their place in the planned order. Fronts are in postorder. */
export interface Analysis {
  readonly rowLabels: Int32Array;
  readonly columnLabels: Int32Array;
  /** Front `f` is to eliminate the labels from `pivotStarts[f]` to `pivotStarts[f + 1]`. */
  readonly pivotStarts: Int32Array;
  readonly childCounts: Int32Array;
  /** The matrix's entries, grouped by the first front that needs them: their places in it, and their labels. */
  readonly entryStarts: Int32Array;
  readonly entries: Int32Array;
  readonly entryRows: Int32Array;
  readonly entryColumns: Int32Array;
}

/** A symmetric pattern with an entry at (`partners[i]`, j) for each entry (i, j), perhaps more than once. */
function symmetrised({ n, starts, columns }: Pattern, partners: Int32Array): Pattern {
  const ends = new Int32Array(n + 1);
  for (let row = 0; row < n; row++) {
    ends[partners[row] + 1] += starts[row + 1] - starts[row];
    for (let e = starts[row]; e < starts[row + 1]; e++) ends[columns[e] + 1]++;
  }
  for (let node = 0; node < n; node++) ends[node + 1] += ends[node];
  const neighbours = new Int32Array(ends[n]);
  for (let row = 0; row < n; row++) {
    for (let e = starts[row]; e < starts[row + 1]; e++) {
      neighbours[ends[partners[row]]++] = columns[e];
      neighbours[ends[columns[e]]++] = partners[row];
    }
  }
  ends.copyWithin(1, 0)[0] = 0;
  return { n, starts: ends, columns: neighbours };
}

/** The graph of a symmetric pattern, with no loops and no edge twice. */
function graphOf({ n, starts, columns }: Pattern): Pattern {
  const neighbours = new Int32Array(columns.length);
  const graph = { n, starts: new Int32Array(n + 1), columns: neighbours };
  const listedBy = new Int32Array(n).fill(NONE);
  for (let node = 0, from = 0, to = 0; node < n; node++) {
    listedBy[node] = node;
    for (; from < starts[node + 1]; from++) {
      const neighbour = columns[from];
      if (listedBy[neighbour] !== node) neighbours[to++] = neighbour;
      listedBy[neighbour] = node;
    }
    graph.starts[node + 1] = to;
  }
  return graph;
}

/** About how many multiply-adds a front costs as much as, with its bookkeeping, its factors and its contribution. */
function frontCost(pivots: number, border: number): number {
  const size = pivots + border;
  return 2000 + 30 * pivots * size + 4 * border * border + pivots * (size * border + (pivots * pivots) / 3);
}

/** Merges each element into its parent where the stored zeros cost less than a front of its own. It then has 0 pivots. */
function amalgamate({ elements, parent, pivots, border }: Elimination): void {
  for (const child of elements) {
    const above = parent[child];
    if (above === NONE) continue;
    const apart = frontCost(pivots[child], border[child]) + frontCost(pivots[above], border[above]);
    if (frontCost(pivots[child] + pivots[above], border[above]) > apart) continue;
    pivots[above] += pivots[child];
    pivots[child] = 0;
  }
}

/** The nearest node from `node` up that has pivots. The path there is shortened for the next search. */
function frontAbove({ parent, pivots }: Elimination, node: number): number {
  let front = node;
  while (front !== NONE && pivots[front] === 0) front = parent[front];
  while (node !== front) {
    const next = parent[node];
    parent[node] = front;
    node = next;
  }
  return front;
}

/** Numbers the fronts in postorder, and gives each node's front and each front's number of children. */
function numberFronts(tree: Elimination): { frontOf: Int32Array; childCounts: Int32Array } {
  const { parent, pivots } = tree;
  const fronts = tree.elements.filter((element) => pivots[element] > 0);
  const descendants = new Int32Array(parent.length);
  for (const front of fronts) {
    parent[front] = frontAbove(tree, parent[front]);
    if (parent[front] !== NONE) descendants[parent[front]] += descendants[front] + 1;
  }
  // From the top down, each subtree takes the last numbers that are free below its parent's.
  const frontOf = new Int32Array(parent.length);
  const free = new Int32Array(parent.length);
  const childCounts = new Int32Array(fronts.length);
  let freeForRoots = fronts.length;
  for (const front of fronts.reverse()) {
    const above = parent[front];
    free[front] = frontOf[front] = (above === NONE ? freeForRoots : free[above]) - 1;
    if (above === NONE) freeForRoots -= descendants[front] + 1;
    else {
      free[above] -= descendants[front] + 1;
      childCounts[frontOf[above]]++;
    }
  }
  for (let node = 0; node < parent.length; node++) frontOf[node] = frontOf[frontAbove(tree, node)];
  return { frontOf, childCounts };
}

/** How many rows are eliminated, and stored as a rectangle, before the rest of a front of this size is updated. */
export const panelWidth = (size: number): number => Math.max(32, Math.min(size >> 3, 128));

/**
 * Whether the numbered fronts keep to the limit with their stored zeros, and whether each fits in memory beside what its
 * children left. Otherwise that would only show when most of the work was done.
 */
function fitsLimit({ elements, parent, pivots, border }: Elimination, maxFill: number): boolean {
  const inherited = new Float64Array(parent.length);
  let stored = 0;
  for (const front of elements) {
    if (pivots[front] === 0) continue;
    const size = pivots[front] + border[front];
    stored +=
      pivots[front] * (border[front] + (pivots[front] + Math.min(pivots[front], panelWidth(size))) / 2);
    if (stored > maxFill || size ** 2 / MAX_FILL + inherited[front] / maxFill > 1) return false;
    if (parent[front] !== NONE) inherited[parent[front]] += border[front] ** 2 / 2;
  }
  return true;
}

/**
 * Plans to pivot row `i` on the column that is `matched` to it, or on the diagonal. More than `maxFill` entries in one
 * factor are a `limit` error.
 */
export function analyse(verb: string, pattern: Pattern, maxFill: number, matched?: Int32Array): Analysis {
  const { n, starts, columns } = pattern;
  const partners = matched ?? identityOrder(n);
  const graph = graphOf(!matched && isSymmetric(pattern) ? pattern : symmetrised(pattern, partners));
  const tree = eliminateGreedily(graph, maxFill) ?? failFill(verb);
  amalgamate(tree);
  const { frontOf, childCounts } = numberFronts(tree);
  if (!fitsLimit(tree, maxFill)) failFill(verb);
  const pivotStarts = groupStarts(frontOf, childCounts.length);
  const columnLabels = new Int32Array(n);
  const rowLabels = new Int32Array(n);
  let next = pivotStarts.slice();
  for (let column = 0; column < n; column++) columnLabels[column] = next[frontOf[column]]++;

  const entryFronts = new Int32Array(columns.length);
  for (let row = 0; row < n; row++) {
    rowLabels[row] = columnLabels[partners[row]];
    const own = frontOf[partners[row]];
    for (let e = starts[row]; e < starts[row + 1]; e++) entryFronts[e] = Math.min(own, frontOf[columns[e]]);
  }
  const entryStarts = groupStarts(entryFronts, childCounts.length);
  const [entries, entryRows, entryColumns] = [0, 1, 2].map(() => new Int32Array(columns.length));
  next = entryStarts.slice();
  for (let row = 0; row < n; row++) {
    for (let e = starts[row]; e < starts[row + 1]; e++) {
      const at = next[entryFronts[e]]++;
      entries[at] = e;
      entryRows[at] = rowLabels[row];
      entryColumns[at] = columnLabels[columns[e]];
    }
  }
  return { rowLabels, columnLabels, pivotStarts, childCounts, entryStarts, entries, entryRows, entryColumns };
}

let latest: Weak<{ last?: { pattern: Pattern; plan: Analysis } }> | undefined;

/**
 * The plan that pivots on the diagonal. Newton's method and time steps build a new matrix with the same pattern again and
 * again, so the latest plan is kept until memory is next collected.
 */
export function analyseOnce(verb: string, { n, starts, columns }: Pattern, maxFill: number): Analysis {
  return remember(columns, "fronts", () => {
    // A weak reference holds its target to the end of the present task, so one holder serves all the plans of a loop.
    const holder = latest?.deref() ?? {};
    latest = weakly(holder);
    const { last } = holder;
    if (last && identical(last.pattern.starts, starts) && identical(last.pattern.columns, columns))
      return last.plan;
    const pattern = { n, starts, columns };
    holder.last = { pattern, plan: analyse(verb, pattern, maxFill) };
    return holder.last.plan;
  });
}
