// One contender's side of a contest, in a Node process or in a page.
import { type Turn, turnsOf } from "../measure";
import { suite } from "../workloads/suite";

export interface Request {
  readonly workload: string;
  /** A rival's name, or nothing for this library. */
  readonly rival?: string;
  readonly ragged: boolean;
}

export type Floats = Float32Array | Float64Array;

export async function prepare({
  workload: name,
  rival,
  ragged,
}: Request): Promise<{ answer: Floats[]; turn: Turn }> {
  const workload = suite(ragged).find((entry) => entry.name === name);
  const contender = rival ? workload?.rivals[rival] : workload?.ours;
  if (!workload || typeof contender !== "function") throw new Error(`${name} has no such contender.`);
  const { call, read } = await contender(workload.input());

  // The third call gives the answer, so that compiled code, and what earlier calls leave behind, are checked too.
  const first = call();
  await first;
  await call();
  const answer = read(await call()).map((part) =>
    part instanceof Float32Array ? part.slice() : new Float64Array(part),
  );
  return { answer, turn: turnsOf(call, first instanceof Promise) };
}
