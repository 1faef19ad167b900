import { formatSeconds } from "../measure";

export interface Row {
  name: string;
  /** Tiny dense, tiny structured, or large. */
  list: "dense" | "structured" | "large";
  ours: number;
  /** Missing for a tiny case that has no loop. */
  plain: number;
}

/** The target for a verb on tiny dense arrays, and for a large case over its loop. */
const TINY_SECONDS = 200e-9;
export const TOLERANCE = 1.1;
/** Caches and page faults alone can double the time per element. Quadratic work would multiply it by ten. */
const MAX_GROWTH = 2;

/** Says how many rows cost no more than `limit`, and shows those that cost most. */
function list<R extends Row>(
  title: string,
  rows: R[],
  cost: (row: R) => number,
  limit: number,
  shown: number,
  remark = (row: R) => (row.plain ? `loop ${time(row.plain)}: ${(row.plain / row.ours).toFixed(2)}×` : ""),
): void {
  if (rows.length === 0) return;
  console.log(`\n${rows.filter((row) => cost(row) <= limit).length} of ${rows.length} ${title}`);
  for (const row of rows.sort((a, b) => cost(b) - cost(a)).slice(0, shown))
    console.log(`  ${row.name.padEnd(56)} ${time(row.ours)}  ${remark(row)}`);
}

function time(seconds: number): string {
  return formatSeconds(seconds).padStart(8);
}

export function reportRanking(rows: Row[], shown: number): void {
  const of = (name: Row["list"]) => rows.filter((row) => row.list === name);
  const seconds = (row: Row) => row.ours;
  list("calls on tiny dense arrays take under 200 ns.", of("dense"), seconds, TINY_SECONDS, shown);
  list("other tiny calls, which have no target, do too.", of("structured"), seconds, TINY_SECONDS, shown);
  const ratio = (row: Row) => row.ours / row.plain;
  list("large cases are within a tenth of the loop, or faster.", of("large"), ratio, TOLERANCE, shown);
}

/** Compares the same cases at two sizes, the second ten times the first. */
export function reportGrowth(small: Row[], large: Row[], shown: number): void {
  const rows = large.map((row, i) => ({
    ...row,
    growth: row.ours / small[i].ours / 10,
    plainGrowth: row.plain / small[i].plain / 10,
  }));
  list(
    "cases at most double their time per element at ten times the size, or the loop's growth if that is more.",
    rows,
    (row) => row.growth / Math.max(row.plainGrowth, 1),
    MAX_GROWTH,
    shown,
    (row) => `per element ${row.growth.toFixed(2)}×, loop ${row.plainGrowth.toFixed(2)}×`,
  );
}
