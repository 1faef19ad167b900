// Scalar code is mostly functions of numbers and reads of single elements, which cost less than recording a call in
// full. So these keep only their slopes or their position.
import { mul } from "@structured-arrays/core";
import {
  type AnyArray,
  checkRunning,
  dtypeOf,
  floating,
  indexAt,
  type Operand,
  storedAt,
  type Traced,
  type Tracer,
} from "@structured-arrays/core/protocol";
import { elementwise, type Link, linksOf, type ScalarOp } from "@structured-arrays/core/scalar";
import { oneElement } from "@structured-arrays/fill";
import type { BackwardPass } from "./backward";
import type { Tape } from "./tape";
import { type Pullable, TapeArray } from "./traced";

function scaled(dy: Operand, slope: number): Operand {
  return typeof dy === "number" ? dy * slope : mul(dy, slope);
}

class Arithmetic implements Pullable {
  constructor(
    private readonly a: TapeArray | number,
    private readonly aSlope: number,
    private readonly b: TapeArray | number,
    private readonly bSlope: number,
  ) {}

  pull(pass: BackwardPass, result: TapeArray): void {
    const dy = pass.takeTotal(result);
    if (dy === undefined) return;
    if (typeof this.a !== "number") pass.add(this.a, scaled(dy, this.aSlope), true);
    if (typeof this.b !== "number") pass.add(this.b, scaled(dy, this.bSlope), true);
  }
}

/** A function of numbers whose slopes have to be computed. Its `values` are its result and then its operands. */
class Formula implements Pullable {
  constructor(
    private readonly links: readonly Link[],
    private readonly inputs: readonly (TapeArray | number)[],
    private readonly values: readonly number[],
  ) {}

  pull(pass: BackwardPass, result: TapeArray): void {
    const dy = pass.takeTotal(result);
    if (dy === undefined) return;
    const isFilled = pass.hasFilledZeros(result);
    for (let i = 0; i < this.links.length; i++) {
      const input = this.inputs[i];
      const { factor, reads, op, exactOp } = this.links[i];
      if (typeof input === "number" || factor === 0) continue;
      if (isFilled) pass.markFilled(input);
      const times = isFilled ? exactOp : op;
      const read = reads.map((operand) => this.values[operand + 1]);
      pass.add(
        input,
        typeof dy === "number" ? times.value(dy, ...read) : elementwise(times)(dy, ...read),
        true,
      );
    }
  }
}

class Read implements Pullable {
  constructor(
    private readonly x: TapeArray,
    private readonly position: number,
  ) {}

  pull(pass: BackwardPass, result: TapeArray): void {
    const { x, position } = this;
    const dy = pass.takeTotal(result);
    if (typeof dy === "number") pass.sumOf(x).addElement(position, dy);
    else if (dy)
      pass.add(
        x,
        mul(oneElement(1, indexAt(position, x.shape), x.shape, { dtype: floating(x.dtype) }), dy),
        true,
      );
  }
}

/** The number that an operand is, or stands for on this tape. */
function numberOf(tape: Tracer, x: Operand): number | undefined {
  const value = typeof x === "number" ? x : x.tracer === tape && (x as TapeArray).inner;
  return typeof value === "number" ? value : undefined;
}

function slopeOf({ factor, operand }: Link, x: number, y: number): number | undefined {
  return operand === undefined ? factor : operand === 0 ? x : y;
}

/** Records a function of one or two numbers. */
export function recordArithmetic(this: Tape, op: ScalarOp, a: Operand, b: Operand): TapeArray | undefined {
  const x = numberOf(this, a);
  const y = numberOf(this, b);
  if (x === undefined || y === undefined || op.slopes === "flat") return undefined;
  const links = linksOf(op);
  const aSlope = slopeOf(links[0], x, y);
  const bSlope = links[1] ? slopeOf(links[1], x, y) : 0;
  const value = links[1] ? op.value(x, y) : op.value(x);
  const [p, q] = [a as TapeArray | number, b as TapeArray | number];
  const step =
    aSlope === undefined || bSlope === undefined
      ? new Formula(links, [p, q], [value, x, y])
      : new Arithmetic(p, aSlope, q, bSlope);
  const dtype = floating(dtypeOf(typeof a === "number" ? b : a));
  return new TapeArray(checkRunning(op.name, this), value, dtype, false, undefined, step);
}

/** Records `get` from an array with axes on the host. */
export function recordRead(this: Tape, x: Traced, position: number): TapeArray | undefined {
  const values = x.inner as AnyArray;
  if (!x.shape.length || values.tracer) return undefined;
  const step = new Read(x as TapeArray, position);
  return new TapeArray(
    checkRunning("get", this),
    storedAt(values, position) ?? 0,
    x.dtype,
    false,
    undefined,
    step,
  );
}
