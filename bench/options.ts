import { parseArgs } from "node:util";

export const HELP = `Times this library beside tfjs-wasm, jax-js, gl-matrix, three.js and ml-matrix, and checks that the
answers agree. A whole run takes about two minutes.

Usage: npm run bench -- [pattern] [options]
       npm run bench -- width [...]    every function beside a plain loop
       npm run bench -- gpu [...]      WebGPU beside tfjs-webgpu and jax-js

  pattern    a regular expression that picks workloads by name, such as gemm or '^mat4.*x1$'
  --list     print the workloads' names, and run nothing
  --ragged   use neighbouring sizes that are not round
  --quick    check the answers, with timings too short to trust
  --write    put the best of three whole runs in docs/performance.md and docs/performance.svg
  --help     print this

The exit status is 1 if a contender fails or two answers differ. A missed target is only reported.`;

export interface Options {
  readonly pattern: RegExp;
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
    options: { list: flag, ragged: flag, quick: flag, write: flag, help: { ...flag, short: "h" } },
  });
  if (positionals.length > 1) throw new Error(`Give one pattern, such as '${positionals.join("|")}'.`);
  if (values.write && (positionals.length > 0 || values.quick || values.ragged)) {
    throw new Error("--write needs a whole run: leave out the pattern, --quick and --ragged.");
  }
  return { ...values, pattern: new RegExp(positionals[0] ?? "") };
}
