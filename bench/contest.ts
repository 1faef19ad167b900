// One workload's contest: check that the answers agree, then let the libraries take turns.
import { disagreement } from "./agreement";
import { isNative } from "./libraries/installed";
import { median, type Turn } from "./measure";
import type { Answer, Workload } from "./workloads/workload";

/** A contender that has given its answer, and waits for its turns. */
export interface Runner {
  readonly answer: Answer;
  readonly turn: Turn;
  close(): Promise<unknown>;
}

export interface Runtime {
  readonly name: string;
  /** Who competes here, given the names of a workload's rivals. */
  entrants(rivals: string[]): string[];
  /** Starts a rival, or without one this library. */
  start(workload: Workload, rival?: string): Promise<Runner>;
  close(): Promise<void>;
}

/** The milliseconds of each library's turn, round by round. */
export interface Schedule {
  readonly warmUp: number[];
  readonly timed: number[];
}

export interface Timing {
  readonly name: string;
  readonly seconds: number;
}

export interface Result {
  readonly seconds: number;
  /** The fastest first. */
  readonly rivals: Timing[];
}

const OURS = "this library";

/** Only the fastest peer is published, so one that is this many times slower than another gets no more turns. */
const OUTCLASSED = 3;

const blaming = <T>(name: string, work: Promise<T>): Promise<T> =>
  work.catch((error: Error) => {
    throw new Error(`${name} failed: ${error.message}`);
  });

function checkAnswers({ essence, input, tolerance }: Workload, runners: Map<string, Runner>): void {
  const given = essence && input();
  const [[, ours], ...others] = [...runners].map(
    ([name, { answer }]) => [name, essence?.(answer, given) ?? answer] as const,
  );
  for (const [name, theirs] of others) {
    const difference = disagreement(ours, theirs, tolerance);
    if (difference) throw new Error(`the answer differs from that of ${name}: ${difference}`);
  }
}

/** A library's time is the median of its turns. A change in the machine's speed falls on the turns of all alike. */
async function takeTurns(
  runners: Map<string, Runner>,
  { warmUp, timed }: Schedule,
  keepAll: boolean,
): Promise<Timing[]> {
  const entrants = [...runners].map(([name, { turn }]) => ({ name, turn, times: [] as number[] }));
  for (const ms of warmUp) for (const { name, turn } of entrants) await blaming(name, turn(ms));

  const peers = keepAll ? [] : entrants.filter(({ name }) => name !== OURS && !isNative(name));
  const quickest = ({ times }: (typeof entrants)[number]) => Math.min(...times);
  for (const [round, ms] of timed.entries()) {
    const limit =
      round < 2
        ? Number.POSITIVE_INFINITY
        : OUTCLASSED * Math.min(...peers.map(({ times }) => median(times)));
    for (const entrant of entrants) {
      if (peers.includes(entrant) && quickest(entrant) > limit) continue;
      entrant.times.push(await blaming(entrant.name, entrant.turn(ms)));
    }
  }
  return entrants.map(({ name, times }) => ({ name, seconds: median(times) }));
}

/** Rejects if a contender fails or an answer differs. With `keepAll`, even the slowest rival gets every turn. */
export async function runContest(
  workload: Workload,
  rivals: string[],
  runtime: Pick<Runtime, "start">,
  schedule: Schedule,
  keepAll = false,
): Promise<Result> {
  const starts = [undefined, ...rivals].map(async (rival) => {
    const name = rival ?? OURS;
    return [name, await blaming(name, runtime.start(workload, rival))] as const;
  });
  try {
    const runners = new Map(await Promise.all(starts));
    checkAnswers(workload, runners);
    const [{ seconds }, ...others] = await takeTurns(runners, schedule, keepAll);
    return { seconds, rivals: others.sort((a, b) => a.seconds - b.seconds) };
  } finally {
    await Promise.allSettled(starts.map(async (start) => (await start)[1].close()));
  }
}
