import { type Device, type ErrorCode, type Family, fail, MAX_STORED } from "@structured-arrays/core/protocol";
import { ELEMENT_BYTES, PARAMS_BYTES } from "./constants";
import { Faults } from "./faults";
import { type Lease, Memory } from "./memory";
import { bindingsOf, compile, type Pipeline, paramsBytesOf } from "./pipelines";
import { Pool, type Slot } from "./pool";
import { Queue } from "./queue";
import type { Kernel } from "./shader";

/** A shader's buffers and parameters, by name. Those that it does not declare are ignored. */
export type Arguments = Record<string, Lease | number | undefined>;

/** Moving one element through memory takes a GPU about as long as this many multiplications. */
export const WORK_PER_ELEMENT = 32;

/** The one launcher: every buffer, dispatch and read passes through it, and through its checks. */
export class Runtime {
  /** The call in progress, which errors name. */
  verb = "openDevice";
  writes = 0;
  readonly faults: Faults;
  readonly pool: Pool;
  readonly memory: Memory;
  readonly queue: Queue;
  /** The largest power of two that a workgroup's threads may number. */
  readonly mostThreads: number;
  /** How many buffers one shader may read and write. */
  readonly mostBuffers: number;
  private closed = false;
  private readonly pipelines = new Map<string, Pipeline>();
  private readonly largestBytes: number;

  constructor(
    private readonly native: GPUDevice,
    /** What arrays give as their `device` and `family`. */
    readonly device: Device,
    readonly family: Family,
    /** Whether a CPU runs the shaders, which then avoid barriers. */
    readonly software: boolean,
  ) {
    const { limits } = native;
    // Shaders index with 32 bits, and move whole `vec4`s.
    const largest = Math.min(limits.maxBufferSize, limits.maxStorageBufferBindingSize, 2 * MAX_STORED);
    this.largestBytes = largest - (largest % 16);
    const threads = Math.min(limits.maxComputeInvocationsPerWorkgroup, limits.maxComputeWorkgroupSizeX);
    this.mostThreads = 2 ** Math.floor(Math.log2(threads));
    this.mostBuffers = limits.maxStorageBuffersPerShaderStage;
    this.faults = new Faults(native);
    this.pool = new Pool(native, this.faults, this.largestBytes);
    this.memory = new Memory(this.pool);
    this.queue = new Queue(native, this.faults, this.pool, software);
  }

  refuse(code: ErrorCode, problem: string): never {
    return fail(code, this.verb, problem);
  }

  begin(verb: string): void {
    this.verb = verb;
    if (this.closed) this.refuse("device", "the device is closed; open a new one");
  }

  /** Runs a call that makes one array, and frees its temporaries. */
  produce<T extends { buffer: Lease | undefined }>(
    verb: string,
    make: (keep: Set<Lease | undefined>) => T,
  ): T {
    this.begin(verb);
    return this.memory.scope((keep) => {
      const result = make(keep);
      keep.add(result.buffer);
      return result;
    });
  }

  slotOf(lease: Lease): Slot {
    const problem = "an array was used after it was freed; return it from device.scope to keep it";
    return lease.slot ?? this.refuse("device", problem);
  }

  /** The size of a buffer of this many elements, if the device can hold one. */
  checkLength(length: number): number {
    const bytes = length * ELEMENT_BYTES;
    if (bytes <= this.largestBytes) return bytes;
    const limit = this.largestBytes / ELEMENT_BYTES;
    return this.refuse("limit", `cannot store ${length} elements in one array; this device allows ${limit}`);
  }

  /** Room for `length` elements, with stale contents. */
  allocate(length: number, unusedSince = Number.POSITIVE_INFINITY): Lease {
    const bytes = this.checkLength(length);
    const idle = this.pool.take(bytes, unusedSince);
    if (!idle) this.queue.submitEarlierSteps();
    return this.memory.lease(idle ?? this.pool.create(bytes));
  }

  write(data: Float32Array | Int32Array): Lease {
    // The write overtakes the dispatches that wait to be submitted, so it needs a buffer which they do not use.
    const lease = this.allocate(data.length, this.queue.submitted);
    if (data.length === 0) return lease;
    const slot = this.slotOf(lease);
    // Dawn crashes the process on a view of a SharedArrayBuffer.
    const source = data.buffer[Symbol.toStringTag] === "SharedArrayBuffer" ? data.slice() : data;
    const send = () => this.native.queue.writeBuffer(slot.buffer, 0, source as GPUAllowSharedBufferSource);
    // Only an invalid buffer can fail the write, and an error scope costs more than a small write does.
    if (slot.isSound) send();
    else {
      this.faults.watch(["validation"], send, (cause) => {
        slot.fault ??= cause;
        slot.isSound = !cause;
      });
    }
    return lease;
  }

  /**
   * Records a dispatch of `count` items or, for a shader that sets `threads`, of `count` workgroups. `work` is
   * what it costs in multiplications, which by default allows for a few elements an item.
   */
  launch(kernel: Kernel, count: number, args: Arguments, work = count * 4 * WORK_PER_ELEMENT): void {
    if (count === 0) return;
    const pipeline = this.pipelineOf(kernel);
    const { buffers, readCount, updates, refuses } = pipeline;
    const slots = buffers.map((name) => this.slotOf(args[name] as Lease));
    const fault = slots.find((slot) => slot.fault)?.fault;
    if (!fault) {
      const refusal = refuses && { ...refuses, problem: `in ${this.verb}, ${refuses.problem}` };
      this.queue.record(pipeline, slots, count, work, args, refusal);
    } else if (updates) this.refuse(fault.code, `an operand comes from work that failed: ${fault.problem}`);
    else for (const slot of slots.slice(readCount)) slot.fault = fault;
  }

  /** The first `length` elements as they are now, once all earlier work is known to have succeeded. */
  read(lease: Lease | undefined, length: number): Promise<ArrayBuffer> {
    return this.queue.read(this.verb, lease && this.slotOf(lease), length * ELEMENT_BYTES);
  }

  /** Refuses further calls at once, and destroys every buffer when the reads in progress have ended. */
  async close(): Promise<void> {
    this.closed = true;
    await this.queue.close();
    this.pool.destroy();
    this.pipelines.clear();
  }

  private pipelineOf(kernel: Kernel): Pipeline {
    let pipeline = this.pipelines.get(kernel.key);
    if (!pipeline) {
      const shader = kernel.write();
      const buffers = bindingsOf(shader).length;
      if (buffers > this.mostBuffers)
        this.refuse(
          "limit",
          `cannot use ${buffers} arrays in one shader; this device allows ${this.mostBuffers}`,
        );
      if (paramsBytesOf(shader) > PARAMS_BYTES)
        this.refuse("limit", "the operands have too many separate axes");
      pipeline = this.faults.watch(["validation", "internal"], () =>
        compile(this.native, kernel.key, shader),
      );
      this.pipelines.set(kernel.key, pipeline);
    }
    return pipeline;
  }
}
