// The product kernels on a memory of their own. Operands are copied in and results out, block by block, so
// the memory never grows; the pages that no product has touched cost nothing.
import type { Storage } from "../../protocol/dtype";
import { fused, separate } from "../../wasm/product.gen";
import { compileWasm } from "../wasm";

/** The exports of assembly/product.ts, which documents them. */
interface Kernels {
  describe(
    size: number,
    m: number,
    n: number,
    k: number,
    outRow: number,
    aRow: number,
    bRow: number,
    aTransposed: boolean,
    bTransposed: boolean,
    sign: number,
  ): void;
  multiply(out: number, a: number, b: number, rows: number, columns: number, scratch: number): void;
  transpose(
    out: number,
    outRow: number,
    x: number,
    xRow: number,
    rows: number,
    width: number,
    size: number,
  ): void;
  addEntries(
    out: number,
    x: number,
    width: number,
    rows: number,
    columns: number,
    values: number,
    count: number,
    size: number,
  ): void;
}

// The memory holds the kernels' job, the threads' tasks, the operands, and then each thread's scratch.
export const OPERANDS = 1 << 16;
export const SCRATCH = 25 << 20;
export const SCRATCH_BYTES = 1 << 20;
/** The most elements of one operand, or of a result, that the memory holds at a time. */
export const MAX_BLOCK = 1 << 20;

export interface Engine {
  readonly module: WebAssembly.Module;
  readonly memory: WebAssembly.Memory;
  readonly kernels: Kernels;
  readonly ints: Int32Array;
  /** The memory as floats of `size` bytes. */
  floats(size: number): Float32Array | Float64Array;
  /** The threads that share the memory, if any. */
  team?: Team;
}

/** What a task can run, by its place in this list: `multiply` above, and two kernels of assembly/maths.ts. */
export const TASK_KERNELS = ["multiply", "unary", "softmax"] as const;

export interface Team {
  readonly size: number;
  /** Queues a call of a kernel. It gets its thread's scratch address after these arguments. */
  add(kernel: (typeof TASK_KERNELS)[number], ...args: number[]): void;
  /** Lets the workers start on the queued calls while this thread does something else. */
  begin(): void;
  /** Helps with the queued calls until all are done. `false` means that a worker was lost, and its results with it. */
  finish(): boolean;
}

/** An engine with room for this many threads, or `undefined` where WebAssembly or its memory is refused. */
export function createEngine(threads: number): Engine | undefined {
  const shared = threads > 1;
  const module = compileWasm(fused, shared) ?? compileWasm(separate, shared);
  if (!module) return undefined;
  try {
    const pages = (SCRATCH + threads * SCRATCH_BYTES) >> 16;
    const memory = new WebAssembly.Memory({ initial: pages, maximum: pages, shared });
    const kernels = new WebAssembly.Instance(module, { env: { memory } }).exports as unknown as Kernels;
    const singles = new Float32Array(memory.buffer);
    const doubles = new Float64Array(memory.buffer);
    return {
      module,
      memory,
      kernels,
      ints: new Int32Array(memory.buffer),
      floats: (size) => (size === 4 ? singles : doubles),
    };
  } catch {
    return undefined;
  }
}

let local: Engine | false | undefined;

/** This thread's own engine, made on first use; `false` if there can be none. */
export function localEngine(): Engine | false {
  local ??= createEngine(1) ?? false;
  return local;
}

/** Copies `rows` rows of `width` elements. Each side gives where they start and how far apart they are. */
export function copyRows(
  out: Storage,
  to: number,
  outRow: number,
  x: Storage,
  from: number,
  xRow: number,
  rows: number,
  width: number,
): void {
  if (outRow === width && xRow === width) {
    out.set(rows * width === x.length ? x : x.subarray(from, from + rows * width), to);
  } else {
    for (let i = 0; i < rows; i++, from += xRow) out.set(x.subarray(from, from + width), to + i * outRow);
  }
}

/**
 * 1 if this element of `x` lies halfway into 8 bytes, else 0. Its place in shared memory should too: V8 copies to and
 * from there byte by byte, seven times slower, unless both sides are aligned alike.
 */
export const skewOf = (x: Storage, at: number): number => ((x.byteOffset + at * x.BYTES_PER_ELEMENT) / 4) & 1;

/** The first index from `at` that starts a cache line in any element type. */
export const aligned = (at: number): number => (at + 15) & ~15;
