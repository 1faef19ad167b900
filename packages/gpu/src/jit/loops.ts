// Which calls share a shader: elementwise calls, broadcasts, reshapes, softmax and reductions along one axis.
import { type DType, isFloat, type Operand, type Shape, sizeOf } from "@structured-arrays/core/protocol";
import { input } from "@structured-arrays/core/scalar";
import { Stored, scalarType } from "../arrays/stored";
import { axesOf } from "../kernels/elementwise";
import { Formula } from "../kernels/formula";
import type { Rows } from "../kernels/fused";
import { longestInOnePass } from "../kernels/reduce";
import type { Runtime } from "../runtime/runtime";
import { compileGroup, formOf, Planner } from "./group";
import { type Fusion, formulaOf, isElementwise, type Node, type Value } from "./shared";

interface Loop extends Rows {
  readonly key: string;
  /** What the shader computes in. */
  readonly dtype: DType;
}

/** A longer shader takes too long to compile, and each round of reductions repeats the work before it. */
const MOST_CALLS = 96;
const MOST_PASSES = 6;

/** The loop along one axis of a shape, or without one, along all its elements. */
function loopAlong(shape: Shape, axis: number | undefined, dtype: DType): Loop {
  const size = sizeOf(shape);
  const [width, inner] = axis === undefined || axis < 0 ? [size, 1] : [shape[axis], sizeOf(shape, axis + 1)];
  return { key: `${dtype} ${size} ${width} ${inner}`, dtype, rows: size / width, width, inner };
}

/** The dtypes in which an elementwise call gives what its verb gives, the better first. */
function dtypesFor({ operands, results: [result] }: Node): DType[] {
  const isWhole = ({ dtype, constant }: Value) =>
    typeof constant === "number" ? constant === (constant | 0) : !isFloat(dtype);
  const hasIntegers = [result, ...operands].some(({ dtype }) => dtype === "int32");
  if (isFloat(result.dtype)) return ["float32"];
  return [
    ...(hasIntegers ? [] : ["float32" as const]),
    ...(operands.every(isWhole) ? ["int32" as const] : []),
  ];
}

function workingDType(node: Node): DType | undefined {
  const formula = new Formula([formulaOf(node, (x) => input(node.operands.indexOf(x)))]);
  return dtypesFor(node).find(
    (dtype) => formula.programFor(dtype, [node.results[0].dtype])?.type === scalarType(dtype),
  );
}

function loopOf(gpu: Runtime, node: Node, operandLoops: readonly (Loop | undefined)[]): Loop | undefined {
  const { primitive, params, operands, results } = node;
  const [[first], [{ shape }]] = [operands, results];
  const forms = [...results, ...operands].map(({ example }) => formOf(gpu, example as Operand));
  const isEmpty = [...results, ...operands].some((x) => sizeOf(x.shape) === 0);
  if (!primitive || forms[0] !== "gpu" || forms.includes(undefined) || isEmpty) return undefined;
  if (primitive.keepsOrder) return forms[1] === "gpu" ? operandLoops[0] : undefined;
  if (primitive.fold || primitive.rowFormula) {
    const axis = primitive.fold ? (params[0] as number | undefined) : shape.length - 1;
    const loop = loopAlong(first.shape, axis, "float32");
    const suits =
      first.example instanceof Stored && isFloat(first.dtype) && primitive.fold?.gives !== "position";
    return suits && loop.width > 1 && loop.width <= longestInOnePass(gpu, loop.inner) ? loop : undefined;
  }
  const dtype = isElementwise(node) && workingDType(node);
  if (!dtype) return undefined;
  // A call stays in the loop of an operand of its size, even if that is one value for each row, such as a mean.
  const own = loopAlong(shape, shape.length - 1, dtype);
  const continues = (loop: Loop | undefined, i: number) =>
    loop?.dtype === dtype && sizeOf(operands[i].shape) === sizeOf(shape);
  return operandLoops.find((loop) => loop?.key === own.key) ?? operandLoops.find(continues) ?? own;
}

export function loopFusion(gpu: Runtime): Fusion<Loop> {
  return {
    loopOf: (node, operandLoops) => loopOf(gpu, node, operandLoops),
    canPass({ shape, example }, _, { primitive, results: [result] }, { rows, inner }) {
      if (primitive?.fold || sizeOf(shape) === sizeOf(result.shape)) return true;
      // A row's own value reaches that row's elements only if it is broadcast along the row.
      const { lengths, strides } = axesOf(example as Stored, result.shape);
      return inner === 1 && (rows === 1 || (`${strides}` === "1,0" && lengths[0] === rows));
    },
    canSink({ primitive, operands, results: [{ shape }] }) {
      const large = new Set(
        operands.filter((x) => x.example instanceof Stored && sizeOf(x.shape) >= sizeOf(shape)),
      );
      return !primitive?.fold && large.size <= 1;
    },
    fits(group, loop) {
      if (group.nodes.length > MOST_CALLS) return false;
      const { stores, bindings } = new Planner(gpu, group, loop);
      return bindings <= gpu.mostBuffers && stores.every(({ pass }) => pass < MOST_PASSES);
    },
    sharesLaunches: true,
    compile: (group, loop) => compileGroup(gpu, group, loop),
  };
}
