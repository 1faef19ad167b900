// Runs formulas once. A call may take under 100 ns, so it goes straight to a memory of its own, with no workspace.
import { emitItems } from "../../emit/items";
import { compileWasm } from "../../kernels/wasm";
import { type AnyArray, type Dense, elementsOf, type Operand, type StaticFields } from "../../protocol";
import type { Kernel } from "../fuse";
import { storageFor } from "../operands";
import type { KernelArray, Unrolled } from "./arrays";
import { inPieces } from "./pieces";

const PAGES = 16;
const SLOTS = (PAGES * 65536) / 8;

/** Its first slot is the kernel's table: an address, which stays 0, and the word that reports a failure. */
let scratch:
  | { readonly memory: WebAssembly.Memory; readonly slots: Float64Array; readonly table: Int32Array }
  | undefined;

function createScratch() {
  const memory = new WebAssembly.Memory({ initial: PAGES, maximum: PAGES });
  return { memory, slots: new Float64Array(memory.buffer), table: new Int32Array(memory.buffer, 0, 2) };
}

const sizeOfAll = (arrays: readonly KernelArray[]) =>
  arrays.reduce((total, { layout }) => total + layout.size, 0);

function fillList(list: number[], slots: Float64Array, start: number): number {
  const { length } = list;
  for (let p = 0; p < length; p++) list[p] = slots[start + p];
  return start + length;
}

export function oneItem({ inputs, outputs, formulas, condition }: Unrolled): Kernel | undefined {
  const firstOutput = 1 + sizeOfAll(inputs);
  const { pieces, end } = inPieces(formulas, condition, 1, firstOutput);
  const modules = pieces.map(emitItems).map((emitted) => emitted && compileWasm(emitted.bytes));
  if (end > SLOTS || modules.includes(undefined)) return undefined;
  scratch ??= createScratch();
  const { memory, slots, table } = scratch;
  const runs = modules.map(
    (module) =>
      new WebAssembly.Instance(module as object, { env: { memory } }).exports.run as (
        table: 0,
        count: 1,
      ) => void,
  );

  // Lists and typed arrays have loops of their own, as an engine slows down a loop that meets both.
  return (operands, lasts) => {
    for (let i = 0, slot = 1; i < inputs.length; i++) {
      const { index, constant, kind, like, layout } = inputs[i];
      const x = constant ?? operands[index];
      if ((typeof x === "number" ? "number" : x.kind) !== kind) return undefined;
      if (typeof x === "number") slots[slot++] = x;
      else if (like) {
        const { data } = x as StaticFields;
        if (data.length !== layout.size) return undefined;
        for (let p = 0; p < data.length; p++) slots[slot++] = data[p];
      } else {
        const { data } = kind === "dense" ? (x as Dense) : elementsOf("jit", x);
        if (data.length !== layout.size) return undefined;
        for (let p = 0; p < data.length; p++) slots[slot++] = data[p];
      }
    }
    for (let i = 0; i < runs.length; i++) {
      runs[i](0, 1);
      if (table[1] !== 0) return undefined;
    }
    const results = new Array<Operand>(outputs.length);
    for (let i = 0, slot = firstOutput; i < outputs.length; i++) {
      const { kind, dtype, layout, like, wrap } = outputs[i];
      if (kind === "number") results[i] = slots[slot++];
      else if (like) {
        const result = like.family?.allocateLike?.(like) as AnyArray & { readonly data: number[] };
        slot = fillList(result.data, slots, slot);
        results[i] = result;
      } else {
        const data = storageFor(dtype, layout.size, lasts[i]);
        for (let p = 0; p < data.length; p++) data[p] = slots[slot++];
        results[i] = wrap(data);
      }
    }
    return results;
  };
}
