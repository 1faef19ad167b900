// The generated part of docs/performance.md.
import { readFileSync, writeFileSync } from "node:fs";
import { missesTarget, type Row } from "../contest";
import type { Cost } from "../footprint";
import { formatSeconds } from "../measure";
import { FORMS } from "../workloads/suite";
import { chart } from "./chart";
import { formatRatio, formatTimings } from "./format";
import { describeMachine, describePeers } from "./machine";

const PAGE = "docs/performance.md";
const CHART = "docs/performance.svg";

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

function peerTable(rows: Row[]): string {
  const body = rows.flatMap((row, i) => {
    const target = row.target ? `${row.target}×${missesTarget(row) ? ", **missed**" : ""}` : "";
    const cells = [
      row.title,
      formatSeconds(row.seconds),
      formatRatio(row.ratio),
      target,
      formatTimings(row.rivals),
    ];
    return row.group === rows[i - 1]?.group ? [cells] : [[`**${row.group}**`, "", "", "", ""], cells];
  });
  return table("lrrrl", ["Workload", "This library", "Ratio", "Target", "Peers, fastest first"], body);
}

function formsTable(rows: Row[]): string {
  const body = rows.map(({ title, seconds, rivals }) => [
    title,
    formatSeconds(seconds),
    ...["sparse", "dense"].flatMap((form) =>
      rivals
        .filter(({ name }) => name === form)
        .map((rival) => `${formatSeconds(rival.seconds)} (${formatRatio(rival.seconds / seconds)})`),
    ),
  ]);
  return table("lrrr", ["Operation", "Structured", "Sparse", "Dense"], body);
}

function costTable(costs: Cost[]): string {
  const body = costs.map(({ title, figure, budget, fits }) => [
    title,
    figure,
    fits ? budget : `${budget}, **missed**`,
  ]);
  return table("lrr", ["Cost", "Measured", "Budget"], body);
}

/** Rewrites the page's figures and its chart, and gives their paths in the repository. */
export function writePage(rows: Row[], costs: Cost[]): string[] {
  const [pageFile, chartFile] = [PAGE, CHART].map((path) => new URL(`../../${path}`, import.meta.url));
  const besidePeers = rows.filter(({ group }) => group !== FORMS);
  const page = fillSections(readFileSync(pageFile, "utf8"), {
    chart: "![How many times faster this library is than the fastest peer, by workload](performance.svg)",
    machine: `Measured by \`npm run bench -- --write\` on: ${describeMachine()}.\nPeers: ${describePeers()}.`,
    peers: peerTable(besidePeers),
    forms: formsTable(rows.filter(({ group }) => group === FORMS)),
    costs: costTable(costs),
  });
  writeFileSync(pageFile, page);
  writeFileSync(chartFile, chart(besidePeers, describeMachine()));
  return [PAGE, CHART];
}
