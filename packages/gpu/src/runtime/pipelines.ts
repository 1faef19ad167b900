import { COMPUTE_STAGE, PARAMS_BYTES } from "./constants";
import { DEFAULT_THREADS, type Kernel, type ParamType, toWgsl } from "./shader";

/** A compiled kernel, with what the launcher needs to bind its arguments. */
export interface Pipeline {
  readonly compiled: GPUComputePipeline;
  readonly layout: GPUBindGroupLayout;
  /** Buffer names in binding order: the first `readCount` are read, and the rest are written. */
  readonly buffers: readonly string[];
  readonly readCount: number;
  readonly params: readonly (readonly [name: string, type: ParamType])[];
  /** How many of a launch's `count` one workgroup covers. */
  readonly perGroup: number;
}

export function compile(device: GPUDevice, { key: label, write }: Kernel): Pipeline {
  const shader = write();
  const reads = Object.keys(shader.reads ?? {});
  const buffers = [...reads, ...Object.keys(shader.writes)];
  const bindings: GPUBufferBindingLayout[] = [
    { type: "uniform", hasDynamicOffset: true, minBindingSize: PARAMS_BYTES },
    ...buffers.map((_, i) => ({ type: i < reads.length ? "read-only-storage" : "storage" }) as const),
  ];
  const layout = device.createBindGroupLayout({
    entries: bindings.map((buffer, binding) => ({ binding, visibility: COMPUTE_STAGE, buffer })),
  });
  const compiled = device.createComputePipeline({
    label,
    layout: device.createPipelineLayout({ bindGroupLayouts: [layout] }),
    compute: { module: device.createShaderModule({ label, code: toWgsl(shader) }), entryPoint: "main" },
  });
  const perGroup = shader.threads ? 1 : DEFAULT_THREADS;
  return {
    compiled,
    layout,
    buffers,
    readCount: reads.length,
    params: Object.entries(shader.params),
    perGroup,
  };
}
