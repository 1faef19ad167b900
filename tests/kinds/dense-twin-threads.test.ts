// On threads, every kind gives what plain loops give on dense arrays.
import * as core from "@structured-arrays/core";
import { afterAll, describe, expect, test, vi } from "vitest";
import { poolFor } from "../../packages/core/src/kernels/threads";
import { chooser, KIND_NAMES, makeKind } from "../support/kinds";
import { withoutWebAssembly } from "../support/plain";
import { CALLS, expectTwinOf } from "./calls";

const plain = await withoutWebAssembly(() => import("@structured-arrays/core"));
const N = 401;
const r = chooser();

/** Asking for the pool counts as enough work to start it. */
const hasWorkers = () => poolFor(1e9)?.queue.hasStarted() === true;

describe.skipIf(!process.getBuiltinModule && !process.env.CI)("on threads (need Node 20.16)", () => {
  core.setThreadCount(3);
  // While the clock stands still, no pause between jobs keeps one from the workers.
  vi.useFakeTimers({ toFake: ["performance"] });
  afterAll(() => core.setThreadCount(1));
  const calls = Object.fromEntries(CALLS);

  // Static arrays are small, and a clone is one of the other kinds.
  test.each(KIND_NAMES.filter((kind) => !/static|clone/.test(kind)))("%s", async (kind) => {
    const dtype = r.pick(["float32", "float64"]);
    const x = makeKind(kind, r, [N, N], dtype);
    const [full, wide, tall] = [N, 37, 37].map((rows, seed) => core.randn([rows, N], { seed, dtype }));
    await expect.poll(hasWorkers, { timeout: 60_000 }).toBe(true);
    for (const [name, ...args] of [
      ["matmul", wide, x],
      ["matmul", x, core.transpose(tall)],
      ["atan2", x, full],
      ["softmax", x],
      ["sum", x, 1],
    ]) {
      expect(expectTwinOf(name, calls[name], args, plain)).toBeDefined();
    }
  });
});
