// Sums of rows by indices that only the device knows. It sorts them, and adds in that order without atomics.
import type { DType } from "@structured-arrays/core/protocol";
import { allocate, type Stored, scalarType } from "../arrays/stored";
import { WORK_PER_ELEMENT } from "../runtime/runtime";
import { kernel, lanesFor, type ScalarType, vectorOf } from "../runtime/shader";
import { arithmetic, overflowOf } from "./arithmetic";
import { sortedOrder } from "./sort";

/**
 * A long run of one index is summed as a tree. Level 0 is the sorted terms, and a block of the next level is the sum
 * of this many blocks, if they all have one index. The levels from 1 on lie one after another in `blocks`.
 */
const FAN = 32;

function shared(type: ScalarType, from: ScalarType, lanes: number) {
  return {
    refuses: overflowOf(type),
    declarations: `alias V = ${vectorOf(type, lanes)}; ${arithmetic(type, lanes)}
      fn indexAt(term: u32) -> i32 { return indices[order[term]]; }
      fn blockAt(term: u32, span: u32, column: u32) -> V {
        if (span == 1) { return V(x[order[term] * p.width + column]); }
        var block = term / span;
        for (var below = ${FAN}u; below < span; below *= ${FAN}) { block += p.count / below; }
        return blocks[block * p.width + column];
      }`,
    reads: { x: vectorOf(from, lanes), indices: "i32", order: "u32" },
    params: { count: "u32", width: "u32", span: "u32", first: "u32" } as const,
  };
}

const levelKernel = /* @__PURE__ */ kernel(
  "sumBlocks",
  (type: ScalarType, from: ScalarType, lanes: number) => ({
    ...shared(type, from, lanes),
    writes: { blocks: "V" },
    body: `
    let start = item / p.width * p.span;
    if (indexAt(start) < 0 || indexAt(start) != indexAt(start + p.span - 1)) { return; }
    let span = p.span / ${FAN};
    var total = V();
    for (var i = 0u; i < ${FAN}; i++) { total = plus(total, blockAt(start + i * span, span, item % p.width)); }
    blocks[p.first * p.width + item] = total;`,
  }),
);

const sumKernel = /* @__PURE__ */ kernel(
  "sumByIndex",
  (type: ScalarType, from: ScalarType, lanes: number) => {
    const base = shared(type, from, lanes);
    return {
      ...base,
      reads: { ...base.reads, blocks: "V" },
      writes: { out: "V" },
      body: `
      let row = i32(item / p.width);
      var term = 0u;
      for (var high = p.count; term < high;) {
        let middle = (term + high) / 2;
        if (indexAt(middle) < row) { term = middle + 1; } else { high = middle; }
      }
      var total = V();
      while (term < p.count && indexAt(term) == row) {
        var span = 1u;
        while (span <= (p.count - term) / ${FAN} && term % (span * ${FAN}) == 0 && indexAt(term + span * ${FAN} - 1) == row) {
          span *= ${FAN};
        }
        total = plus(total, blockAt(term, span, item % p.width));
        term += span;
      }
      out[item] = total;`,
    };
  },
);

/** A matrix of `length` rows, each the sum of the rows of `x` that have its index. An index of −1 is skipped. */
export function sumByIndex(x: Stored, indices: Stored, length: number, dtype: DType): Stored {
  const { gpu } = x;
  const [count, columns] = x.shape;
  const lanes = lanesFor(columns);
  const width = columns / lanes;
  const out = allocate(gpu, dtype, [length, columns]);
  const variant = [scalarType(dtype), scalarType(x.dtype), lanes] as const;
  const args = {
    x: x.buffer,
    indices: indices.buffer,
    order: sortedOrder(indices.reshaped([count]), 0).buffer,
    blocks: gpu.allocate(Math.floor(count / (FAN - 1)) * columns),
    out: out.buffer,
    count,
    width,
  };
  const work = x.size * WORK_PER_ELEMENT;
  for (let span = FAN, first = 0; span <= count; span *= FAN) {
    const blocks = Math.floor(count / span);
    gpu.launch(levelKernel(...variant), blocks * width, { ...args, span, first }, work);
    first += blocks;
  }
  gpu.launch(sumKernel(...variant), out.size / lanes, args, work + 4 * out.size * WORK_PER_ELEMENT);
  return out;
}
