// Runs formulas over arrays, in a SIMD kernel that is emitted the first time that it is needed.
import { type ElementwiseModule, emitElementwise, TABLE_ENTRY } from "../emit/elementwise";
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
import { boxesOf, stretched } from "./broadcast";
import { addRun } from "./loops/rows.gen";
import { PLAIN_LENGTH } from "./memory";
import { type KernelModule, kernelModule } from "./module";
import { type Input, plainFormulas, plainScalar } from "./plain/elementwise";
import { FLOAT32, FLOAT64, INT32, typeIndex } from "./types";
import { type Workspace, withWorkspace } from "./workspace";

export type { Input };

interface Kernel extends ElementwiseModule {
  readonly module: KernelModule<"run">;
}

/** A kernel is made for each of these few numbers, so that `x ** 2` is a product and `x * 1` nothing at all. */
function isBuiltIn(x: number): boolean {
  return Math.abs(x) <= 4 && Number.isInteger(2 * x) && !Object.is(x, -0);
}

function emit(
  formulas: readonly Expr[],
  dtype: DType,
  outs: readonly Storage[],
  inputs: readonly Input[],
): Kernel | undefined {
  const fixed = substitute(
    formulas,
    inputs.map((x, i) => (typeof x === "number" && isBuiltIn(x) ? x : input(i))),
  );
  const sources = inputs.map((x) => (typeof x === "number" ? "number" : x.dtype));
  const targets = outs.map((out) => dtypeOfStorage(out) as DType);
  const isWide = sources.includes("float64") || nodesOf(formulas).some((node) => node.op?.wide);
  const attempt = (lanes: Lanes) => emitElementwise(fixed, lanes, sources, targets);
  // Float64 holds every int32, so it serves the integer functions that need a quotient.
  const emitted = isFloat(dtype)
    ? attempt(isWide ? "float64" : dtype)
    : (attempt("int32") ?? attempt("float64"));
  return emitted && { ...emitted, module: kernelModule<"run">(emitted.bytes) };
}

const kernels = /* @__PURE__ */ new WeakMap<readonly Expr[], Map<string, Kernel | undefined>>();

function kernelFor(
  formulas: readonly Expr[],
  dtype: DType,
  outs: readonly Storage[],
  inputs: readonly Input[],
): Kernel | undefined {
  let key: string = dtype;
  for (const x of inputs) key += typeof x !== "number" ? x.dtype : isBuiltIn(x) ? ` ${x}` : "number";
  for (const out of outs) key += `,${typeIndex(out)}`;
  const known = kernels.get(formulas) ?? new Map();
  if (!known.has(key)) kernels.set(formulas, known.set(key, emit(formulas, dtype, outs, inputs)));
  return known.get(key);
}

/** Runs the kernel on all blocks, and gives those in which an assumption failed, which it leaves unwritten. */
function runBlocks(
  work: Workspace<"run">,
  { lanes, assumes }: Kernel,
  outs: readonly Storage[],
  shape: Shape,
  inputs: readonly Input[],
): [start: number, end: number][] {
  const size = outs[0].length;
  const isStretched = (x: Input) => typeof x !== "number" && x.data.length < size;
  let itemBytes = 0;
  for (const out of outs) itemBytes += out.BYTES_PER_ELEMENT;
  for (const x of inputs)
    if (typeof x !== "number") itemBytes += x.data.BYTES_PER_ELEMENT * (isStretched(x) ? 2 : 1);
  const boxes = inputs.some(isStretched) ? boxesOf(shape, work.blockLength(itemBytes)) : undefined;
  const readers = inputs.map((x) => boxes && isStretched(x) && stretched(work, x as DenseData, shape, boxes));
  const { views } = work.heap;
  const numbers = views[lanes === "float32" ? FLOAT32 : lanes === "float64" ? FLOAT64 : INT32];
  const failed: [number, number][] = [];
  const runBlock = (start: number, length: number) => {
    const table = work.reserve((inputs.length + outs.length) * TABLE_ENTRY);
    let entry = table;
    for (let i = 0; i < inputs.length; i++, entry += TABLE_ENTRY) {
      const [x, reader] = [inputs[i], readers[i]];
      if (typeof x === "number") numbers[entry / numbers.BYTES_PER_ELEMENT] = x;
      else views[INT32][entry / 4] = reader ? reader(start, length) : work.read(x.data, start, length);
    }
    // An output may be an input, which the plain loop needs unchanged if an assumption fails.
    const targets = outs.map((out) =>
      assumes ? work.reserveFor(out, start, length) : work.write(out, start, length),
    );
    for (let i = 0; i < outs.length; i++, entry += TABLE_ENTRY) views[INT32][entry / 4] = targets[i];
    if (!assumes) work.run("run", table, length);
    else if (work.kernels.run(table, length)) failed.push([start, start + length]);
    else for (let i = 0; i < outs.length; i++) work.copyBack(outs[i], start, length, targets[i]);
  };
  if (!boxes) work.forEachBlock(size, itemBytes, runBlock);
  for (let start = 0, length = 0; boxes && start < size; start += length) {
    length = Math.min(boxes.block, boxes.span - (start % boxes.span));
    work.scope(() => runBlock(start, length));
  }
  return failed;
}

function inKernel(
  formulas: readonly Expr[],
  dtype: DType,
  outs: readonly Storage[],
  shape: Shape,
  given: readonly Input[],
): boolean {
  const size = outs[0].length;
  const inputs = given.map((x) => (typeof x !== "number" && x.data.length === 1 ? x.data[0] : x));
  const kernel = kernelFor(formulas, dtype, outs, inputs);
  if (!kernel) return false;
  const arrays = [...outs, ...inputs.map((x) => (typeof x === "number" ? x : x.data))];
  const canShare = !kernel.assumes && arrays.every((x) => typeof x === "number" || x.length === size);
  let failed: [number, number][] = [];
  const done = withWorkspace(kernel.module, arrays, { cost: canShare ? kernel.cost * size : 0 }, (work) => {
    failed = runBlocks(work, kernel, outs, shape, inputs);
  });
  for (const [start, end] of failed) plainFormulas(formulas, dtype, outs, shape, given, start, end);
  return done;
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
  if (outs[0].length > PLAIN_LENGTH && inKernel(formulas, dtype, outs, shape, inputs)) return;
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
