// Starts the timed processes. They are compiled first, so that no TypeScript loader runs beside a contender.
import { execFileSync, fork } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";
import type { Outcome, Request } from "./contender";

const TIME_LIMIT_MS = 60_000;

const here = fileURLToPath(new URL(".", import.meta.url));

export interface Launcher {
  /** Rejects with the process's own message if it fails. */
  contender(request: Request): Promise<Outcome>;
  /** The seconds that a fresh process takes to import core and multiply. */
  firstProduct(): number;
}

async function runContender(program: string, request: Request): Promise<Outcome> {
  const child = fork(program, [JSON.stringify(request)], {
    execArgv: [],
    serialization: "advanced",
    stdio: ["ignore", "ignore", "pipe", "ipc"],
    timeout: TIME_LIMIT_MS,
  });
  let outcome: Outcome | undefined;
  child.once("message", (message) => {
    outcome = message as Outcome;
  });
  const [errors, [code, signal]] = await Promise.all([text(child.stderr as Readable), once(child, "close")]);
  if (outcome) return outcome;
  throw new Error(errors.match(/^\w*Error\b.*/m)?.[0] ?? `it ended with ${signal ?? `status ${code}`}`);
}

export function createLauncher(): Launcher {
  // Inside this package, so that the programs find its dependencies.
  const cache = join(here, "../.cache");
  mkdirSync(cache, { recursive: true });
  const outdir = mkdtempSync(join(cache, "programs-"));
  process.once("exit", () => rmSync(outdir, { recursive: true, force: true }));
  buildSync({
    entryPoints: [join(here, "contender.ts"), join(here, "first-product.ts")],
    outdir,
    bundle: true,
    packages: "external",
    platform: "node",
    format: "esm",
  });
  return {
    contender: (request) => runContender(join(outdir, "contender.js"), request),
    firstProduct: () =>
      Number(execFileSync(process.execPath, [join(outdir, "first-product.js")], { encoding: "utf8" })),
  };
}
