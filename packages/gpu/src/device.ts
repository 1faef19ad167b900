import {
  type AnyArray,
  type DenseData,
  type DeviceArray,
  elementsOf,
  type Family,
  type HostArray,
  type Primitive,
  type Rules,
  type Shape,
  showList,
  sizeOf,
  storedAt,
  strict,
  traceCall,
} from "@structured-arrays/core/protocol";
import { deviceDType, OnDevice, refuseRead } from "./arrays/base";
import { hostTwin, spread } from "./arrays/forms";
import { isLazyKind } from "./arrays/known";
import { checkArray, download, sendValues, upload } from "./arrays/transfer";
import { compilerFor } from "./jit/compiler";
import { project } from "./rules/project";
import { runVerb } from "./rules/run";
import type { Lease } from "./runtime/memory";
import { Runtime } from "./runtime/runtime";
import type { AdapterDescription, GpuDevice } from "./types";

/** The buffers of this device's arrays anywhere in a value. A traced array reaches all that its tracer has seen. */
function buffersIn(gpu: Runtime, value: unknown, followsTracers: boolean): Set<Lease | undefined> {
  const buffers = new Set<Lease | undefined>();
  // A set is walked as it grows, and meets no object twice.
  const reached = new Set([value]);
  for (const item of reached) {
    if (typeof item !== "object" || !item || ArrayBuffer.isView(item) || item instanceof WebGpuDevice)
      continue;
    if (item instanceof OnDevice) {
      if (item.gpu === gpu) buffers.add(item.buffer);
    } else if (followsTracers || !(item as AnyArray).tracer) {
      const children = item instanceof Map || item instanceof Set ? item.values() : Object.values(item);
      for (const child of children) if (typeof child === "object") reached.add(child);
    }
  }
  return buffers;
}

function describe({ adapterInfo: info }: GPUDevice): AdapterDescription {
  const name =
    info?.description || [info?.vendor, info?.architecture].filter(Boolean).join(" ") || "unnamed adapter";
  return { name, software: !!info?.isFallbackAdapter || /swiftshader|llvmpipe|lavapipe/i.test(name) };
}

const USAGES = {
  upload: "upload(x)",
  download: "download(x)",
  read: "read(x)",
  scope: "scope(f)",
  free: "free(tree)",
};

export class WebGpuDevice implements GpuDevice {
  readonly adapter: AdapterDescription;
  readonly rules: Rules = { any: (args, call) => runVerb(this.#gpu, args, call) };
  readonly compiler: unknown;
  readonly #gpu: Runtime;
  readonly #owned: GPUDevice | undefined;
  readonly #upload: Primitive<[AnyArray], []> = {
    name: "upload",
    run: (x: AnyArray) => this.upload(x),
    infer: ([{ shape, dtype }]) => ({ shape, dtype: deviceDType(dtype) }),
    host: ([x]) => this.upload(x),
    derivative: "refused",
    batch: "stacked",
    neverFails: true,
  };

  constructor(native: GPUDevice, isOwned: boolean) {
    this.adapter = describe(native);
    const family: Family = {
      version: 1,
      rules: this.rules,
      standard: (_, verb) => refuseRead(verb),
      project: (primal) => project(this.#gpu, primal),
    };
    this.#gpu = new Runtime(native, this, family, this.adapter.software);
    this.compiler = compilerFor(this.#gpu);
    this.#owned = isOwned ? native : undefined;
    for (const [name, usage] of Object.entries(USAGES) as [keyof typeof USAGES, string][]) {
      Object.defineProperty(this, name, {
        value: strict(usage, this[name].bind(this)),
        writable: true,
        configurable: true,
      });
    }
  }

  get liveBuffers(): number {
    return this.#gpu.pool.live;
  }

  get writes(): number {
    return this.#gpu.writes;
  }

  upload(x: AnyArray | DenseData | number): DeviceArray {
    this.#gpu.begin("upload");
    const array = checkArray(this.#gpu, x);
    if (array.tracer && array.device === this) return array as DeviceArray;
    // `jit` must send the values in each call, as they may have changed, and a scope may have freed the last ones.
    const traced = !array.device && traceCall(this.#upload, [array], []);
    return (traced as DeviceArray | undefined) || this.#gpu.produce("upload", () => upload(this.#gpu, array));
  }

  persistent(shape: Shape, values?: AnyArray): DeviceArray {
    const gpu = this.#gpu;
    // A lazy parameter is sent, and not made by a shader, so that it outlives a first step that fails.
    const make = () =>
      values && isLazyKind(values)
        ? sendValues(gpu, "float64", shape, elementsOf(gpu.verb, hostTwin(values)).data)
        : spread(gpu, values ? upload(gpu, values) : 0, shape, "float32");
    const array = gpu.memory.detach(() => gpu.produce("persistent", make));
    // The array is complete, so a later write that fails must leave it as it is.
    gpu.queue.beginStep();
    return array;
  }

  ifUndone(undo: () => void): void {
    this.#gpu.queue.ifUndone(undo);
  }

  async download(x: AnyArray): Promise<HostArray> {
    const gpu = this.#gpu;
    gpu.begin("download");
    if (x?.tracer) gpu.refuse("autodiff", "cannot read a traced array; return it from grad's function first");
    if (typeof x?.kind !== "string")
      gpu.refuse("dtype", `expected one array, got ${Array.isArray(x) ? "a list" : typeof x}`);
    return x.device ? download(gpu, x) : (x as HostArray);
  }

  async read(x: AnyArray | number): Promise<number> {
    if (typeof x === "number") return x;
    this.#gpu.begin("read");
    if (x?.shape && sizeOf(x.shape) !== 1)
      this.#gpu.refuse("shape", `${showList(x.shape)} is not one number; use download`);
    return storedAt(await this.download(x), 0) ?? 0;
  }

  scope<T>(f: () => T): T {
    const gpu = this.#gpu;
    gpu.begin("scope");
    if ((f as { [Symbol.toStringTag]?: string })?.[Symbol.toStringTag] === "AsyncFunction") {
      gpu.refuse("device", "cannot follow an async function; return the arrays, and await outside the scope");
    }
    const isStep = gpu.memory.depth === 0;
    if (isStep) gpu.queue.beginStep();
    const result = gpu.memory.scope((keep) => {
      const value = f();
      for (const buffer of buffersIn(gpu, value, true)) keep.add(buffer);
      return value;
    });
    if (isStep) gpu.queue.endStep();
    return result;
  }

  free(arrays: unknown): void {
    for (const buffer of buffersIn(this.#gpu, arrays, false)) if (buffer) this.#gpu.memory.free(buffer);
    this.#gpu.queue.scheduleEnd();
  }

  async finish(): Promise<void> {
    this.#gpu.begin("finish");
    await this.#gpu.read(undefined, 0);
  }

  async close(): Promise<void> {
    await this.#gpu.close();
    this.#owned?.destroy();
  }
}
