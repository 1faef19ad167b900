import { PARAMS_BYTES, PARAMS_USAGE } from "./constants";
import type { Pipeline } from "./pipelines";
import type { Slot } from "./pool";

interface Dispatch {
  readonly pipeline: Pipeline;
  readonly slots: readonly Slot[];
  readonly columns: number;
  readonly rows: number;
}

const CAPACITY = 256;
const BIND_GROUPS_KEPT = 4096;
const WORDS = PARAMS_BYTES / 4;

/** Dispatches that wait to go to the device in one pass, with all their parameters in one write. */
export class Batch {
  private readonly dispatches: Dispatch[] = [];
  private readonly integers = new Int32Array(CAPACITY * WORDS);
  private readonly floats = new Float32Array(this.integers.buffer);
  private params: GPUBuffer | undefined;
  private readonly bindGroups = new Map<string, GPUBindGroup>();

  constructor(private readonly device: GPUDevice) {}

  get isEmpty(): boolean {
    return this.dispatches.length === 0;
  }

  get isFull(): boolean {
    return this.dispatches.length === CAPACITY;
  }

  add(dispatch: Dispatch, count: number, args: Readonly<Record<string, unknown>>): void {
    let word = this.dispatches.length * WORDS;
    this.integers[word++] = count;
    for (const [name, type] of dispatch.pipeline.params) {
      (type === "f32" ? this.floats : this.integers)[word++] = args[name] as number;
    }
    this.dispatches.push(dispatch);
  }

  submit(): void {
    const dispatches = this.dispatches.splice(0);
    this.params ??= this.device.createBuffer({ size: this.integers.byteLength, usage: PARAMS_USAGE });
    this.device.queue.writeBuffer(this.params, 0, this.integers, 0, dispatches.length * WORDS);
    const encoder = this.device.createCommandEncoder();
    const pass = encoder.beginComputePass();
    let current: Pipeline | undefined;
    for (let i = 0; i < dispatches.length; i++) {
      const { pipeline, slots, columns, rows } = dispatches[i];
      if (pipeline !== current) pass.setPipeline(pipeline.compiled);
      current = pipeline;
      pass.setBindGroup(0, this.bindGroup(pipeline, slots, this.params), [i * PARAMS_BYTES]);
      pass.dispatchWorkgroups(columns, rows);
    }
    pass.end();
    this.device.queue.submit([encoder.finish()]);
  }

  forgetBindGroups(): void {
    this.bindGroups.clear();
  }

  destroy(): void {
    this.params?.destroy();
    this.forgetBindGroups();
  }

  /** Layouts with the same counts of reads and writes are equivalent, so pipelines share their bind groups. */
  private bindGroup(
    { layout, readCount }: Pipeline,
    slots: readonly Slot[],
    params: GPUBuffer,
  ): GPUBindGroup {
    let key = `${readCount}`;
    for (const slot of slots) key += ` ${slot.id}`;
    let group = this.bindGroups.get(key);
    if (group) return group;
    if (this.bindGroups.size === BIND_GROUPS_KEPT) this.forgetBindGroups();
    const resources = [{ buffer: params, size: PARAMS_BYTES }, ...slots.map(({ buffer }) => ({ buffer }))];
    const entries = resources.map((resource, binding) => ({ binding, resource }));
    group = this.device.createBindGroup({ layout, entries });
    this.bindGroups.set(key, group);
    return group;
  }
}
