import { byId, svg, whole } from "../dom";
import type { Loss } from "../messages";

const MARGIN = { left: 34, right: 18, top: 8, bottom: 24 };
const MAX_POINTS = 400;

/** Round numbers that cover `low` to `high` in about `count` intervals, none shorter than `least`. */
function ticks(low: number, high: number, count: number, least: number): number[] {
  const rough = Math.max((high - low) / count, least);
  const power = 10 ** Math.floor(Math.log10(rough));
  const gap = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const first = Math.floor(low / gap);
  const length = Math.max(2, Math.ceil(high / gap) - first + 1);
  return Array.from({ length }, (_, i) => (first + i) * gap);
}

/** The linear map that takes the first and last ticks to two pixel positions. */
function scale(marks: number[], from: number, to: number): (value: number) => number {
  return (value) => from + ((to - from) * (value - marks[0])) / (marks[marks.length - 1] - marks[0]);
}

/** Averages neighbours, so that a long run has no more points than can be seen. */
function thinned(points: Loss[]): Loss[] {
  const size = Math.ceil(points.length / MAX_POINTS);
  return Array.from({ length: Math.ceil(points.length / size) }, (_, i) => {
    const group = points.slice(i * size, (i + 1) * size);
    const mean = (key: keyof Loss) => group.reduce((total, point) => total + point[key], 0) / group.length;
    return { step: mean("step"), loss: mean("loss") };
  });
}

/** Training and held-out loss by step, beside the unigram baseline. */
export class LossPlot {
  private readonly root = byId<SVGSVGElement>("plot");
  private training: Loss[] = [];
  private heldOut: Loss[] = [];
  private baseline: number | undefined;

  constructor() {
    new ResizeObserver(() => this.draw()).observe(byId("plot-frame"));
  }

  reset(baseline: number): void {
    [this.training, this.heldOut, this.baseline] = [[], [], baseline];
    this.draw();
  }

  addTraining(points: Loss[]): void {
    for (const { step, loss } of points) this.training.push({ step, loss });
    this.draw();
  }

  addHeldOut({ step, loss }: Loss): void {
    this.heldOut.push({ step, loss });
    this.draw();
  }

  private draw(): void {
    this.root.replaceChildren();
    if (this.baseline === undefined) return;
    const { width, height } = this.root.getBoundingClientRect();
    const [left, right, bottom] = [MARGIN.left, width - MARGIN.right, height - MARGIN.bottom];
    const [training, heldOut] = [thinned(this.training), thinned(this.heldOut)];
    const losses = [this.baseline, ...[...training, ...heldOut].map(({ loss }) => loss)];
    const xTicks = ticks(0, Math.max(10, this.training.length), width / 70, 1);
    const yTicks = ticks(Math.min(...losses), Math.max(...losses), height / 40, 0.1);
    const [x, y] = [scale(xTicks, left, right), scale(yTicks, bottom, MARGIN.top)];

    const level = (name: string, loss: number) =>
      svg("path", { class: name, d: `M${left} ${y(loss)}H${right}` });
    const curve = (name: string, points: Loss[]) =>
      svg("polyline", {
        class: name,
        points: points.map(({ step, loss }) => `${x(step)},${y(loss)}`).join(" "),
      });
    this.root.append(
      ...yTicks.map((loss) => level("grid", loss)),
      ...yTicks.map((loss) =>
        svg("text", { x: left - 8, y: y(loss) + 4, "text-anchor": "end" }, loss.toFixed(1)),
      ),
      ...xTicks.map((step) =>
        svg("text", { x: x(step), y: height - 4, "text-anchor": "middle" }, whole(step)),
      ),
      level("baseline", this.baseline),
      curve("training", training),
      curve("held-out", heldOut),
      ...heldOut.slice(-1).map(({ step, loss }) => svg("circle", { cx: x(step), cy: y(loss), r: 4 })),
    );
  }
}
