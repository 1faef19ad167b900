// The factors that a multifrontal factorisation leaves, and the substitutions with them.
import { CHUNK, newChunk } from "./chunks";
import { checkFill } from "./limit";

/**
 * Some pivots that were eliminated together from a front of `size` rows and columns, of which they are the first. For
 * each pivot, `upper` has its row of U and `lower` its column of L, both from the diagonal on, `size` apart.
 */
export interface Panel {
  readonly count: number;
  readonly size: number;
  /** Where the labels of the front's rows and columns start in `labels`. */
  readonly labels: Int32Array;
  readonly rows: number;
  readonly columns: number;
  /** Where the two factors start in `data`. They are the same for a Cholesky factor. */
  readonly data: Float64Array;
  readonly lower: number;
  readonly upper: number;
}

/** Collects panels in chunks of storage, as there are too many for an array each. */
export class PanelList {
  readonly panels: Panel[] = [];
  private data: Float64Array = new Float64Array(0);
  private labels = new Int32Array(0);
  private dataUsed = 0;
  private labelsUsed = 0;
  private total = 0;

  constructor(
    private readonly verb: string,
    private readonly symmetric: boolean,
  ) {}

  /** Copies a panel whose U is at `factors[at]`, and L at `factors[lowerAt]`, and whose labels start at `from`. */
  add(
    count: number,
    size: number,
    factors: Float64Array,
    upperAt: number,
    lowerAt: number,
    rowLabels: Int32Array,
    columnLabels: Int32Array,
    from: number,
  ): void {
    const copies = this.symmetric ? 1 : 2;
    const area = count * size;
    this.total = checkFill(this.verb, this.total + copies * area);
    const chunk = this.total < CHUNK / 8 ? this.total : CHUNK;
    // L and U take half of a chunk each, so that a substitution reads without gaps.
    if (copies * (this.dataUsed + area) > this.data.length) {
      this.data = newChunk(Math.max(chunk, 4 * copies * area));
      this.dataUsed = 0;
    }
    if (this.labelsUsed + copies * size > this.labels.length) {
      this.labels = new Int32Array((chunk >> 3) + copies * size);
      this.labelsUsed = 0;
    }
    const { data, labels, dataUsed: upper, labelsUsed: columns } = this;
    const lower = this.symmetric ? upper : upper + (data.length >> 1);
    const rows = columns + (copies - 1) * size;
    data.set(factors.subarray(upperAt, upperAt + area), upper);
    if (!this.symmetric) data.set(factors.subarray(lowerAt, lowerAt + area), lower);
    for (let i = 0; i < size; i++) {
      labels[rows + i] = rowLabels[from + i];
      labels[columns + i] = columnLabels[from + i];
    }
    this.dataUsed = upper + area;
    this.labelsUsed = rows + size;
    this.panels.push({ count, size, labels, rows, columns, data, lower, upper });
  }
}

// Both substitutions take four pivots at a time, which reads and writes the vector a quarter as often.

/** Solves with a panel's part of a lower triangle, whose columns are at `data[at]`, in place in `x`. */
function substituteForward(
  { count, size, labels, data }: Panel,
  at: number,
  first: number,
  x: Float64Array,
): void {
  for (let k = 0; k < count; ) {
    const group = k + 4 <= count ? 4 : 1;
    const a = at + k * size;
    const end = k + group;
    for (let column = a; k < end; k++, column += size) {
      const value = x[labels[first + k]] / data[column + k];
      x[labels[first + k]] = value;
      for (let i = k + 1, last = group === 4 ? end : size; i < last; i++)
        x[labels[first + i]] -= data[column + i] * value;
    }
    if (group === 1) continue;
    const b = a + size;
    const c = b + size;
    const d = c + size;
    const xa = x[labels[first + end - 4]];
    const xb = x[labels[first + end - 3]];
    const xc = x[labels[first + end - 2]];
    const xd = x[labels[first + end - 1]];
    for (let i = end; i < size; i++)
      x[labels[first + i]] -= data[a + i] * xa + data[b + i] * xb + (data[c + i] * xc + data[d + i] * xd);
  }
}

/** Solves with a panel's part of an upper triangle, whose rows are at `data[at]`, from `y` into `x`. */
function substituteBack(
  { count, size, labels, data }: Panel,
  at: number,
  yFirst: number,
  y: Float64Array,
  first: number,
  x: Float64Array,
): void {
  for (let k = count; k > 0; ) {
    const group = k >= 4 ? 4 : 1;
    const end = k;
    if (group === 4) {
      const a = at + (end - 4) * size;
      const b = a + size;
      const c = b + size;
      const d = c + size;
      let ya = 0;
      let yb = 0;
      let yc = 0;
      let yd = 0;
      for (let j = size - 1; j >= end; j--) {
        const known = x[labels[first + j]];
        ya += data[a + j] * known;
        yb += data[b + j] * known;
        yc += data[c + j] * known;
        yd += data[d + j] * known;
      }
      y[labels[yFirst + end - 4]] -= ya;
      y[labels[yFirst + end - 3]] -= yb;
      y[labels[yFirst + end - 2]] -= yc;
      y[labels[yFirst + end - 1]] -= yd;
    }
    while (k > end - group) {
      const row = at + --k * size;
      let sum = y[labels[yFirst + k]];
      for (let j = k + 1, last = group === 4 ? end : size; j < last; j++)
        sum -= data[row + j] * x[labels[first + j]];
      x[labels[first + k]] = sum / data[row + k];
    }
  }
}

/** Writes `(L·U)⁻¹·b` or `(L·U)⁻ᵀ·b` to `x`, both by label. It overwrites `b`. */
export function solvePanels(
  panels: readonly Panel[],
  b: Float64Array,
  x: Float64Array,
  transposed: boolean,
): void {
  for (const panel of panels) {
    if (transposed) substituteForward(panel, panel.upper, panel.columns, b);
    else substituteForward(panel, panel.lower, panel.rows, b);
  }
  for (let p = panels.length - 1; p >= 0; p--) {
    const panel = panels[p];
    if (transposed) substituteBack(panel, panel.lower, panel.columns, b, panel.rows, x);
    else substituteBack(panel, panel.upper, panel.rows, b, panel.columns, x);
  }
}
