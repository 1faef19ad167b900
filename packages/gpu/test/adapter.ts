import { isArrayError } from "@structured-arrays/core";
import { type GpuDevice, openDevice } from "@structured-arrays/gpu";
import { afterAll, beforeAll, describe, expect, onTestFinished } from "vitest";
import { create } from "webgpu";

/** `describe`, or where something is missing a suite that says why it is skipped. In CI that is a failure. */
export function describeUnless(missing: string | undefined): typeof describe | typeof describe.skip {
  if (!missing) return describe;
  if (process.env.CI === "true") throw new Error(`GPU tests cannot be skipped in CI: ${missing}`);
  process.stderr.write(`Skipping GPU tests: ${missing}\n`);
  return describe.skip;
}

let missing: string | undefined;

/** One device for a file's tests, so that they share compiled shaders. */
export let device = (await openDevice().catch((error) => {
  if (!isArrayError(error, "device")) throw error;
  missing = error.message;
})) as GpuDevice;
afterAll(() => device?.close());

export const describeOnGpu = describeUnless(missing);

let dawn: GPU | undefined;

async function nativeDevice(): Promise<GPUDevice> {
  dawn ??= create([]);
  return ((await dawn.requestAdapter()) as GPUAdapter).requestDevice();
}

/** Runs a suite twice on the adapter at hand: with the shaders that hardware gets, and with those for software. */
export function describeBothTunings(name: string, suite: () => void): void {
  describeOnGpu.each(["hardware", "software"])(`${name}, tuned for %s`, (tuning) => {
    beforeAll(async () => {
      const usual = device;
      const native = await nativeDevice();
      const value = { description: tuning, isFallbackAdapter: tuning === "software" };
      device = await openDevice({ device: Object.defineProperty(native, "adapterInfo", { value }) });
      expect(device.adapter.software).toBe(tuning === "software");
      return async () => {
        await device.close();
        native.destroy();
        device = usual;
      };
    });
    suite();
  });
}

/** A device that the running test has to itself. */
export async function ownDevice(): Promise<GpuDevice> {
  const own = await openDevice();
  onTestFinished(() => own.close());
  return own;
}

export interface Traffic {
  bytesWritten: number;
  submissions: number;
  buffersMade: number;
  readbacks: number;
  pipelines: number;
  bindGroups: number;
}

/** A device opened on a `GPUDevice` with the default limits, whose real calls are counted on their way through. */
export async function sharedDevice(): Promise<{ gpu: GpuDevice; native: GPUDevice; traffic: Traffic }> {
  const native = await nativeDevice();
  const traffic = {
    bytesWritten: 0,
    submissions: 0,
    buffersMade: 0,
    readbacks: 0,
    pipelines: 0,
    bindGroups: 0,
  };
  const count = (owner: object, method: string, note: (...args: never[]) => void) => {
    const original = Reflect.get(owner, method).bind(owner);
    const value = (...args: never[]) => {
      note(...args);
      return original(...args);
    };
    Object.defineProperty(owner, method, { value, configurable: true });
  };
  const { queue } = native;
  Object.defineProperty(native, "queue", { value: queue });
  count(queue, "writeBuffer", (_, __, data: Int32Array, ___, length = data.length as never) => {
    traffic.bytesWritten += 4 * length;
  });
  count(queue, "submit", () => traffic.submissions++);
  count(native, "createBuffer", ({ usage }: GPUBufferDescriptor) =>
    usage & 1 ? traffic.readbacks++ : traffic.buffersMade++,
  );
  count(native, "createComputePipeline", () => traffic.pipelines++);
  count(native, "createBindGroup", () => traffic.bindGroups++);
  const gpu = await openDevice({ device: native });
  onTestFinished(async () => {
    await gpu.close();
    native.destroy();
  });
  return { gpu, native, traffic };
}
