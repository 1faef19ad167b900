// A bar for each workload, from 1× to its ratio, on a log axis.
import type { Row } from "../contest";
import { formatRatio } from "./format";

const WIDTH = 880;
const MARGIN = 20;
const PLOT = { left: 320, right: 690, top: 92 };
const LINE = 19;
const BAR = 11;
const GROUP_GAP = 9;
const TITLE = "Times faster than the fastest peer";

// The chart has a background of its own, since a page's theme need not be the system's.
const STYLE = `
  svg { --paper: #ffffff; --ink: #1f2328; --faint: #59636e; --grid: #e1e5ea; --ahead: #2b74d6; --behind: #d9600f }
  @media (prefers-color-scheme: dark) {
    svg { --paper: #12161c; --ink: #e6edf3; --faint: #9da7b3; --grid: #2c333c; --ahead: #4c94f0; --behind: #f0883e }
  }
  text { font: 12px system-ui, sans-serif; fill: var(--ink) }
  .title { font-size: 17px; font-weight: 600 }
  .strong { font-weight: 600 }
  .faint { fill: var(--faint) }
  .middle { text-anchor: middle }
  .end { text-anchor: end }
  .paper { fill: var(--paper) }
  .ahead { fill: var(--ahead) }
  .behind { fill: var(--behind) }
  .grid { fill: var(--grid) }
  .target { fill: var(--ink) }
`;

const escaped = (content: string) => content.replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`);
const rounded = (length: number) => Math.round(length * 10) / 10;

const text = (style: string, x: number, y: number, content: string) =>
  `<text class="${style}" x="${rounded(x)}" y="${y}">${escaped(content)}</text>`;

/** A rectangle between two x positions, in either order. */
const box = (style: string, from: number, to: number, y: number, height: number) =>
  `<rect class="${style}" x="${rounded(Math.min(from, to))}" y="${y}" width="${rounded(Math.abs(to - from))}" height="${height}"/>`;

type Scale = (ratio: number) => number;

function logAxis(rows: Row[]): { x: Scale; ticks: number[] } {
  const values = rows.flatMap(({ ratio, target = 1 }) => [ratio, target]);
  const [low, high] = [Math.min(0.5, ...values), Math.max(10, ...values)];
  const decades = Array.from({ length: 10 }, (_, i) => 10 ** (i - 2));
  return {
    x: (ratio) => PLOT.left + ((PLOT.right - PLOT.left) * Math.log(ratio / low)) / Math.log(high / low),
    ticks: decades.flatMap((decade) => [decade, 3 * decade]).filter((tick) => tick >= low && tick <= high),
  };
}

/** `y` is the baseline of the row's text. */
function bar({ title, ratio, target, rivals }: Row, x: Scale, y: number): string[] {
  const top = y - BAR + 1;
  return [
    text("label", MARGIN + 10, y, title),
    box(ratio < 1 ? "behind" : "ahead", x(1), x(ratio), top, BAR),
    ...(target ? [box("target", x(target) - 1, x(target) + 1, top - 2, BAR + 4)] : []),
    text("strong end", PLOT.right + 56, y, formatRatio(ratio)),
    text("faint", PLOT.right + 64, y, rivals[0].name),
  ];
}

export function chart(rows: Row[], machine: string): string {
  const { x, ticks } = logAxis(rows);
  const marks: string[] = [];
  let y = PLOT.top;
  for (const [i, row] of rows.entries()) {
    if (row.group !== rows[i - 1]?.group) {
      y += LINE + (i ? GROUP_GAP : 0);
      marks.push(text("strong", MARGIN, y, row.group));
    }
    y += LINE;
    marks.push(...bar(row, x, y));
  }
  const bottom = y + GROUP_GAP;
  const height = bottom + LINE + MARGIN;
  const grid = ticks.flatMap((tick) => [
    box(tick === 1 ? "faint" : "grid", x(tick) - 0.5, x(tick) + 0.5, PLOT.top, bottom - PLOT.top),
    ...[PLOT.top - 6, bottom + 15].map((at) => text("faint middle", x(tick), at, `${+tick.toPrecision(1)}×`)),
  ]);
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${height}" viewBox="0 0 ${WIDTH} ${height}" role="img">`,
    `<title>${TITLE}</title>`,
    `<style>${STYLE}</style>`,
    `<rect class="paper" width="${WIDTH}" height="${height}" rx="8"/>`,
    text("title", MARGIN, 34, TITLE),
    text("faint", MARGIN, 54, `Log scale. A tick marks the target. ${machine}.`),
    ...grid,
    ...marks,
    "</svg>\n",
  ].join("\n");
}
