// Fusion for large dense arrays on the host. Elementwise calls, broadcasts and reductions along the last axis share one
// loop over rows. Arrays whose rows are too short or too long for that share a loop over their elements.
import { applyFormulas } from "../kernels/elementwise";
import { PLAIN_LENGTH } from "../kernels/memory";
import { type AnyArray, type FloatDType, isFloat, makeDense, type Shape, sizeOf } from "../protocol";
import { signsOf } from "../scalar/derivative";
import { type Expr, input } from "../scalar/expression";
import { formulaOf, isElementwise, workingDTypeOf } from "./formulas";
import type { Fusion, Kernel } from "./fuse";
import type { Graph, Node, Value } from "./graph";
import { kernelInput, readerOf, storageFor } from "./operands";
import { compileRows, type Rows, reachOf } from "./rows";

type Loop = { readonly key: string; readonly dtype: FloatDType } & (
  | Rows
  | { readonly shape: Shape; readonly rows?: never }
);

/** A shorter row spends too long on its last, partial vector, and a longer one leaves the cache between passes. */
const MIN_WIDTH = 16;
const MAX_WIDTH = 262144;

function loopOver(shape: Shape, dtype: FloatDType): Loop | undefined {
  const [size, width] = [sizeOf(shape), shape[shape.length - 1]];
  if (size <= PLAIN_LENGTH) return undefined;
  if (shape.length < 2 || width < MIN_WIDTH || width > MAX_WIDTH)
    return { key: `${dtype} [${shape}]`, dtype, shape };
  return { key: `${dtype} ${size / width} rows of ${width}`, dtype, rows: size / width, width };
}

/** Whether a value was dense, or one number for all elements, when it was traced. */
function isFull({ example }: Value): boolean {
  return kernelInput(example as AnyArray) !== undefined;
}

function loopOf(node: Node, operandLoops: readonly (Loop | undefined)[]): Loop | undefined {
  const {
    primitive,
    operands,
    results: [result],
  } = node;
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

function compileElements({ inputs, nodes, outputs }: Graph, shape: Shape, dtype: FloatDType): Kernel {
  const known = new Map(inputs.map((value, i) => [value, input(i)]));
  const read = (value: Value) => known.get(value) as Expr;
  for (const node of nodes) known.set(node.results[0], formulaOf(node, read));
  const formulas = outputs.map(read);
  const readers = inputs.map(readerOf);
  return (operands, lasts) => {
    const sources = operands.map((x, i) => readers[i](x));
    if (!sources.every((x) => x !== undefined)) return undefined;
    const outs = outputs.map((output, i) => storageFor(output.dtype, sizeOf(shape), lasts[i]));
    applyFormulas(formulas, dtype, outs, shape, sources);
    return outputs.map((output, i) => makeDense(output.dtype, shape, outs[i]));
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
  fits: ({ nodes }) => nodes.length <= 96,
  compile: (group, loop) =>
    loop.rows === undefined
      ? compileElements(group, loop.shape, loop.dtype)
      : compileRows(group, loop, loop.dtype),
};
