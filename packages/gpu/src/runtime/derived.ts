import type { Lease } from "./memory";
import type { Runtime } from "./runtime";

/**
 * What has been worked out from an array's indices, such as their sorted order on the device. It is kept
 * while `owner` lives, so that an array which is used in every step is sorted and sent only once.
 */
export class Derived {
  private values: Map<string, unknown> | undefined;
  private faultsSeen = 0;

  constructor(
    readonly gpu: Runtime,
    readonly owner: Lease | undefined,
  ) {}

  get<T>(name: string, make: () => T): T {
    if (!this.owner?.slot) return make();
    // A table may be among what a fault spoiled.
    if (!this.values || this.faultsSeen !== this.gpu.faults.count) this.values = new Map();
    this.faultsSeen = this.gpu.faults.count;
    if (!this.values.has(name)) this.values.set(name, this.gpu.memory.detach(make, this.owner));
    return this.values.get(name) as T;
  }
}
