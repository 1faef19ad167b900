import { COMPUTE_STAGE, ELEMENT_BYTES, PARAMS_ALIGNMENT } from "./constants";
import type { Fault } from "./faults";
import { DEFAULT_THREADS, HEADER, type Kernel, type ParamType, toWgsl } from "./shader";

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

export function compile(device: GPUDevice, { key: label, write }: Kernel): Pipeline {
  const shader = write();
  const { updates = false, refuses } = shader;
  const [reads, writes] = [Object.keys(shader.reads ?? {}), Object.keys(shader.writes)];
  const params = Object.entries(shader.params);
  const paramsBytes =
    Math.ceil(((HEADER.length + params.length) * ELEMENT_BYTES) / PARAMS_ALIGNMENT) * PARAMS_ALIGNMENT;
  const written = [...reads.map(() => false), ...writes.map(() => true)];
  if (updates || refuses) written.push(!updates);
  const bindings: GPUBufferBindingLayout[] = [
    { type: "uniform", hasDynamicOffset: true, minBindingSize: paramsBytes },
    ...written.map((isWritten) => ({ type: isWritten ? "storage" : "read-only-storage" }) as const),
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
    layoutKey: `${paramsBytes}:${written.map(Number).join("")}`,
    buffers: [...reads, ...writes],
    readCount: reads.length,
    params,
    paramsBytes,
    perGroup: shader.threads ? 1 : DEFAULT_THREADS,
    updates,
    refuses,
  };
}
