import { parseArgs } from "node:util";

export const HELP = `Times this library beside JavaScript and native libraries, and checks that the answers agree.
A whole run takes about seven minutes. docs/performance.md has the method, and says how to add the optional libraries.

Usage: npm run bench -- [pattern] [options]
       npm run bench -- width [...]    every function beside a plain loop
       npm run bench -- gpu [...]      WebGPU beside tfjs-webgpu and jax-js

  pattern     a regular expression that picks workloads by name, such as gemm or '^mat4.*x1$'
  --chromium  run in the Chromium on PATH, and only the workloads where that matters
  --list      print the workloads' names, and run nothing
  --ragged    use neighbouring sizes that are not round
  --quick     check the answers, with timings too short to trust
  --write     put the figures of these workloads in docs/performance.md
  --help      print this

BENCH_PYTHON names a Python with NumPy, SciPy and PyTorch. Without it, those are left out.
The exit status is 1 if a contender fails or two answers differ. A missed target is only reported.`;

export interface Options {
  readonly pattern: RegExp;
  readonly chromium: boolean;
  readonly list: boolean;
  readonly ragged: boolean;
  readonly quick: boolean;
  readonly write: boolean;
  readonly help: boolean;
}

/** Throws, with a message for the user, on arguments that make no sense. */
export function parseOptions(args: string[]): Options {
  const flag = { type: "boolean", default: false } as const;
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      chromium: flag,
      list: flag,
      ragged: flag,
      quick: flag,
      write: flag,
      help: { ...flag, short: "h" },
    },
  });
  if (positionals.length > 1) throw new Error(`Give one pattern, such as '${positionals.join("|")}'.`);
  if (values.write && (values.quick || values.ragged)) {
    throw new Error("--write needs the published method: leave out --quick and --ragged.");
  }
  return { ...values, pattern: new RegExp(positionals[0] ?? "") };
}
