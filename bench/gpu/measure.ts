import { formatSeconds, median } from "../measure";
import type { Job, Workload } from "./workloads";

/** One way to write a workload in one library. */
export interface Runner {
  /** Queues one call without waiting for it, and frees the results of the call before. */
  call(): void;
  /** Every element of the last call's results; for training, of the parameters. */
  results(): Promise<ArrayLike<number>[]>;
  dispose(): void;
}

export interface Library {
  readonly name: string;
  /** Each spelling worth trying, by name. The fastest counts. */
  spellings(job: Job): Record<string, () => Runner>;
  /** Resolves when the device has done all that was queued. */
  idle(): Promise<unknown>;
}

const ROUND_MS = 150;
const ROUNDS = 5;
/** The engine takes thousands of calls to optimise a library, and a training run makes many more. */
const WARM_UP_MS = 1000;
/** A call slower than this is timed once. */
const SLOW_MS = 1000;
const TOLERANCE = 1e-2;

async function timeRound(library: Library, runner: Runner, calls: number): Promise<number> {
  const start = performance.now();
  for (let i = 0; i < calls; i++) runner.call();
  await library.idle();
  return performance.now() - start;
}

/** Milliseconds a call, with the queue kept full: the median of several rounds, each of which ends idle. */
async function timeCalls(library: Library, runner: Runner): Promise<number> {
  let calls = 1;
  let elapsed = await timeRound(library, runner, calls);
  if (elapsed > SLOW_MS) return elapsed;
  while (elapsed < ROUND_MS / 2) {
    calls *= 2;
    elapsed = await timeRound(library, runner, calls);
  }
  for (let spent = 0; spent < WARM_UP_MS; ) spent += await timeRound(library, runner, calls);
  const rounds = [];
  for (let i = 0; i < ROUNDS; i++) rounds.push((await timeRound(library, runner, calls)) / calls);
  return median(rounds);
}

/** The largest error in the 2-norm among the results, relative to ours or, in training, to our first update. */
function disagreement(job: Job, ours: ArrayLike<number>[], theirs: ArrayLike<number>[]): number {
  const errors = ours.map((expected, i) => {
    if (theirs[i]?.length !== expected.length) return Number.POSITIVE_INFINITY;
    let [error, size] = [0, 0];
    for (let j = 0; j < expected.length; j++) {
      error += (theirs[i][j] - expected[j]) ** 2;
      size += (expected[j] - (job.kind === "training" ? job.params[i].data[j] : 0)) ** 2;
    }
    return Math.sqrt(error / size);
  });
  return Math.max(...errors);
}

async function measure(library: Library, start: () => Runner) {
  const runner = start();
  try {
    runner.call();
    return { results: await runner.results(), ms: await timeCalls(library, runner) };
  } finally {
    runner.dispose();
  }
}

function report(name: string, outcome: string | number): void {
  const text = typeof outcome === "number" ? formatSeconds(outcome / 1000).padStart(10) : outcome;
  console.log(`  ${name.padEnd(30)}${text}`);
}

/** Prints one workload's timings, and says whether every answer agreed with ours. */
export async function compare(
  workload: Workload,
  ours: Library,
  peers: Library[],
  software: boolean,
): Promise<boolean> {
  console.log(`\n${workload.name}`);
  const job = workload.make();
  let expected: ArrayLike<number>[] | undefined;
  let [own, fastest] = [Number.POSITIVE_INFINITY, Number.POSITIVE_INFINITY];
  let agreed = true;
  for (const library of [ours, ...peers]) {
    for (const [spelling, start] of Object.entries(library.spellings(job))) {
      const name = `${library.name}, ${spelling}`;
      try {
        const { results, ms } = await measure(library, start);
        expected ??= results;
        const error = disagreement(job, expected, results);
        if (!(error <= TOLERANCE)) agreed = false;
        else if (library === ours) own = Math.min(own, ms);
        else fastest = Math.min(fastest, ms);
        report(name, error <= TOLERANCE ? ms : `DISAGREES, by ${error.toPrecision(2)}`);
      } catch (error) {
        if (library === ours) throw error;
        report(name, `failed: ${(error as Error).message.split("\n")[0]}`);
      }
    }
  }
  const note = software ? " (software adapter)" : workload.target ? ` (target ${workload.target}×)` : "";
  const compared = Number.isFinite(fastest);
  console.log(
    compared ? `  ${(fastest / own).toFixed(2)}× the faster peer${note}` : "  no peer to compare with",
  );
  return agreed && compared;
}
