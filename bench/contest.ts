import { disagreement } from "./agreement";
import type { Outcome } from "./processes/contender";
import type { Entry } from "./workloads/suite";

export interface Timing {
  readonly name: string;
  readonly seconds: number;
}

export interface Row extends Pick<Entry, "name" | "title" | "group" | "target"> {
  readonly seconds: number;
  /** The fastest first. */
  readonly rivals: Timing[];
  /** The fastest rival's time over ours. */
  readonly ratio: number;
}

export const missesTarget = ({ ratio, target = 0 }: Row): boolean => ratio < target;

/**
 * Runs this library and then each rival, for some rounds, and keeps each one's best time, as a busy machine only
 * ever adds to it. It rejects if any of them fails, or if an answer differs.
 */
export async function runContest(
  workload: Entry,
  run: (rival?: string) => Promise<Outcome>,
  rounds = 1,
): Promise<Row> {
  const attempt = (rival?: string) =>
    run(rival).catch((error: Error) => {
      throw new Error(`${rival ?? "this library"} failed: ${error.message}`);
    });
  let seconds = Number.POSITIVE_INFINITY;
  const rivals = Object.keys(workload.rivals).map((name) => ({ name, seconds }));
  for (let round = 0; round < rounds; round++) {
    const ours = await attempt();
    seconds = Math.min(seconds, ours.seconds);
    for (const rival of rivals) {
      const outcome = await attempt(rival.name);
      const difference = disagreement(ours.answer, outcome.answer);
      if (difference) throw new Error(`the answer differs from that of ${rival.name}: ${difference}`);
      rival.seconds = Math.min(rival.seconds, outcome.seconds);
    }
  }
  rivals.sort((a, b) => a.seconds - b.seconds);
  const { name, title, group, target } = workload;
  return { name, title, group, target, seconds, rivals, ratio: rivals[0].seconds / seconds };
}
