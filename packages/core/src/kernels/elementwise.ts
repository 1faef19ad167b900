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
import { gridFor, type Kernel, runKernel } from "./elementwise-blocks";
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
  next?: Map<string | number, Trie>;
  /** `null` where none can be emitted. */
  kernel?: Kernel | null;
}

function branch(node: Trie, trait: string | number): Trie {
  const known = node.next?.get(trait);
  if (known) return known;
  const child: Trie = { next: undefined, kernel: undefined };
  node.next = (node.next ?? new Map()).set(trait, child);
  return child;
}

const kernels = /* @__PURE__ */ new WeakMap<readonly Expr[], Trie>();

function kernelFor(
  formulas: readonly Expr[],
  dtype: DType,
  outs: readonly Storage[],
  inputs: readonly Input[],
  hasColumns: readonly boolean[] | undefined,
): Kernel | null {
  let node = kernels.get(formulas);
  if (!node) {
    node = { next: undefined, kernel: undefined };
    kernels.set(formulas, node);
  }
  node = branch(node, dtype);
  for (let i = 0; i < inputs.length; i++) {
    const x = inputs[i];
    node = branch(node, typeof x !== "number" ? x.dtype : isBuiltIn(x) ? x : "number");
    if (hasColumns?.[i] === false && typeof x !== "number") node = branch(node, "column");
  }
  for (const out of outs) node = branch(node, out[Symbol.toStringTag]);
  if (node.kernel === undefined) node.kernel = emit(formulas, dtype, outs, inputs, hasColumns) ?? null;
  return node.kernel;
}

function inKernel(
  formulas: readonly Expr[],
  dtype: DType,
  outs: readonly Storage[],
  shape: Shape,
  given: readonly Input[],
): boolean {
  const inputs = given.map((x) => (typeof x !== "number" && x.data.length === 1 ? x.data[0] : x));
  const grid = gridFor(shape, outs[0].length, inputs);
  const kernel = kernelFor(formulas, dtype, outs, inputs, grid?.hasColumns);
  const failed = kernel && runKernel(kernel, outs, shape, inputs, grid);
  if (!failed) return false;
  for (const [start, end] of failed) plainFormulas(formulas, dtype, outs, shape, given, start, end);
  return true;
}

/**
 * Fills each output, of this `shape`, with its formula of the inputs, computed in `dtype`. An output may be an input.
 * Kernels are kept for as long as the list of formulas is.
 */
export function applyFormulas(
  formulas: readonly Expr[],
  dtype: DType,
  outs: readonly Storage[],
  shape: Shape,
  inputs: readonly Input[],
): void {
  // The plain loop interprets the formulas, so with many inputs a kernel pays sooner.
  const cost = outs[0].length * Math.max(inputs.length - 2, 1);
  if (cost > PLAIN_LENGTH && inKernel(formulas, dtype, outs, shape, inputs)) return;
  plainFormulas(formulas, dtype, outs, shape, inputs);
}

const formulasOf = /* @__PURE__ */ new WeakMap<ScalarOp, Expr[]>();

/** As `applyFormulas`, for one scalar function. */
export function applyScalar(
  op: ScalarOp,
  dtype: DType,
  { data, shape }: DenseData,
  inputs: readonly Input[],
): void {
  if (data.length > PLAIN_LENGTH || op.arity > 2) {
    const formulas = formulasOf.get(op) ?? [op(...numbered(op.arity))];
    formulasOf.set(op, formulas);
    applyFormulas(formulas, dtype, [data], shape, inputs);
  } else plainScalar(op, dtype, data, shape, inputs);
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
  if (dst.length <= PLAIN_LENGTH || !inKernel(addScaled, dtype, [dst], shape, inputs)) {
    addRun[typeIndex(dst)](dst, 0, x, 0, dst.length, scale);
  }
}
