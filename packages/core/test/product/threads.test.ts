import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { bundleProgram } from "./bundle";
import { fingerprint, setThreadCount } from "./program";

const folder = mkdtempSync(join(tmpdir(), "threads-"));
writeFileSync(join(folder, "program.mjs"), bundleProgram({ format: "esm" }));
writeFileSync(join(folder, "program.cjs"), bundleProgram({ format: "cjs" }));
afterAll(() => rmSync(folder, { recursive: true }));

/** Runs the body of an async function of the program `p` in a process of its own, which has to exit by itself. */
function inNode(body: string, flags: string[] = [], load = `await import("./program.mjs")`): unknown {
  const script = `(async () => { const p = ${load}; ${body} })().then((x) => console.log(JSON.stringify(x)))`;
  return JSON.parse(
    execFileSync(process.execPath, [...flags, "-e", script], {
      cwd: folder,
      timeout: 60_000,
      stdio: "pipe",
    }).toString(),
  );
}

/** Code that replaces the text of each later worker, given the original as `text`. */
const rewriteWorkers = (expression: string) => `
  const threads = require("worker_threads");
  threads.Worker = class extends threads.Worker {
    constructor(url, options) {
      const text = decodeURIComponent(url.pathname.slice(url.pathname.indexOf(",") + 1));
      super(new URL("data:text/javascript," + encodeURIComponent(${expression})), options);
    }
  };`;

setThreadCount(1);
const alone = fingerprint();

it("refuses a count that is not from 1 to 64", () => {
  for (const count of [0, 1.5, NaN, 65, "2"]) {
    expect(() => setThreadCount(count as number)).toThrow(`setThreadCount: the count is ${count}`);
  }
});

describe.skipIf(!process.getBuiltinModule && !process.env.CI)("workers (need Node 20.16)", () => {
  it("come into use inside one synchronous loop, with the same bits at any count", () => {
    const body =
      "return [2, 5, 1].map((n) => (p.setThreadCount(n), [p.becomesShared(n > 1 ? undefined : 200), p.fingerprint()]))";
    expect(inNode(body)).toEqual([
      [true, alone],
      [true, alone],
      [false, alone],
    ]);
  });

  it("work in place on an arena's arrays", () => {
    expect(inNode("p.setThreadCount(3); p.becomesShared(); return p.fingerprintInArena()")).toEqual([
      alone,
      true,
    ]);
  });

  it("do take tasks", () => {
    const body = `${rewriteWorkers(`text.replace("kernel(...", "void(0,")`)}
      p.setThreadCount(2); p.becomesShared();
      for (let i = 0; i < 200; i++) if (p.fingerprint() !== ${alone}) return "spoilt";`;
    expect(inNode(body)).toBe("spoilt");
  });

  it("start only after enough work, and are not waited for", () => {
    const body = `let started = 0;
      require("worker_threads").Worker = class { constructor() { started++; } on() {} unref() {} };
      p.setThreadCount(3);
      const x = new Float32Array(200 * 200);
      p.product(x.slice(), x, x, 200, 200, 200, false, false);
      return [started, p.isShared(), started, p.fingerprint()];`;
    expect(inNode(body)).toEqual([0, false, 2, alone]);
  });

  it("run from CommonJS inside a worker", () => {
    const inner = `const p = require("./program.cjs"); p.setThreadCount(2);
      require("worker_threads").parentPort.postMessage([p.becomesShared(), p.fingerprint()]);`;
    writeFileSync(join(folder, "inner.cjs"), inner);
    const body = `return new Promise((done) => new (require("worker_threads").Worker)("./inner.cjs", { execArgv: [] }).on("message", done))`;
    expect(inNode(body, [], "undefined")).toEqual([true, alone]);
  });

  it("sleep when idle, then end, and come back for more work", () => {
    const body = `let alive = 0;
      const threads = require("worker_threads");
      threads.Worker = class extends threads.Worker {
        constructor(...args) { super(...args); alive++; this.on("exit", () => alive--); }
      };
      p.setThreadCount(3); p.becomesShared(); p.fingerprint();
      const pause = () => new Promise((done) => setTimeout(done, 400));
      await pause();
      const before = process.cpuUsage();
      await pause();
      const slept = process.cpuUsage(before).user < 100_000;
      for (let i = 0; alive && i < 50; i++) await pause();
      return [slept, alive, p.becomesShared(), p.fingerprint()];`;
    expect(inNode(body)).toEqual([true, 0, true, alone]);
  });

  it("that fail to start leave the job to one thread", () => {
    const body =
      "p.setThreadCount(2); p.isShared(); await new Promise((done) => setTimeout(done, 300)); return [p.isShared(), p.fingerprint()];";
    expect(inNode(rewriteWorkers(`"throw new Error()"`) + body)).toEqual([false, alone]);
    expect(inNode(`require("worker_threads").Worker = undefined; ${body}`)).toEqual([false, alone]);
  });

  it("that die with a task have it done again", () => {
    const body = `${rewriteWorkers(`text.replace("kernel(...", "process.exit(0,")`)}
      p.setThreadCount(2); p.becomesShared();
      const x = new Float32Array(300 * 300).fill(1), out = x.slice(), sums = new Set();
      while (p.isShared()) {
        p.product(out.fill(0), x, x, 300, 300, 300, false, false);
        sums.add(out.reduce((a, b) => a + b));
      }
      return [...sums];`;
    expect(inNode(body)).toEqual([300 ** 3]);
  });
});

describe("runtimes", () => {
  // (1 + ε)(1 − ε) − 1 is −ε² if the product is not rounded first, and otherwise 0.
  const residue = `const a = new Float32Array(512), b = new Float32Array(512), out = new Float32Array(256), e = 2 ** -20;
    a.set([-1, 1 + e]); b[0] = 1; b[16] = 1 - e;
    p.product(out, a, b, 16, 16, 32, false, false);`;

  it("with relaxed SIMD fuse multiplying and adding, on any number of threads", () => {
    const flags = process.version.startsWith("v20") ? ["--experimental-wasm-relaxed-simd"] : [];
    const body = `${residue} p.setThreadCount(1); const alone = p.fingerprint(); p.setThreadCount(2); p.becomesShared();
      return [out[0], p.fingerprint() === alone];`;
    expect(inNode(body, flags)).toEqual([-(2 ** -40), true]);
  });

  it("without WebAssembly use the loops", () => {
    const body = `delete globalThis.WebAssembly; ${residue} return [out[0], p.isShared()];`;
    expect(inNode(body)).toEqual([-(2 ** -40), false]);
  });
});
