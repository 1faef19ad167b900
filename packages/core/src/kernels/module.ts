import type { Heap } from "./heap";
import { bytesOfText, compileWasm, withSharedMemory } from "./wasm";

/** A function of a module. Its arguments are addresses, sizes and other numbers. */
export type Kernel = (...args: number[]) => number;

/** A module as compiled for one sort of memory. Workers compile its bytes for themselves. */
export interface Compiled {
  readonly id: number;
  readonly bytes: Uint8Array;
  readonly module: object;
}

/** A module on one heap. */
export interface Instance<Name extends string> extends Compiled {
  readonly kernels: Record<Name, Kernel>;
  readonly names: readonly string[];
}

/** A WebAssembly module whose only import is `env.memory`, and which keeps no state between calls. */
export interface KernelModule<Name extends string = string> {
  /** `undefined` where the runtime lacks its features or forbids WebAssembly. */
  compile(shared: boolean): Compiled | undefined;
  instanceIn(heap: Heap): Instance<Name> | undefined;
}

let modules = 0;

/**
 * A module from its bytes, or from the text that the build wrote. It is compiled on first use, and instantiated once on
 * each heap.
 */
export function kernelModule<Name extends string>(source: Uint8Array | string): KernelModule<Name> {
  const instances = new WeakMap<Heap, Instance<Name>>();
  /** For a private and for a shared memory. `null` means that it failed. */
  const compiled: (Compiled | null)[] = [];

  function attempt(shared: boolean, fused: boolean): Compiled | undefined {
    const original = typeof source === "string" ? bytesOfText(source, fused) : source;
    const bytes = shared ? withSharedMemory(original) : original;
    const module = compileWasm(bytes);
    return module && { id: ++modules, bytes, module };
  }

  function compile(shared: boolean): Compiled | undefined {
    if (compiled[+shared] === undefined)
      compiled[+shared] = attempt(shared, true) ?? attempt(shared, false) ?? null;
    return compiled[+shared] ?? undefined;
  }

  function instantiate(heap: Heap): Instance<Name> | undefined {
    const code = compile(heap.kind === "shared");
    if (!code) return undefined;
    const { exports } = new WebAssembly.Instance(code.module, {
      env: { memory: heap.memory as WebAssembly.Memory },
    });
    const instance = { ...code, kernels: exports as Record<Name, Kernel>, names: Object.keys(exports) };
    instances.set(heap, instance);
    return instance;
  }

  return { compile, instanceIn: (heap) => instances.get(heap) ?? instantiate(heap) };
}
