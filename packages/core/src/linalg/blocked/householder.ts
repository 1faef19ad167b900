// The blocked forms of ../dense/householder.ts.
import type { Floats, ReflectionOrder } from "../dense/scratch";
import { addressIn, byPanels, partSize, type Rows, runKernel, type Work, withKernels } from "./kernels";

/** How many reflections are applied together. */
const blockWidth = (size: number): number => Math.min(size, size < 200 ? 16 : 32);

/** The elements that `blocksOf` reserves. */
export function spareForBlocks(rows: number, size: number, length: number): number {
  const width = blockWidth(size);
  return 2 * width * (width + length + rows);
}

/** Prepares and applies blocks of the reflections in `v`. One block can be prepared while the last is in use. */
function blocksOf(work: Work, panels: number, x: Rows, rows: number, v: Rows, size: number, length: number) {
  const width = blockWidth(size);
  const blocks = [0, 1].map(() => work.reserve(8 * width * (width + length)));
  const spare = work.reserve(16 * width * rows);
  const blockAt = (first: number) => blocks[(first / width) & 1];
  return {
    width,
    prepare(first: number, end: number): void {
      const head = addressIn(v, first, first);
      work.kernels.prepareReflections(blockAt(first), head, v.row, end - first, length - first, panels, 0);
    },
    apply(first: number, end: number, from: number, to: number, now: boolean, backward = false): void {
      const target = [addressIn(x, from, first), x.row, to - from];
      const block = [blockAt(first), addressIn(v, first, first), v.row, end - first, length - first];
      runKernel(work, now, "reflectRows", ...target, ...block, +backward, spare + 16 * width * from, panels);
    },
  };
}

export function triangulateIn(
  work: Work,
  panels: number,
  v: number,
  l: number,
  count: number,
  length: number,
): void {
  const size = Math.min(count, length);
  const rows = { at: v, row: 8 * length };
  const { width, prepare, apply } = blocksOf(work, panels, rows, count, rows, size, length);
  const factor = (first: number, end: number) => {
    work.kernels.triangulatePanel(v, length, l, 8 * size, first, end);
    if (end < count) prepare(first, end);
    return true;
  };
  byPanels(work, size, count, width, factor, apply);
}

export function reflectIn(
  work: Work,
  panels: number,
  x: Rows,
  rows: number,
  v: Rows,
  size: number,
  length: number,
  order: ReflectionOrder,
): void {
  work.scope(() => {
    const { width, prepare, apply } = blocksOf(work, panels, x, rows, v, size, length);
    const count = Math.ceil(size / width);
    for (let done = 0; done < count; done++) {
      const first = width * (order === "forward" ? done : count - 1 - done);
      const end = Math.min(first + width, size);
      prepare(first, end);
      work.wait();
      const top = order === "identity" ? first : 0;
      const part = partSize(work, rows - top, 16, 128);
      for (let from = top; from < rows; from += part) {
        apply(first, end, from, Math.min(from + part, rows), false, order !== "forward");
      }
    }
  });
}

export function triangulate(v: Floats, l: Floats, count: number, length: number): boolean {
  const size = Math.min(count, length);
  const needs = { spare: spareForBlocks(count, size, length), multiplyAdds: count * length * size };
  return withKernels([v, l], needs, (work, at, panels) =>
    triangulateIn(work, panels, at[0], at[1], count, length),
  );
}

export function reflect(
  x: Floats,
  rows: number,
  v: Floats,
  size: number,
  length: number,
  order: ReflectionOrder,
): boolean {
  const needs = {
    changed: 1,
    spare: spareForBlocks(rows, size, length),
    multiplyAdds: 2 * rows * size * length,
  };
  return withKernels([x, v], needs, (work, addresses, panels) => {
    const [target, reflections] = addresses.map((at) => ({ at, row: 8 * length }));
    reflectIn(work, panels, target, rows, reflections, size, length, order);
  });
}
