import { ARRAY_USAGE } from "./constants";
import type { Fault, Faults } from "./faults";

/** One `GPUBuffer`, which many arrays use in turn. */
export interface Slot {
  readonly id: number;
  readonly bytes: number;
  readonly buffer: GPUBuffer;
  /** The last dispatch that used the buffer, and the last that had a part in making its array. */
  used: number;
  made: number;
  /** The pool's `age` when the buffer came back. */
  idleSince: number;
  /** Whether a write has shown the buffer to be valid. */
  isSound: boolean;
  /** Why the contents cannot be trusted. */
  fault: Fault | undefined;
}

const SMALLEST_BYTES = 1024;
const COARSE_CLASSES_UP_TO = 2 ** 20;
/** So little is not worth giving back to the driver. */
const IDLE_BYTES_KEPT = 2 ** 24;
const IDLE_AGE_KEPT = 16;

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
  /** Roughly how many steps of the caller's loop have passed. */
  private age = 0;
  private trimmedAt = 0;
  private nextId = 0;

  constructor(
    private readonly device: GPUDevice,
    private readonly faults: Faults,
    private readonly largest: number,
  ) {}

  get holdsMuch(): boolean {
    return this.idleBytes > IDLE_BYTES_KEPT;
  }

  /** An idle buffer of at least this size that no dispatch from `unusedSince` on has used. */
  take(needed: number, unusedSince: number): Slot | undefined {
    const idle = this.idle.get(Math.min(sizeClass(needed), this.largest)) ?? [];
    for (let i = idle.length - 1; i >= 0; i--) {
      const slot = idle[i];
      if (slot.used >= unusedSince || slot.fault) continue;
      idle.copyWithin(i, i + 1).pop();
      this.idleBytes -= slot.bytes;
      this.live++;
      slot.made = -1;
      return slot;
    }
    return undefined;
  }

  create(needed: number): Slot {
    const bytes = Math.min(sizeClass(needed), this.largest);
    const buffer = this.faults.watch(
      ["validation", "out-of-memory"],
      () => this.device.createBuffer({ size: bytes, usage: ARRAY_USAGE }),
      (cause) => {
        slot.fault ??= cause;
      },
    );
    const slot: Slot = {
      id: this.nextId++,
      bytes,
      buffer,
      used: -1,
      made: -1,
      idleSince: 0,
      isSound: false,
      fault: undefined,
    };
    this.all.add(slot);
    this.live++;
    return slot;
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
    slot.idleSince = this.age;
    this.live--;
    this.idleBytes += slot.bytes;
  }

  /** Marks the arrays that were made by a failed dispatch or a later one. Other arrays keep their values. */
  spoil(fault: Fault, start: number): void {
    for (const slot of this.all) if (slot.made >= start) slot.fault ??= fault;
  }

  /**
   * Lets `steps` pass, destroys the buffers that have long been idle, and says if there were any. Those that a
   * dispatch from `unusedSince` on uses must stay.
   */
  pass(steps: number, unusedSince: number): boolean {
    this.age += steps;
    if (!this.holdsMuch || this.age < this.trimmedAt + IDLE_AGE_KEPT / 2) return false;
    this.trimmedAt = this.age;
    return this.trim(unusedSince, this.age - IDLE_AGE_KEPT);
  }

  trim(unusedSince: number, idleBefore = Number.POSITIVE_INFINITY): boolean {
    const before = this.all.size;
    const isStale = (slot: Slot) => slot.idleSince < idleBefore && slot.used < unusedSince;
    for (const [bytes, idle] of this.idle) {
      for (const slot of idle.filter(isStale)) {
        slot.buffer.destroy();
        this.all.delete(slot);
        this.idleBytes -= bytes;
      }
      this.idle.set(
        bytes,
        idle.filter((slot) => this.all.has(slot)),
      );
    }
    return this.all.size < before;
  }

  destroy(): void {
    for (const slot of this.all) slot.buffer.destroy();
    this.all.clear();
    this.idle.clear();
    this.idleBytes = 0;
  }
}
