// A fill-reducing order, by greedy elimination on a quotient graph. Degrees are bounded as in Amestoy, Davis and Duff,
// "An approximate minimum degree ordering algorithm" (1996). The next pivot is the one that causes the least fill for
// each variable that it eliminates, as in Rothberg and Eisenstat, "Node selection strategies for bottom-up sparse
// matrix ordering" (1998).
//
// A node starts as a variable. Once eliminated it is an element: the clique of the variables that it touched. Variables
// with the same neighbours merge into one of greater weight.
import type { Pattern } from "./matrix";

export const NONE = -1;

/** A forest of elements, each of which is a dense front of the factorisation. Arrays are indexed by node. */
export interface Elimination {
  /** The elements, each after its children. */
  readonly elements: Int32Array;
  /** For an element, the one that took over its clique, if any. For another node, the node that it went with. */
  readonly parent: Int32Array;
  /** How many variables an element eliminates. */
  readonly pivots: Int32Array;
  /** How many variables its clique has, not counting those of very high degree. */
  readonly border: Int32Array;
}

/** Nodes by whole-number key. Of equal keys, the last in is the first out. */
class BucketQueue {
  /** Circular lists through the nodes, each with a head at `n + key`. */
  private readonly next: Int32Array;
  private readonly previous: Int32Array;
  private least: number;

  constructor(private readonly n: number) {
    this.next = new Int32Array(2 * n + 1);
    for (let i = 0; i <= 2 * n; i++) this.next[i] = i;
    this.previous = this.next.slice();
    this.least = 2 * n;
  }

  add(node: number, key: number): void {
    const { next, previous, n } = this;
    const head = n + Math.min(key, n);
    next[node] = next[head];
    previous[node] = head;
    previous[next[head]] = node;
    next[head] = node;
    if (head < this.least) this.least = head;
  }

  remove(node: number): void {
    const { next, previous } = this;
    next[previous[node]] = next[node];
    previous[next[node]] = previous[node];
  }

  take(): number {
    const { next } = this;
    while (next[this.least] === this.least) this.least++;
    const node = next[this.least];
    this.remove(node);
    return node;
  }
}

/** The root of the mean fill, if a variable's neighbours become a clique and `joined` of them already are one. */
function fillKey(degree: number, joined: number, weight: number): number {
  return Math.sqrt(((degree - joined) * (degree + joined - 1)) / weight) | 0;
}

class QuotientGraph {
  /** Every node's list. A variable lists its elements and then its variables; an element lists its clique. */
  private lists: Int32Array;
  private used: number;
  private readonly start: Int32Array;
  private readonly length: Int32Array;
  private readonly elementCount: Int32Array;
  /** How many variables a node stands for; 0 once it is merged or eliminated. */
  private readonly weight: Int32Array;
  /** For a variable, a bound on the weight of its neighbours. For an element, the weight of its clique. */
  readonly degree: Int32Array;
  /** The last pivot whose clique held this variable, or met this element. */
  private readonly metBy: Int32Array;
  /** The weight of an element's clique, or of a variable's neighbours, outside the newest clique. */
  private readonly outside: Int32Array;
  /** Chains of the newest clique's variables whose lists hash alike. */
  private readonly hash: Int32Array;
  private readonly firstWithHash: Int32Array;
  private readonly nextWithHash: Int32Array;
  /** The last variable found to list this node, since the lists were last changed. */
  private readonly listedBy: Float64Array;
  private comparisons = 0;
  private readonly queue: BucketQueue;
  readonly parent: Int32Array;
  readonly pivots: Int32Array;
  /** Variables of so high a degree that updating them would take quadratic time. They are left out. */
  readonly hubs: number[] = [];
  remaining: number;

  constructor({ n, starts, columns }: Pattern) {
    const ints = () => new Int32Array(n);
    this.used = starts[n];
    this.lists = new Int32Array(2 * this.used + n);
    this.lists.set(columns.subarray(0, this.used));
    this.start = starts.slice(0, n);
    this.length = ints();
    this.elementCount = ints();
    this.weight = ints();
    this.degree = ints();
    this.metBy = ints().fill(NONE);
    this.outside = ints();
    this.hash = ints();
    this.firstWithHash = new Int32Array(2 << (31 - Math.clz32(n))).fill(NONE);
    this.nextWithHash = ints();
    this.listedBy = new Float64Array(n);
    this.parent = ints().fill(NONE);
    this.pivots = ints();
    this.queue = new BucketQueue(n);
    const hubDegree = 10 * Math.sqrt(n);
    for (let node = 0; node < n; node++) {
      const degree = starts[node + 1] - starts[node];
      if (degree > hubDegree) this.hubs.push(node);
      else {
        this.length[node] = this.degree[node] = degree;
        this.weight[node] = 1;
        this.queue.add(node, fillKey(degree, 0, 1));
      }
    }
    this.remaining = n - this.hubs.length;
  }

  /** Eliminates the best variable, and gives the element that it becomes. */
  eliminateNext(): number {
    const pivot = this.queue.take();
    if (this.used + this.remaining > this.lists.length) this.compact();
    this.formClique(pivot);
    this.measureElements(pivot);
    this.pruneLists(pivot);
    this.mergeTwins(pivot);
    this.remaining -= this.pivots[pivot];
    this.requeue(pivot);
    return pivot;
  }

  /** Moves the lists that are still needed to new storage, with room for more. */
  private compact(): void {
    const { lists, start, length, parent } = this;
    this.lists = new Int32Array(lists.length);
    let used = 0;
    for (let node = 0; node < start.length; node++) {
      if (parent[node] !== NONE) continue;
      const from = start[node];
      start[node] = used;
      for (let i = 0; i < length[node]; i++) this.lists[used++] = lists[from + i];
    }
    this.used = used;
  }

  /** Lists the variables that the pivot reaches, directly or through its elements, which it absorbs. */
  private formClique(pivot: number): void {
    const { lists, start, length, weight, metBy, parent, queue } = this;
    this.pivots[pivot] = weight[pivot];
    weight[pivot] = 0;
    const variables = start[pivot] + this.elementCount[pivot];
    let end = this.used;
    for (let at = start[pivot]; at <= variables; at++) {
      const owner = at < variables ? lists[at] : pivot;
      if (owner !== pivot) parent[owner] = pivot;
      for (let i = at < variables ? start[owner] : at, last = start[owner] + length[owner]; i < last; i++) {
        const variable = lists[i];
        if (weight[variable] === 0 || metBy[variable] === pivot) continue;
        metBy[variable] = pivot;
        lists[end++] = variable;
        queue.remove(variable);
      }
    }
    start[pivot] = this.used;
    length[pivot] = end - this.used;
  }

  /** Finds how much of each neighbouring element lies outside the pivot's clique. */
  private measureElements(pivot: number): void {
    const { lists, start, elementCount, weight, degree, metBy, outside } = this;
    for (let at = start[pivot], end = at + this.length[pivot]; at < end; at++) {
      const variable = lists[at];
      const own = weight[variable];
      for (let i = start[variable], last = i + elementCount[variable]; i < last; i++) {
        const element = lists[i];
        outside[element] = (metBy[element] === pivot ? outside[element] : degree[element]) - own;
        metBy[element] = pivot;
      }
    }
  }

  /** Replaces what the new clique covers by the pivot, in the lists of its variables, and hashes them. */
  private pruneLists(pivot: number): void {
    const { lists, start, length, elementCount, weight, metBy, outside, parent, firstWithHash } = this;
    for (let at = start[pivot], end = at + length[pivot]; at < end; at++) {
      const variable = lists[at];
      const first = start[variable];
      let from = first;
      let to = first;
      let reach = 0;
      let sum = 0;
      for (const last = first + elementCount[variable]; from < last; from++) {
        const element = lists[from];
        if (outside[element] === 0) parent[element] = pivot;
        if (parent[element] !== NONE) continue;
        reach += outside[element];
        sum = (sum + element) | 0;
        lists[to++] = element;
      }
      const variables = to;
      for (const last = first + length[variable]; from < last; from++) {
        const neighbour = lists[from];
        if (weight[neighbour] === 0 || metBy[neighbour] === pivot) continue;
        reach += weight[neighbour];
        sum = (sum + neighbour) | 0;
        lists[to++] = neighbour;
      }
      if (to === first) {
        // With no neighbour outside the clique, it causes no more fill, and goes with the pivot.
        this.pivots[pivot] += weight[variable];
        weight[variable] = 0;
        parent[variable] = pivot;
        continue;
      }
      // There is room, as the list has lost the pivot or one of the pivot's elements.
      lists[to] = lists[variables];
      lists[variables] = pivot;
      elementCount[variable] = variables + 1 - first;
      length[variable] = to + 1 - first;
      outside[variable] = Math.min(reach, this.degree[variable]);
      const hash = sum & (firstWithHash.length - 1);
      this.hash[variable] = hash;
      this.nextWithHash[variable] = firstWithHash[hash];
      firstWithHash[hash] = variable;
    }
  }

  /** Merges the variables of the new clique that have equal lists. */
  private mergeTwins(pivot: number): void {
    const { lists, start, length, weight, hash, firstWithHash, nextWithHash, listedBy } = this;
    for (let at = start[pivot], end = at + length[pivot]; at < end; at++) {
      if (weight[lists[at]] === 0) continue;
      let kept = firstWithHash[hash[lists[at]]];
      firstWithHash[hash[lists[at]]] = NONE;
      for (; kept !== NONE && nextWithHash[kept] !== NONE; kept = nextWithHash[kept]) {
        if (weight[kept] === 0) continue;
        const stamp = ++this.comparisons;
        const count = length[kept];
        for (let i = 0; i < count; i++) listedBy[lists[start[kept] + i]] = stamp;
        for (let other = nextWithHash[kept]; other !== NONE; other = nextWithHash[other]) {
          if (weight[other] === 0 || length[other] !== count) continue;
          let shared = 0;
          while (shared < count && listedBy[lists[start[other] + shared]] === stamp) shared++;
          if (shared < count) continue;
          weight[kept] += weight[other];
          weight[other] = 0;
          this.parent[other] = kept;
        }
      }
    }
  }

  /** Drops the merged variables from the new clique, and queues the rest by their new bounds. */
  private requeue(pivot: number): void {
    const { lists, weight, degree, outside, remaining } = this;
    const first = this.used;
    let end = first;
    let total = 0;
    for (let at = first, last = first + this.length[pivot]; at < last; at++) {
      total += weight[lists[at]];
      if (weight[lists[at]] > 0) lists[end++] = lists[at];
    }
    for (let at = first; at < end; at++) {
      const variable = lists[at];
      const own = weight[variable];
      degree[variable] = Math.min(outside[variable] + total, remaining) - own;
      this.queue.add(variable, fillKey(degree[variable], total - own, own));
    }
    degree[pivot] = total;
    this.length[pivot] = end - first;
    this.used = end;
  }
}

/**
 * Eliminates every node of an undirected graph without loops. It gives up, with `undefined`, as soon as a triangular
 * factor is sure to have more than `maxFill` entries.
 */
export function eliminateGreedily(pattern: Pattern, maxFill: number): Elimination | undefined {
  const graph = new QuotientGraph(pattern);
  const { parent, pivots, degree: border, hubs } = graph;
  const elements = new Int32Array(pattern.n);
  let count = 0;
  for (let fill = 0; graph.remaining > 0; ) {
    const element = graph.eliminateNext();
    elements[count++] = element;
    if (fill + (pivots[element] + border[element]) ** 2 / 2 > maxFill) return undefined;
    fill += pivots[element] * (border[element] + (pivots[element] + 1) / 2);
  }
  if (hubs.length > 0) {
    const [root] = hubs;
    for (let i = 0; i < count; i++) if (parent[elements[i]] === NONE) parent[elements[i]] = root;
    for (const hub of hubs.slice(1)) parent[hub] = root;
    pivots[root] = hubs.length;
    elements[count++] = root;
  }
  return { elements: elements.subarray(0, count), parent, pivots, border };
}
