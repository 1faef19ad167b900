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

/** Runs this library and then each rival. It rejects if any of them fails, or if an answer differs. */
export async function runContest(workload: Entry, run: (rival?: string) => Promise<Outcome>): Promise<Row> {
  const attempt = (rival?: string) =>
    run(rival).catch((error: Error) => {
      throw new Error(`${rival ?? "this library"} failed: ${error.message}`);
    });
  const { seconds, answer } = await attempt();
  const rivals: Timing[] = [];
  for (const name of Object.keys(workload.rivals)) {
    const outcome = await attempt(name);
    const difference = disagreement(answer, outcome.answer);
    if (difference) throw new Error(`the answer differs from that of ${name}: ${difference}`);
    rivals.push({ name, seconds: outcome.seconds });
  }
  rivals.sort((a, b) => a.seconds - b.seconds);
  const { name, title, group, target } = workload;
  return { name, title, group, target, seconds, rivals, ratio: rivals[0].seconds / seconds };
}
