import { get } from "@structured-arrays/core";
import { openDevice } from "@structured-arrays/gpu";
import { afterAll, describe, expect, test } from "vitest";
import { skipGpu } from "../support/adapter";
import { build, CASES, expectResult, operations } from "./cases";

const NOT_ON_GPU = /^(cholesky|cross|expm|eigvalsh|svdvals|oneHotBatch|oneCold)$/;
// WGSL leaves stored NaN and Infinity unspecified.
const covered = CASES.filter(
  ({ op, args, allFinite }) => allFinite && !NOT_ON_GPU.test(op === "pullback" ? args[0] : op),
);

const device = skipGpu ? undefined : await openDevice();
afterAll(() => device?.close());

const upload = (x) => (Array.isArray(x) ? x.map(upload) : x?.kind ? device.upload(x) : x);

async function download(x, want) {
  if (want.list) return Promise.all(want.list.map((item, i) => download(x[i], item)));
  if (want.noTangent) return x;
  expect(x.device).toBe(device);
  const host = await device.download(x);
  return "scalar" in want ? get(host, []) : host;
}

/** A device has no float64, and chooses its own kinds, which its package tests. */
function onDevice(want) {
  if (want.list) return { list: want.list.map(onDevice) };
  return { ...want, kinds: undefined, dtype: want.dtype === "float64" ? "float32" : want.dtype };
}

describe.skipIf(skipGpu)("on a GPU (needs a WebGPU adapter)", () => {
  for (const { id, op, args, expect: want } of covered) {
    test(id, async () => {
      const run = () => operations[op](...upload(build(args)));
      const failure = expect.objectContaining({ code: want.error });
      // The device finds that a matrix is singular, so the next read reports it.
      if (want.error === "singular")
        await expect(async () => device.download(run())).rejects.toThrow(failure);
      else if (want.error) expect(run).toThrow(failure);
      else expectResult(await download(run(), want), onDevice(want), 1e-5);
    });
  }
});
