// Passes batches through WebAssembly memory, in blocks that stay in the cache.
import { compileWasm } from "@structured-arrays/core/kernels";
import { type Dense, isFloat, type Shape, type Storage, sizeOf } from "@structured-arrays/core/protocol";
import { type Checked, itemShapeOf } from "../operand";
import { simd } from "../wasm/batch.gen";
import { Kernel } from "./kernel";
import { plan } from "./plan";

/** The bytes of the result and the operands together in one block. */
const BLOCK_BYTES = 65536;
/** The list of rejected items comes first in memory, and has room for every item of a block. */
const FIRST_BYTE = 65536;
/** Four items and a factorisation's copy of them, 16 bytes for each element, fit in memory up to this size. */
const MAX_ITEM_ELEMENTS = 4096;
const PAGES = 5;

/** Computes one item with plain loops, stores it as item `slot` of `target`, and says whether it succeeded. */
export type ItemRunner = (item: number, target: Storage, slot: number) => boolean;

interface Engine {
  readonly run: (...args: number[]) => number;
  readonly rejected: Int32Array;
  readonly float32: Float32Array;
  readonly float64: Float64Array;
}

/** `null` once WebAssembly has turned out to be unavailable. */
let engine: Engine | null | undefined;

function loadEngine(): Engine | null {
  const module = compileWasm(simd);
  if (!module) return null;
  try {
    const memory = new WebAssembly.Memory({ initial: PAGES, maximum: PAGES });
    const { buffer } = memory;
    return {
      run: new WebAssembly.Instance(module, { env: { memory } }).exports.run as Engine["run"],
      rejected: new Int32Array(buffer, 4),
      float32: new Float32Array(buffer),
      float64: new Float64Array(buffer),
    };
  } catch {
    return null; // No address space is left for one more memory.
  }
}

/** Fills `length` elements from `start` with copies of `values`. */
function repeat(memory: Storage, start: number, length: number, values: readonly number[]): void {
  for (let i = 0; i < values.length; i++) memory[start + i] = values[i];
  for (let done = values.length; done < length; done *= 2) {
    memory.copyWithin(start + done, start, start + Math.min(done, length - done));
  }
}

/** The elements from `start` up to `end`. Making a view costs as much as copying a small batch. */
function part(data: Storage, start: number, end: number): Storage {
  return end - start === data.length ? data : data.subarray(start, end);
}

/** Fills `out` and says whether every item succeeded, or declines with `undefined`. */
export function runWithSimd(
  wanted: Kernel,
  out: Dense,
  item: Shape,
  a: Checked,
  b: Checked,
  runItem: ItemRunner,
): boolean | undefined {
  if (!isFloat(out.dtype)) return undefined;
  const chosen = plan(wanted, item, a, b);
  if (!chosen) return undefined;
  const { kernel, operands, m, k, n } = chosen;
  const outSize = sizeOf(item);
  const sizes = operands.map((x) =>
    kernel >= Kernel.Add && x.kind === "static" ? outSize : sizeOf(itemShapeOf(x)),
  );
  const total = outSize + sizes[0] + (sizes[1] ?? 0);
  if (total > MAX_ITEM_ELEMENTS || sizes.includes(0)) return undefined;
  if (engine === undefined) engine = loadEngine();
  if (!engine) return undefined;

  const { run, rejected } = engine;
  const memory = engine[out.dtype];
  const bytes = memory.BYTES_PER_ELEMENT;
  const count = out.shape[0];
  const streamed = kernel === Kernel.SharedProduct ? total - sizes[1] : total;
  // A whole number of groups of four, so that every region is aligned and holds its last group.
  const block = Math.min((count + 3) & ~3, Math.max(4, (BLOCK_BYTES / bytes / streamed) & ~15));
  const lengths = [
    block * sizes[0],
    kernel === Kernel.SharedProduct ? 4 * sizes[1] : block * (sizes[1] ?? 0),
  ];
  const outStart = FIRST_BYTE / bytes;
  // A product's last row may overhang the result by less than a vector.
  const aStart = outStart + block * outSize + 16;
  const starts = [aStart, aStart + lengths[0], aStart + lengths[0] + lengths[1]];
  const results = memory.subarray(outStart, outStart + block * outSize);
  operands.forEach((x, i) => {
    if (x.kind === "static") repeat(memory, starts[i], lengths[i], x.data);
  });

  for (let first = 0; first < count; first += block) {
    const items = Math.min(block, count - first);
    for (let i = 0; i < operands.length; i++) {
      const x = operands[i];
      if (x.kind === "dense")
        memory.set(part(x.data, first * sizes[i], (first + items) * sizes[i]), starts[i]);
    }
    const [aAt, bAt, workAt] = [starts[0] * bytes, starts[1] * bytes, starts[2] * bytes];
    const rejections = run(kernel, +(bytes === 8), FIRST_BYTE, aAt, bAt, workAt, items, m, k, n);
    for (let i = 0; i < rejections && rejected[i] < items; i++) {
      if (!runItem(first + rejected[i], results, rejected[i])) return false;
    }
    out.data.set(part(results, 0, items * outSize), first * outSize);
  }
  return true;
}
