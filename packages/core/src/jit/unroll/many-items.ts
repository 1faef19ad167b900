// Runs formulas for many items, in blocks and on threads.
import { emitItems } from "../../emit/items";
import { laneCount } from "../../emit/lanes";
import type { Place, Stream } from "../../emit/streams";
import { kernelModule } from "../../kernels/module";
import { INT32 } from "../../kernels/types";
import { withWorkspace } from "../../kernels/workspace";
import { bytesPerElement, type DType, elementsOf, newStorage, type Storage, sizeOf } from "../../protocol";
import { convert } from "../../standard/elements";
import type { Kernel } from "../fuse";
import { storageFor } from "../operands";
import { withoutRareCases } from "./algebra";
import type { KernelArray, Unrolled } from "./arrays";

/** Part of an array. Its items lie `step` elements apart from `start`, unless they may read all of it. */
interface Part extends Stream {
  readonly array: number;
  readonly start: number;
  readonly step: number;
}

/** The arrays as a kernel holds them, their streams, and the place of each element of an item. */
function streamsOf({ lanes, inputs, outputs }: Unrolled, count: number) {
  const arrays: (KernelArray & { readonly heldAs: DType })[] = [];
  const streams: Part[] = [];
  const placesOf = (x: KernelArray, heldAs: DType): Place[] => {
    const { size, run, axis } = x.layout;
    const rows = x.indices && placesOf(x.indices, "int32");
    const array = arrays.push({ ...x, heldAs }) - 1;
    const length = rows ? size / rows.length : run;
    const stride = axis < 0 ? 0 : length * bytesPerElement(heldAs);
    return Array.from({ length: size }, (_, element) => {
      const row = rows?.[element / length];
      if (element % length === 0)
        streams.push({ array, stride, row, start: element * count, step: axis < 0 || row ? 0 : run });
      return [streams.length - 1, element % length];
    });
  };
  const read = inputs.flatMap((x) => placesOf(x, lanes));
  const sources = [...arrays];
  return { sources, streams, inputs: read, outputs: outputs.flatMap((x) => placesOf(x, lanes)) };
}

export function manyItems(unrolled: Unrolled, count: number): Kernel | undefined {
  const { lanes, outputs } = unrolled;
  const { sources, ...places } = streamsOf(unrolled, count);
  const { streams } = places;
  const emitted = emitItems({ ...unrolled, ...places, usually: withoutRareCases(unrolled, lanes) });
  if (!emitted) return undefined;
  const module = kernelModule<"run">(emitted.bytes);
  const itemBytes = streams.reduce((total, { step, stride }) => total + (step && stride), 0);
  const isShared = sources.map((_, i) => streams.some(({ array, step }) => array === i && step === 0));
  const sharedBytes = sources.reduce(
    (total, { shape }, i) => total + (isShared[i] ? 8 * sizeOf(shape) : 0),
    0,
  );
  const needs = {
    cost: emitted.cost * count,
    scratchBytes: sharedBytes + 4096 * streams.length + 64 * itemBytes,
  };

  return (operands, lasts) => {
    const arrays: Storage[] = [];
    for (const { index, constant, kind, shape, heldAs } of sources) {
      const x = constant ?? operands[index];
      if ((typeof x === "number" ? "number" : x.kind) !== kind) return undefined;
      const { data, dtype } =
        typeof x === "number"
          ? { data: Float64Array.of(x), dtype: "float64" as const }
          : elementsOf("jit", x);
      if (data.length !== sizeOf(shape)) return undefined;
      arrays.push(convert("jit", data, dtype, heldAs));
    }
    for (const { index, dtype, layout } of outputs) {
      const length = layout.size * count;
      arrays.push(
        dtype === lanes ? storageFor(lanes, length, lasts[index]) : newStorage("jit", lanes, length),
      );
    }
    let failed = false;
    // A workspace leaves spare bytes for each of its arrays, and here each stream needs them.
    const room = [...arrays, ...streams.map(() => undefined)];
    const done = withWorkspace(module, room, needs, (work) => {
      const table = work.heap.views[INT32];
      const shared = isShared.map((isWhole, i) => (isWhole ? work.read(arrays[i]) : 0));
      work.forEachBlock(count, itemBytes, (from, wanted) => {
        // A short last block starts early, as the kernel needs a whole vector of items.
        const length = Math.max(wanted, laneCount(lanes));
        const first = from + wanted - length;
        const entry = work.reserve(4 * (streams.length + 1)) / 4;
        streams.forEach(({ array, start, step }, i) => {
          const part = [arrays[array], start + first * step, length * step] as const;
          table[entry + i] =
            shared[array] || (array < sources.length ? work.read(...part) : work.write(...part));
        });
        work.run("run", 4 * entry, length);
        work.afterwards(() => {
          failed ||= table[entry + streams.length] !== 0;
        });
      });
    });
    if (!done || failed) return undefined;
    return outputs.map(({ dtype, wrap }, i) =>
      wrap(convert("jit", arrays[sources.length + i], lanes, dtype)),
    );
  };
}
