import { PARAMS_ALIGNMENT, PARAMS_BYTES, PARAMS_USAGE, STATUS_BYTES, STATUS_USAGE } from "./constants";
import type { Pipeline } from "./pipelines";
import type { Slot } from "./pool";

/** The workgroups of a launch from `firstGroup` on, as far as its item or workgroup `end`. */
export interface Dispatch {
  readonly pipeline: Pipeline;
  readonly slots: readonly Slot[];
  readonly firstGroup: number;
  readonly groups: number;
  readonly end: number;
  readonly work: number;
}

/** Room for the parameters of 256 ordinary dispatches. */
const CAPACITY_BYTES = 256 * PARAMS_ALIGNMENT;
const BIND_GROUPS_KEPT = 4096;

/** Each submission ends by counting itself. If one is rejected, the count falls behind, which updates notice. */
const COUNTER = `
@group(0) @binding(0) var<storage, read_write> submissions: u32;
@compute @workgroup_size(1) fn main() { submissions++; }`;

function createResources(device: GPUDevice) {
  const params = device.createBuffer({ size: CAPACITY_BYTES + PARAMS_BYTES, usage: PARAMS_USAGE });
  const status = device.createBuffer({ size: STATUS_BYTES, usage: STATUS_USAGE });
  const compute = { module: device.createShaderModule({ code: COUNTER }), entryPoint: "main" };
  const counter = device.createComputePipeline({ layout: "auto", compute });
  const entries = [{ binding: 0, resource: { buffer: status } }];
  const counted = device.createBindGroup({ layout: counter.getBindGroupLayout(0), entries });
  return { params, status, counter, counted };
}

type Resources = ReturnType<typeof createResources>;

/** Dispatches that wait to go to the device in one pass, with all their parameters in one write. */
export class Batch {
  /** Roughly how many multiplications the dispatches are worth. */
  work = 0;
  hasUpdates = false;
  private readonly dispatches: Dispatch[] = [];
  private readonly integers = new Int32Array((CAPACITY_BYTES + PARAMS_BYTES) / 4);
  private readonly floats = new Float32Array(this.integers.buffer);
  private bytes = 0;
  private submitted = 0;
  private resources: Resources | undefined;
  private readonly bindGroups = new Map<string, GPUBindGroup>();
  private readonly widest: number;

  constructor(private readonly device: GPUDevice) {
    this.widest = device.limits.maxComputeWorkgroupsPerDimension;
  }

  get length(): number {
    return this.dispatches.length;
  }

  get isFull(): boolean {
    return this.bytes >= CAPACITY_BYTES;
  }

  get status(): GPUBuffer | undefined {
    return this.resources?.status;
  }

  add(dispatch: Dispatch, stamp: number, args: Readonly<Record<string, unknown>>): void {
    const { integers, floats } = this;
    const { params, paramsBytes, updates } = dispatch.pipeline;
    let word = this.bytes / 4;
    integers[word++] = dispatch.end;
    integers[word++] = dispatch.firstGroup;
    integers[word++] = updates ? this.submitted : stamp;
    for (const [name, type] of params) (type === "f32" ? floats : integers)[word++] = args[name] as number;
    this.dispatches.push(dispatch);
    this.bytes += paramsBytes;
    this.work += dispatch.work;
    this.hasUpdates ||= updates;
  }

  submit(): void {
    const { device, bytes } = this;
    const dispatches = this.dispatches.splice(0);
    this.bytes = this.work = 0;
    this.hasUpdates = false;
    this.submitted++;
    this.resources ??= createResources(device);
    const { resources } = this;
    device.queue.writeBuffer(resources.params, 0, this.integers, 0, bytes / 4);
    const encoder = device.createCommandEncoder();
    const pass = encoder.beginComputePass();
    let current: Pipeline | undefined;
    let offset = 0;
    for (const { pipeline, slots, groups } of dispatches) {
      if (pipeline !== current) pass.setPipeline(pipeline.compiled);
      current = pipeline;
      pass.setBindGroup(0, this.bindGroup(pipeline, slots, resources), [offset]);
      const rows = Math.ceil(groups / this.widest);
      pass.dispatchWorkgroups(Math.ceil(groups / rows), rows);
      offset += pipeline.paramsBytes;
    }
    pass.setPipeline(resources.counter);
    pass.setBindGroup(0, resources.counted);
    pass.dispatchWorkgroups(1);
    pass.end();
    device.queue.submit([encoder.finish()]);
  }

  forgetBindGroups(): void {
    this.bindGroups.clear();
  }

  /** Destroys the buffers. The next submission makes new ones, and so starts with a clean status. */
  reset(): void {
    this.resources?.params.destroy();
    this.resources?.status.destroy();
    this.resources = undefined;
    this.submitted = 0;
    this.forgetBindGroups();
  }

  private bindGroup(pipeline: Pipeline, slots: readonly Slot[], { params, status }: Resources): GPUBindGroup {
    let key = pipeline.layoutKey;
    for (const slot of slots) key += ` ${slot.id}`;
    let group = this.bindGroups.get(key);
    if (group) return group;
    if (this.bindGroups.size === BIND_GROUPS_KEPT) this.forgetBindGroups();
    const entries = [
      { buffer: params, size: pipeline.paramsBytes },
      ...slots.map(({ buffer }) => ({ buffer })),
      ...(pipeline.updates || pipeline.refuses ? [{ buffer: status }] : []),
    ].map((resource, binding) => ({ binding, resource }));
    group = this.device.createBindGroup({ layout: pipeline.layout, entries });
    this.bindGroups.set(key, group);
    return group;
  }
}
