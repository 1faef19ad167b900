// The blocked forms of ../dense/elimination.ts, and of the scaling before it.
import { FLOAT64, INT32 } from "../../kernels/types";
import { copy, swapRows } from "../dense/elements";
import type { Floats, Triangle } from "../dense/scratch";
import { addressIn, byPanels, partSize, runKernel, withKernels } from "./kernels";

/** Wider panels make better products, but leave more to one thread. */
const panelWidth = (size: number): number => Math.min(size, size < 400 ? 32 : size < 1600 ? 64 : 128);

/** Rows are copied in parts of about this many elements, and scaled while they are still in the cache. */
const PART = 32768;

export function normaliseRows(
  out: Floats,
  exponents: Floats,
  x: Floats,
  m: number,
  n: number,
  squares?: Floats,
): boolean | undefined {
  let allFinite = true;
  const ran = withKernels(
    [out, exponents, ...(squares ? [squares] : [])],
    {},
    (work, [rows, scales, sums = 0]) => {
      const count = Math.ceil(PART / n);
      if (sums) work.heap.views[FLOAT64].fill(0, sums / 8, sums / 8 + n);
      for (let i = 0; i < m; i += count) {
        const [part, at] = [Math.min(count, m - i), rows + 8 * i * n];
        if (x !== out) work.copy(x as Float64Array, i * n, part * n, at);
        if (!work.kernels.normaliseRows(at, scales + 8 * i, part, n, sums)) allFinite = false;
      }
    },
  );
  return ran ? allFinite : undefined;
}

export function eliminate(lu: Floats, order: Floats, m: number, n: number): number | undefined {
  const size = Math.min(m, n);
  const width = panelWidth(size);
  const buffered = width * (m + 16);
  let sign = 1;
  const needs = { spare: buffered + size, multiplyAdds: (m * n * size) / 3 };
  const ran = withKernels([lu], needs, (work, [at], panels) => {
    const a = { at, row: 8 * n };
    const buffer = work.reserve(8 * buffered);
    const pivots = work.reserve(4 * size);
    byPanels(
      work,
      size,
      n,
      width,
      (first, end) => {
        const panel = addressIn(a, first, first);
        work.kernels.factorPanel(panel, a.row, m - first, end - first, pivots + 4 * first, buffer, panels, 0);
        return true;
      },
      (first, end, from, to, now) => {
        const [strip, panel] = [addressIn(a, first, from), addressIn(a, first, first)];
        const swaps = pivots + 4 * first;
        runKernel(
          work,
          now,
          "updateStrip",
          strip,
          panel,
          a.row,
          m - first,
          end - first,
          to - from,
          swaps,
          panels,
        );
      },
    );
    // The columns of L have yet to follow the swaps of later panels.
    for (let first = width; first < size; first += width) {
      const count = Math.min(width, size - first);
      const part = partSize(work, first, 256, first);
      for (let from = 0; from < first; from += part) {
        work.run(
          "swapStrip",
          addressIn(a, first, from),
          a.row,
          Math.min(part, first - from),
          pivots + 4 * first,
          count,
        );
      }
      work.wait();
    }
    for (let i = 0; i < size; i++) {
      const other = work.heap.views[INT32][pivots / 4 + i] + i - (i % width);
      swapRows(order, i, other, 1);
      if (other !== i) sign = -sign;
    }
  });
  return ran ? sign : undefined;
}

export function eliminateSymmetric(out: Floats, l: Floats, given: Floats, n: number): boolean | undefined {
  const width = panelWidth(n);
  const spare = width * (n + 16);
  let isPositive: boolean | undefined;
  withKernels([l], { spare, multiplyAdds: n ** 3 / 6 }, (work, [at], panels) => {
    const a = { at, row: 8 * n };
    const memory = work.heap.views[FLOAT64] as Float64Array;
    const buffer = work.reserve(8 * spare);
    for (let i = 0; i < n; i++) copy(memory, given, i + 1, at / 8 + i * n, i * n);
    isPositive = byPanels(
      work,
      n,
      n,
      width,
      (first, end) => {
        const panel = addressIn(a, first, first);
        if (!work.kernels.factorSymmetricPanel(panel, a.row, n - first, end - first, buffer, panels, 0))
          return false;
        for (let i = first; i < end; i++) copy(out, memory, i + 1, i * n, at / 8 + i * n);
        return true;
      },
      (first, end, from, to, now) => {
        const [strip, panel] = [addressIn(a, from, from), addressIn(a, from, first)];
        runKernel(
          work,
          now,
          "updateSymmetricStrip",
          strip,
          panel,
          a.row,
          n - from,
          end - first,
          to - from,
          panels,
        );
      },
    );
  });
  return isPositive;
}

export function substitute(
  x: Floats,
  t: Floats,
  n: number,
  k: number,
  triangle: Triangle,
  transposed: boolean,
  b: Floats,
): boolean {
  const form = [+((triangle === "upper") === transposed), +transposed, +(triangle === "unitLower")];
  const needs = { changed: 1, multiplyAdds: k > 16 ? (n * n * k) / 2 : 0 };
  return withKernels(b === x ? [x, t] : [x, t, b], needs, (work, [sides, factor, given = sides], panels) => {
    if (k === 1) {
      if (b !== x) work.copy(b as Float64Array, 0, n, sides);
      work.kernels.substituteVector(sides, factor, n, ...form);
    } else {
      // Each strip skips its own zeros, so the bits would change if its width followed the number of threads.
      const part = k < 128 ? 16 : k < 512 ? 32 : 64;
      for (let from = 0; from < k; from += part) {
        work.run(
          "substituteStrip",
          sides + 8 * from,
          given + 8 * from,
          8 * k,
          factor,
          8 * n,
          n,
          Math.min(part, k - from),
          ...form,
          panels,
        );
      }
    }
  });
}
