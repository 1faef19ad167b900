import { parseArgs } from "node:util";
import { DEFAULTS, type Settings } from "./trainer";

const STEPS = 1000;

export const HELP = `Trains a word-level language model on a text file, by default Moby-Dick.

Usage: npm start -- [text file] [options]

  --steps N       training steps (${STEPS})
  --gpu           train with WebGPU; with no GPU, on a slow software adapter
  --save FILE     write the model, its vocabulary and the optimiser's state
  --resume FILE   go on from a saved model, with its settings; name its text again, or a similar one
  --classes N     most words in the vocabulary (${DEFAULTS.classes})
  --context N     words that the model sees (${DEFAULTS.context})
  --width N       numbers in each word's embedding (${DEFAULTS.width})
  --hidden N      units in the tanh layer (${DEFAULTS.hidden})
  --batch N       examples in each step (${DEFAULTS.batch})
  --rate X        Adam's learning rate (${DEFAULTS.rate})
  --seed N        seed of the weights and the batches (${DEFAULTS.seed})
  -h, --help      show this`;

export interface Options {
  readonly file: string | undefined;
  readonly steps: number;
  readonly gpu: boolean;
  readonly help: boolean;
  readonly save: string | undefined;
  readonly resume: string | undefined;
  /** Only the settings that were given. */
  readonly settings: Partial<Settings>;
}

const LEAST: Record<string, number> = { steps: 0, seed: 0, classes: 2 };
const MODEL_SIZES = ["classes", "context", "width", "hidden"];

function numberOption(name: string, text: string): number {
  const value = text.trim() === "" ? Number.NaN : Number(text);
  const least = LEAST[name] ?? 1;
  if (name === "rate" ? value > 0 && Number.isFinite(value) : Number.isSafeInteger(value) && value >= least)
    return value;
  throw new Error(
    `--${name} is ${JSON.stringify(text)}; use ${name === "rate" ? "a number above 0" : `an integer from ${least}`}`,
  );
}

export function readOptions(args: string[]): Options {
  const text = { type: "string" } as const;
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      ...Object.fromEntries(Object.keys(DEFAULTS).map((name) => [name, text])),
      steps: { ...text, default: String(STEPS) },
      save: text,
      resume: text,
      gpu: { type: "boolean", default: false },
      help: { type: "boolean", default: false, short: "h" },
    },
  });
  const { steps, gpu, help, save, resume, ...given } = values;
  if (positionals.length > 1) throw new Error(`expected one text file, got ${positionals.length}`);
  const fixed = MODEL_SIZES.find((name) => resume !== undefined && name in given);
  if (fixed) throw new Error(`--${fixed} cannot change with --resume: the saved model fixes it`);
  const settings = Object.entries(given).map(([name, value]) => [name, numberOption(name, String(value))]);
  return {
    file: positionals[0],
    steps: numberOption("steps", steps),
    gpu,
    help,
    save,
    resume,
    settings: Object.fromEntries(settings),
  };
}
