// The route of a factorisation, which has several results.

import { type AnyArray, type DType, floating, isBatch, type Shape } from "@structured-arrays/core/protocol";
import { allocate, type StaticArray } from "../array";
import { roundToFloat32 } from "../data";
import { checkOperand, itemShapeOf } from "../operand";
import { checkTraced } from "../traced";
import { type MatrixDerivative, ofMatrices } from "./primitives";

type Factors = Record<string, StaticArray>;

export interface Factorisation<F extends Factors> {
  /** Checks the matrix's shape, and allocates the results. */
  readonly prepare: (verb: string, dtype: DType, shape: Shape) => F;
  /** Writes the unrounded results for an m×n matrix. */
  readonly run: (factors: F, a: number[], m: number, n: number) => void;
  readonly derivative: MatrixDerivative;
}

/** The factors of a static matrix, or a batch of each factor for a batch. */
export function factorise<F extends Factors>(
  verb: string,
  factorisation: Factorisation<F>,
  given: AnyArray,
): unknown {
  if (given?.tracer) return factoriseTraced(verb, factorisation, checkTraced(verb, given));
  const { prepare, run } = factorisation;
  const a = checkOperand(verb, given);
  const shape = itemShapeOf(a);
  const factors = prepare(verb, floating(a.dtype), shape);
  if (a.kind === "static") {
    run(factors, a.data, shape[0], shape[1]);
    if (a.dtype === "float32") for (const name in factors) roundToFloat32(factors[name].data);
    return factors;
  }
  const matrix = allocate(verb, a.dtype, shape);
  const parts = Object.values(factors);
  const batches = parts.map((part) => a.allocate(verb, part));
  for (let item = 0; item < a.shape[0]; item++) {
    run(factors, a.read(item, matrix).data, shape[0], shape[1]);
    for (let i = 0; i < parts.length; i++) batches[i].data.set(parts[i].data, item * parts[i].data.length);
  }
  return Object.fromEntries(Object.keys(factors).map((name, i) => [name, batches[i]]));
}

function factoriseTraced<F extends Factors>(
  verb: string,
  factorisation: Factorisation<F>,
  a: AnyArray,
): unknown {
  const factors = factorisation.prepare(verb, floating(a.dtype), itemShapeOf(a));
  const results = ofMatrices<AnyArray[]>(
    verb,
    (matrix) => Object.values(factorise(verb, factorisation, matrix) as Factors),
    () => Object.values(factors),
    factorisation.derivative,
  )(a);
  return Object.fromEntries(
    Object.keys(factors).map((name, i) => [name, isBatch(a) ? a.asBatch(results[i]) : results[i]]),
  );
}
