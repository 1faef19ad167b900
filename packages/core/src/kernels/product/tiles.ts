// Which register tile is quickest depends on the processor and on the engine's compiler, and no engine says which
// it has. All tiles give the same bits, so a program that multiplies much times them now and then.
import { FLOAT32 } from "../types";
import { withWorkspace } from "../workspace";
import { PANEL_BYTES, productKernels, reservePanels } from "./kernels";

/** The best speed that each `Tile` of assembly/product/tiles.ts has shown. Noise only ever lowers one. */
const speeds = [0, 0, 0];
/** The trial multiplies this many rows and columns, in a few microseconds. */
const SIDE = 48;
const TRIAL_MS = 0.15;
/** It ends a trial whose clock stands still, as a test's may. */
const MAX_CALLS = 500;

let best = 0;
/** The nanoseconds of products so far, and at the next trial. Trials recur, as the engine optimises code late. */
let spent = 0;
let nextTrial = 4e6;

/** Calls for each millisecond. Timing starts and ends on a tick, since a browser's clock is coarse. */
function speedOf(call: () => void): number {
  const before = performance.now();
  let start = before;
  for (let i = 0, calls = 0; i < MAX_CALLS; i++) {
    call();
    const now = performance.now();
    if (start === before) start = now;
    else if (++calls && now - start >= TRIAL_MS) return calls / (now - start);
  }
  return 0;
}

function timeTiles(): void {
  withWorkspace(productKernels, [], { scratchBytes: 4 * PANEL_BYTES }, (work) => {
    const [depth, row] = [4 * SIDE, 4 * SIDE];
    const x = work.reserve(depth * row);
    const out = work.reserve(SIDE * row);
    work.heap.views[FLOAT32].fill(1, x / 4, out / 4);
    speeds.forEach((speed, tile) => {
      const panels = reservePanels(work, tile);
      const call = () =>
        work.run("multiply", 4, out, row, x, 4 * depth, 0, x, row, 0, SIDE, SIDE, depth, 0, 0, panels);
      speeds[tile] = Math.max(speed, speedOf(call));
    });
  });
  best = speeds.indexOf(Math.max(...speeds));
}

/** The tile for a product that takes this many nanoseconds. */
export function tileFor(cost: number): number {
  spent += cost;
  if (spent > nextTrial) {
    nextTrial = 2 * spent;
    timeTiles();
  }
  return best;
}
