// How the blocked algorithms reach the kernels of assembly/linalg.ts.
import { heapOf } from "../../kernels/heap";
import { SCRATCH_BYTES } from "../../kernels/memory";
import { kernelModule } from "../../kernels/module";
import { costOf, PANEL_BYTES, reservePanels } from "../../kernels/product/kernels";
import { tileFor } from "../../kernels/product/tiles";
import { poolFor } from "../../kernels/threads";
import { type Workspace, withWorkspace } from "../../kernels/workspace";
import { fail } from "../../protocol/errors";
import { simd } from "../../wasm/linalg.gen";
import type { Floats } from "../dense/scratch";

type Kernel =
  | "bidiagonalise"
  | "factorPanel"
  | "factorSymmetricPanel"
  | "normaliseRows"
  | "prepareReflections"
  | "reflectRows"
  | "rotateStrip"
  | "substituteStrip"
  | "substituteVector"
  | "swapStrip"
  | "triangulatePanel"
  | "tridiagonalise"
  | "updateStrip"
  | "updateSymmetricStrip";

export type Work = Workspace<Kernel>;

/** A matrix in the kernels' memory: its address, and the bytes from one row to the next. */
export interface Rows {
  readonly at: number;
  readonly row: number;
}

export const addressIn = (x: Rows, row: number, column: number): number => x.at + row * x.row + 8 * column;

const kernels = /* @__PURE__ */ kernelModule<Kernel>(simd);

/** Room for the padding of a call's reservations. */
const SPARE_BYTES = 65536;
/** The kernels' addresses are signed 32-bit numbers. */
const MAX_BYTES = 2140000000;

const bytesOf = (arrays: readonly Float64Array[]): number => arrays.reduce((sum, x) => sum + x.byteLength, 0);

/**
 * Calls `body` with the addresses of `arrays`, of which it may change the first `changed`. It may reserve `spare` more
 * elements, and gets `panels` for the product kernel. Its `multiplyAdds` decide on threads. False where there is no
 * WebAssembly, with nothing changed.
 */
export function withKernels(
  given: readonly Floats[],
  { changed = given.length, spare = 0, multiplyAdds = 0 },
  body: (work: Work, addresses: number[], panels: number) => void,
): boolean {
  const arrays = given as Float64Array[];
  const heap = heapOf(arrays[0]);
  const own = 8 * spare + PANEL_BYTES + SPARE_BYTES;
  const allCopied = own + bytesOf(arrays);
  if (allCopied > MAX_BYTES)
    fail("limit", "linalg", `a factorisation cannot work on ${allCopied} bytes; 2 GB is the most`);
  // Large arrays must stay in the heap where they are, as no other has the scratch for them.
  const cost = costOf(8, multiplyAdds);
  const tile = tileFor(cost);
  const mayMove = allCopied + SPARE_BYTES < SCRATCH_BYTES;
  const someCopied = own + bytesOf(arrays.filter((x) => !heap || heapOf(x) !== heap));
  const needs = {
    cost: mayMove || poolFor(cost)?.heap === heap ? cost : 0,
    scratchBytes: mayMove || someCopied + SPARE_BYTES > SCRATCH_BYTES ? allCopied : someCopied,
  };
  return withWorkspace(kernels, arrays, needs, (work) => {
    const addresses = arrays.map((x, i) => (i < changed ? work.update(x) : work.read(x)));
    body(work, addresses, reservePanels(work, tile));
  });
}

/** Into how many items to cut `count`, so that each thread has a few parts: a multiple of 8, from `least` to `most`. */
export const partSize = (work: Work, count: number, least: number, most: number): number =>
  work.threads === 1 ? most : Math.max(least, Math.min(most, Math.ceil(count / work.threads / 24) * 8));

/**
 * Factorises `size` lines in panels of `width`, and updates all `count` lines from each. This thread updates and
 * factorises the next panel while the others update the rest. `update` calls or queues a kernel, as `now` says.
 */
export function byPanels(
  work: Work,
  size: number,
  count: number,
  width: number,
  factor: (first: number, end: number) => boolean,
  update: (first: number, end: number, from: number, to: number, now: boolean) => void,
): boolean {
  let succeeded = factor(0, Math.min(width, size));
  for (let first = 0; first < size && succeeded; first += width) {
    const end = Math.min(first + width, size);
    const next = Math.min(end + width, size);
    const part = partSize(work, count - next, 16, 128);
    for (let from = next; from < count; from += part)
      update(first, end, from, Math.min(from + part, count), false);
    if (next > end) {
      update(first, end, end, next, true);
      succeeded = factor(end, next);
    }
    work.wait();
  }
  return succeeded;
}

/** Calls a kernel on this thread if `now`, and otherwise on any. */
export function runKernel(work: Work, now: boolean, name: Kernel, ...args: number[]): void {
  if (now) work.kernels[name](...args, 0);
  else work.run(name, ...args);
}
