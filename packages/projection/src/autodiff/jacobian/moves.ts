// Where the elements of a linear call go. Running the call, or its transpose, on the numbers of the elements shows it.
import { broadcastTo, reshape } from "@structured-arrays/core";
import { allocate, allocateZeros } from "@structured-arrays/core/kernels";
import {
  type AnyArray,
  type Derivative,
  elementsOf,
  makeDense,
  type Operand,
  type Operands,
  rerun,
  type Shape,
  sizeOf,
} from "@structured-arrays/core/protocol";
import { inDType } from "../operands";
import { derivativeVerbs } from "../verbs";
import type { Listed } from "./entries";
import type { LinearCall, Variable } from "./program";
import { listed, numbers, type Targets, Term } from "./terms";

const verb = "jacobian";

function listOfNumbers(x: Operand): Int32Array {
  return typeof x === "number"
    ? Int32Array.of(x)
    : (elementsOf(verb, inDType(x, "int32")).data as Int32Array);
}

/** What a call that moves elements makes of a list, which has a number for each element of its variables in turn. */
export function moved(call: LinearCall, constants: Operands, list: Int32Array): Int32Array {
  const { primitive, operands } = call;
  let end = 0;
  const numbered = operands.map((x, i) => {
    if (typeof x !== "number") {
      end += sizeOf(x.shape);
      return makeDense("int32", x.shape, list.subarray(end - sizeOf(x.shape), end));
    }
    // In a linear call, the constants that are moved are zeros.
    const constant = constants[x];
    if (typeof constant === "number" || (primitive.hasIndices && i === operands.length - 1)) return constant;
    return makeDense("int32", constant.shape, allocateZeros(verb, "int32", sizeOf(constant.shape)));
  });
  return listOfNumbers(rerun(call, numbered));
}

/** Where a call that only adds puts the elements of its first operand, and what it then multiplies them by. */
export function targetsOf(call: LinearCall, constants: Operands): Targets & { readonly factor: number } {
  const { primitive, params, results } = call;
  const { shape, dtype } = call.operands[0] as Variable;
  const count = sizeOf(results[0].shape);
  const numbered = makeDense("int32", results[0].shape, numbers(count));
  const factor = primitive.fold?.gives === "mean" ? count / sizeOf(shape) : 1;
  if (primitive.fold) {
    const axis = params[0] as number | undefined;
    const kept = axis === undefined ? numbered : reshape(numbered, shape.with(axis, 1));
    return { of: listOfNumbers(broadcastTo(kept, shape)), count, factor };
  }
  const operands = call.operands.map((x) => constants[x as number] ?? derivativeVerbs.zeros(shape, dtype));
  const step = { primitive, params, operands, value: numbered, results: [numbered] };
  const targets = (primitive.derivative as Derivative).backward?.(numbered, step, 0, derivativeVerbs);
  return { of: listOfNumbers(targets as AnyArray), count, factor };
}

/**
 * A sum as a few rearrangements: the first element that goes to each target, then the second, and so on. It is
 * `undefined` if that takes more than `most` of them.
 */
export function sourcesOf({ of, count }: Targets, most: number): Int32Array[] | undefined {
  const sources: Int32Array[] = [];
  const taken = new Uint8Array(count);
  for (let i = 0; i < of.length; i++) {
    const turn = taken[of[i] - 1]++;
    if (turn >= most) return undefined;
    if (turn === sources.length) sources.push(allocateZeros(verb, "int32", count));
    sources[turn][of[i] - 1] = i + 1;
  }
  return sources;
}

/** The term with these rows, in its simplest form. It is left out if it picks none. */
export function picking(base: AnyArray | undefined, rows: Int32Array, weight: Operand): Term[] {
  let same = 1;
  while (same < rows.length && rows[same] === rows[0]) same++;
  if (same < rows.length) return [new Term(base, rows, weight)];
  return rows[0] ? [new Term(base, rows[0], weight)] : [];
}

function gatherRows(out: Int32Array, rows: Int32Array, sources: Int32Array): void {
  for (let i = 0; i < out.length; i++) out[i] = sources[i] && rows[sources[i] - 1];
}

function gatherEntries({ rows, weights }: Listed, from: Listed, sources: Int32Array): void {
  const { rows: givenRows, weights: givenWeights } = from;
  for (let i = 0; i < rows.length; i++) {
    const source = sources[i] - 1;
    rows[i] = source < 0 ? 0 : givenRows[source];
    weights[i] = source < 0 ? 0 : givenWeights[source];
  }
}

/** The term for an array of this shape whose elements come from `sources`, which count from 1 and are 0 for none. */
export function gathered(
  base: AnyArray | undefined,
  from: Listed,
  sources: Int32Array,
  shape: Shape,
): Term[] {
  const rows = allocate(verb, "int32", sources.length);
  if (from.weights.length === 1) {
    gatherRows(rows, from.rows, sources);
    return picking(base, rows, from.weights[0]);
  }
  const weights = allocate(verb, "float64", sources.length);
  gatherEntries({ rows, weights }, from, sources);
  return picking(base, rows, rows.length === 1 ? weights[0] : makeDense("float64", shape, weights));
}

/**
 * The terms of several arrays as those of one, which has all their elements in turn. Terms with the same base are
 * joined, and it is `undefined` if more than `most` remain.
 */
export function joined(
  sums: readonly (readonly Term[])[],
  sizes: readonly number[],
  most: number,
): (Listed & Pick<Term, "base">)[] | undefined {
  const length = sizes.reduce((a, b) => a + b);
  const joints: { base: AnyArray | undefined; rows: Int32Array; weights: Float64Array; last: number }[] = [];
  let start = 0;
  for (const [k, terms] of sums.entries()) {
    for (const term of terms) {
      let joint = joints.find(({ base, last }) => base === term.base && last < k);
      if (!joint) {
        joint = {
          base: term.base,
          rows: allocateZeros(verb, "int32", length),
          weights: allocateZeros(verb, "float64", length),
          last: k,
        };
        if (joints.push(joint) > most) return undefined;
      }
      const { rows, weights } = listed(term, sizes[k]);
      joint.last = k;
      joint.rows.set(rows, start);
      if (weights.length > 1) joint.weights.set(weights, start);
      else joint.weights.fill(weights[0], start, start + sizes[k]);
    }
    start += sizes[k];
  }
  return joints;
}
