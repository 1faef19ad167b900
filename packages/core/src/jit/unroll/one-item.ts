// Runs formulas once. A call may take under 100 ns, so it goes straight to a memory of its own, with no workspace.
import { emitPiece } from "../../emit/one-item";
import { compileWasm } from "../../kernels/wasm";
import { type AnyArray, type Dense, elementsOf, type Operand, type StaticFields } from "../../protocol";
import type { Kernel } from "../fuse";
import { storageFor } from "../operands";
import type { KernelArray, Unrolled } from "./arrays";
import { inPieces } from "./pieces";

const PAGES = 16;
const SLOTS = (PAGES * 65536) / 8;

/** Its first slot has the flag that reports a failure. */
let scratch:
  | { readonly memory: WebAssembly.Memory; readonly slots: Float64Array; readonly flag: Int32Array }
  | undefined;

function createScratch() {
  const memory = new WebAssembly.Memory({ initial: PAGES, maximum: PAGES });
  return { memory, slots: new Float64Array(memory.buffer), flag: new Int32Array(memory.buffer, 0, 1) };
}

const sizeOfAll = (arrays: readonly KernelArray[]) =>
  arrays.reduce((total, { layout }) => total + layout.size, 0);

function fillList(list: number[], slots: Float64Array, start: number): number {
  const { length } = list;
  let p = 0;
  // Four at a time, as the loop's own checks cost more than the copying.
  for (; p < length - 3; p += 4) {
    list[p] = slots[start + p];
    list[p + 1] = slots[start + p + 1];
    list[p + 2] = slots[start + p + 2];
    list[p + 3] = slots[start + p + 3];
  }
  for (; p < length; p++) list[p] = slots[start + p];
  return start + length;
}

export function oneItem({ inputs, outputs, formulas, condition }: Unrolled): Kernel | undefined {
  const firstOutput = 1 + sizeOfAll(inputs);
  const { pieces, end } = inPieces(formulas, condition, 1, firstOutput);
  const modules = pieces.map(emitPiece).map((bytes) => bytes && compileWasm(bytes));
  if (end > SLOTS || modules.includes(undefined)) return undefined;
  scratch ??= createScratch();
  const { memory, slots, flag } = scratch;
  const runs = modules.map(
    (module) => new WebAssembly.Instance(module as object, { env: { memory } }).exports.run as () => void,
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
      runs[i]();
      if (flag[0] !== 0) return undefined;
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
