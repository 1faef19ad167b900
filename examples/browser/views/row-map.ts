import { byId, setText, svg, whole, words } from "../dom";
import type { StepReport } from "../messages";

/** The picture is this many times as wide as it is high. */
const ASPECT = 1.8;
const MIN_COLUMNS = 16;
const RAREST_SHOWN = 7;

/** The embedding table as a square per row, lit where the last gradient stores that row. */
export class RowMap {
  private readonly root = byId<SVGSVGElement>("row-map");
  private readonly lit = svg("path", { class: "stored" });
  private labels: readonly string[] = [];
  private columns = MIN_COLUMNS;
  private last: StepReport | undefined;
  /** How many gradients have stored each row. */
  private counts = new Int32Array();

  constructor() {
    this.root.onpointermove = this.root.onpointerdown = (event) => this.describe(this.rowAt(event));
    // A finger leaves as soon as it lifts, before the answer could be read.
    this.root.onpointerleave = ({ pointerType }) => pointerType === "mouse" && this.describe(-1);
  }

  reset(labels: readonly string[] = []): void {
    this.labels = labels;
    this.counts = new Int32Array(this.labels.length);
    this.columns = Math.max(MIN_COLUMNS, Math.ceil(Math.sqrt(this.labels.length * ASPECT)));
    this.last = undefined;
    this.root.setAttribute("viewBox", `0 0 ${this.columns} ${Math.ceil(this.columns / ASPECT)}`);
    this.lit.removeAttribute("d");
    this.root.replaceChildren(svg("path", { d: this.squares([...this.labels.keys()]) }), this.lit);
    this.describe(-1);
  }

  add(reports: StepReport[]): void {
    for (const { rows } of reports) for (const row of rows) this.counts[row]++;
    this.last = reports.at(-1);
  }

  draw(): void {
    if (!this.last) return;
    const rows = [...this.last.rows.toSorted()];
    this.lit.setAttribute("d", this.squares(rows));
    setText("row-count", whole(rows.length));
    byId("rarest").replaceChildren(
      ...rows
        .slice(-RAREST_SHOWN)
        .reverse()
        .map((row) => words("li", this.labels[row])),
    );
  }

  private squares(rows: number[]): string {
    return rows.map((row) => `M${row % this.columns} ${Math.floor(row / this.columns)}h.8v.8h-.8z`).join("");
  }

  private rowAt({ clientX, clientY }: PointerEvent): number {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.root.getScreenCTM()?.inverse());
    return x >= 0 && x < this.columns ? Math.floor(y) * this.columns + Math.floor(x) : -1;
  }

  private describe(row: number): void {
    const word = this.labels[row];
    const share = `, in ${whole(this.counts[row])} of ${whole(this.last?.step ?? 0)} gradients`;
    if (word === undefined) setText("row-detail", "Point at a square to see its word.");
    else byId("row-detail").replaceChildren(`Row ${row}: `, words("b", word), share);
  }
}
