import { type DType, type ReduceVerb, type Shape, sizeOf } from "@structured-arrays/core/protocol";
import { allocate, type Stored, scalarType } from "../arrays/stored";
import { kernel, type ScalarType } from "../runtime/shader";
import { filled } from "./elementwise";
import { NON_FINITE } from "./operations";
import { groupsFor, joinTeam, teamFold, teamFor, threadsFor } from "./team";

type Fold = Exclude<ReduceVerb, "mean">;

/** Longer axes are cut into parts for a further pass, which keeps the device busy and float sums accurate. */
const MOST_PER_THREAD = 64;

/** As on the CPU, the first NaN wins, and otherwise the first extreme. */
function extreme(type: ScalarType, order: string): string {
  return `
struct Term { value: ${type}, index: u32 }
fn better(a: Term, b: Term) -> Term {
  let nan = isNan(vec4f(f32(a.value), f32(b.value), 0, 0));
  var wins = b.value ${order} a.value || (b.value == a.value && b.index < a.index);
  if (nan.x || nan.y) { wins = nan.y && (!nan.x || b.index < a.index); }
  if (wins) { return b; }
  return a;
}`;
}

/** `x` is `[outer, full, inner]`. With `shortlist`, an earlier pass has left `length` candidates for each result. */
const reduceKernel = /* @__PURE__ */ kernel(
  "reduce",
  (
    fold: Fold,
    type: ScalarType,
    from: ScalarType,
    team: number,
    interleaved: boolean,
    shortlist: boolean,
  ) => {
    const adds = fold === "sum" || fold === "prod";
    const locates = fold.startsWith("arg");
    const combine = adds ? `a ${fold === "sum" ? "+" : "*"} b` : "better(a, b)";
    const value = `${type}(x[(outer * p.full + index) * p.inner + column])`;
    const result = adds ? (type === "f32" ? "a / p.divisor" : "a") : locates ? "a.index" : "a.value";
    return {
      reads: { x: from, ...(shortlist && { candidates: "u32" }) },
      writes: { out: locates ? "u32" : type },
      params: { rows: "u32", parts: "u32", length: "u32", full: "u32", inner: "u32", divisor: "f32" },
      threads: threadsFor(team),
      declarations: `${NON_FINITE}
        ${adds ? `alias Term = ${type};` : extreme(type, fold.endsWith("max") ? ">" : "<")}
        ${teamFold("together", "Term", combine, team, interleaved)}
        fn term(outer: u32, i: u32, column: u32) -> Term {
          let index = ${shortlist ? "candidates[(outer * p.length + i) * p.inner + column]" : "i"};
          return ${adds ? value : `Term(${value}, index)`};
        }`,
      body: `${joinTeam(team, interleaved)}
        let column = row % p.inner;
        let outer = row / p.inner / p.parts;
        let start = row / p.inner % p.parts * ${team * MOST_PER_THREAD};
        let end = min(start + ${team * MOST_PER_THREAD}, p.length);
        var a = ${adds ? `Term(${+(fold === "prod")})` : "term(outer, start, column)"};
        for (var i = start + lane; i < end; i += ${team}) {
          let b = term(outer, i, column);
          a = ${combine};
        }
        a = together(a, thread, lane);
        if (lane == 0 && !isSpare) { out[row] = ${result}; }`,
    };
  },
);

/** Reduces the middle axis of `x`, seen as `[outer, length, inner]`, to an array of `shape`. */
function reduceMiddle(verb: ReduceVerb, x: Stored, sizes: Shape, shape: Shape, dtype: DType): Stored {
  const { gpu } = x;
  const [outer, total, inner] = sizes;
  if (total === 0) return filled(gpu, verb === "mean" ? Number.NaN : +(verb === "prod"), shape, dtype);
  const fold = verb === "mean" ? "sum" : verb;
  const locates = fold.startsWith("arg");
  const type = scalarType(locates ? x.dtype : dtype);
  const interleaved = inner > 1;
  // Interleaved teams stay small, so that a workgroup's threads still span whole cache lines.
  const largestTeam = gpu.software ? 1 : inner > 4 ? 16 : interleaved ? 64 : undefined;
  let partial = x;
  for (let length = total; ; ) {
    const team = teamFor(gpu, length, largestTeam);
    const parts = Math.ceil(length / (team * MOST_PER_THREAD));
    const out = allocate(gpu, dtype, parts === 1 ? shape : [outer, parts, inner]);
    const source = locates ? x : partial;
    const shader = reduceKernel(fold, type, scalarType(source.dtype), team, interleaved, source !== partial);
    gpu.launch(shader, groupsFor(out.size, team), {
      out: out.buffer,
      x: source.buffer,
      candidates: partial.buffer,
      rows: out.size,
      parts,
      length,
      full: locates ? total : length,
      inner,
      divisor: verb === "mean" && parts === 1 ? total : 1,
    });
    if (parts === 1) return out;
    partial = out;
    length = parts;
  }
}

/** Reduces one axis, which is dropped, or without `axis` all of them. */
export function reduce(verb: ReduceVerb, x: Stored, axis: number | undefined, dtype = x.dtype): Stored {
  if (axis === undefined) return reduceMiddle(verb, x, [1, x.size, 1], [], dtype);
  const sizes = [sizeOf(x.shape, 0, axis), x.shape[axis], sizeOf(x.shape, axis + 1)];
  return reduceMiddle(verb, x, sizes, x.shape.toSpliced(axis, 1), dtype);
}
