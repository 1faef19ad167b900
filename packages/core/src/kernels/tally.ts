// Reductions of a function of the elements, such as norms and counts, with no array of the terms in between.
import type { Storage } from "../protocol/dtype";
import { simd } from "../wasm/tally.gen";
import { decideEarly } from "./loops/search.gen";
import { BLOCK_BYTES, PLAIN_LENGTH } from "./memory";
import { kernelModule } from "./module";
import { FLOAT64, typeIndex } from "./types";
import { withWorkspace } from "./workspace";

const kernels = /* @__PURE__ */ kernelModule<"tally" | "widen" | "finish">(simd);

/** How the elements of a lane make its total. */
export interface Tally {
  /** Its number in assembly/tally.ts. */
  readonly term: number;
  readonly identity: number;
  step(total: number, x: number, centre: number): number;
  /** The total that no further element can change, if there is one. */
  readonly decided?: number;
}

/** Terms of a mean are scaled by this, so that their sum cannot overflow. */
const SHARE_SCALE = 2 ** -32;

export const ANY: Tally = { term: 0, identity: 0, step: (total, x) => total | +(x !== 0), decided: 1 };
export const ALL: Tally = { term: 1, identity: 1, step: (total, x) => total & +(x !== 0), decided: 0 };
export const COUNT: Tally = { term: 2, identity: 0, step: (total, x) => total + +(x !== 0) };
export const SIZES: Tally = { term: 3, identity: 0, step: (total, x) => total + Math.abs(x) };
export const LARGEST_SIZE: Tally = { term: 4, identity: 0, step: (total, x) => Math.max(total, Math.abs(x)) };
export const SQUARES: Tally = { term: 5, identity: 0, step: (total, x, c) => total + (x - c) * (x - c) };
const SHARES: Tally = { term: 6, identity: 0, step: (total, x) => total + x * SHARE_SCALE };

/** What is done around a tally. */
export interface Spread {
  /** Whether distances are from the lane's mean, and not from 0. */
  readonly isCentred: boolean;
  /** What the total is divided by. */
  readonly divisor: number;
  readonly takesRoot: boolean;
}

const AS_IT_IS: Spread = { isCentred: false, divisor: 1, takesRoot: false };

/** The flags for a total that is infinite, and for one so small that it may have lost digits. */
export const SOME_INFINITE = 1;
export const SOME_TINY = 2;
const TINY = 1e-280;

/** The float64 values that a block holds. */
const BLOCK = BLOCK_BYTES / 8;
/** Stopping early in a shorter lane saves less than the mispredicted branch costs. */
const MIN_STOPPING_LENGTH = 32;

type Around = readonly [outer: number, length: number, inner: number];

function inLoops(tally: Tally, out: Storage, x: Storage, [, length, inner]: Around, spread: Spread): number {
  const totalOf = ({ identity, step }: Tally, first: number, centre: number) => {
    let total = identity;
    for (let i = 0; i < length; i++) total = step(total, x[first + i * inner], centre);
    return total;
  };
  let flags = 0;
  for (let lane = 0; lane < out.length; lane++) {
    const first = (lane - (lane % inner)) * length + (lane % inner);
    const total = totalOf(
      tally,
      first,
      spread.isCentred ? totalOf(SHARES, first, 0) / (length * SHARE_SCALE) : 0,
    );
    flags |= total === Infinity ? SOME_INFINITE : total < TINY ? SOME_TINY : 0;
    out[lane] = spread.takesRoot ? Math.sqrt(total / spread.divisor) : total / spread.divisor;
  }
  return flags;
}

/** A block is some whole matrices, or else some rows of a band of one matrix's columns. */
function inBlocks(
  tally: Tally,
  out: Storage,
  x: Storage,
  around: Around,
  spread: Spread,
): number | undefined {
  const [outer, length, inner] = around;
  const type = typeIndex(x);
  const rows = Math.min(Math.floor(BLOCK / inner), length) || 1;
  const matrices = Math.floor(BLOCK / (length * inner)) || 1;
  let flags = 0;
  const done = withWorkspace(kernels, [x], {}, (work) => {
    const [copy, widened, totals, centres] = [0, 1, 2, 3].map(() => work.reserve(BLOCK_BYTES));
    const values = work.heap.views[FLOAT64];
    let [loaded, block] = [-1, 0];
    const load = (start: number, count: number) => {
      if (start === loaded) return block;
      [loaded, block] = [start, work.read(x, start, count, copy)];
      if (type === FLOAT64) return block;
      work.kernels.widen(type, widened, block, count);
      block = widened;
      return block;
    };
    const run = (
      { term, identity, decided }: Tally,
      to: number,
      first: number,
      count: number,
      width: number,
    ) => {
      values.fill(identity, to / 8, to / 8 + count * width);
      for (let row = 0; row < length && !(count * width === 1 && values[to / 8] === decided); row += rows) {
        const height = Math.min(rows, length - row);
        work.kernels.tally(
          term,
          to,
          centres,
          load(first + row * inner, count * height * width),
          count,
          height,
          width,
        );
      }
    };
    values.fill(0, centres / 8, centres / 8 + Math.min(out.length, BLOCK));
    for (let matrix = 0; matrix < outer; matrix += matrices) {
      for (let column = 0; column < inner; column += BLOCK) {
        const [count, width] = [Math.min(matrices, outer - matrix), Math.min(BLOCK, inner - column)];
        const [first, lanes] = [matrix * length * inner + column, count * width];
        if (spread.isCentred) {
          run(SHARES, centres, first, count, width);
          work.kernels.finish(FLOAT64, centres, centres, lanes, length * SHARE_SCALE, 0, 0);
        }
        run(tally, totals, first, count, width);
        flags |= work.kernels.finish(
          typeIndex(out),
          totals,
          totals,
          lanes,
          spread.divisor,
          +spread.takesRoot,
          TINY,
        );
        work.copyOut(out, matrix * inner + column, lanes, totals);
      }
    }
  });
  return done ? flags : undefined;
}

/** Tallies the middle axis of `x` in float64, and gives the flags of the totals. */
export function tallyAxis(tally: Tally, out: Storage, x: Storage, around: Around, spread = AS_IT_IS): number {
  const [outer, length, inner] = around;
  const mayStop = tally.decided !== undefined && inner === 1 && length >= MIN_STOPPING_LENGTH;
  const done = mayStop ? decideEarly[typeIndex(x)](out, x, length, tally.decided) : 0;
  if (done === outer) return 0;
  const [rest, values] = done ? [out.subarray(done), x.subarray(done * length)] : [out, x];
  const left: Around = [outer - done, length, inner];
  const flags = values.length > PLAIN_LENGTH ? inBlocks(tally, rest, values, left, spread) : undefined;
  return flags ?? inLoops(tally, rest, values, left, spread);
}
