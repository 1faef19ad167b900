import { appendFileSync } from "node:fs";
import { type GpuDevice, openDevice } from "@structured-arrays/gpu";
import { afterAll, beforeAll, describe, expect, onTestFinished } from "vitest";

const webgpu: GPU = globalThis.navigator?.gpu ?? (await import("webgpu")).create([]);

/** A device with the least limits that its feature level allows. It lists its shaders in any `SHADER_LOG`. */
async function nativeDevice(featureLevel = "core"): Promise<GPUDevice> {
  const native = (await (await webgpu.requestAdapter({ featureLevel }))?.requestDevice()) as GPUDevice;
  const log = process.env.SHADER_LOG;
  if (log) {
    intercept(native, "createComputePipeline", (create) => (descriptor) => {
      appendFileSync(log, `${descriptor.label?.split("(")[0]}\n`);
      return create(descriptor);
    });
  }
  return native;
}

const weakest = await nativeDevice("compatibility");
if (!weakest && process.env.CI) throw new Error("found no GPU adapter");
if (!weakest) process.stderr.write("Skipping the GPU tests in one file: found no GPU adapter\n");

/** One device for a file's tests, so that they share compiled shaders. It has the limits of a compatibility device. */
export let device = (weakest && (await openDevice({ device: weakest }))) as GpuDevice;
afterAll(async () => {
  await device?.close();
  weakest?.destroy();
});

export const describeOnGpu = describe.skipIf(!device);

/** Runs a suite on the adapter at hand with the shaders that each sort of device gets. */
export function describeEachTuning(name: string, suite: () => void): void {
  describeOnGpu.each(["core", "compatibility", "software"])(`${name}, tuned for a %s device`, (tuning) => {
    beforeAll(async () => {
      const usual = device;
      const native = await nativeDevice(tuning === "compatibility" ? tuning : "core");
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

/** Makes a method of a WebGPU object go through `replace` for the rest of its life. */
export function intercept<Owner extends object, Name extends keyof Owner>(
  owner: Owner,
  name: Name,
  replace: (original: Owner[Name]) => Owner[Name],
): void {
  const value = replace((owner[name] as () => unknown).bind(owner) as Owner[Name]);
  Object.defineProperty(owner, name, { value, configurable: true });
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
  dispatches: number;
  /** In arrays that have not been destroyed. */
  bytesHeld: number;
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
    dispatches: 0,
    bytesHeld: 0,
  };
  const count = (owner: object, method: string, note: (...args: never[]) => void) =>
    intercept(owner as Record<string, (...args: never[]) => unknown>, method, (original) => (...args) => {
      note(...args);
      return original(...args);
    });
  const { queue } = native;
  Object.defineProperty(native, "queue", { value: queue });
  count(queue, "writeBuffer", (_, __, data: Int32Array, ___, length = data.length as never) => {
    traffic.bytesWritten += 4 * length;
  });
  count(queue, "submit", (commands: unknown[]) => {
    traffic.submissions += commands.length;
  });
  intercept(native, "createBuffer", (create) => (descriptor) => {
    const buffer = create(descriptor);
    if (descriptor.usage & 1) traffic.readbacks++;
    else {
      traffic.buffersMade++;
      traffic.bytesHeld += descriptor.size;
      count(buffer, "destroy", () => {
        traffic.bytesHeld -= descriptor.size;
      });
    }
    return buffer;
  });
  count(native, "createComputePipeline", () => traffic.pipelines++);
  intercept(native, "createCommandEncoder", (create) => () => {
    const encoder = create();
    intercept(encoder, "beginComputePass", (begin) => () => {
      const pass = begin();
      count(pass, "dispatchWorkgroups", () => traffic.dispatches++);
      return pass;
    });
    return encoder;
  });
  count(native, "createBindGroup", () => traffic.bindGroups++);
  const gpu = await openDevice({ device: native });
  onTestFinished(async () => {
    await gpu.close();
    native.destroy();
  });
  return { gpu, native, traffic };
}
