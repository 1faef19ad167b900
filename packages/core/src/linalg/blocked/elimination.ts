// The blocked forms of ../dense/elimination.ts.
import { INT32 } from "../../kernels/types";
import { swapRows } from "../dense/elements";
import type { Floats, Triangle } from "../dense/scratch";
import { addressIn, byPanels, partSize, runKernel, withKernels } from "./kernels";

/** Wider panels make better products, but leave more to one thread. */
const panelWidth = (size: number): number => Math.min(size, size < 400 ? 32 : size < 1600 ? 64 : 128);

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

export function eliminateSymmetric(l: Floats, n: number): boolean | undefined {
  const width = panelWidth(n);
  const spare = width * (n + 16);
  let isPositive: boolean | undefined;
  withKernels([l], { spare, multiplyAdds: n ** 3 / 6 }, (work, [at], panels) => {
    const a = { at, row: 8 * n };
    const buffer = work.reserve(8 * spare);
    isPositive = byPanels(
      work,
      n,
      n,
      width,
      (first, end) =>
        !!work.kernels.factorSymmetricPanel(
          addressIn(a, first, first),
          a.row,
          n - first,
          end - first,
          buffer,
          panels,
          0,
        ),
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
): boolean {
  const form = [+((triangle === "upper") === transposed), +transposed, +(triangle === "unitLower")];
  const needs = { changed: 1, multiplyAdds: k > 16 ? (n * n * k) / 2 : 0 };
  return withKernels([x, t], needs, (work, [sides, factor], panels) => {
    if (k === 1) work.kernels.substituteVector(sides, factor, n, ...form);
    else {
      const part = partSize(work, k, 16, 128);
      for (let from = 0; from < k; from += part) {
        work.run(
          "substituteStrip",
          sides + 8 * from,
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
