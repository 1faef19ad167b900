import { type DType, type Shape, sameShape, sizeOf } from "@structured-arrays/core/protocol";
import { allocate, type Stored, type Strided, scalarType, stridesOf } from "../arrays/stored";
import type { Arguments, Runtime } from "../runtime/runtime";
import { kernel, type ParamType, type ScalarType, unroll } from "../runtime/shader";
import { declarationsFor, INPUT_NAMES } from "./operations";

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

/** As many as fit the parameters of one dispatch, with three strided inputs. */
const MOST_AXES = 14;

function locator(name: string, rank: number): string {
  const step = (axis: number) =>
    `at += (rest % p.length${axis}) * p.${name}${axis}; rest /= p.length${axis};`;
  return `
fn ${name}At(position: u32) -> u32 {
  var rest = position;
  var at = p.${name}Offset;
  ${unroll(rank - 1, (i) => step(rank - 1 - i))}
  return at + rest * p.${name}0;
}`;
}

function load(name: string, access: Access): string {
  if (access === "number") return `p.${name}`;
  if (access === "flat") return `${name}Values[item]`;
  if (access === "runs") return `${name}Values[${name}At(4 * item) / 4]`;
  const lane = (i: number) => `${name}Values[${name}At(min(4 * item + ${i}, p.last))]`;
  return `vec4(${unroll(4, lane, ", ")})`;
}

/** Each thread makes four neighbours. Buffers hold whole `vec4`s, so the last thread needs no special case. */
const elementwiseKernel = /* @__PURE__ */ kernel(
  "elementwise",
  (expression: string, working: ScalarType, result: ScalarType, rank: number, ...inputs: string[]) => {
    const reads: Record<string, string> = {};
    const params: Record<string, ParamType> = { last: "u32" };
    let declarations = `alias V = vec4<${working}>;${declarationsFor(expression)}`;
    for (let axis = 1; axis < rank; axis++) params[`length${axis}`] = "u32";
    const loads = inputs.map((input, i) => {
      const [access, type] = input.split(" ") as [Access, ScalarType];
      const name = INPUT_NAMES[i];
      if (access === "number") params[name] = working;
      else reads[`${name}Values`] = access === "strided" ? type : `vec4<${type}>`;
      if (access === "runs" || access === "strided") {
        params[`${name}Offset`] = "u32";
        for (let axis = 0; axis < rank; axis++) params[name + axis] = "u32";
        declarations += locator(name, rank);
      }
      return `let ${name} = V(${load(name, access)});`;
    });
    const body = `${loads.join("\n")} out[item] = vec4<${result}>(${expression});`;
    return { reads, writes: { out: `vec4<${result}>` }, params, declarations, body };
  },
);

/** The strides that read `x` as if it were broadcast to `shape`. */
export function broadcastStrides(x: Strided, shape: Shape): number[] {
  const own = stridesOf(x);
  const extra = shape.length - own.length;
  return shape.map((_, axis) => (axis < extra || x.shape[axis - extra] === 1 ? 0 : own[axis - extra]));
}

/** Drops axes of length 1 and joins those that every window walks evenly, which saves divisions in the shader. */
function mergeAxes(shape: Shape, windows: readonly Window[]): { lengths: number[]; strides: number[][] } {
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

function liesFlat(input: Input, shape: Shape): input is Stored {
  return (input as Stored).kind === "gpu" && sameShape((input as Stored).shape, shape);
}

/**
 * A new array of `expression` at each element. The inputs are its `a`, `b` and `c`, converted to `working`.
 * This also serves every copy that reads with fixed strides: slices, transposes and broadcasts.
 */
export function elementwise(
  gpu: Runtime,
  expression: string,
  inputs: readonly Input[],
  shape: Shape,
  dtype: DType,
  working = dtype,
): Stored {
  const out = allocate(gpu, dtype, shape);
  const size = sizeOf(shape);
  const args: Arguments = { out: out.buffer, last: size - 1 };
  const variants: string[] = [];
  const windows: Window[] = [];
  const windowInputs: number[] = [];
  inputs.forEach((input, i) => {
    if (typeof input === "number") {
      args[INPUT_NAMES[i]] = input;
      variants[i] = "number";
    } else if (liesFlat(input, shape)) {
      args[`${INPUT_NAMES[i]}Values`] = input.buffer;
      variants[i] = `flat ${scalarType(input.dtype)}`;
    } else {
      windows.push(
        "source" in input ? input : { source: input, strides: broadcastStrides(input, shape), offset: 0 },
      );
      windowInputs.push(i);
    }
  });
  const { lengths, strides } = windows.length > 0 ? mergeAxes(shape, windows) : { lengths: [], strides: [] };
  const rank = lengths.length;
  if (rank > MOST_AXES && size > 0)
    gpu.refuse("limit", `cannot walk ${rank} separate axes; the limit is ${MOST_AXES}`);
  for (let axis = 1; axis < rank; axis++) args[`length${axis}`] = lengths[axis];
  windows.forEach(({ source, offset }, w) => {
    const name = INPUT_NAMES[windowInputs[w]];
    const inRuns =
      lengths[rank - 1] % 4 === 0 &&
      offset % 4 === 0 &&
      strides[w].every((stride, axis) => (axis === rank - 1 ? stride === 1 : stride % 4 === 0));
    variants[windowInputs[w]] = `${inRuns ? "runs" : "strided"} ${scalarType(source.dtype)}`;
    args[`${name}Values`] = source.buffer;
    args[`${name}Offset`] = offset;
    for (let axis = 0; axis < rank; axis++) args[name + axis] = strides[w][axis];
  });
  const shader = elementwiseKernel(expression, scalarType(working), scalarType(dtype), rank, ...variants);
  gpu.launch(shader, Math.ceil(size / 4), args);
  return out;
}

export function filled(gpu: Runtime, value: number, shape: Shape, dtype: DType): Stored {
  return elementwise(gpu, "a", [value], shape, dtype);
}

/** A row-major copy, in any dtype and broadcast to any shape. */
export function copy(x: Strided, dtype = x.dtype, shape = x.shape): Stored {
  return elementwise(x.gpu, dtype === "bool" ? "a != V()" : "a", [x], shape, dtype, x.dtype);
}

export function copyWindow(window: Window, shape: Shape): Stored {
  return elementwise(window.source.gpu, "a", [window], shape, window.source.dtype);
}
