// Fusion for large dense arrays on the host. Elementwise calls, broadcasts and reductions along the last axis share one
// loop over rows. Arrays whose rows are too short or too long for that share a loop over their elements.
import { applyFormulas } from "../kernels/elementwise";
import { PLAIN_LENGTH, SCRATCH_BYTES } from "../kernels/memory";
import {
  type AnyArray,
  bytesPerElement,
  type Dense,
  type FloatDType,
  isFloat,
  makeDense,
  makeTransposed,
  type Operand,
  type Shape,
  sameShape,
  sizeOf,
} from "../protocol";
import { signsOf } from "../scalar/derivative";
import { type Expr, input, nodesOf } from "../scalar/expression";
import { lower } from "../scalar/lower";
import { formulaOf, isElementwise, workingDTypeOf } from "./formulas";
import type { Fusion, Kernel } from "./fuse";
import type { Graph, Node, Value } from "./graph";
import { isDenseTranspose, kernelInput, readerOf, storageFor } from "./operands";
import type { Rows } from "./row-planner";
import { compileRows, reachOf } from "./rows";

type Loop = { readonly key: string; readonly dtype: FloatDType } & (
  | Rows
  | { readonly shape: Shape; readonly rows?: never; readonly isTransposed?: boolean }
);

/** A shorter row spends too long on its last, partial vector, and a few longer ones would fill the scratch. */
const MIN_WIDTH = 16;
const MAX_ROW_BYTES = 4194304;

const MAX_CALLS = 96;

/** A formula of more instructions than this is worth cutting into stages, over rows of about this width. */
const LONG_FORMULA = 32;
const STAGED_WIDTH = 512;

function loopOver(shape: Shape, dtype: FloatDType): Loop | undefined {
  const [size, width] = [sizeOf(shape), shape[shape.length - 1]];
  if (size <= PLAIN_LENGTH) return undefined;
  if (shape.length < 2 || width < MIN_WIDTH || width * bytesPerElement(dtype) > MAX_ROW_BYTES)
    return { key: `${dtype} [${shape}]`, dtype, shape };
  return { key: `${dtype} ${size / width} rows of ${width}`, dtype, rows: size / width, width };
}

/** Whether a value was dense, or one number for all elements, when it was traced. */
function isFull({ example }: Value): boolean {
  return kernelInput(example as AnyArray) !== undefined;
}

/** A value as the array that it is the transpose of. */
function untransposed(value: Value): Value {
  const x = value.example as Operand;
  return isDenseTranspose(x) ? { ...value, shape: x.parent.shape, example: x.parent } : value;
}

/** A function of transposes is the transpose of that function of their parents. */
function loopOfTransposes(node: Node): Loop | undefined {
  const { shape, dtype } = node.results[0];
  const isAlike = (x: Value) =>
    typeof x.example === "number" ||
    (isDenseTranspose(x.example as Operand) && x.dtype === dtype && sameShape(x.shape, shape));
  const suits =
    isElementwise(node) && isFloat(dtype) && sizeOf(shape) > PLAIN_LENGTH && node.operands.every(isAlike);
  return suits
    ? { key: `${dtype} transposed [${shape}]`, dtype, shape: shape.toReversed(), isTransposed: true }
    : undefined;
}

function loopOf(node: Node, operandLoops: readonly (Loop | undefined)[]): Loop | undefined {
  const {
    primitive,
    operands,
    results: [result],
  } = node;
  if (isDenseTranspose(result.example as Operand)) return loopOfTransposes(node);
  const [first] = operands;
  const isDense = ({ example }: Value) => typeof kernelInput(example as AnyArray) === "object";
  const isSum = primitive?.scalar && signsOf(primitive.scalar) && operands.some(isDense);
  // An addend of another kind is cheap to make dense if it is broadcast.
  const isAddend = (x: Value) => isSum && sizeOf(x.shape) < sizeOf(result.shape);
  if (!primitive || !operands.every((x) => isFull(x) || isAddend(x))) return undefined;
  if (primitive.fold) {
    const loop = isFloat(first.dtype) && isDense(first) ? loopOver(first.shape, first.dtype) : undefined;
    return loop?.rows && reachOf(node) ? loop : undefined;
  }
  if (!isDense(result)) return undefined;
  const size = sizeOf(result.shape);
  // What has one value for each row, such as a row's mean, stays in the loop over those rows.
  const ofRows = operandLoops.find((loop, i) => loop?.rows === size && sizeOf(operands[i].shape) === size);
  if (primitive.keepsOrder) {
    const [loop] = operandLoops;
    return (
      ofRows ??
      (loop?.rows && result.shape.at(-1) === loop.width && size === loop.rows * loop.width ? loop : undefined)
    );
  }
  if (!isElementwise(node)) return undefined;
  const working = workingDTypeOf(node);
  const dtype = working === "bool" ? operandLoops.find(Boolean)?.dtype : working;
  if (!dtype || !isFloat(dtype)) return undefined;
  if (dtype === "float32" && operands.some((x) => x.dtype === "float64" && typeof x.example !== "number"))
    return undefined;
  return ofRows?.dtype === dtype ? ofRows : loopOver(result.shape, dtype);
}

/** Rows of a handy width that make up so many elements, if there are such. */
function rowsFor(size: number): Rows | undefined {
  for (let width = Math.min(size, 2 * STAGED_WIDTH); width >= STAGED_WIDTH / 4; width--)
    if (size % width === 0) return { rows: size / width, width };
  return undefined;
}

function compileElements(group: Graph, shape: Shape, dtype: FloatDType): Kernel | undefined {
  const { inputs, nodes, outputs } = group;
  const known = new Map(inputs.map((value, i) => [value, input(i)]));
  const read = (value: Value) => known.get(value) as Expr;
  for (const node of nodes) known.set(node.results[0], formulaOf(node, read));
  const formulas = outputs.map(read);
  const isFlat = inputs.every((x) => [1, sizeOf(shape)].includes(sizeOf(x.shape)));
  const rows = isFlat && nodesOf(lower(formulas, dtype)).length > LONG_FORMULA && rowsFor(sizeOf(shape));
  if (rows) return compileRows(group, rows, dtype);
  const readers = inputs.map(readerOf);
  return (operands, lasts) => {
    const sources = operands.map((x, i) => readers[i](x));
    if (!sources.every((x) => x !== undefined)) return undefined;
    const outs = outputs.map((output, i) => storageFor(output.dtype, sizeOf(shape), lasts[i]));
    applyFormulas(formulas, dtype, outs, shape, sources);
    return outputs.map((output, i) => makeDense(output.dtype, shape, outs[i]));
  };
}

function compileTransposes(
  { inputs, nodes, outputs }: Graph,
  shape: Shape,
  dtype: FloatDType,
): Kernel | undefined {
  const parents = new Map(
    [...inputs, ...nodes.flatMap(({ results }) => results)].map((x) => [x, untransposed(x)]),
  );
  const flip = (values: readonly Value[]) => values.map((x) => parents.get(x) ?? x);
  const calls = nodes.map((node) => ({
    ...node,
    operands: flip(node.operands),
    results: flip(node.results),
  }));
  const kernel = compileElements(
    { inputs: flip(inputs), nodes: calls, outputs: flip(outputs) },
    shape,
    dtype,
  );
  return (operands, lasts) => {
    if (!operands.every((x) => typeof x === "number" || isDenseTranspose(x))) return undefined;
    const results = kernel?.(
      operands.map((x) => (typeof x === "number" ? x : x.parent)),
      lasts,
    );
    return results?.map((x) => makeTransposed(x as Dense));
  };
}

export const loopFusion: Fusion<Loop> = {
  loopOf,
  canPass(operand, from, to, loop) {
    if (from.primitive?.fold && reachOf(from) !== "row") return false;
    // A row's own value reaches that row's elements only if it broadcasts along the last axis.
    const spreads = sizeOf(operand.shape) === loop.rows && sizeOf(to.results[0].shape) > loop.rows;
    return !spreads || operand.shape.at(-1) === 1;
  },
  canSink({ primitive, operands, results: [{ shape }] }) {
    const large = new Set(
      operands.filter(
        (x) => typeof kernelInput(x.example as AnyArray) === "object" && sizeOf(x.shape) >= sizeOf(shape),
      ),
    );
    return !primitive?.fold && large.size <= 1;
  },
  // Larger loops run out of registers and scratch.
  fits({ inputs, nodes, outputs }, loop) {
    if (loop.rows === undefined || nodes.length > MAX_CALLS) return nodes.length <= MAX_CALLS;
    // Each array needs room for a row, and a reduction may leave one for the next pass.
    const arrays = [...inputs, ...outputs].filter(({ shape }) => shape.at(-1) === loop.width);
    const folds = nodes.filter(({ primitive }) => primitive?.fold);
    return (arrays.length + folds.length) * loop.width * bytesPerElement(loop.dtype) < SCRATCH_BYTES;
  },
  compile: (group, loop) =>
    loop.rows === undefined
      ? (loop.isTransposed ? compileTransposes : compileElements)(group, loop.shape, loop.dtype)
      : compileRows(group, loop, loop.dtype),
};
