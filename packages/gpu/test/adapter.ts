import { isArrayError } from "@structured-arrays/core";
import { type GpuDevice, openDevice } from "@structured-arrays/gpu";
import { afterAll, beforeAll, describe, expect, onTestFinished } from "vitest";
import { create } from "webgpu";

/** One device for a file's tests, so that they share compiled shaders. In CI a missing adapter is a failure. */
export let device = (await openDevice().catch((error) => {
  if (process.env.CI || !isArrayError(error, "device")) throw error;
  process.stderr.write(`Skipping the GPU tests in one file: ${error.message}\n`);
})) as GpuDevice;
afterAll(() => device?.close());

export const describeOnGpu = describe.skipIf(!device);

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
