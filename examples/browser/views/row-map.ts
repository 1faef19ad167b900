import { byId, setText, svg, whole, words } from "../dom";
import type { StepReport } from "../messages";

/** The picture is this many times as wide as it is high. */
const ASPECT = 1.8;
const MIN_COLUMNS = 16;
const RAREST_SHOWN = 7;

/** The embedding table as a square per row, lit where the last gradient stores that row. */
export class RowMap {
  private readonly root = byId<SVGSVGElement>("row-map");
  private readonly picker = byId("row-picker");
  private readonly lit = svg("path", { class: "stored" });
  private readonly cursor = svg("path", { class: "picked" });
  /** The row whose word is shown, or -1. */
  private picked = -1;
  private labels: readonly string[] = [];
  private columns = MIN_COLUMNS;
  private last: StepReport | undefined;
  /** How many gradients have stored each row. */
  private counts = new Int32Array();

  constructor() {
    this.root.onpointermove = this.root.onpointerdown = (event) => this.pick(this.rowAt(event));
    // A finger leaves as soon as it lifts, before the answer could be read.
    this.root.onpointerleave = ({ pointerType }) => {
      if (pointerType === "mouse" && document.activeElement !== this.picker) this.pick(-1);
    };
    this.picker.onfocus = () => this.pick(Math.max(0, this.picked));
    this.picker.onkeydown = (event) => this.moveBy(event);
    this.describe();
  }

  reset(labels: readonly string[]): void {
    this.labels = labels;
    this.counts = new Int32Array(this.labels.length);
    this.columns = Math.max(MIN_COLUMNS, Math.ceil(Math.sqrt(this.labels.length * ASPECT)));
    this.last = undefined;
    this.root.setAttribute("viewBox", `0 0 ${this.columns} ${Math.ceil(this.columns / ASPECT)}`);
    this.lit.removeAttribute("d");
    this.root.replaceChildren(
      svg("path", { d: this.squares([...this.labels.keys()]) }),
      this.lit,
      this.cursor,
    );
    this.picker.setAttribute("aria-valuemax", String(labels.length - 1));
    this.pick(-1);
  }

  add(reports: StepReport[]): void {
    for (const { rows } of reports) for (const row of rows) this.counts[row]++;
    this.last = reports.at(-1);
    this.describe();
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

  private moveBy(event: KeyboardEvent): void {
    const { columns, labels } = this;
    const moves: Record<string, number> = {
      ArrowLeft: -1,
      ArrowRight: 1,
      ArrowUp: -columns,
      ArrowDown: columns,
      Home: -this.picked,
      End: labels.length - 1 - this.picked,
    };
    if (!(event.key in moves) || event.altKey || event.metaKey) return;
    event.preventDefault();
    const row = this.picked + moves[event.key];
    this.pick(row in labels ? row : Math.max(0, this.picked));
  }

  private pick(row: number): void {
    const found = row in this.labels;
    this.picked = found ? row : -1;
    this.cursor.setAttribute("d", this.squares(found ? [row] : []));
    this.picker.setAttribute("aria-valuenow", String(Math.max(0, this.picked)));
    this.picker.setAttribute("aria-valuetext", found ? `Row ${row}: ${this.labels[row]}` : "No row");
    this.describe();
  }

  private describe(): void {
    const row = this.picked;
    const word = this.labels[row];
    const share = `, in ${whole(this.counts[row])} of ${whole(this.last?.step ?? 0)} gradients`;
    if (word === undefined)
      setText("row-detail", "Point at a square, or use the arrow keys, to see its word.");
    else byId("row-detail").replaceChildren(`Row ${row}: `, words("b", word), share);
  }
}
