import { COMPUTE_STAGE, ELEMENT_BYTES, PARAMS_ALIGNMENT } from "./constants";
import type { Fault } from "./faults";
import { DEFAULT_THREADS, HEADER, type ParamType, type Shader, toWgsl } from "./shader";

/** A compiled kernel, with what the launcher needs to bind its arguments. */
export interface Pipeline {
  readonly compiled: GPUComputePipeline;
  readonly layout: GPUBindGroupLayout;
  /** Equal for equivalent layouts, so that pipelines can share their bind groups. */
  readonly layoutKey: string;
  /** Buffer names in binding order: the first `readCount` are read, and the rest are written. */
  readonly buffers: readonly string[];
  readonly readCount: number;
  readonly params: readonly (readonly [name: string, type: ParamType])[];
  readonly paramsBytes: number;
  /** How many of a launch's `count` one workgroup covers. */
  readonly perGroup: number;
  readonly updates: boolean;
  readonly refuses: Fault | undefined;
}

/** For each storage buffer, whether the shader writes to it. The status buffer, if it is used, comes last. */
export function bindingsOf({ reads = {}, writes, refuses }: Shader): boolean[] {
  const status = refuses ? [true] : [];
  return [...Object.keys(reads).map(() => false), ...Object.keys(writes).map(() => true), ...status];
}

export function paramsBytesOf({ params }: Shader): number {
  const bytes = (HEADER.length + Object.keys(params).length) * ELEMENT_BYTES;
  return Math.ceil(bytes / PARAMS_ALIGNMENT) * PARAMS_ALIGNMENT;
}

export function compile(device: GPUDevice, label: string, shader: Shader): Pipeline {
  const { updates = false, refuses } = shader;
  const [reads, writes] = [Object.keys(shader.reads ?? {}), Object.keys(shader.writes)];
  const [written, paramsBytes] = [bindingsOf(shader), paramsBytesOf(shader)];
  const bindings: GPUBufferBindingLayout[] = [
    { type: "uniform", hasDynamicOffset: true, minBindingSize: paramsBytes },
    ...written.map((isWritten) => ({ type: isWritten ? "storage" : "read-only-storage" }) as const),
    ...(updates ? [{ type: "uniform" } as const] : []),
  ];
  const layout = device.createBindGroupLayout({
    entries: bindings.map((buffer, binding) => ({ binding, visibility: COMPUTE_STAGE, buffer })),
  });
  const compiled = device.createComputePipeline({
    label,
    layout: device.createPipelineLayout({ bindGroupLayouts: [layout] }),
    compute: { module: device.createShaderModule({ label, code: toWgsl(shader) }), entryPoint: "main" },
  });
  return {
    compiled,
    layout,
    layoutKey: `${paramsBytes}:${written.map(Number).join("")}:${+updates}`,
    buffers: [...reads, ...writes],
    readCount: reads.length,
    params: Object.entries(shader.params),
    paramsBytes,
    perGroup: shader.threads ? 1 : DEFAULT_THREADS,
    updates,
    refuses,
  };
}
