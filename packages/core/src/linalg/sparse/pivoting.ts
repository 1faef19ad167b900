// Chooses the pivots of a front, and computes their rows of U and columns of L.
import type { FrontMemory } from "./front-kernels";

/** The planned pivot is taken if it is this share of the largest element in its row; otherwise the best one, if that is. */
const PLANNED_THRESHOLD = 0.1;
const THRESHOLD = 0.01;
const LEAST_THRESHOLD = 1e-8;
/** The elements of a scaled matrix start at about 1. */
const SUSPECT_GROWTH = 1e6;

/**
 * `"relaxed"` L·U compares a pivot with its row, and lowers the threshold as delayed rows pile up, which along a chain of
 * fronts would have a cubic cost. `"strict"` keeps the threshold, and compares a pivot with its column too. That stops
 * the exponential growth which even partial pivoting allows in cyclic systems (Wright, 1993).
 */
export type Method = "cholesky" | "relaxed" | "strict";

export interface Front {
  readonly memory: FrontMemory;
  readonly size: number;
  /** The labels of its rows and columns. */
  readonly rows: Int32Array;
  readonly columns: Int32Array;
  /** How many of the first of them may be pivots: nothing more will be added to those, and they have not been delayed. */
  complete: number;
}

function swapRuns(data: Float64Array | Int32Array, a: number, b: number, count: number, step: number): void {
  for (let i = 0; i < count * step; i += step) {
    const held = data[a + i];
    data[a + i] = data[b + i];
    data[b + i] = held;
  }
}

export class Pivoting {
  smallestPivot = Infinity;
  /** Whether a pivot was below the usual threshold, or elements have grown so much that the factors need a trial. */
  isSuspect = false;
  private threshold = THRESHOLD;
  private maxMultiplier = Infinity;

  constructor(readonly method: Method) {}

  /** Starts a front that was planned to have this many pivots. */
  begin({ size, complete }: Front, planned: number): void {
    const delayed = complete - planned;
    const halvings = this.method === "relaxed" ? Math.floor((8 * delayed) / (size - delayed + 16)) : 0;
    this.threshold = halvings > 0 ? Math.max(THRESHOLD / 2 ** halvings, LEAST_THRESHOLD) : THRESHOLD;
    // A front with no border has no parent to leave a pivot to.
    this.maxMultiplier = this.method === "strict" && complete < size ? 1 / THRESHOLD : Infinity;
  }

  /**
   * Makes a panel of at most `width` pivots, at `upper` and `lower`, from the last `rest` rows and columns of the front.
   * Those start at `corner`, and are only reordered. It gives the number of pivots, or −1 if it cannot go on.
   */
  makePanel(front: Front, corner: number, rest: number, width: number, upper: number, lower: number): number {
    return this.method === "cholesky"
      ? this.inOrder(front, corner, rest, Math.min(width, front.complete - front.size + rest), upper)
      : this.byThreshold(front, corner, rest, width, upper, lower);
  }

  /** Cholesky's method, which fails if the matrix is not positive definite. */
  private inOrder(
    { memory, size }: Front,
    corner: number,
    rest: number,
    count: number,
    upper: number,
  ): number {
    const { floats, kernels } = memory;
    for (let k = 0; k < count; k++) {
      const row = corner + k * (size + 1);
      let square = floats[row];
      for (let q = 0; q < k; q++) square -= floats[upper + q * rest + k] ** 2;
      if (!(square > 0)) return -1;
      if (square < this.smallestPivot) this.smallestPivot = square;
      const pivot = Math.sqrt(square);
      const out = upper + k * (rest + 1);
      floats[out] = pivot;
      kernels.reduceLine(out + 1, row + 1, 1, rest - k - 1, upper + k + 1, upper + k, rest, k, 1 / pivot);
    }
    return count;
  }

  /** Crout's method, which sees a pivot's row and column before it commits to it. It fails at a row of zeros. */
  private byThreshold(
    front: Front,
    corner: number,
    rest: number,
    width: number,
    upper: number,
    lower: number,
  ): number {
    const { floats, kernels } = front.memory;
    const { size } = front;
    const done = size - rest;
    const swapColumns = (k: number, other: number) => {
      swapRuns(floats, corner + k * size + k, corner + k * size + other, rest - k, size);
      swapRuns(floats, upper + k, upper + other, k + 1, rest);
      swapRuns(front.columns, done + k, done + other, 1, 1);
    };
    let k = 0;
    while (k < width && done + k < front.complete) {
      const row = upper + k * rest;
      const element = corner + k * (size + 1);
      const largest = kernels.reduceLine(row + k, element, 1, rest - k, upper + k, lower + k, rest, k, 1);
      if (largest === 0) return -1;
      if (Math.abs(floats[row + k]) < PLANNED_THRESHOLD * largest) {
        let best = k;
        for (let j = k + 1; j < front.complete - done; j++) {
          if (Math.abs(floats[row + j]) > Math.abs(floats[row + best])) best = j;
        }
        if (Math.abs(floats[row + best]) >= this.threshold * largest) swapColumns(k, best);
      }
      const pivot = Math.abs(floats[row + k]);
      const out = lower + k * (rest + 1);
      floats[out] = 1;
      const scale = 1 / floats[row + k];
      const multiplier = kernels.reduceLine(
        out + 1,
        element + size,
        size,
        rest - k - 1,
        lower + k + 1,
        upper + k,
        rest,
        k,
        scale,
      );
      if (pivot < this.threshold * largest || multiplier > this.maxMultiplier) {
        // The row and its column move behind the candidates.
        const last = --front.complete - done;
        swapColumns(k, last);
        swapRuns(floats, element, corner + last * size + k, rest - k, 1);
        swapRuns(floats, lower + k, lower + last, k, rest);
        swapRuns(front.rows, done + k, done + last, 1, 1);
        continue;
      }
      if (pivot < this.smallestPivot) this.smallestPivot = pivot;
      this.isSuspect ||= pivot < THRESHOLD * largest || !(largest + multiplier * pivot < SUSPECT_GROWTH);
      k++;
    }
    return k;
  }
}
