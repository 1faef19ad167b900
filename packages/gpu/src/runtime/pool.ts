import { ARRAY_USAGE } from "./constants";
import type { Fault, Faults } from "./faults";

/** One `GPUBuffer`, which many arrays use in turn. */
export interface Slot {
  readonly id: number;
  readonly bytes: number;
  readonly buffer: GPUBuffer;
  /** The last batch of commands that used the buffer, and the last that wrote to it. */
  used: number;
  written: number;
  /** Why the contents cannot be trusted. */
  fault: Fault | undefined;
}

const SMALLEST_BYTES = 1024;
const COARSE_CLASSES_UP_TO = 2 ** 20;
const IDLE_BYTES_KEPT = 2 ** 28;
const IDLE_BATCHES_KEPT = 16;

/** Powers of two while that is cheap, then steps of an eighth. All are whole `vec4`s. */
function sizeClass(bytes: number): number {
  if (bytes <= SMALLEST_BYTES) return SMALLEST_BYTES;
  const power = 2 ** (32 - Math.clz32(bytes - 1));
  return power <= COARSE_CLASSES_UP_TO ? power : Math.ceil(bytes / (power / 16)) * (power / 16);
}

/** Recycles buffers by size. It hands out the oldest first, so that a loop meets the same bind groups again. */
export class Pool {
  live = 0;
  private readonly all = new Set<Slot>();
  /** By size, each list from newest to oldest. */
  private readonly idle = new Map<number, Slot[]>();
  private idleBytes = 0;
  private spoiled = false;
  private nextId = 0;

  constructor(
    private readonly device: GPUDevice,
    private readonly faults: Faults,
    private readonly largest: number,
  ) {}

  /** A buffer of at least this size that no batch from `unusedSince` on has used. */
  take(needed: number, unusedSince = Number.POSITIVE_INFINITY): Slot {
    const bytes = Math.min(sizeClass(needed), this.largest);
    const idle = this.idle.get(bytes) ?? [];
    this.live++;
    for (let i = idle.length - 1; i >= 0; i--) {
      const slot = idle[i];
      if (slot.used >= unusedSince || slot.fault) continue;
      idle.splice(i, 1);
      this.idleBytes -= bytes;
      slot.written = -1;
      return slot;
    }
    return this.create(bytes);
  }

  give(slot: Slot): void {
    let idle = this.idle.get(slot.bytes);
    if (!idle) {
      idle = [];
      this.idle.set(slot.bytes, idle);
    }
    let at = idle.length;
    for (; at > 0 && idle[at - 1].id < slot.id; at--) idle[at] = idle[at - 1];
    idle[at] = slot;
    this.live--;
    this.idleBytes += slot.bytes;
    this.spoiled ||= slot.fault !== undefined;
  }

  /** Marks all that a shader wrote in or after a failed batch. Other arrays keep their values. */
  spoil(fault: Fault, batch: number): void {
    for (const slot of this.all) if (slot.written >= batch) slot.fault ??= fault;
    this.spoiled = true;
  }

  /** Destroys idle buffers that are spoiled or long unused, and says if there were any. Call it between batches. */
  trim(batch: number): boolean {
    if (!this.spoiled && this.idleBytes <= IDLE_BYTES_KEPT) return false;
    const before = this.all.size;
    // After a fault, memory may be short: keep nothing.
    const keptSince = this.spoiled ? batch : batch - IDLE_BATCHES_KEPT;
    for (const [bytes, idle] of this.idle) {
      const kept = [];
      for (const slot of idle) {
        if (slot.used >= keptSince) kept.push(slot);
        else {
          slot.buffer.destroy();
          this.all.delete(slot);
          this.idleBytes -= bytes;
        }
      }
      this.idle.set(bytes, kept);
    }
    this.spoiled = false;
    return this.all.size < before;
  }

  destroy(): void {
    for (const slot of this.all) slot.buffer.destroy();
    this.all.clear();
    this.idle.clear();
  }

  private create(bytes: number): Slot {
    const buffer = this.faults.watch(
      ["validation", "out-of-memory"],
      () => this.device.createBuffer({ size: bytes, usage: ARRAY_USAGE }),
      (cause) => {
        slot.fault = cause;
        this.spoiled = true;
      },
    );
    const slot: Slot = { id: this.nextId++, bytes, buffer, used: -1, written: -1, fault: undefined };
    this.all.add(slot);
    return slot;
  }
}
