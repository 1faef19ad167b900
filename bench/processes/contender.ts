// A process that times one contender on one workload, and sends its parent the outcome.
import { type Budget, measure, measureAsync } from "../measure";
import { suite } from "../workloads/suite";

export interface Request {
  readonly workload: string;
  /** A rival's name, or nothing for this library. */
  readonly rival?: string;
  readonly ragged: boolean;
  readonly budget: Budget;
}

export interface Outcome {
  readonly seconds: number;
  readonly answer: Float32Array[];
}

async function compete({ workload: name, rival, ragged, budget }: Request): Promise<Outcome> {
  const workload = suite(ragged).find((entry) => entry.name === name);
  if (!workload) throw new Error(`There is no workload named ${name}.`);
  const { call, read } = await (rival ? workload.rivals[rival] : workload.ours)(workload.input());

  // The second call gives the answer, so that what the first leaves behind (moments, buffers) is checked too.
  const first = call();
  await first;
  const whole = read(await call());
  const answer = (workload.essence?.(whole, workload.input()) ?? whole).map((part) => new Float32Array(part));

  const seconds = first instanceof Promise ? await measureAsync(call, budget) : measure(call, budget);
  return { seconds, answer };
}

process.send?.(await compete(JSON.parse(process.argv[2])), () => process.exit());
