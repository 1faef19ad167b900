// The matrices of a linear function, with the structure that it has.
import { concat, diagonal, reshape, sum, toDense } from "@structured-arrays/core";
import {
  type AnyArray,
  entriesOf,
  hasStructuralZeros,
  isSparseEnough,
  linear,
  makeDense,
  makeDiagonal,
  type Operands,
  type Primitive,
  savesMemory,
  sizeOf,
  storageOf,
  traceCall,
} from "@structured-arrays/core/protocol";
import { fill } from "@structured-arrays/fill";
import { copyOf, inDType } from "../operands";
import { Accumulation } from "./accumulation";
import { functionOf, type LinearCall, type LinearProgram, type Variable } from "./program";
import { numbers, Term } from "./terms";
import { fromUnits, type Matrices } from "./units";

const verb = "jacobian";

/** A matrix in the kind that suits its pattern: `diagonal`, `sparse` where that saves memory, or else `dense`. */
export function settled(matrix: AnyArray): AnyArray {
  const traced = traceCall(SETTLE, [matrix], []) as AnyArray | undefined;
  if (traced || matrix.device || matrix.kind === "dense") return traced ?? matrix;
  const { shape, dtype } = matrix;
  if (!hasStructuralZeros(matrix) || !savesMemory(storageOf(matrix).length, sizeOf(shape)))
    return toDense(matrix);
  const entries = entriesOf(verb, matrix);
  const { positions, values } = entries;
  const n = shape[0];
  const isDiagonal =
    shape.length === 2 &&
    shape[1] === n &&
    positions.length === n &&
    positions.every((p, i) => p === i * (n + 1));
  return isDiagonal ? makeDiagonal(makeDense(dtype, [n], values)) : entries;
}

const SETTLE: Primitive<[AnyArray], []> = {
  name: "settle",
  run: settled,
  infer: ([matrix]) => matrix,
  host: ([matrix]) => settled(matrix),
  derivative: /* @__PURE__ */ linear((dy) => dy),
  batch: "stacked",
  moves: true,
  keepsOrder: true,
  view: true,
};

/** The matrices of an elementwise program, whose diagonals are what it makes of ones. */
export function diagonalsOf(program: LinearProgram, constants: Operands): Matrices {
  const { shape, dtype } = program.input;
  const slopes = functionOf(program, constants)(fill(1, shape, { dtype }));
  return slopes.map((slope) => (slope === undefined ? slope : diagonal(reshape(slope, [sizeOf(shape)]))));
}

/** Arrays of up to this many elements can be listed, whatever they store. */
const ALWAYS_LISTED = 2 ** 16;

/** Whether a call may have far more elements in its result than entries: broadcasts and gathers fill theirs. */
function mayLeaveZeros({ primitive, operands }: LinearCall, constants: Operands): boolean {
  const fills = primitive.scalar || primitive.copies || (primitive.moves && primitive.hasIndices);
  return !fills || operands.some((x) => typeof x === "number" && hasStructuralZeros(constants[x]));
}

/** The variables that stand for sparse arrays, such as an assembled matrix, which have too many elements to list. */
function sparseVariablesOf({ input, calls }: LinearProgram, constants: Operands): Set<Variable> {
  const inputSize = sizeOf(input.shape);
  const entries = new Map<Variable, number>();
  const storedIn = (x: Variable | number) =>
    typeof x === "number" ? storageOf(constants[x]).length : (entries.get(x) ?? sizeOf(x.shape));
  for (const call of calls) {
    const { operands, results } = call;
    if (!mayLeaveZeros(call, constants) && !operands.some((x) => entries.has(x as Variable))) continue;
    const count = operands.reduce((total: number, x) => total + storedIn(x), 0);
    for (const y of results) {
      const size = sizeOf(y.shape);
      if (size > ALWAYS_LISTED && isSparseEnough(Math.max(count, inputSize), size)) entries.set(y, count);
    }
  }
  return new Set(entries.keys());
}

/** The term that has the columns from `start` on of an identity. */
function unitColumns(size: number, start: number, width: number): Term {
  if (width === size) return new Term(undefined, size === 1 ? 1 : undefined);
  const rows = new Int32Array(size);
  rows.set(numbers(width), start);
  return new Term(undefined, rows);
}

/** Takes the columns in as few chunks as keep the positions of every matrix on the way exact. */
function multipliedOut(program: LinearProgram, constants: Operands): Matrices {
  const size = sizeOf(program.input.shape);
  const sparseVariables = sparseVariablesOf(program, constants);
  const tallest = [...sparseVariables].reduce((most, { shape }) => Math.max(most, sizeOf(shape)), 1);
  const chunk = Math.floor(Number.MAX_SAFE_INTEGER / tallest);
  const chunks: Matrices[] = [];
  for (let start = 0; start < size; start += chunk) {
    const width = Math.min(chunk, size - start);
    const argument = unitColumns(size, start, width);
    const quick = new Accumulation(constants, sparseVariables, width, true);
    const matrices = quick.run(program, argument);
    // A zero that was filled in may have met an infinite slope.
    const isSpoilt = quick.hasFilledZeros && matrices.some((matrix) => matrix && Number.isNaN(sum(matrix)));
    chunks.push(
      isSpoilt ? new Accumulation(constants, sparseVariables, width, false).run(program, argument) : matrices,
    );
  }
  return chunks[0].map((first, i) =>
    first && chunks.length > 1
      ? concat(
          chunks.map((matrices) => matrices[i] as AnyArray),
          1,
        )
      : first,
  );
}

/** The matrices of those results of a program that are not zero. No two share memory. */
function structuredMatrices(constants: Operands, program: LinearProgram): Operands {
  const traced = traceCall(MATRICES, constants, [program]) as Operands | undefined;
  if (traced) return traced;
  const seen = new Set<unknown>();
  return multipliedOut(program, constants).flatMap((given, i) => {
    if (!given) return [];
    const matrix = settled(inDType(given, (program.outputs[i] as Variable).dtype));
    const isShared = seen.has(storageOf(matrix));
    seen.add(storageOf(matrix));
    return isShared ? copyOf(matrix) : matrix;
  });
}

/** One primitive for the whole product, so that `jit` finds the pattern anew from the indices and matrices of each call. */
const MATRICES: Primitive<Operands, [LinearProgram]> = {
  name: verb,
  run: structuredMatrices,
  infer: (_, [{ input, outputs }]) =>
    outputs.flatMap((y) => (y ? { shape: [sizeOf(y.shape), sizeOf(input.shape)], dtype: y.dtype } : [])),
  host: (constants, [program]) => structuredMatrices(constants, program),
  composite: (constants, [program]) =>
    fromUnits(functionOf(program, constants), program.input).flatMap((matrix) =>
      matrix ? settled(matrix) : [],
    ),
  derivative: "composite",
  batch: "composite",
  variadic: true,
};

/** The matrices of any program, each of which is `diagonal`, `sparse` or `dense`. */
export function matricesOf(program: LinearProgram, constants: Operands): Matrices {
  const found = structuredMatrices(constants, program);
  let next = 0;
  return program.outputs.map((y) => y && (found[next++] as AnyArray));
}
