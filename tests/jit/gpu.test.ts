// On a device too, random programs give what their uncompiled selves give, and they leave nothing behind.
import * as core from "@structured-arrays/core";
import { openDevice } from "@structured-arrays/gpu";
import { afterAll, expect, test } from "vitest";
import { skipGpu } from "../support/adapter";
import { chooser, makeKind } from "../support/kinds";
import { expectSame, randomProgram, SEED, SHAPES } from "./programs";

/** Each compiles dozens of shaders. */
const PROGRAMS = Number(process.env.PROGRAMS ?? 6);
const KINDS = ["dense", "transposed", "sparse", "rowSparse", "fill", "zeros"];

const device = skipGpu ? undefined : await openDevice();
afterAll(() => device?.close());

const resultsOf = (f, args) => Promise.all([f(...args)].flat().map((x) => device.download(x)));

test.skipIf(skipGpu).each([...Array(PROGRAMS).keys()])("program %i on a GPU", async (seed) => {
  const r = chooser(SEED * 1e6 + seed);
  const shape = r.pick(SHAPES.slice(0, -1));
  const noise = () => core.randn(shape, { seed: r.unit(), dtype: "float32" });
  const kinds = r.list(2, () => (seed % 3 === 2 ? r.pick(KINDS) : "dense"));
  const captured = device.upload(noise());
  const { f, text } = randomProgram(r, captured);
  // A trace keeps the offsets that `vmap` uploads for each batch of indices.
  const offsets = text.startsWith("batched") ? text.split(/gathered|scattered/).length - 1 : 0;
  const compiled = core.jit(f);
  for (let call = 0; call < 3; call++) {
    const args = kinds.map((kind) =>
      device.upload((kind !== "dense" && makeKind(kind, r, shape, "float32")) || noise()),
    );
    const label = `${text} on ${kinds} [${shape}], call ${call}`;
    const wanted = await resultsOf((...xs) => device.scope(() => f(...xs)), args);
    const before = device.liveBuffers;
    expectSame(await resultsOf(compiled, args), wanted, 2e-4, label);
    // A result with structure may bring tables of indices.
    if (seed % 3 !== 2)
      expect(device.liveBuffers, label).toBeLessThanOrEqual(before + wanted.length + (call ? 0 : offsets));
    core.accumulate(captured, device.upload(noise()), 0.25);
  }
});
