// A stable merge sort in which every element finds its own place, so that it needs no barriers.
import { sizeOf } from "@structured-arrays/core/protocol";
import { allocate, type Stored, scalarType } from "../arrays/stored";
import { WORK_PER_ELEMENT } from "../runtime/runtime";
import { kernel, type ScalarType } from "../runtime/shader";

/** The length of the runs that the first pass sorts by counting, and how many runs a later pass merges. */
const FIRST_RUN = 32;
const WAYS = 4;

/** Unsigned keys in the order of the values. The two zeros are equal, and NaN is the largest. */
const ORDERED_KEY: Record<ScalarType, string> = {
  i32: "fn keyOf(value: i32) -> u32 { return bitcast<u32>(value) ^ 0x80000000u; }",
  f32: `const NAN_KEY = 0xffffffffu;
  fn keyOf(value: f32) -> u32 {
    let size = bitcast<u32>(value) & 0x7fffffffu;
    if (size > 0x7f800000u) { return NAN_KEY; }
    return select(0x80000000u - size, 0x80000000u + size, size == bitcast<u32>(value));
  }`,
};

/** An element is number `i` of its line, whose elements lie `p.inner` apart from `origin` on. */
const LOCATE = "let i = item / p.inner % p.length; let origin = item - i * p.inner;";

const runsKernel = /* @__PURE__ */ kernel("sortRuns", (type: ScalarType) => ({
  reads: { x: type },
  writes: { keys: "u32", order: "u32" },
  params: { length: "u32", inner: "u32", flip: "u32" },
  declarations: ORDERED_KEY[type],
  body: `${LOCATE}
    let key = keyOf(x[item]) ^ p.flip;
    let start = i - i % ${FIRST_RUN};
    var rank = start;
    for (var j = start; j < min(start + ${FIRST_RUN}, p.length); j++) {
      let other = keyOf(x[origin + j * p.inner]) ^ p.flip;
      rank += u32(other < key || (other == key && j < i));
    }
    keys[origin + rank * p.inner] = key;
    order[origin + rank * p.inner] = i;`,
}));

const mergeKernel = /* @__PURE__ */ kernel("mergeRuns", () => ({
  reads: { runKeys: "u32", runOrder: "u32" },
  writes: { keys: "u32", order: "u32" },
  params: { length: "u32", inner: "u32", run: "u32" },
  body: `${LOCATE}
    let key = runKeys[item];
    let own = i - i % p.run;
    let first = i / p.run / ${WAYS} * ${WAYS} * p.run;
    var rank = first + i - own;
    for (var start = first; start < p.length && (start - first) / p.run < ${WAYS}; start += p.run) {
      var low = start;
      for (var high = select(min(start + p.run, p.length), start, start == own); low < high;) {
        let middle = (low + high) / 2;
        let other = runKeys[origin + middle * p.inner];
        if (other < key || (other == key && start < own)) { low = middle + 1; } else { high = middle; }
      }
      rank += low - start;
    }
    keys[origin + rank * p.inner] = key;
    order[origin + rank * p.inner] = runOrder[item];`,
}));

/** The int32 positions that sort `x` along an axis. Equal values keep their order, and NaN counts as the largest. */
export function sortedOrder(x: Stored, axis: number, descending = false): Stored {
  const { gpu, shape, size } = x;
  const sizes = { length: shape[axis], inner: sizeOf(shape, axis + 1) };
  const pair = () => ({ keys: gpu.allocate(size), order: allocate(gpu, "int32", shape) });
  const work = size * FIRST_RUN * WORK_PER_ELEMENT;
  let to = pair();
  let from: typeof to | undefined;
  const first = { ...sizes, x: x.buffer, keys: to.keys, order: to.order.buffer, flip: descending ? -1 : 0 };
  gpu.launch(runsKernel(scalarType(x.dtype)), size, first, work);
  for (let run = FIRST_RUN; run < sizes.length; run *= WAYS) {
    [from, to] = [to, from ?? pair()];
    const buffers = {
      runKeys: from.keys,
      runOrder: from.order.buffer,
      keys: to.keys,
      order: to.order.buffer,
    };
    gpu.launch(mergeKernel(), size, { ...sizes, ...buffers, run }, work);
  }
  return to.order;
}

const reorderKernel = /* @__PURE__ */ kernel("reorder", () => ({
  reads: { x: "u32", order: "u32" },
  writes: { out: "u32" },
  params: { length: "u32", inner: "u32" },
  body: `${LOCATE} out[item] = x[origin + order[item] * p.inner];`,
}));

export function sortedValues(x: Stored, axis: number, descending: boolean): Stored {
  const { gpu, shape } = x;
  const out = allocate(gpu, x.dtype, shape);
  const buffers = { x: x.buffer, order: sortedOrder(x, axis, descending).buffer, out: out.buffer };
  gpu.launch(reorderKernel(), x.size, { ...buffers, length: shape[axis], inner: sizeOf(shape, axis + 1) });
  return out;
}

/** The place before the equal elements, the place after them, or whether there are any. */
type Wanted = "left" | "right" | "member";

const searchKernel = /* @__PURE__ */ kernel("search", (type: ScalarType, wanted: Wanted) => {
  const isMember = `low < p.length && keyOf(sorted[low]) == key ${type === "f32" ? "&& key != NAN_KEY" : ""}`;
  return {
    reads: { sorted: type, values: type },
    writes: { out: "u32" },
    params: { length: "u32" },
    declarations: ORDERED_KEY[type],
    body: `
      let key = keyOf(values[item]);
      var low = 0u;
      for (var high = p.length; low < high;) {
        let middle = (low + high) / 2;
        if (keyOf(sorted[middle]) ${wanted === "right" ? "<=" : "<"} key) { low = middle + 1; } else { high = middle; }
      }
      out[item] = ${wanted === "member" ? `u32(${isMember})` : "low"};`,
  };
});

/** Looks each value up in an ascending vector of the same dtype. */
export function search(sorted: Stored, values: Stored, wanted: Wanted): Stored {
  const out = allocate(values.gpu, wanted === "member" ? "bool" : "int32", values.shape);
  const args = { sorted: sorted.buffer, values: values.buffer, out: out.buffer, length: sorted.size };
  values.gpu.launch(searchKernel(scalarType(values.dtype), wanted), out.size, args);
  return out;
}
