// Starts the timed processes. They are compiled first, so that no TypeScript loader runs beside a contender.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";
import type { Runner, Runtime } from "../contest";
import { CACHE, LIBRARIES, PYTHON } from "../libraries/installed";
import { mapTensors } from "../workloads/tensor";
import { decode, type Encoded, encode } from "./lines";

const TIME_LIMIT_MS = 120_000;

const here = fileURLToPath(new URL(".", import.meta.url));

/** Rejects with the process's own message if it fails. */
async function startProcess([command, ...args]: string[], request: unknown): Promise<Runner> {
  const child = spawn(command, args, { timeout: TIME_LIMIT_MS });
  const ended = Promise.all([text(child.stderr), once(child, "close")]);
  const replies = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  // Writing to a process that has failed fails too, and `ask` reports the cause.
  child.stdin.on("error", () => {});
  async function ask<Reply>(message: unknown): Promise<Reply> {
    child.stdin.write(`${JSON.stringify(message)}\n`);
    const { done, value } = await replies.next();
    if (!done) return JSON.parse(value);
    const [errors, [code, signal]] = await ended;
    throw new Error(errors.match(/^[\w.]*Error\b.*/m)?.[0] ?? `it ended with ${signal ?? `status ${code}`}`);
  }
  return {
    answer: (await ask<Encoded[]>(request)).map(decode),
    turn: ask<number>,
    async close() {
      child.kill();
      await ended;
    },
  };
}

/** `firstProduct` gives the seconds that a fresh process takes to import core and multiply. */
export function openNode(ragged: boolean): Runtime & { firstProduct(): number } {
  // There, the programs find both this package's dependencies and the optional ones.
  mkdirSync(CACHE, { recursive: true });
  const outdir = mkdtempSync(join(CACHE, "programs-"));
  process.once("exit", () => rmSync(outdir, { recursive: true, force: true }));
  buildSync({
    entryPoints: [join(here, "node.ts"), join(here, "first-product.ts")],
    outdir,
    bundle: true,
    packages: "external",
    platform: "node",
    format: "esm",
  });
  return {
    name: `Node ${process.versions.node}`,
    entrants: (rivals) => rivals,
    start({ name, rivals, input }, rival) {
      const program = rival && rivals[rival];
      if (!rival || typeof program !== "string")
        return startProcess([process.execPath, join(outdir, "node.js")], { workload: name, rival, ragged });
      return startProcess(
        [PYTHON, "-B", join(here, "../python/contender.py"), `with_${LIBRARIES[rival].id}`, program],
        mapTensors(input(), ({ shape, data }) => ({ shape, ...encode(data) })),
      );
    },
    close: async () => {},
    firstProduct: () =>
      Number(execFileSync(process.execPath, [join(outdir, "first-product.js")], { encoding: "utf8" })),
  };
}
