// Work that is costly for each element, on threads. The workers compute one round of blocks while this thread
// copies the last round out and the next one in, so that copying and computing overlap.
import type { Storage } from "../protocol/dtype";
import { OPERANDS, SCRATCH, skewOf, type Team } from "./product/engine";
import { sharedEngine } from "./product/threads";

/** An exponential takes about as long as this many multiply-adds. */
const WORK_PER_ELEMENT = 16;
/** Below this many elements, the first and last rounds, which overlap nothing, are too much of the job. */
const MIN_ELEMENTS = 1 << 18;
const BLOCK_BYTES = 65536;
const BLOCKS_PER_THREAD = 3;
/** Each block has this much beside it, for numbers that go with its rows and for a kernel to overrun. */
export const SIDE_BYTES = 8192;

/** Some whole rows in the shared memory. The last three are addresses. */
export interface Block {
  readonly row: number;
  readonly count: number;
  readonly from: number;
  readonly to: number;
  readonly side: number;
}

export interface Job {
  /** The most rows that one block may have. */
  readonly maxRows: number;
  queue(team: Team, block: Block, doubles: Float64Array): void;
  collect?(block: Block, doubles: Float64Array): void;
}

/**
 * Runs a job on the rows of a float array, into `out` if given, which may be `x`. It returns how many rows are
 * done: none if threads would not gain, and not all if a worker was lost.
 */
export function relayRows(out: Storage | undefined, x: Storage, width: number, job: Job): number {
  const engine = x.length >= MIN_ELEMENTS && sharedEngine(x.length * WORK_PER_ELEMENT);
  if (!engine) return 0;
  const team = engine.team as Team;
  const size = x.BYTES_PER_ELEMENT;
  const [memory, doubles] = [engine.floats(size), engine.floats(8) as Float64Array];
  const rows = x.length / width;
  const blockRows = Math.min(Math.ceil(BLOCK_BYTES / size / width), job.maxRows);
  const span = (blockRows * width * size + 127) & -64;
  const stride = 2 * span + SIDE_BYTES;
  const perRound = team.size * BLOCKS_PER_THREAD;
  if (2 * perRound * stride > SCRATCH - OPERANDS || width * size > SCRATCH) return 0;

  let loaded = 0;
  const load = (half: number): Block[] => {
    const blocks: Block[] = [];
    for (; blocks.length < perRound && loaded < rows; loaded += blockRows) {
      const count = Math.min(blockRows, rows - loaded);
      const start = loaded * width;
      const place = OPERANDS + (half * perRound + blocks.length) * stride;
      const from = place + 4 * skewOf(x, start);
      const to = place + span + 4 * skewOf(out ?? x, start);
      memory.set(x.subarray(start, start + count * width), from / size);
      blocks.push({ row: loaded, count, from, to, side: place + 2 * span });
    }
    return blocks;
  };
  let done = 0;
  let finished: Block[] = [];
  for (let half = 1, running = load(0); running.length + finished.length > 0; half ^= 1) {
    for (const block of running) job.queue(team, block, doubles);
    team.begin();
    for (const block of finished) {
      out?.set(memory.subarray(block.to / size, block.to / size + block.count * width), block.row * width);
      job.collect?.(block, doubles);
      done += block.count;
    }
    const next = load(half);
    if (!team.finish()) break;
    [finished, running] = [running, next];
  }
  return done;
}
