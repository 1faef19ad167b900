import type { Storage } from "../protocol/dtype";
import { type Home, homeOf } from "./home";
import { aligned, createHome, LONG_BLOCK_BYTES, slotAddress, WIDE_SLOT_BYTES } from "./memory";
import { typeIndex, type Values } from "./types";
import { compileWasm } from "./wasm";

/** How a kernel reaches one array: in place if it lives in the kernel's home, else through a slot of scratch. */
export class Port {
  readonly view: Storage;
  readonly size: number;
  /** The array's own address, or 0 if it goes through the slot. */
  base: number;
  private written: Storage | undefined;

  constructor(
    readonly data: Storage,
    home: Home,
    readonly slot: number,
    inPlace: boolean,
  ) {
    this.view = home.views[typeIndex(data)];
    this.size = data.BYTES_PER_ELEMENT;
    this.base = inPlace && homeOf(data) === home ? data.byteOffset : 0;
    this.written = undefined;
  }

  /** The address for a block that starts at this element. */
  at(start: number): number {
    return this.base ? this.base + start * this.size : this.slot;
  }

  /** The address of a block, which then holds the array's elements. */
  read(start: number, length: number): number {
    const { data } = this;
    if (!this.base)
      this.view.set(
        length < data.length ? data.subarray(start, start + length) : data,
        this.slot / this.size,
      );
    return this.at(start);
  }

  /** Sees that the array has what a kernel wrote to the block. */
  write(start: number, length: number): void {
    if (this.base) return;
    const first = this.slot / this.size;
    if (this.written?.length !== length) this.written = this.view.subarray(first, first + length);
    this.data.set(this.written, start);
  }
}

/** One call's kernels, and the home that they run in. Calls do not nest, as they would share the slots. */
export class Workspace<Kernels> {
  private used = 0;

  constructor(
    readonly kernels: Kernels,
    readonly home: Home,
  ) {}

  /** The long block, or as much of it as this home's slots hold. */
  longBlockBytes(): number {
    return Math.min(LONG_BLOCK_BYTES, this.home.slotBytes);
  }

  /** The address of a free slot. */
  slot(): number {
    return slotAddress(this.home, this.used++);
  }

  port(data: Storage, inPlace = true): Port {
    return new Port(data, this.home, this.slot(), inPlace);
  }
}

/**
 * Opens a workspace whose slots hold `slotBytes`, in the home of the first array that has a roomy enough one.
 * The answer is `undefined` where WebAssembly cannot run, and a plain loop has to.
 */
export type Open<Kernels> = (
  slotBytes: number,
  a: Values,
  b?: Values,
  c?: Values,
) => Workspace<Kernels> | undefined;

/** Serves calls on arrays that have no home. */
let guestHome: Home | undefined;

function homeWithSlots(slotBytes: number, x: Values | undefined): Home | undefined {
  const home = typeof x === "object" ? homeOf(x) : undefined;
  return home && home.slotBytes >= slotBytes ? home : undefined;
}

function homeForGuests(slotBytes: number): Home | undefined {
  if (slotBytes > WIDE_SLOT_BYTES) return createHome(aligned(slotBytes), 0);
  guestHome ??= createHome(WIDE_SLOT_BYTES, 0);
  return guestHome;
}

/** A group of kernels, compiled on first use and instantiated once in each home. */
export function kernelGroup<Kernels>(code: string): Open<Kernels> {
  const instances = new WeakMap<Home, Kernels>();
  let module: WebAssembly.Module | false | undefined;
  return (slotBytes, a, b, c) => {
    module ??= compileWasm(code) ?? false;
    if (!module) return undefined;
    const home =
      homeWithSlots(slotBytes, a) ??
      homeWithSlots(slotBytes, b) ??
      homeWithSlots(slotBytes, c) ??
      homeForGuests(slotBytes);
    if (!home) return undefined;
    let kernels = instances.get(home);
    if (!kernels) {
      kernels = new WebAssembly.Instance(module, { env: { memory: home.memory } }).exports as Kernels;
      instances.set(home, kernels);
    }
    return new Workspace(kernels, home);
  };
}
