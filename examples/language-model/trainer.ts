import { type AnyArray, get, type HostArray, rand } from "@structured-arrays/core";
import {
  adam,
  type Optimiser,
  type OptimiserState,
  valueAndGrad,
} from "@structured-arrays/projection/autodiff";
import type { Backend } from "./backend";
import { type Batch, initialParams, loss, type Params, type Sizes } from "./model";
import type { Corpus } from "./text";

export interface Settings extends Sizes {
  readonly batch: number;
  readonly rate: number;
  readonly seed: number;
}

export const DEFAULTS: Settings = {
  classes: 2000,
  context: 4,
  width: 32,
  hidden: 128,
  batch: 256,
  rate: 3e-3,
  seed: 1,
};

/** All that changes in training, as arrays on the CPU. */
export interface Snapshot {
  readonly params: Params<HostArray>;
  readonly optimiser: OptimiserState;
  readonly steps: number;
}

export interface Step extends Batch {
  /** The rows of the table that the step's gradient stores. */
  readonly rows: Int32Array;
}

const lossAndGradient = valueAndGrad(loss);

/** A `rowSparse` lists its rows on the host, even when its values are on a GPU. One with every row is dense. */
function storedRows(gradient: AnyArray & { readonly rows?: Int32Array }): Int32Array {
  return gradient.rows ?? Int32Array.from({ length: gradient.shape[0] }, (_, row) => row);
}

export class Trainer {
  steps: number;
  private params: Params;
  private readonly optimiser: Optimiser;
  private lastLoss: AnyArray | number = Number.NaN;

  constructor(
    private readonly corpus: Corpus,
    private readonly settings: Settings,
    private readonly backend: Backend,
    start?: Snapshot,
  ) {
    const params =
      start?.params ?? initialParams({ ...settings, classes: corpus.words.labels.length }, settings.seed);
    this.params = Object.fromEntries(
      Object.entries(params).map(([name, x]) => [name, backend.place(x)]),
    ) as Params;
    this.optimiser = adam({ learningRate: settings.rate, state: start?.optimiser });
    this.steps = start?.steps ?? 0;
  }

  /** One step of Adam on a random batch. Nothing is read back from a GPU. */
  step(): Step {
    const { training } = this.corpus;
    const { batch: size, context, seed } = this.settings;
    // A batch depends on the seed and the step alone, so a resumed run goes on as an unbroken one would.
    const draws = rand([size], { seed: seed * 1e9 + ++this.steps }).data;
    const batch = this.batchAt(
      training,
      draws.map((draw) => Math.floor(draw * (training.length - context))),
    );
    this.backend.free(this.lastLoss);
    const { value, rows } = this.backend.scope(() => {
      const { value, grad } = lossAndGradient(this.params, batch);
      this.params = this.optimiser.step(this.params, grad);
      return { value, rows: storedRows(grad.table) };
    });
    this.lastLoss = value;
    return { ...batch, rows };
  }

  /** The loss on the last batch. */
  trainingLoss(): Promise<number> {
    return this.read(this.lastLoss);
  }

  async heldOutLoss(): Promise<number> {
    const { heldOut } = this.corpus;
    const count = heldOut.length - this.settings.context;
    let total = 0;
    for (let first = 0; first < count; first += this.settings.batch) {
      const starts = Array.from(
        { length: Math.min(this.settings.batch, count - first) },
        (_, i) => first + i,
      );
      const value = this.backend.scope(() => loss(this.params, this.batchAt(heldOut, starts)));
      total += starts.length * (await this.read(value));
      this.backend.free(value);
    }
    return total / count;
  }

  /** The parameters on the CPU. Later steps may change them. */
  hostParams(): Promise<Params<HostArray>> {
    return this.fetchTree(this.params) as Promise<Params<HostArray>>;
  }

  async snapshot(): Promise<Snapshot> {
    const state = this.optimiser.state();
    const optimiser = (await this.fetchTree(state)) as OptimiserState;
    this.backend.free(state);
    return { params: await this.hostParams(), optimiser, steps: this.steps };
  }

  private batchAt(ids: Int32Array, starts: ArrayLike<number>): Batch {
    const { context } = this.settings;
    const contexts = new Int32Array(starts.length * context);
    for (let i = 0; i < contexts.length; i++)
      contexts[i] = ids[starts[Math.floor(i / context)] + (i % context)];
    return { contexts, targets: Int32Array.from(starts, (start) => ids[start + context]) };
  }

  private async read(value: AnyArray | number): Promise<number> {
    return typeof value === "number" ? value : get(await this.backend.fetch(value), []);
  }

  private async fetchTree(tree: unknown): Promise<unknown> {
    if (typeof tree !== "object" || tree === null) return tree;
    if ("kind" in tree) return this.backend.fetch(tree as AnyArray);
    if (Array.isArray(tree)) return Promise.all(tree.map((item) => this.fetchTree(item)));
    const entries = Object.entries(tree).map(async ([key, item]) => [key, await this.fetchTree(item)]);
    return Object.fromEntries(await Promise.all(entries));
  }
}
