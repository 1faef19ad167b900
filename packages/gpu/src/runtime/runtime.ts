import { type Device, type ErrorCode, type Family, fail, MAX_STORED } from "@structured-arrays/core/protocol";
import { Batch } from "./batch";
import { ELEMENT_BYTES } from "./constants";
import { Faults } from "./faults";
import { type Lease, Memory } from "./memory";
import { compile, type Pipeline } from "./pipelines";
import { Pool, type Slot } from "./pool";
import { Reader } from "./reader";
import type { Kernel } from "./shader";

/** A shader's buffers and parameters, by name. Those that it does not declare are ignored. */
export type Arguments = Record<string, Lease | number | undefined>;

/** The one launcher: every buffer, dispatch and read passes through it, and through its checks. */
export class Runtime {
  /** The call in progress, which errors name. */
  verb = "openDevice";
  writes = 0;
  readonly pool: Pool;
  readonly memory: Memory;
  private closed = false;
  private readonly faults: Faults;
  private readonly batch: Batch;
  /** The number of the batch that is being recorded. */
  private serial = 0;
  private flushScheduled = false;
  private readonly pipelines = new Map<string, Pipeline>();
  private readonly reader: Reader;
  private readonly largestBytes: number;
  private readonly widestDispatch: number;

  constructor(
    private readonly native: GPUDevice,
    /** What arrays give as their `device` and `family`. */
    readonly device: Device,
    readonly family: Family,
    /** Whether a CPU runs the shaders, which then avoid barriers. */
    readonly software: boolean,
  ) {
    const { maxBufferSize, maxStorageBufferBindingSize, maxComputeWorkgroupsPerDimension } = native.limits;
    // Shaders index with 32 bits, and move whole `vec4`s.
    const largest = Math.min(maxBufferSize, maxStorageBufferBindingSize, 2 * MAX_STORED);
    this.largestBytes = largest - (largest % 16);
    this.widestDispatch = maxComputeWorkgroupsPerDimension;
    this.faults = new Faults(native);
    this.pool = new Pool(native, this.faults, this.largestBytes);
    this.memory = new Memory(this.pool);
    this.batch = new Batch(native);
    this.reader = new Reader(native, this.faults);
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
  allocate(length: number, unusedSince?: number): Lease {
    return this.memory.lease(this.pool.take(this.checkLength(length), unusedSince));
  }

  write(data: Float32Array | Int32Array): Lease {
    // The write overtakes the batch that is being recorded, so it needs a buffer which that batch does not use.
    const lease = this.allocate(data.length, this.serial);
    const { buffer } = this.slotOf(lease);
    // Dawn crashes the process on a view of a SharedArrayBuffer.
    const source = data.buffer[Symbol.toStringTag] === "SharedArrayBuffer" ? data.slice() : data;
    if (data.length > 0) this.native.queue.writeBuffer(buffer, 0, source as GPUAllowSharedBufferSource);
    return lease;
  }

  /** Records a dispatch of `count` items or, for a shader that sets `threads`, of `count` workgroups. */
  launch(kernel: Kernel, count: number, args: Arguments): void {
    if (count === 0) return;
    const pipeline = this.pipelineOf(kernel);
    const groups = Math.ceil(count / pipeline.perGroup);
    const rows = Math.ceil(groups / this.widestDispatch);
    if (rows > this.widestDispatch) this.refuse("limit", `cannot dispatch ${groups} workgroups`);
    const slots = pipeline.buffers.map((name) => this.slotOf(args[name] as Lease));
    let fault: Slot["fault"];
    for (let i = 0; i < slots.length; i++) {
      const slot = slots[i];
      fault ??= slot.fault;
      slot.used = this.serial;
      if (i < pipeline.readCount) continue;
      slot.written = this.serial;
      slot.fault = fault;
    }
    this.batch.add({ pipeline, slots, columns: Math.ceil(groups / rows), rows }, count, args);
    if (this.batch.isFull) this.flush();
    else if (!this.flushScheduled) this.scheduleFlush();
  }

  /** Submits what has been recorded. */
  flush(): void {
    if (this.batch.isEmpty) return;
    const serial = this.serial++;
    this.faults.watch(
      ["validation"],
      () => this.batch.submit(),
      (cause) => this.pool.spoil(cause, serial),
    );
    if (this.pool.trim(this.serial)) this.batch.forgetBindGroups();
  }

  /** The first `length` elements as they are now, once all earlier work is known to have succeeded. */
  read(lease: Lease | undefined, length: number): Promise<ArrayBuffer> {
    const slot = lease && this.slotOf(lease);
    this.flush();
    return this.reader.read(this.verb, slot, length * ELEMENT_BYTES);
  }

  /** Refuses further calls at once, and destroys every buffer when the reads in progress have ended. */
  async close(): Promise<void> {
    this.flush();
    this.closed = true;
    await this.reader.drain();
    this.pool.destroy();
    this.batch.destroy();
    this.pipelines.clear();
  }

  private scheduleFlush(): void {
    this.flushScheduled = true;
    queueMicrotask(() => {
      this.flushScheduled = false;
      this.flush();
    });
  }

  private pipelineOf(kernel: Kernel): Pipeline {
    let pipeline = this.pipelines.get(kernel.key);
    if (!pipeline) {
      pipeline = this.faults.watch(["validation", "internal"], () => compile(this.native, kernel));
      this.pipelines.set(kernel.key, pipeline);
    }
    return pipeline;
  }
}
