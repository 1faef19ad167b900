// How a kernel reaches memory. A workspace picks a heap for one call, and turns arrays into addresses: an array that
// lives in that heap is used in place, and any other is copied through scratch.
//
//   const scaling = kernelModule<"scale">(bytes);        // once: emitted bytes, or the text that the build wrote
//   const done = withWorkspace(scaling, [out, x, gain], { cost: 0.1 * x.length }, (work) => {
//     const gains = work.read(gain);                     // outside a block, it lasts for the whole call
//     work.forEachBlock(x.length, 2 * x.BYTES_PER_ELEMENT, (start, length) => {
//       work.run("scale", work.write(out, start, length), work.read(x, start, length), gains, length);
//     });
//   });
//   if (!done) plainLoop();                              // WebAssembly is forbidden, or there is no memory for it
//
// With a `cost`, what is given to `run` may run later and on any thread, while this one copies other blocks. Such a
// kernel must write nothing but its own results (in place, the next byte is another thread's), and they must not
// depend on where blocks end. It may read past an array's end. Without a `cost`, `run` runs at once, and
// `work.kernels` may be called directly, for what they return.
import { overlaps, type Storage } from "../protocol/dtype";
import { fail } from "../protocol/errors";
import { type Heap, heapOf } from "./heap";
import { aligned, BLOCK_BYTES, MIN_SCRATCH_BYTES, SCRATCH_START, SPARE_BYTES } from "./memory";
import type { Kernel, KernelModule } from "./module";
import { type Arrays, chooseHeap, choosePool, scratchHeap } from "./placement";
import { RING_TASKS, type TaskQueue } from "./queue";
import { transfer } from "./transfer";
import { BOOL, typeIndex } from "./types";

/** What a call asks of its workspace. */
export interface Needs {
  /** Roughly how many nanoseconds the kernels take on one thread. Giving it allows threads. */
  readonly cost?: number;
  /** The least scratch that will do, if that is more than 80 kB. */
  readonly scratchBytes?: number;
}

/** How much more than a single thread each thread takes at a time, and how many such blocks may wait for each. */
const SHARED_BLOCK_FACTOR = 2;
const BLOCKS_PER_THREAD = 4;
/** What a reservation may take beyond its bytes. */
const PADDING = SPARE_BYTES + 128;

let isOpen = false;

/** One call's heap, kernels and scratch. */
export class Workspace<Name extends string> {
  /** The first free byte of scratch, the end of what may be reserved now, and the end of all that was. */
  private top = SCRATCH_START;
  private limit: number;
  private touched = SCRATCH_START;
  private pending: (() => void)[] = [];
  private updates = false;
  queue: TaskQueue | undefined = undefined;
  /** How many threads may run its kernels. */
  threads = 1;

  constructor(
    readonly kernels: Record<Name, Kernel>,
    readonly heap: Heap,
    private readonly arrays: Arrays,
  ) {
    this.limit = heap.dataStart;
  }

  /** The whole heap in the type of `x`. An element's index there is its address over its size. */
  viewFor(x: Storage): Storage {
    return this.heap.views[typeIndex(x)];
  }

  /** The elements at an address, in the type of `x`. Making a view costs as much as copying 4 kB, so the last is kept. */
  part(x: Storage, address: number, length: number): Storage {
    const type = typeIndex(x);
    const last = this.heap.parts[type];
    if (last.byteOffset === address && last.length === length) return last;
    const first = address / x.BYTES_PER_ELEMENT;
    const part = this.heap.views[type].subarray(first, first + length);
    this.heap.parts[type] = part;
    return part;
  }

  /** The address of an element of an array that lives in this heap, or else 0. */
  addressOf(x: Storage, start = 0): number {
    return this.heap !== scratchHeap && heapOf(x) === this.heap
      ? x.byteOffset + start * x.BYTES_PER_ELEMENT
      : 0;
  }

  /** Scratch with unspecified contents and spare bytes behind it, until the present block or scope ends. */
  reserve(bytes: number): number {
    const address = this.top;
    this.top += aligned(bytes) + SPARE_BYTES;
    if (this.top > this.limit) fail("limit", "kernel", `the scratch has no room for ${bytes} more bytes`);
    if (this.top > this.touched) this.touched = this.top;
    return address;
  }

  /** Scratch for some elements of `x`. V8 copies shared memory seven times slower unless both sides are aligned alike. */
  reserveFor(x: Storage, start: number, length: number): number {
    const size = x.BYTES_PER_ELEMENT;
    const skew = this.heap.kind === "shared" ? (x.byteOffset + start * size) % 8 : 0;
    return this.reserve(skew + length * size) + skew;
  }

  /** Copies elements of `x` to scratch, wherever it lives, and gives their address. */
  copy(x: Storage, start: number, length: number, address = this.reserveFor(x, start, length)): number {
    transfer(this.viewFor(x), address / x.BYTES_PER_ELEMENT, x, start, length, this.heap.kind === "shared");
    return address;
  }

  /** The address of elements that a kernel reads. If they are copied, they go to `scratch` if that is given. */
  read(x: Storage, start = 0, length = x.length, scratch?: number): number {
    return this.addressOf(x, start) || this.copy(x, start, length, scratch);
  }

  /** The address for elements that a kernel writes. They are in `x` when the block or scope ends. */
  write(x: Storage, start = 0, length = x.length): number {
    return this.addressOf(x, start) || this.copyBack(x, start, length, this.reserveFor(x, start, length));
  }

  /** The address of elements that a kernel both reads and writes. */
  update(x: Storage, start = 0, length = x.length): number {
    this.willUpdate();
    return this.addressOf(x, start) || this.copyBack(x, start, length, this.copy(x, start, length));
  }

  /** Copies scratch to elements of `x`, at once. */
  copyOut(x: Storage, start: number, length: number, address: number): void {
    transfer(x, start, this.part(x, address, length), 0, length, this.heap.kind === "shared");
  }

  /** Copies scratch to `x` when the block or scope ends, and gives its address again. */
  copyBack(x: Storage, start: number, length: number, address: number): number {
    this.afterwards(() => this.copyOut(x, start, length, address));
    return address;
  }

  /** Calls `f` when the kernels of the present block or scope have finished, while its scratch is still there. */
  afterwards(f: () => void): void {
    this.pending.push(f);
  }

  /** Calls a kernel. After these arguments it gets the number of its thread, which is below `threads`. */
  run(name: Name, ...args: number[]): void {
    if (this.queue) this.queue.add(name, args);
    // A missing argument reaches a kernel as 0.
    else this.kernels[name](...args);
  }

  /** Waits for the kernels so far, so that later ones can read their results. */
  wait(): void {
    this.queue?.finish(this.queue.published);
  }

  /** Calls `f`, waits for all kernels, and gives back the scratch that `f` reserved. */
  scope(f: () => void): void {
    const { top, pending } = this;
    this.pending = [];
    f();
    this.flush();
    this.top = top;
    this.pending = pending;
  }

  /**
   * How many items make a block, if each has `itemBytes` in all its operands together. A block stays in the cache, or
   * near `blockBytes`, as far as the scratch allows. Sixteen items or more are a multiple of 16.
   */
  blockLength(itemBytes: number, blockBytes = 3 * BLOCK_BYTES): number {
    const room = this.limit - this.top - (this.arrays.length + 4) * PADDING;
    const wanted = this.queue ? SHARED_BLOCK_FACTOR * blockBytes : blockBytes;
    const length = Math.floor(Math.min(wanted, room) / itemBytes);
    return length < 16 ? Math.max(length, 1) : length - (length % 16);
  }

  /** A parallel loop over `count` items in blocks, each of which is a scope. All are finished when it returns. */
  forEachBlock(
    count: number,
    itemBytes: number,
    body: (start: number, length: number) => void,
    blockLength = this.blockLength(itemBytes),
  ): void {
    if (count > 0 && count <= blockLength) {
      this.scope(() => body(0, count));
      return;
    }
    const { top, limit, pending, queue } = this;
    const bytes = Math.min(count, blockLength) * itemBytes + (this.arrays.length + 4) * PADDING;
    // The blocks under way each have an equal part of the scratch, and the oldest gives its part to the next.
    let parts = 1;
    const underWay: { end: number; pending: (() => void)[] }[] = [];
    const finishOldest = () => {
      const [block] = underWay.splice(0, 1);
      queue?.finish(block.end);
      for (const f of block.pending) f();
    };
    this.pending = [];
    for (let start = 0, part = 0; start < count; start += blockLength, part = (part + 1) % parts) {
      const partBytes = Math.floor((limit - top) / parts / 64) * 64;
      this.top = top + part * partBytes;
      this.limit = this.top + partBytes;
      body(start, Math.min(blockLength, count - start));
      if (!queue) this.flush();
      else {
        if (start === 0) parts = this.blocksUnderWay(bytes, this.top - top, limit - top);
        underWay.push({ end: queue.published, pending: this.pending });
        this.pending = [];
        if (underWay.length === parts) finishOldest();
      }
    }
    while (underWay.length) finishOldest();
    this.top = top;
    this.limit = limit;
    this.pending = pending;
  }

  /**
   * How many blocks of `bytes` may be under way at once, if the first has taken `used` of the `room` in scratch. What is
   * copied has to stay in the cache. What is in place is all offered at once, so that each thread gets a long run of it.
   */
  private blocksUnderWay(bytes: number, used: number, room: number): number {
    const inCache = this.threads * BLOCKS_PER_THREAD * Math.max(bytes / used, 1);
    return Math.floor(Math.min(inCache, room / (Math.max(bytes, used) + 64), RING_TASKS)) || 1;
  }

  /** Says that a kernel adds to what is in scratch, so that it cannot be run again for a lost worker. */
  willUpdate(): void {
    this.updates = true;
  }

  isRepeatable(): boolean {
    const here = this.arrays.filter((x): x is Storage => typeof x === "object" && this.addressOf(x) > 0);
    return !this.updates && !here.some((x, i) => here.slice(0, i).some((y) => overlaps(x, y)));
  }

  /** Waits for the kernels, and delivers the results of the present block or scope. */
  flush(): void {
    this.wait();
    const { pending } = this;
    if (!pending.length) return;
    this.pending = [];
    for (const f of pending) f();
  }

  /** Leaves no kernel running, and no operand's values in a buffer that users can clone. */
  close(): void {
    this.wait();
    if (this.heap.kind === "resident") this.heap.views[BOOL].fill(0, SCRATCH_START, this.touched);
  }
}

/**
 * Calls `body` with a workspace for `arrays`, which are the call's operands and results; numbers among them are
 * skipped. It gives false, and does nothing, where a plain loop has to do the job. So does a call inside another.
 */
export function withWorkspace<Name extends string>(
  module: KernelModule<Name>,
  arrays: Arrays,
  { cost = 0, scratchBytes = 0 }: Needs,
  body: (work: Workspace<Name>) => void,
): boolean {
  if (isOpen || !module.compile(false)) return false;
  const bytes = Math.max(scratchBytes + (arrays.length + 8) * PADDING, MIN_SCRATCH_BYTES);
  const pool = choosePool(arrays, cost, bytes);
  const heap = pool?.heap ?? chooseHeap(arrays, bytes);
  const instance = heap && module.instanceIn(heap);
  if (!instance) return false;
  const work = new Workspace(instance.kernels, heap, arrays);
  if (pool?.queue.begin(instance, work)) {
    work.queue = pool.queue;
    work.threads = pool.size;
  }
  isOpen = true;
  try {
    body(work);
    work.flush();
  } finally {
    isOpen = false;
    work.close();
  }
  return true;
}
