// Times this library beside tfjs-webgpu and jax-js on whatever adapter is present, after checking that their
// answers agree. Run it with `npm run bench -- gpu [workload pattern]`.
import { openDevice } from "@structured-arrays/gpu";
import { create, globals } from "webgpu";
import { jaxLibrary } from "./gpu/jax";
import { compare } from "./gpu/measure";
import { ourLibrary } from "./gpu/ours";
import { tfjsLibrary } from "./gpu/tfjs";
import { workloads } from "./gpu/workloads";

async function main(pattern: RegExp): Promise<number> {
  const gpu = create([]);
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
