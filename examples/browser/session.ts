import type { Calls, Evaluation, Model, Reply, Request, Source, StepReport } from "./messages";

const STEPS_BETWEEN_EVALUATIONS = 50;

export interface Listener {
  opened(model: Model): void;
  moved(model: Model): void;
  stepped(reports: StepReport[]): void;
  evaluated(evaluation: Evaluation): void;
}

/** The model in its worker. Calls take turns: await one before making the next. */
export class Session {
  /** What the model learns and where, or nothing if there is no usable model. */
  source: Source | undefined;
  steps = 0;
  private evaluatedAt = 0;
  private readonly worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  /** Rejects if the worker does not load, which may be before the first call or during it. */
  private readonly broken = new Promise<never>((_, reject) => {
    this.worker.onerror = () => reject(new Error("a part of this page did not load; reload it"));
  });

  constructor(private readonly listener: Listener) {}

  /** Starts again with an untrained model. A text that has been read is not read again. */
  async open(source: Source): Promise<void> {
    const sameText = this.source && this.source.file === source.file;
    const model = await (sameText ? this.call("restart", source.gpu) : this.call("open", source));
    [this.source, this.steps] = [source, 0];
    this.listener.opened(model);
    await this.evaluate();
  }

  async move(source: Source): Promise<void> {
    if (!this.source) return this.open(source);
    this.listener.moved(await this.call("move", source.gpu));
    this.source = source;
  }

  /** Trains for a moment, and no further than step `until`. */
  async advance(until: number): Promise<void> {
    const next = (Math.floor(this.steps / STEPS_BETWEEN_EVALUATIONS) + 1) * STEPS_BETWEEN_EVALUATIONS;
    const reports = await this.call("advance", Math.min(next, until));
    this.steps += reports.length;
    this.listener.stepped(reports);
    if (this.steps === next) await this.evaluate();
  }

  /** Whether the model has trained since its held-out loss and samples were shown. */
  get stale(): boolean {
    return !!this.source && this.evaluatedAt !== this.steps;
  }

  async evaluate(): Promise<void> {
    this.evaluatedAt = this.steps;
    this.listener.evaluated(await this.call("evaluate"));
  }

  private call<Name extends keyof Calls>(name: Name, ...[argument]: Parameters<Calls[Name]>) {
    const reply = new Promise<unknown>((resolve, reject) => {
      this.worker.onmessage = ({ data }: MessageEvent<Reply>) =>
        "error" in data ? reject(new Error(data.error)) : resolve(data.result);
      this.worker.postMessage({ name, argument } satisfies Request);
    });
    return Promise.race([reply, this.broken]) as ReturnType<Calls[Name]>;
  }
}
