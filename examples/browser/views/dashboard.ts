import { byId, setText, whole, words } from "../dom";
import type { Evaluation, Model, StepReport } from "../messages";
import type { Listener } from "../session";
import { LossPlot } from "./loss-plot";
import { RowMap } from "./row-map";

const lessMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** Everything that the page shows about a model. */
export class Dashboard implements Listener {
  private readonly plot = new LossPlot();
  private readonly rowMap = new RowMap();
  private batch = 0;
  /** The steps since the last evaluation, over which the speed is averaged. */
  private recent: StepReport[] = [];

  opened(model: Model): void {
    for (const output of Array.from(document.querySelectorAll("[data-result]"))) output.replaceChildren();
    this.batch = model.batch;
    setText("row-total", whole(model.labels.length));
    showLoss("baseline", model.baseline);
    this.plot.reset(model.baseline);
    this.rowMap.reset(model.labels);
    this.moved(model);
  }

  moved({ trainingWords, labels, backend }: Model): void {
    this.recent = [];
    setText("summary", `${whole(trainingWords)} words, ${whole(labels.length)} classes, on ${backend}.`);
  }

  stepped(reports: StepReport[]): void {
    const last = reports[reports.length - 1];
    this.recent.push(...reports);
    const seconds = this.recent.reduce((total, { milliseconds }) => total + milliseconds, 0) / 1000;
    setText("step", whole(last.step));
    setText("speed", whole((this.recent.length * this.batch) / seconds));
    showLoss("training-loss", last.loss);
    this.plot.addTraining(reports);
    this.rowMap.add(reports);
    if (!lessMotion.matches) this.rowMap.draw();
  }

  evaluated(evaluation: Evaluation): void {
    this.recent = [];
    setText("step", whole(evaluation.step));
    showLoss("held-out-loss", evaluation.loss);
    if (byId("advice").textContent !== evaluation.advice) setText("advice", evaluation.advice);
    this.plot.addHeldOut(evaluation);
    this.rowMap.draw();
    byId("samples").replaceChildren(...evaluation.sentences.map((text) => words("li", text)));
    byId("neighbours").replaceChildren(
      ...evaluation.neighbours.flatMap(([word, nearest]) => [
        words("dt", word),
        words("dd", nearest.join(" · ")),
      ]),
    );
  }
}

/** Shows three decimals, and keeps the rest as the element's value. */
function showLoss(id: string, loss: number): void {
  Object.assign(byId(id), { value: loss, textContent: loss.toFixed(3) });
}
