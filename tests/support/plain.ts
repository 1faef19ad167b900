import { vi } from "vitest";

/** A second copy of a module of the sources, in which no WebAssembly compiles, so that plain loops do all the work. */
export async function withoutWebAssembly<Module>(load: () => Promise<Module>): Promise<Module> {
  vi.resetModules();
  vi.doMock("../../packages/core/src/kernels/wasm", async (original) => ({
    ...(await original<object>()),
    compileWasm: () => undefined,
  }));
  const module = await load();
  vi.doUnmock("../../packages/core/src/kernels/wasm");
  return module;
}
