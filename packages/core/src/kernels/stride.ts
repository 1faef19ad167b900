// Copying evenly spaced slices of an axis, as `flip` and a stepped `slice` do.
import type { Storage } from "../protocol/dtype";
import { simd } from "../wasm/stride.gen";
import { copyBlocks } from "./copy";
import { BLOCK_BYTES } from "./memory";
import { kernelModule } from "./module";
import { withWorkspace } from "./workspace";

const kernels = /* @__PURE__ */ kernelModule<"copyRuns">(simd);

/** The kernel pays for results of this many elements, from slices up to so many bytes. */
const MIN_LENGTH = 512;
const MAX_SLICE_BYTES = 512;
/** The slices that are skipped pass through scratch too, so at least this share must be kept. */
const MIN_SHARE = 1 / 4;

type Around = readonly [outer: number, length: number, inner: number];
type Range = readonly [start: number, count: number, step: number];

function inBlocks(
  out: Storage,
  x: Storage,
  [outer, length, inner]: Around,
  [start, count, step]: Range,
): boolean {
  const bytes = inner * x.BYTES_PER_ELEMENT;
  const matricesFit = length * bytes <= BLOCK_BYTES;
  const share = matricesFit ? count / length : 1 / Math.abs(step);
  if (out.length < MIN_LENGTH || bytes > MAX_SLICE_BYTES || share < MIN_SHARE) return false;
  return withWorkspace(kernels, [x], {}, (work) => {
    /** Copies some slices of each of some matrices, from the one numbered `first` in the result on. */
    const copy = (matrix: number, matrices: number, first: number, slices: number) => {
      const reach = (slices - 1) * Math.abs(step);
      const lowest = start + first * step - (step < 0 ? reach : 0);
      const from = work.read(
        x,
        (matrix * length + lowest) * inner,
        ((matrices - 1) * length + reach + 1) * inner,
      );
      const [at, size] = [(matrix * count + first) * inner, matrices * slices * inner];
      const to = work.copyBack(out, at, size, work.reserveFor(out, at, size));
      work.run(
        "copyRuns",
        to,
        from + (step < 0 ? reach * bytes : 0),
        matrices,
        length * bytes,
        slices,
        step * bytes,
        bytes,
      );
    };
    if (matricesFit)
      work.forEachBlock(outer, (length + count) * bytes, (first, some) => copy(first, some, 0, count));
    for (let matrix = 0; !matricesFit && matrix < outer; matrix++)
      work.forEachBlock(count, (Math.abs(step) + 1) * bytes, (first, some) => copy(matrix, 1, first, some));
  });
}

/** Copies the `count` slices at `start`, `start + step` and so on of the middle axis of `x`. */
export function copyStrided(out: Storage, x: Storage, around: Around, range: Range): void {
  if (out.length === 0 || inBlocks(out, x, around, range)) return;
  const [[outer, length, inner], [start, count, step]] = [around, range];
  // Each call copies along the longer of the two axes.
  if (count >= Math.min(outer, 8)) {
    for (let i = 0; i < outer; i++)
      copyBlocks(out, i * count * inner, inner, x, (i * length + start) * inner, step * inner, count, inner);
  } else {
    for (let i = 0; i < count; i++)
      copyBlocks(out, i * inner, count * inner, x, (start + i * step) * inner, length * inner, outer, inner);
  }
}
