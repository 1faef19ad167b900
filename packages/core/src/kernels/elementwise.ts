// Runs formulas over arrays, in a SIMD kernel that is emitted the first time that it is needed.
import { emitElementwise } from "../emit/elementwise";
import type { Lanes } from "../emit/lanes";
import { type DType, dtypeOfStorage, isFloat, type Storage } from "../protocol/dtype";
import type { DenseData } from "../protocol/kinds";
import type { Shape } from "../protocol/shape";
import {
  type Expr,
  input,
  nodesOf,
  inputs as numbered,
  type ScalarOp,
  substitute,
} from "../scalar/expression";
import { add, mul } from "../scalar/instructions";
import { gridFor, type Kernel, runKernel, someStretched } from "./elementwise-blocks";
import { addRun } from "./loops/rows.gen";
import { PLAIN_LENGTH } from "./memory";
import { kernelModule } from "./module";
import { type Input, plainFormulas, plainScalar } from "./plain/elementwise";
import { typeIndex } from "./types";

export type { Input };

/** A kernel is made for each of these few numbers, so that `x ** 2` is a product and `x * 1` nothing at all. */
function isBuiltIn(x: number): boolean {
  return Math.abs(x) <= 4 && Number.isInteger(2 * x) && !Object.is(x, -0);
}

function emit(
  formulas: readonly Expr[],
  dtype: DType,
  outs: readonly Storage[],
  inputs: readonly Input[],
  hasColumns: readonly boolean[] | undefined,
): Kernel | undefined {
  const fixed = substitute(
    formulas,
    inputs.map((x, i) => (typeof x === "number" && isBuiltIn(x) ? x : input(i))),
  );
  const sources = inputs.map((x) => (typeof x === "number" ? "number" : x.dtype));
  const targets = outs.map((out) => dtypeOfStorage(out) as DType);
  const columns = hasColumns?.map((varies, i) => !varies && sources[i] !== "number");
  const isWide = sources.includes("float64") || nodesOf(formulas).some((node) => node.op?.wide);
  const attempt = (lanes: Lanes) => emitElementwise(fixed, lanes, sources, targets, columns);
  // Float64 holds every int32, so it serves the integer functions that need a quotient.
  const emitted = isFloat(dtype)
    ? attempt(isWide ? "float64" : dtype)
    : (attempt("int32") ?? attempt("float64"));
  return emitted && { ...emitted, module: kernelModule<"run">(emitted.bytes) };
}

/** Kernels by the traits of a call, one level for each. Joining them into a key would take as long as a short call. */
interface Trie {
  readonly next: Trie[];
  /** `null` where none can be emitted. */
  kernel: Kernel | null | undefined;
}

/** Some formulas, with the kernels that have been emitted for them. */
interface Program {
  readonly formulas: readonly Expr[];
  /** How many steps the plain loop interprets for each element. */
  readonly steps: number;
  readonly kernels: Trie;
}

const programs = /* @__PURE__ */ new WeakMap<readonly Expr[] | ScalarOp, Program>();

function programOf(source: readonly Expr[] | ScalarOp): Program {
  const known = programs.get(source);
  if (known) return known;
  const formulas = typeof source === "function" ? [source(...numbered(source.arity))] : source;
  const steps = nodesOf(formulas).reduce((sum, node) => sum + (node.op?.steps ?? 1), 0);
  const program = { formulas, steps, kernels: { next: [], kernel: undefined } };
  programs.set(source, program);
  return program;
}

const DTYPES: readonly DType[] = ["float32", "float64", "int32", "bool"];

function branch({ next }: Trie, trait: number): Trie {
  next[trait] ??= { next: [], kernel: undefined };
  return next[trait];
}

/** What a kernel depends on in an input: 0 to 3 for an array's type, 4 to 7 for a column's, and from 8 on a number. */
function traitOf(x: Input, isColumn: boolean): number {
  if (typeof x !== "number") return typeIndex(x.data) + (isColumn ? 4 : 0);
  return isBuiltIn(x) ? 17 + 2 * x : 8;
}

function kernelFor(
  { formulas, kernels }: Program,
  dtype: DType,
  outs: readonly Storage[],
  inputs: readonly Input[],
  hasColumns: readonly boolean[] | undefined,
): Kernel | null {
  let node = branch(kernels, DTYPES.indexOf(dtype));
  for (let i = 0; i < inputs.length; i++) node = branch(node, traitOf(inputs[i], hasColumns?.[i] === false));
  for (let i = 0; i < outs.length; i++) node = branch(node, typeIndex(outs[i]));
  if (node.kernel === undefined) node.kernel = emit(formulas, dtype, outs, inputs, hasColumns) ?? null;
  return node.kernel;
}

function inKernel(
  program: Program,
  dtype: DType,
  outs: readonly Storage[],
  shape: Shape,
  given: readonly Input[],
): boolean {
  const size = outs[0].length;
  const broadcasts = someStretched(given, size);
  const inputs = broadcasts
    ? given.map((x) => (typeof x !== "number" && x.data.length === 1 ? x.data[0] : x))
    : given;
  const grid = broadcasts ? gridFor(shape, size, inputs) : undefined;
  const kernel = kernelFor(program, dtype, outs, inputs, grid?.hasColumns);
  const failed = kernel && runKernel(kernel, outs, shape, inputs, grid);
  if (!failed) return false;
  for (const [start, end] of failed) plainFormulas(program.formulas, dtype, outs, shape, given, start, end);
  return true;
}

/**
 * Fills each output, of this `shape`, with its formula of the inputs, computed in `dtype`. An output may be an input.
 * Kernels are kept for as long as the list of formulas is.
 */
export function applyFormulas(
  formulas: readonly Expr[] | ScalarOp,
  dtype: DType,
  outs: readonly Storage[],
  shape: Shape,
  inputs: readonly Input[],
): void {
  const program = programOf(formulas);
  // The plain loop interprets the formulas, so for long ones a kernel pays sooner.
  if (outs[0].length * program.steps > PLAIN_LENGTH && inKernel(program, dtype, outs, shape, inputs)) return;
  plainFormulas(program.formulas, dtype, outs, shape, inputs);
}

/** As `applyFormulas`, for one scalar function. */
export function applyScalar(
  op: ScalarOp,
  dtype: DType,
  { data, shape }: DenseData,
  inputs: readonly Input[],
): void {
  if (data.length * (op.steps ?? 1) > PLAIN_LENGTH || op.arity > 2)
    applyFormulas(op, dtype, [data], shape, inputs);
  else plainScalar(op, dtype, data, shape, inputs);
}

const COPY = [/* @__PURE__ */ input(0)];

/** Writes `x`, broadcast, to `out`. */
export function broadcastCopy(out: DenseData, x: Exclude<Input, number>): void {
  if (x.data.length === 1) out.data.fill(x.data[0]);
  else if (x.data.length === out.data.length) out.data.set(x.data);
  else applyFormulas(COPY, x.dtype, [out.data], out.shape, [x]);
}

let addScaled: Expr[] | undefined;

/** `dst += scale·x`. */
export function axpy(dst: Storage, x: Storage, scale: number): void {
  const dtype = dtypeOfStorage(dst) as DType;
  const shape = [dst.length];
  addScaled ??= [add(input(0), mul(input(1), input(2)))];
  const inputs = [{ dtype, shape, data: dst }, scale, { dtype, shape, data: x }];
  if (dst.length <= PLAIN_LENGTH || !inKernel(programOf(addScaled), dtype, [dst], shape, inputs)) {
    addRun[typeIndex(dst)](dst, 0, x, 0, dst.length, scale);
  }
}
