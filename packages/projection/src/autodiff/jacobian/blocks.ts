// A Jacobian has a block for each output and each input. One pass gives all the blocks of an input, or of an output.
import { get, reshape, scatterAdd, transpose } from "@structured-arrays/core";
import {
  type AnyArray,
  checkShape,
  type Device,
  dtypeOf,
  elementsOf,
  floating,
  innermost,
  isNumberLike,
  type Layout,
  type Maker,
  makeDense,
  type Operand,
  shapeOf,
  sizeOf,
  tracing,
} from "@structured-arrays/core/protocol";
import { withFields } from "../../pattern";
import { copyOf, inDType } from "../operands";
import { derivativeVerbs } from "../verbs";
import type { Linearisation } from "./linearise";
import { diagonalsOf, matricesOf, settled } from "./matrices";
import { functionOf, isElementwise, recordLinear } from "./program";
import { fromUnits, type LinearFunction, type Matrices } from "./units";

/** Up to this many elements, a block is quicker to use if it stores them all. */
const MOST_SMALL = 256;
/** The most elements that a static block has. */
const MOST_STATIC = 4096;

type Pair = readonly [y: Operand, x: Operand];

const sizeOfBlock = ([y, x]: Pair) => sizeOf(shapeOf(y)) * sizeOf(shapeOf(x));

/** The static array that a block takes after: its input, or if that is a scalar, its output. */
function staticModel(pair: Pair): AnyArray | undefined {
  const model = innermost(pair.findLast((a) => shapeOf(a).length > 0) ?? 0) as AnyArray;
  return model.kind === "static" && sizeOfBlock(pair) <= MOST_STATIC ? model : undefined;
}

const isSmall = (pair: Pair) => sizeOfBlock(pair) <= MOST_SMALL || staticModel(pair) !== undefined;

/** A block from its matrix. A small one is static or dense, unless it `keepsKind`. */
function blockOf(verb: string, matrix: AnyArray | undefined, pair: Pair, keepsKind: boolean): Operand {
  const [y, x] = pair;
  const shape = checkShape(verb, [...shapeOf(y), ...shapeOf(x)]);
  const dtype = floating(dtypeOf(isNumberLike(y) ? x : y));
  const device = deviceOf(pair);
  const zeros = derivativeVerbs.zeros(shape, dtype);
  const block = matrix ? reshape(inDType(matrix, dtype), shape) : (device?.upload(zeros) ?? zeros);
  if (shape.length === 0) return get(block, []);
  const model = staticModel(pair);
  if (device || !(model || (matrix && !keepsKind && isSmall(pair)))) return block;
  const make: Maker = (_, [part], layout) => {
    const { data } = elementsOf(verb, part as AnyArray);
    return model ? withFields(model, { ...layout, data: [...data] }) : makeDense(dtype, shape, data.slice());
  };
  return derivativeVerbs.assemble([block], verb, { shape, dtype }, make);
}

function deviceOf(xs: readonly Operand[]): Device | undefined {
  return (xs.find((x) => (x as AnyArray).device) as AnyArray | undefined)?.device;
}

/** What the blocks of one input or output are made from. */
interface Pass {
  /** A linear function with a result for each pair. */
  readonly f: LinearFunction;
  readonly argument: Layout;
  readonly pairs: readonly Pair[];
  /** Turns a matrix of `f` into that of a block. */
  readonly arrange?: ((matrix: AnyArray) => AnyArray) | undefined;
}

const layoutOf = (x: Operand): Layout => ({ shape: shapeOf(x), dtype: floating(dtypeOf(x)) });

function blocksOf(at: Linearisation, { f, argument, pairs, arrange }: Pass): Operand[] {
  const device = deviceOf([...at.inputs, ...at.outputs]);
  const arranged = arrange ?? ((matrix: AnyArray) => matrix);
  const finish = (matrices: Matrices, prepare = arranged, keepsKind = false) =>
    pairs.map((pair, i) => blockOf(at.verb, matrices[i] && prepare(matrices[i]), pair, keepsKind));
  if (pairs.length === 0 || sizeOf(argument.shape) === 0) return finish([]);
  if (argument.shape.length === 0) {
    const tangents = f(1).map((t) => (t === undefined ? t : reshape(t, shapeOf(t))));
    // Two outputs may have the same tangent.
    return finish(tangents, (t) => (t.tracer || arrange ? t : copyOf(t)), true);
  }
  // A caller's pullback need not be linear, as one that clips is not.
  if (device || at.hasCustomRule)
    return finish(fromUnits(f, argument, device), (matrix) =>
      settled(arranged(at.arena ? copyOf(matrix) : matrix)),
    );
  const [program, constants] = recordLinear(at.verb, f, argument);
  if (isElementwise(program)) return finish(diagonalsOf(program, constants), arranged, true);
  // Other transformations can see through the general way, and `jit` unrolls it.
  if (tracing.running.length > 0 && pairs.every(isSmall))
    return finish(fromUnits(functionOf(program, constants), argument));
  return finish(matricesOf(program, constants), (matrix) => (arrange ? settled(arrange(matrix)) : matrix));
}

/** Forward mode. A sparse input has a column for each entry that it stores, which are put in their places at the end. */
export function blocksOfInput(at: Linearisation, index: number): Operand[] {
  const x = at.inputs[index];
  const pairs = at.outputs.map((y) => [y, x] as const);
  const { shape, dtype } = layoutOf(x);
  const positions = at.supportOf(index)?.positions;
  if (!positions) return blocksOf(at, { f: (dx) => at.push(index, dx), argument: { shape, dtype }, pairs });
  return blocksOf(at, {
    f: (entries) => at.push(index, reshape(scatterAdd(entries, positions, 0, sizeOf(shape)), shape)),
    argument: { shape: [positions.length], dtype },
    pairs,
    arrange: (matrix) => scatterAdd(matrix, positions, 1, sizeOf(shape)),
  });
}

/** Reverse mode. */
export function blocksOfOutput(at: Linearisation, index: number): Operand[] {
  const y = at.outputs[index];
  const pairs = at.inputs.map((x) => [y, x] as const);
  return blocksOf(at, {
    f: (dy) => at.pull(index, dy),
    argument: layoutOf(y),
    pairs,
    arrange: (matrix) => transpose(matrix),
  });
}
