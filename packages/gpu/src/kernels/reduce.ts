import { type DType, type ReduceVerb, type Shape, sizeOf } from "@structured-arrays/core/protocol";
import { allocate, type Stored, scalarType } from "../arrays/stored";
import { type Runtime, WORK_PER_ELEMENT } from "../runtime/runtime";
import { kernel, type ScalarType } from "../runtime/shader";
import { arithmetic, overflowOf } from "./arithmetic";
import { filled } from "./elementwise";
import { FLOAT_BITS } from "./float-bits";
import { findRow, foldLanes, groupsFor, type Split, splitFor } from "./rows";

/** Longer axes are cut into parts for a further pass, which keeps the device busy and float sums accurate. */
const MOST_PER_THREAD = 64;

/** The longest axis that one workgroup should reduce, where `inner` rows lie side by side. */
export function longestInOnePass(gpu: Runtime, inner: number): number {
  return splitFor(gpu, Infinity, inner)[0] * MOST_PER_THREAD;
}

/** A fold in WGSL. It declares the type `Term`, makes one of `value` at `index`, and joins two, `a` and `b`. */
interface Fold {
  readonly declare: (type: ScalarType) => string;
  readonly term: string;
  readonly join: string;
  /** What the last `a` stands for. */
  readonly result: string;
  /** The answer for no elements, if there is one. Without one, a term may be joined twice. */
  readonly empty?: number;
  readonly identity?: string;
  /** Whether the result is an index, which a further pass must follow back to its value. */
  readonly locates?: boolean;
}

function total(join: string, empty: number): Fold {
  const declare = (type: ScalarType) => `alias Term = ${type}; ${arithmetic(type)}`;
  return { declare, term: "value", join, result: "a", empty, identity: `Term(${empty})` };
}

/** As on the CPU, the first NaN wins, and otherwise the first extreme. */
function extreme(order: string, locates: boolean): Fold {
  const declare = (type: ScalarType) => `
struct Term { value: ${type}, index: u32 }
fn better(a: Term, b: Term) -> Term {
  let nan = isNan(vec4f(f32(a.value), f32(b.value), 0, 0));
  var wins = b.value ${order} a.value || (b.value == a.value && b.index < a.index);
  if (nan.x || nan.y) { wins = nan.y && (!nan.x || b.index < a.index); }
  if (wins) { return b; }
  return a;
}`;
  const result = locates ? "a.index" : "a.value";
  return { declare, term: "Term(value, index)", join: "better(a, b)", result, locates };
}

const FOLDS = {
  sum: total("plus(a, b)", 0),
  prod: total("times(a, b)", 1),
  // A second sum of scaled terms stands in where the plain one overflows.
  mean: {
    declare: () => "alias Term = vec2f;",
    term: "Term(value, value * 0x1p-16f)",
    join: "a + b",
    result: "select(a.y / p.divisor * 0x1p16f, a.x / p.divisor, isFinite(vec4f(a.x)).x)",
    empty: Number.NaN,
    identity: "Term()",
  },
  max: extreme(">", false),
  min: extreme("<", false),
  argmax: extreme(">", true),
  argmin: extreme("<", true),
} satisfies Record<ReduceVerb, Fold>;

/** `x` is `[outer, full, inner]`. With `shortlist`, an earlier pass has left `length` candidates for each result. */
const reduceKernel = /* @__PURE__ */ kernel(
  "reduce",
  (name: ReduceVerb, type: ScalarType, from: ScalarType, shortlist: boolean, ...split: Split) => {
    const { declare, term, join, result, identity, locates }: Fold = FOLDS[name];
    const [lanes, threads] = split;
    return {
      reads: { x: from, ...(shortlist && { candidates: "u32" }) },
      writes: { out: locates ? "u32" : type },
      params: { rows: "u32", parts: "u32", length: "u32", full: "u32", inner: "u32", divisor: "f32" },
      threads,
      refuses: identity ? overflowOf(type) : undefined,
      declarations: `${FLOAT_BITS} ${declare(type)} ${foldLanes("together", "Term", join, split)}
        fn term(outer: u32, i: u32, column: u32) -> Term {
          let index = ${shortlist ? "candidates[(outer * p.length + i) * p.inner + column]" : "i"};
          let value = ${type}(x[(outer * p.full + index) * p.inner + column]);
          return ${term};
        }`,
      body: `${findRow(split)}
        let column = row % p.inner;
        let outer = row / p.inner / p.parts;
        let start = row / p.inner % p.parts * ${lanes * MOST_PER_THREAD};
        let end = min(start + ${lanes * MOST_PER_THREAD}, p.length);
        var a = ${identity ?? "term(outer, start, column)"};
        for (var i = start + lane; i < end; i += ${lanes}) {
          let b = term(outer, i, column);
          a = ${join};
        }
        a = together(a, thread, lane);
        if (lane == 0 && !isSpare) { out[row] = ${result}; }`,
    };
  },
);

/** Reduces the middle axis of `x`, seen as `[outer, length, inner]`, to an array of `shape`. */
function reduceMiddle(name: ReduceVerb, x: Stored, sizes: Shape, shape: Shape, dtype: DType): Stored {
  const { gpu } = x;
  const [outer, full, inner] = sizes;
  const { empty = 0, locates }: Fold = FOLDS[name];
  if (full === 0) return filled(gpu, empty, shape, dtype);
  const type = scalarType(locates ? x.dtype : dtype);
  let partial = x;
  // A mean's early passes divide by the length of a part, which is exact, and its last by what is left.
  for (let length = full, divisor = full; ; ) {
    const split = splitFor(gpu, gpu.software ? 1 : length, inner);
    const span = split[0] * MOST_PER_THREAD;
    const parts = Math.ceil(length / span);
    const out = allocate(gpu, dtype, parts === 1 ? shape : [outer, parts, inner]);
    const source = locates ? x : partial;
    const args = {
      out: out.buffer,
      x: source.buffer,
      candidates: partial.buffer,
      rows: out.size,
      parts,
      length,
      full: locates ? full : length,
      inner,
      divisor: parts === 1 ? divisor : span,
    };
    const shader = reduceKernel(name, type, scalarType(source.dtype), source !== partial, ...split);
    gpu.launch(shader, groupsFor(out.size, split), args, partial.size * WORK_PER_ELEMENT);
    if (parts === 1) return out;
    partial = out;
    length = parts;
    divisor /= span;
  }
}

/** Reduces one axis, which is dropped, or without `axis` all of them. */
export function reduce(name: ReduceVerb, x: Stored, axis: number | undefined, dtype = x.dtype): Stored {
  if (axis === undefined) return reduceMiddle(name, x, [1, x.size, 1], [], dtype);
  const sizes = [sizeOf(x.shape, 0, axis), x.shape[axis], sizeOf(x.shape, axis + 1)];
  return reduceMiddle(name, x, sizes, x.shape.toSpliced(axis, 1), dtype);
}
