// Several threads of a workgroup, its *lanes*, can reduce one row together.
import type { Runtime } from "../runtime/runtime";
import { DEFAULT_THREADS } from "../runtime/shader";

/** More threads than this in a workgroup gain nothing. */
const MOST_THREADS = 256;

/**
 * How a workgroup is shared out: how many lanes a row gets, and how many threads there are in all. A row's lanes
 * are neighbours, or with `interleaved` the rows are, whichever makes neighbours read adjacent memory.
 */
export type Split = [lanes: number, threads: number, interleaved: boolean];

/**
 * The split for rows of this length, of which `adjacent` lie side by side in memory. Powers of four keep the
 * number of shaders small.
 */
export function splitFor(gpu: Runtime, length: number, adjacent = 1): Split {
  const threads = Math.min(gpu.mostThreads, MOST_THREADS);
  const interleaved = adjacent > 1;
  // Interleaved rows get few lanes, so that a workgroup's threads still span whole cache lines.
  const most = threads / (adjacent > 4 ? 16 : interleaved ? 4 : 1);
  const leastPerLane = gpu.software ? 1024 : 4;
  let lanes = 1;
  while (4 * lanes <= most && 4 * lanes * leastPerLane <= length) lanes *= 4;
  return lanes === 1 ? [1, DEFAULT_THREADS, false] : [lanes, threads, interleaved];
}

export function groupsFor(rows: number, [lanes, threads]: Split): number {
  return Math.ceil((rows * lanes) / threads);
}

/** Declares `row` (clamped, since spare threads must still reach the barriers), `isSpare` and `lane`. */
export function findRow([lanes, threads, interleaved]: Split): string {
  const rows = threads / lanes;
  return `
    let wanted = group * ${rows} + thread ${interleaved ? `% ${rows}` : `/ ${lanes}`};
    let isSpare = wanted >= p.rows;
    let row = min(wanted, p.rows - 1);
    let lane = thread ${interleaved ? `/ ${rows}` : `% ${lanes}`};`;
}

/** A function `name(value, thread, lane)` that gives each thread its row's values, folded in a fixed tree. */
export function foldLanes(name: string, type: string, combine: string, split: Split): string {
  const [lanes, threads, interleaved] = split;
  const signature = `fn ${name}(value: ${type}, thread: u32, lane: u32) -> ${type}`;
  if (lanes === 1) return `${signature} { return value; }`;
  const step = interleaved ? threads / lanes : 1;
  return `
var<workgroup> ${name}Tree: array<${type}, ${threads}>;
${signature} {
  ${name}Tree[thread] = value;
  workgroupBarrier();
  for (var reach = ${lanes / 2}u; reach > 0; reach /= 2) {
    if (lane < reach) {
      let a = ${name}Tree[thread];
      let b = ${name}Tree[thread + reach * ${step}];
      ${name}Tree[thread] = ${combine};
    }
    workgroupBarrier();
  }
  return ${name}Tree[thread - lane * ${step}];
}`;
}
