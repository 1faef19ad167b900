import type { Calls, Evaluation, Model, Reply, Request, Source, StepReport } from "./messages";

const STEPS_BETWEEN_EVALUATIONS = 50;

export interface Listener {
  opened(model: Model): void;
  stepped(reports: StepReport[]): void;
  evaluated(evaluation: Evaluation): void;
}

/** One model in a worker of its own. Calls take turns: await one before making the next. */
export class Session {
  steps = 0;
  private until = 0;
  private readonly worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });

  constructor(private readonly listener: Listener) {}

  async open(source: Source): Promise<void> {
    this.listener.opened(await this.call("open", source));
    this.listener.evaluated(await this.call("evaluate"));
  }

  /** Takes `count` more steps, or fewer if stopped, and ends with an evaluation. */
  async train(count: number): Promise<void> {
    this.until = this.steps + count;
    while (this.steps < this.until) {
      const next = (Math.floor(this.steps / STEPS_BETWEEN_EVALUATIONS) + 1) * STEPS_BETWEEN_EVALUATIONS;
      while (this.steps < Math.min(next, this.until)) {
        const reports = await this.call("advance", Math.min(next, this.until));
        this.steps += reports.length;
        this.listener.stepped(reports);
      }
      this.listener.evaluated(await this.call("evaluate"));
    }
  }

  stop(): void {
    this.until = 0;
  }

  /** Frees the model, its threads and its GPU. A call in progress never settles, so nothing stale is shown. */
  close(): void {
    this.worker.onmessage = this.worker.onerror = null;
    this.worker.terminate();
  }

  private call<Name extends keyof Calls>(name: Name, ...[argument]: Parameters<Calls[Name]>) {
    return new Promise<unknown>((resolve, reject) => {
      this.worker.onmessage = ({ data }: MessageEvent<Reply>) =>
        "error" in data ? reject(new Error(data.error)) : resolve(data.result);
      this.worker.onerror = ({ message }) => reject(new Error(message || "the worker did not start"));
      this.worker.postMessage({ name, argument } satisfies Request);
    }) as ReturnType<Calls[Name]>;
  }
}
