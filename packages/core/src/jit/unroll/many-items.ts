// Runs formulas for many items, in blocks and on threads.
import { emitItems, type Place } from "../../emit/items";
import { kernelModule } from "../../kernels/module";
import { INT32 } from "../../kernels/types";
import { withWorkspace } from "../../kernels/workspace";
import { bytesPerElement, elementsOf, newStorage, type Storage, sizeOf } from "../../protocol";
import { convert } from "../../standard/elements";
import type { Kernel } from "../fuse";
import { storageFor } from "../operands";
import type { Unrolled } from "./arrays";

export function manyItems(
  { lanes, inputs, outputs, formulas, condition }: Unrolled,
  count: number,
): Kernel | undefined {
  // An array has a stream for each run of an item's elements.
  const streams: { readonly array: number; readonly start: number; readonly stride: number }[] = [];
  const places = [...inputs, ...outputs].map(({ layout: { size, run, axis } }, array) =>
    Array.from({ length: size }, (_, element): Place => {
      if (element % run === 0) streams.push({ array, start: element * count, stride: axis < 0 ? 0 : run });
      return [streams.length - 1, element % run];
    }),
  );
  const strides = streams.map(({ stride }) => stride);
  const emitted = emitItems({
    lanes,
    strides,
    inputs: places.slice(0, inputs.length).flat(),
    outputs: places.slice(inputs.length).flat(),
    formulas,
    condition,
  });
  if (!emitted) return undefined;
  const module = kernelModule<"run">(emitted.bytes);
  const itemBytes = strides.reduce((total, stride) => total + stride * bytesPerElement(lanes), 0);
  const needs = { cost: emitted.cost * count, scratchBytes: 4096 * streams.length + 16 * itemBytes };

  return (operands, lasts) => {
    const arrays: Storage[] = [];
    for (const { index, constant, kind, shape } of inputs) {
      const x = constant ?? operands[index];
      if ((typeof x === "number" ? "number" : x.kind) !== kind) return undefined;
      const { data, dtype } =
        typeof x === "number"
          ? { data: Float64Array.of(x), dtype: "float64" as const }
          : elementsOf("jit", x);
      if (data.length !== sizeOf(shape)) return undefined;
      arrays.push(convert("jit", data, dtype, lanes));
    }
    for (const { index, dtype, layout } of outputs) {
      const length = layout.size * count;
      arrays.push(
        dtype === lanes ? storageFor(lanes, length, lasts[index]) : newStorage("jit", lanes, length),
      );
    }
    let failed = false;
    const done = withWorkspace(
      module,
      streams.map(({ array }) => arrays[array]),
      needs,
      (work) => {
        const table = work.heap.views[INT32];
        const shared = streams.map(({ array, stride }) => (stride === 0 ? work.read(arrays[array]) : 0));
        work.forEachBlock(count, itemBytes, (first, length) => {
          const entry = work.reserve(4 * (streams.length + 1)) / 4;
          streams.forEach(({ array, start, stride }, i) => {
            const part = [arrays[array], start + first * stride, length * stride] as const;
            table[entry + i] =
              shared[i] || (array < inputs.length ? work.read(...part) : work.write(...part));
          });
          work.run("run", 4 * entry, length);
          work.afterwards(() => {
            failed ||= table[entry + streams.length] !== 0;
          });
        });
      },
    );
    if (!done || failed) return undefined;
    return outputs.map(({ dtype, wrap }, i) => wrap(convert("jit", arrays[inputs.length + i], lanes, dtype)));
  };
}
