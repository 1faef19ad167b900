import { type DType, type Shape, sameShape, sizeOf } from "@structured-arrays/core/protocol";
import type { ScalarOp } from "@structured-arrays/core/scalar";
import { allocate, type Stored, type Strided, scalarType, stridesOf } from "../arrays/stored";
import { type Arguments, type Runtime, WORK_PER_ELEMENT } from "../runtime/runtime";
import { kernel, type ParamType, type ScalarType, unroll } from "../runtime/shader";
import { FLOAT_BITS } from "./float-bits";
import { Formula, formula, formulaOf, type Program } from "./formula";

/** Elements of `source` at `offset + Σ index·strides`, with a stride for each axis of the result. */
export interface Window {
  readonly source: Strided;
  readonly strides: readonly number[];
  readonly offset: number;
}

/** An array is broadcast to the result's shape. */
export type Input = number | Strided | Window;

/** `flat` lies as the result does, `runs` in aligned groups of four, and `strided` anyhow. */
type Access = "number" | "flat" | "runs" | "strided";

function locator(name: string, rank: number): string {
  const step = (axis: number) =>
    `at += (rest % p.length${axis}) * p.${name}Stride${axis}; rest /= p.length${axis};`;
  return `
fn ${name}At(position: u32) -> u32 {
  var rest = position;
  var at = p.${name}Offset;
  ${unroll(rank - 1, (i) => step(rank - 1 - i))}
  return at + rest * p.${name}Stride0;
}`;
}

function load(name: string, access: Access): string {
  if (access === "number") return `p.${name}`;
  if (access === "flat") return `${name}Values[item]`;
  if (access === "runs") return `${name}Values[${name}At(4 * item) / 4]`;
  const lane = (i: number) => `${name}Values[${name}At(min(4 * item + ${i}, p.last))]`;
  return `vec4(${unroll(4, lane, ", ")})`;
}

/** The last thread's spare elements are stale, so they are no reason to refuse. */
export const IS_LIVE = "var<private> isLive: vec4<bool>;";
export const REFUSE_WHERE = `${IS_LIVE}
fn refuseWhere(isWrong: vec4<bool>) { if (any(isWrong & isLive)) { refuse(); } }`;

/** Each thread makes four neighbours. Buffers hold whole `vec4`s, so the last thread needs no special case. */
const elementwiseKernel = /* @__PURE__ */ kernel(
  "elementwise",
  (program: Program, rank: number, outputs: ScalarType[], inputs: string[]) => {
    const { type, refuses } = program;
    const reads: Record<string, string> = {};
    const params: Record<string, ParamType> = { last: "u32" };
    let declarations = `alias V = vec4<${type}>; ${FLOAT_BITS} ${program.declarations.join("")} ${refuses ? REFUSE_WHERE : ""}`;
    for (let axis = 1; axis < rank; axis++) params[`length${axis}`] = "u32";
    const loads = inputs.map((input, i) => {
      const [access, stored] = input.split(" ") as [Access, ScalarType];
      const name = `x${i}`;
      if (access === "number") params[name] = type;
      else reads[`${name}Values`] = access === "strided" ? stored : `vec4<${stored}>`;
      if (access === "runs" || access === "strided") {
        params[`${name}Offset`] = "u32";
        for (let axis = 0; axis < rank; axis++) params[`${name}Stride${axis}`] = "u32";
        declarations += locator(name, rank);
      }
      return `let ${name} = V(${load(name, access)});`;
    });
    const body = `${refuses ? "isLive = 4 * item + vec4u(0, 1, 2, 3) <= vec4u(p.last);" : ""}
      ${loads.join("\n")}
      ${program.statements}
      ${outputs.map((stored, i) => `out${i}[item] = vec4<${stored}>(${program.results[i]});`).join("\n")}`;
    const writes = Object.fromEntries(outputs.map((stored, i) => [`out${i}`, `vec4<${stored}>`]));
    return { reads, writes, params, refuses, declarations, body };
  },
);

/** The strides that read `x` as if it were broadcast to `shape`. */
export function broadcastStrides(x: Strided, shape: Shape): number[] {
  const own = stridesOf(x);
  const extra = shape.length - own.length;
  return shape.map((_, axis) => (axis < extra || x.shape[axis - extra] === 1 ? 0 : own[axis - extra]));
}

/** Drops axes of length 1 and joins those that every window walks evenly, which saves divisions in the shader. */
export function mergeAxes(
  shape: Shape,
  windows: readonly Pick<Window, "strides">[],
): { lengths: number[]; strides: number[][] } {
  const lengths: number[] = [];
  const strides = windows.map((): number[] => []);
  shape.forEach((length, axis) => {
    if (length === 1) return;
    const last = lengths.length - 1;
    const joins = last >= 0 && windows.every((w, i) => strides[i][last] === w.strides[axis] * length);
    const at = joins ? last : last + 1;
    lengths[at] = joins ? lengths[last] * length : length;
    for (let i = 0; i < windows.length; i++) strides[i][at] = windows[i].strides[axis];
  });
  return lengths.length > 0 ? { lengths, strides } : { lengths: [1], strides: windows.map(() => [0]) };
}

/** How far apart neighbours lie in memory, along each axis. */
export interface Axes {
  readonly lengths: readonly number[];
  readonly strides: readonly number[];
}

/** The fewest axes that walk `source` as if it were broadcast to `shape`. */
export function axesOf(source: Strided, shape: Shape): Axes {
  const { lengths, strides } = mergeAxes(shape, [{ strides: broadcastStrides(source, shape) }]);
  return { lengths, strides: strides[0] };
}

function liesFlat(input: Input, shape: Shape): input is Stored {
  return (input as Stored).kind === "gpu" && sameShape((input as Stored).shape, shape);
}

/** Puts the inputs in `args`, and gives the number of axes that the shader walks and how it reads each input. */
function bindInputs(
  inputs: readonly Input[],
  shape: Shape,
  args: Arguments,
): [rank: number, inputs: string[]] {
  const variants: string[] = [];
  const windows: Window[] = [];
  const windowInputs: number[] = [];
  inputs.forEach((input, i) => {
    if (typeof input === "number") {
      args[`x${i}`] = input;
      variants[i] = "number";
    } else if (liesFlat(input, shape)) {
      args[`x${i}Values`] = input.buffer;
      variants[i] = `flat ${scalarType(input.dtype)}`;
    } else {
      windows.push(
        "source" in input ? input : { source: input, strides: broadcastStrides(input, shape), offset: 0 },
      );
      windowInputs.push(i);
    }
  });
  if (windows.length === 0) return [0, variants];
  const { lengths, strides } = mergeAxes(shape, windows);
  const rank = lengths.length;
  for (let axis = 1; axis < rank; axis++) args[`length${axis}`] = lengths[axis];
  windows.forEach(({ source, offset }, w) => {
    const name = `x${windowInputs[w]}`;
    const inRuns =
      lengths[rank - 1] % 4 === 0 &&
      offset % 4 === 0 &&
      strides[w].every((stride, axis) => (axis === rank - 1 ? stride === 1 : stride % 4 === 0));
    variants[windowInputs[w]] = `${inRuns ? "runs" : "strided"} ${scalarType(source.dtype)}`;
    args[`${name}Values`] = source.buffer;
    args[`${name}Offset`] = offset;
    for (let axis = 0; axis < rank; axis++) args[`${name}Stride${axis}`] = strides[w][axis];
  });
  return [rank, variants];
}

/**
 * A new array for each result of a formula, from one shader. The inputs are converted to `working`. Arrays among
 * the inputs and the results together may number `gpu.mostBuffers`, or one fewer if the formula can refuse.
 */
export function evaluate(
  gpu: Runtime,
  f: Formula,
  inputs: readonly Input[],
  shape: Shape,
  dtypes: readonly DType[],
  working: DType,
): Stored[] {
  const program =
    f.programFor(working, dtypes) ?? gpu.refuse("dtype", `cannot compute this in ${working} on a GPU`);
  const outs = dtypes.map((dtype) => allocate(gpu, dtype, shape));
  const size = sizeOf(shape);
  const args: Arguments = { last: size - 1 };
  for (let i = 0; i < outs.length; i++) args[`out${i}`] = outs[i].buffer;
  const [rank, variants] = bindInputs(inputs, shape, args);
  const shader = elementwiseKernel(program, rank, dtypes.map(scalarType), variants);
  gpu.launch(shader, Math.ceil(size / 4), args, size * Math.max(inputs.length, 1) * WORK_PER_ELEMENT);
  return outs;
}

/** A new array of a function's value at each element. */
export function elementwise(
  gpu: Runtime,
  f: Formula | ScalarOp,
  inputs: readonly Input[],
  shape: Shape,
  dtype: DType,
  working = dtype,
): Stored {
  return evaluate(gpu, f instanceof Formula ? f : formulaOf(f), inputs, shape, [dtype], working)[0];
}

const SAME = /* @__PURE__ */ formula((x) => x);

export function filled(gpu: Runtime, value: number, shape: Shape, dtype: DType): Stored {
  return elementwise(gpu, SAME, [value], shape, dtype);
}

/** A row-major copy, in any dtype and broadcast to any shape. */
export function copy(x: Strided, dtype = x.dtype, shape = x.shape): Stored {
  return elementwise(x.gpu, SAME, [x], shape, dtype, x.dtype);
}

/** This serves every copy that reads with fixed strides, such as slices and transposes. */
export function copyWindow(window: Window, shape: Shape): Stored {
  return elementwise(window.source.gpu, SAME, [window], shape, window.source.dtype);
}
