import { missesTarget, type Row } from "../contest";
import type { Cost } from "../footprint";
import { formatSeconds } from "../measure";
import { formatRatio, formatTimings } from "./format";

export function rowLine({ name, seconds, ratio, target, rivals }: Row, missed: boolean): string {
  const goal = target ? `${missed ? "MISSES" : "target"} ${target}×` : "";
  const figures = formatSeconds(seconds).padStart(8) + formatRatio(ratio).padStart(9);
  return `  ${name.padEnd(22)}${figures}  ${goal.padEnd(13)}${formatTimings(rivals)}`;
}

export function costLine({ title, figure, budget, fits }: Cost): string {
  return `  ${title.padEnd(42)}${figure.padStart(9)}  ${fits ? "budget" : "EXCEEDS"} ${budget}`;
}

export function summary(rows: Row[], quick: boolean): string {
  const agreed = "All answers agree.";
  if (quick) return `${agreed} These timings are too short to trust.`;
  const targets = rows.filter(({ target }) => target).length;
  if (targets === 0) return agreed;
  const missed = rows.filter(missesTarget).map(({ name }) => name);
  const tally = `${agreed} ${targets - missed.length} of ${targets} targets are met.`;
  return missed.length > 0 ? `${tally} Missed: ${missed.join(", ")}.` : tally;
}
