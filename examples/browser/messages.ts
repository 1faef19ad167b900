// What the page and its worker say to each other.

export interface Source {
  /** The text to learn; without one, Moby-Dick. */
  readonly file: File | undefined;
  readonly gpu: boolean;
}

export interface Model {
  readonly backend: string;
  /** The word of each row of the embedding table. */
  readonly labels: readonly string[];
  readonly trainingWords: number;
  /** The held-out loss of guessing by word frequency. */
  readonly baseline: number;
  /** How many words each step learns to guess. */
  readonly batch: number;
}

export interface Loss {
  readonly step: number;
  readonly loss: number;
}

export interface StepReport extends Loss {
  /** The rows of the embedding table that the gradient stores. */
  readonly rows: Int32Array;
  readonly milliseconds: number;
}

export interface Evaluation extends Loss {
  /** A warning that the model is overfitting, or "". */
  readonly advice: string;
  readonly sentences: string[];
  readonly neighbours: [word: string, nearest: string[]][];
}

export interface Calls {
  /** Reads a text and makes an untrained model. If this or the next two calls fail, the old model stays. */
  open(source: Source): Promise<Model>;
  /** Makes an untrained model for the text that was read last. */
  restart(gpu: boolean): Promise<Model>;
  /** Moves the model and its optimiser to the other device. */
  move(gpu: boolean): Promise<Model>;
  /** Trains for a moment, and no further than step `until`. */
  advance(until: number): Promise<StepReport[]>;
  /** Scores the held-out text, and draws samples. */
  evaluate(nothing?: undefined): Promise<Evaluation>;
}

export interface Request {
  readonly name: keyof Calls;
  readonly argument: unknown;
}

export type Reply = { readonly result: unknown } | { readonly error: string };
