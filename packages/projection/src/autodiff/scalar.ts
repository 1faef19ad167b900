// Scalar code is mostly sums, products and reads of single elements, which cost less than recording a call in
// full. So these keep only their slopes or their position.
import { mul } from "@structured-arrays/core";
import {
  type AnyArray,
  type BinaryVerb,
  type DType,
  indexAt,
  type Operand,
  storedAt,
} from "@structured-arrays/core/protocol";
import type { BackwardPass } from "./backward";
import { elementCotangent } from "./pullbacks/rearrange";
import { checkLive, type ScalarStep, TracedArray } from "./traced";

function scaled(dy: Operand, slope: number): Operand {
  return typeof dy === "number" ? dy * slope : mul(dy, slope);
}

class Arithmetic implements ScalarStep {
  constructor(
    private readonly a: TracedArray | number,
    private readonly aSlope: number,
    private readonly b: TracedArray | number,
    private readonly bSlope: number,
  ) {}

  pull(pass: BackwardPass, dy: Operand): void {
    if (typeof this.a !== "number") pass.add(this.a, scaled(dy, this.aSlope), true);
    if (typeof this.b !== "number") pass.add(this.b, scaled(dy, this.bSlope), true);
  }
}

class Read implements ScalarStep {
  constructor(
    private readonly x: TracedArray,
    private readonly position: number,
  ) {}

  pull(pass: BackwardPass, dy: Operand): void {
    const { x, position } = this;
    if (typeof dy === "number") pass.sumOf(x).addElement(position, dy);
    else pass.add(x, elementCotangent(dy, x, indexAt(position, x.shape)), true);
  }
}

/** The number that an operand is or stands for, if any. */
function numberOf(x: Operand): number | undefined {
  const value = typeof x === "number" ? x : (x as TracedArray).primal;
  return typeof value === "number" ? value : undefined;
}

/** Records `add`, `sub` or `mul` of two scalars on the host; `undefined` for other calls. */
export function recordArithmetic(
  verb: BinaryVerb,
  left: Operand,
  right: Operand,
  dtype: DType,
): TracedArray | undefined {
  if (verb !== "add" && verb !== "sub" && verb !== "mul") return undefined;
  const x = numberOf(left);
  const y = numberOf(right);
  if (x === undefined || y === undefined) return undefined;
  const a = left as TracedArray | number;
  const b = right as TracedArray | number;
  const first = typeof a === "number" ? undefined : checkLive(verb, a);
  const tape = typeof b === "number" ? (first as TracedArray["tracer"]) : checkLive(verb, b, first);
  const sign = verb === "sub" ? -1 : 1;
  const step = verb === "mul" ? new Arithmetic(a, y, b, x) : new Arithmetic(a, 1, b, sign);
  return new TracedArray(tape, verb === "mul" ? x * y : x + sign * y, dtype, false, undefined, step);
}

/** Records `get` from an array with axes on the host; `undefined` for other operands. */
export function recordRead(x: TracedArray, position: number): TracedArray | undefined {
  if (x.device || !x.shape.length) return undefined;
  const tape = checkLive("get", x);
  const value = storedAt(x.primal as AnyArray, position) ?? 0;
  return new TracedArray(tape, value, x.dtype, false, undefined, new Read(x, position));
}
