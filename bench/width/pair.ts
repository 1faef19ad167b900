// Times two calls in alternate batches, so that page faults, the collector and other processes hit both alike.
import { median, timeBatch } from "../measure";

type Call = () => unknown;

const BATCH_MS = 0.4;
const MIN_ROUNDS = 3;

/** Warms a call up, and finds how many calls fill a batch. */
function batchSize(call: Call, warmUpMs: number): number {
  let calls = 1;
  for (let spent = 0; spent < warmUpMs; ) {
    const ms = timeBatch(call, calls);
    spent += ms;
    calls = Math.ceil(calls * Math.min(BATCH_MS / ms, 3));
  }
  return calls;
}

/** The median seconds that each call takes. Half of `budgetMs` goes to warming up. */
export function measureInTurns(calls: readonly Call[], budgetMs: number): number[] {
  const sizes = calls.map((call) => batchSize(call, budgetMs / 2 / calls.length));
  const samples = calls.map((): number[] => []);
  const end = performance.now() + budgetMs / 2;
  for (let round = 0; round < MIN_ROUNDS || performance.now() < end; round++) {
    for (let turn = 0; turn < calls.length; turn++) {
      // Memory comes back at a steady beat, which a fixed order would always hand to the same side.
      const i = (turn + (Math.imul(round, 0x9e3779b1) >>> 31)) % calls.length;
      samples[i].push(timeBatch(calls[i], sizes[i]) / sizes[i] / 1000);
    }
  }
  return samples.map(median);
}
