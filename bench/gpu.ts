// Times this library beside tfjs-webgpu and jax-js on whatever adapter is present, after checking that their
// answers agree. Run it with `npm run bench -- gpu [workload pattern]`.
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { openDevice } from "@structured-arrays/gpu";
import { create, globals } from "webgpu";
import { softwareAdapterEnv } from "../scripts/swiftshader.mjs";
import { jaxLibrary } from "./gpu/jax";
import { compare } from "./gpu/measure";
import { ourLibrary } from "./gpu/ours";
import { tfjsLibrary } from "./gpu/tfjs";
import { workloads } from "./gpu/workloads";

/** The Vulkan driver is chosen as a process starts, so the software adapter takes a new one. */
function rerunOnSoftware(): number {
  const env = process.env.VK_DRIVER_FILES ? undefined : softwareAdapterEnv();
  if (!env) throw new Error("There is no WebGPU adapter. Install your GPU's driver, or SwiftShader.");
  const args = [...process.execArgv, fileURLToPath(import.meta.url), ...process.argv.slice(2)];
  return spawnSync(process.execPath, args, { env: { ...process.env, ...env }, stdio: "inherit" }).status ?? 1;
}

async function main(pattern: RegExp): Promise<number> {
  const gpu = create([]);
  if (!(await gpu.requestAdapter())) return rerunOnSoftware();
  // The peers look for WebGPU where a browser keeps it.
  Object.assign(globalThis, globals);
  Object.defineProperty(globalThis, "navigator", { value: { gpu, userAgent: "" }, configurable: true });

  const device = await openDevice();
  const { name, software } = device.adapter;
  console.log(`Adapter: ${name}`);
  if (software)
    console.log("SOFTWARE ADAPTER: a CPU runs these shaders. The figures say nothing about hardware.");
  const ours = ourLibrary(device);
  const peers = [await tfjsLibrary(), await jaxLibrary()];
  let agreed = true;
  for (const workload of workloads(software)) {
    if (pattern.test(workload.name)) agreed = (await compare(workload, ours, peers, software)) && agreed;
  }
  await device.close();
  return agreed ? 0 : 1;
}

// The peers have no way to close their devices, which could keep the process alive.
process.exit(await main(new RegExp(process.argv[2] ?? "")));
