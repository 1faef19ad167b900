import { fail, strict } from "@structured-arrays/core/protocol";
import { WebGpuDevice } from "./device";
import type { GpuDevice, OpenOptions } from "./types";

/** Dawn aborts the process if this is collected while anything made from it lives, so it is never dropped. */
let dawn: Promise<GPU> | undefined;

async function loadDawn(name: string): Promise<GPU> {
  try {
    // The name is a variable so that bundlers for browsers leave the native module alone.
    const { create } = await import(/* webpackIgnore: true */ /* @vite-ignore */ name);
    return create([]);
  } catch (error) {
    const advice =
      "in Node, run `npm install webgpu`; in a browser, use one with WebGPU, over https or localhost";
    return fail("device", "openDevice", `WebGPU is not available; ${advice} (${(error as Error).message})`);
  }
}

const RAISED_LIMITS = [
  "maxBufferSize",
  "maxStorageBufferBindingSize",
  "maxStorageBuffersPerShaderStage",
  "maxComputeInvocationsPerWorkgroup",
  "maxComputeWorkgroupSizeX",
] as const;

async function requestDevice(): Promise<GPUDevice> {
  if (!globalThis.navigator?.gpu) dawn ??= loadDawn("webgpu");
  const gpu = globalThis.navigator?.gpu ?? (await dawn);
  const options = { powerPreference: "high-performance" } as const;
  // Older GPUs, which have only OpenGL ES or Direct3D 11, offer the compatibility level alone.
  const adapter =
    (await gpu.requestAdapter(options)) ??
    (await gpu.requestAdapter({ ...options, featureLevel: "compatibility" }));
  if (!adapter) {
    const advice =
      "install your GPU's driver (on Linux, a Vulkan loader and driver), or SwiftShader or lavapipe to emulate one";
    return fail("device", "openDevice", `found no GPU adapter; ${advice}`);
  }
  // A device that does not ask gets 128 MiB an array, whatever the adapter can do.
  const requiredLimits = Object.fromEntries(RAISED_LIMITS.map((name) => [name, adapter.limits[name]]));
  return adapter
    .requestDevice({ requiredLimits })
    .catch((error) => fail("device", "openDevice", `the adapter gave no device: ${error.message}`));
}

/**
 * Opens a GPU: through `navigator.gpu` where there is one, and in Node through the `webgpu` package. Rejects
 * with `device`, saying what to install, if there is no adapter. Shaders are compiled on first use.
 * @example
 * const device = await openDevice();
 * const x = device.upload(dense([[1, 2], [3, 4]]));
 * toArray(await device.download(matmul(x, x))); // => [[7, 10], [15, 22]]
 * await device.close();
 */
export const openDevice: (options?: OpenOptions) => Promise<GpuDevice> = /* @__PURE__ */ strict(
  "openDevice({ device })",
  async ({ device }: OpenOptions = {}) => {
    if (device === undefined) return new WebGpuDevice(await requestDevice(), true);
    if (!device?.queue)
      fail("device", "openDevice", "`device` is not a GPUDevice; get one from adapter.requestDevice()");
    return new WebGpuDevice(device as GPUDevice, false);
  },
);
