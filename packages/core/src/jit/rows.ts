// Compiles a group of calls over the same rows, and binds its operands and results to the kernel.
import type { Lanes } from "../emit/lanes";
import { reduceAll, reduceAxis } from "../kernels/reduce";
import {
  type FloatDType,
  type Fold,
  makeDense,
  type Operand,
  type Primitive,
  type Storage,
  SUM,
  sizeOf,
} from "../protocol";
import type { Kernel } from "./fuse";
import type { Graph, Node } from "./graph";
import { readerOf, storageFor } from "./operands";
import { rowKernel } from "./row-kernel";
import { type Computed, Planner, type Rows } from "./row-planner";

/** The most rows, and elements, in a run that is summed within a block. Such a sum is kept in the rows' own precision. */
const MAX_RUN_ROWS = 64;
const MAX_RUN_SIZE = 32768;

/** What a reduction combines, if a loop over rows can do it: each row, each column, those of a run of rows, or everything. */
export function reachOf({
  primitive,
  params: [axis],
  operands: [{ shape }],
}: Node): "row" | "column" | "run" | "all" | undefined {
  const { identity, gives } = (primitive as Primitive).fold as Fold;
  if (gives === "position" || identity === 1) return undefined;
  if (axis === shape.length - 1) return "row";
  if (identity !== 0) return undefined;
  if (axis === undefined) return "all";
  if (axis !== shape.length - 2) return undefined;
  if (sizeOf(shape, 0, axis) === 1) return "column";
  return shape[axis] <= MAX_RUN_ROWS && sizeOf(shape, axis) <= MAX_RUN_SIZE ? "run" : undefined;
}

/** Where an output is stored by the kernel, and how it is made from that. */
interface Output {
  readonly slot: number;
  finish(data: Storage, lasts: boolean): Operand;
  /** Whether that storage is the output's own. */
  readonly isDirect: boolean;
}

function planOutput(planner: Planner, node: Node, { rows, width }: Rows): Output | Computed {
  const { shape, dtype } = node.results[0];
  const fold = node.primitive?.fold;
  const reach = fold && reachOf(node);
  if (fold && reach === "all") {
    const slot = planner.store(planner.reduceRow(node, fold), node.operands[0].dtype);
    return { slot, isDirect: false, finish: (data) => reduceAll(fold, data) };
  }
  if (reach === "run") {
    const length = node.operands[0].shape[shape.length - 1];
    const slot = planner.sumRuns(node, length, fold?.gives === "mean" ? length : 1);
    return { slot, isDirect: true, finish: (data) => makeDense(dtype, shape, data) };
  }
  if (reach !== "column") return planner.compute(node);
  const finish = (totals: Storage, lasts: boolean) => {
    const data = storageFor(dtype, width, lasts);
    reduceAxis(SUM, data, totals, 1, totals.length / width, width);
    return makeDense(dtype, shape, data);
  };
  return { slot: planner.sumColumns(node, fold?.gives === "mean" ? rows : 1), isDirect: false, finish };
}

export function compileRows(group: Graph, loop: Rows, dtype: FloatDType): Kernel | undefined {
  const planner = new Planner(group, loop, dtype);
  const outputs: Output[] = [];
  for (const node of group.nodes) {
    const planned = planOutput(planner, node, loop);
    const [result] = node.results;
    const place = group.outputs.indexOf(result);
    if (place < 0) continue;
    const finish = (data: Storage) => makeDense(result.dtype, result.shape, data);
    outputs[place] =
      "finish" in planned ? planned : { slot: planner.store(planned, result.dtype), isDirect: true, finish };
  }
  const { slots, uses } = planner;
  const lanes: Lanes = group.nodes.some((node) => node.primitive?.scalar?.wide) ? "float64" : dtype;
  const passes = planner.finish(lanes);
  const kernel = rowKernel(
    { lanes, width: loop.width, slots, passes },
    uses.map(({ access }) => access),
    loop.rows,
  );
  if (!kernel) return undefined;
  const readers = group.inputs.map(readerOf);

  return (operands, lasts) => {
    const bound: (Storage | number | undefined)[] = [];
    for (const [i, slot] of slots.entries()) {
      const { access, source } = uses[i];
      if (typeof source === "object") bound[i] = source;
      else if (source !== undefined) {
        const x = readers[source](operands[source]);
        const values = typeof x === "object" ? x.data : x;
        bound[i] =
          slot.place === "number" && typeof values === "object" && values.length === 1 ? values[0] : values;
        if (typeof bound[i] !== (slot.place === "number" ? "number" : "object")) return undefined;
      } else if (slot.place === "array") {
        const length =
          (access === "totals" ? kernel.blocks : slot.terms[0][1]) * (slot.isWide ? loop.width : 1);
        bound[i] = storageFor(
          slot.dtype,
          length,
          outputs.some((output, k) => output.slot === i && output.isDirect && lasts[k]),
        );
      }
    }
    return kernel.run(bound)
      ? outputs.map(({ slot, finish }, k) => finish(bound[slot] as Storage, lasts[k]))
      : undefined;
  };
}
