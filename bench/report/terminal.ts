import type { Result } from "../contest";
import type { Cost } from "../footprint";
import { isNative } from "../libraries/installed";
import { formatSeconds } from "../measure";
import { formatRatio } from "./format";

/** The time of the fastest peer or, where there is none, of the fastest native library, over ours. */
function ratioOf({ seconds, rivals }: Result): number | undefined {
  const rival = rivals.find(({ name }) => !isNative(name)) ?? rivals[0];
  return rival && rival.seconds / seconds;
}

export const missesTarget = (result: Result, target = 0): boolean => (ratioOf(result) ?? target) < target;

export function rowLine(name: string, result: Result, target: number | undefined, absent: string[]): string {
  const ratio = ratioOf(result);
  const goal = ratio && target ? `${missesTarget(result, target) ? "MISSES" : "target"} ${target}×` : "";
  const figures = formatSeconds(result.seconds).padStart(8) + (ratio ? formatRatio(ratio) : "").padStart(9);
  const notes = [
    ...result.rivals.map((rival) => `${rival.name} ${formatSeconds(rival.seconds)}`),
    ...absent.map((rival) => `${rival} is not installed`),
    ...(ratio ? [] : ["so the answer is unchecked"]),
  ];
  return `  ${name.padEnd(26)}${figures}  ${goal.padEnd(13)}${notes.join(", ")}`;
}

export function costLine({ title, figure, budget, fits }: Cost): string {
  return `  ${title.padEnd(42)}${figure.padStart(9)}  ${fits ? "budget" : "EXCEEDS"} ${budget}`;
}

export function summary(missed: string[], quick: boolean): string {
  const agreed = "No two answers differ.";
  if (quick) return `${agreed} These timings are too short to trust.`;
  return missed.length > 0 ? `${agreed} Missed targets: ${missed.join(", ")}.` : agreed;
}
