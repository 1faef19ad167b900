import { expect, vi } from "vitest";

/** Runs `f`, and fails if the typed arrays that it constructs add up to a megabyte. */
export function inLittleMemory(f) {
  let bytes = 0;
  for (const Type of [Uint8Array, Int32Array, Float32Array, Float64Array]) {
    const construct = (_, args) => {
      const array = new Type(...args);
      if (args[0] !== array.buffer) bytes += array.byteLength;
      return array;
    };
    vi.stubGlobal(Type.name, new Proxy(Type, { construct }));
  }
  try {
    return f();
  } finally {
    vi.unstubAllGlobals();
    expect(bytes).toBeLessThan(1e6);
  }
}
