// The generated part of docs/performance.md. The times behind it are kept in a file, so that a run in one runtime, or
// of a few rows, replaces only its own figures.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import type { Result } from "../contest";
import type { Cost } from "../footprint";
import { isNative } from "../libraries/installed";
import { formatSeconds } from "../measure";
import { type Entry, FORMS, suite } from "../workloads/suite";
import { formatRatio } from "./format";

const PAGE = "docs/performance.md";
const TIMES = "bench/report/times.json";

export interface Run {
  readonly machine: string;
  readonly libraries: string;
  readonly rows: Record<string, Result>;
  readonly costs: Record<string, Cost[]>;
}

export type Runs = Partial<Record<"node" | "chromium", Run>>;

/** Replaces what stands between `<!-- name -->` and `<!-- /name -->`, for each section. */
export function fillSections(page: string, sections: Record<string, string>): string {
  return Object.entries(sections).reduce((text, [name, content]) => {
    const [open, close] = [`<!-- ${name} -->`, `<!-- /${name} -->`];
    const [start, end] = [text.indexOf(open), text.indexOf(close)];
    if (start < 0 || end < start) throw new Error(`${PAGE} needs ${open} and then ${close}.`);
    return `${text.slice(0, start)}${open}\n\n${content}\n\n${text.slice(end)}`;
  }, page);
}

/** `alignment` has an l or an r for each column. */
function table(alignment: string, header: string[], body: string[][]): string {
  const rule = [...alignment].map((side) => (side === "r" ? "--:" : "---"));
  return [header, rule, ...body].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

/** The fastest of the workload's native libraries, or of its others, with its time over ours. A loss is in bold. */
function versus({ rivals }: Entry, result: Result | undefined, native: boolean): string {
  const entered = Object.keys(rivals).filter((name) => isNative(name) === native);
  if (entered.length === 0) return "";
  if (!result) return "not measured";
  const best = result.rivals.find(({ name }) => isNative(name) === native);
  if (!best) return `${entered.join(", ")} not installed`;
  const ratio = best.seconds / result.seconds;
  return `${best.name} ${ratio < 1 ? `**${formatRatio(ratio)}**` : formatRatio(ratio)}`;
}

const ourTime = (result?: Result) => (result ? formatSeconds(result.seconds) : "not measured");

export function peerTable(workloads: Entry[], { node, chromium }: Runs): string {
  const body = workloads.flatMap((workload, i) => {
    const { name, title, group, inChromium } = workload;
    const result = node?.rows[name];
    const inBrowser = inChromium ? versus(workload, chromium?.rows[name], false) : "";
    const cells = [
      title,
      ourTime(result),
      versus(workload, result, false),
      inBrowser,
      versus(workload, result, true),
    ];
    return group === workloads[i - 1]?.group ? [cells] : [[`**${group}**`, "", "", "", ""], cells];
  });
  return table(
    "lrrrr",
    ["Workload", "Our time", "JavaScript, in Node", "JavaScript, in Chromium", "Native"],
    body,
  );
}

function formsTable(workloads: Entry[], { node }: Runs): string {
  const body = workloads.map(({ name, title }) => {
    const result = node?.rows[name];
    const ratios = ["sparse", "dense"].map((form) => {
      const rival = result?.rivals.find((timing) => timing.name === form);
      return result && rival ? formatRatio(rival.seconds / result.seconds) : "";
    });
    return [title, ourTime(result), ...ratios];
  });
  return table("lrrr", ["Operation", "Structured", "Sparse", "Dense"], body);
}

function costTable({ node }: Runs): string {
  const body = Object.values(node?.costs ?? {})
    .flat()
    .map(({ title, figure, budget, fits }) => [title, figure, fits ? budget : `${budget}, **missed**`]);
  return table("lrr", ["Cost", "Measured", "Budget"], body);
}

/** Earlier figures stay only if they come from the same machine and libraries, and their workloads have not failed. */
export function merge(earlier: Run | undefined, run: Run, failed: string[]): Run {
  if (earlier?.machine !== run.machine || earlier.libraries !== run.libraries) return run;
  const rows = Object.entries({ ...earlier.rows, ...run.rows }).filter(([name]) => !failed.includes(name));
  return { ...run, rows: Object.fromEntries(rows), costs: { ...earlier.costs, ...run.costs } };
}

/** Adds a run to the page, and gives the paths of the files that it wrote. */
export function publish(runtime: keyof Runs, run: Run, failed: string[]): string[] {
  const [pageFile, timesFile] = [PAGE, TIMES].map((path) => new URL(`../../${path}`, import.meta.url));
  const runs: Runs = existsSync(timesFile) ? JSON.parse(readFileSync(timesFile, "utf8")) : {};
  runs[runtime] = merge(runs[runtime], run, failed);
  writeFileSync(timesFile, `${JSON.stringify(runs, null, 2)}\n`);

  const workloads = suite(false);
  const page = fillSections(readFileSync(pageFile, "utf8"), {
    machine: Object.values(runs)
      .map(({ machine, libraries }) => `- **${machine}:** ${libraries}.`)
      .join("\n"),
    peers: peerTable(
      workloads.filter(({ group }) => group !== FORMS),
      runs,
    ),
    forms: formsTable(
      workloads.filter(({ group }) => group === FORMS),
      runs,
    ),
    costs: costTable(runs),
  });
  writeFileSync(pageFile, page);
  return [PAGE, TIMES];
}
