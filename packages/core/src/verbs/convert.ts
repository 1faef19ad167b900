import { dispatch } from "../dispatch/dispatch";
import { operandWithOrigin } from "../dispatch/operand";
import {
  type AnyArray,
  type Call,
  castStorage,
  checkDType,
  type DType,
  fail,
  floating,
  type HostArray,
  makeDense,
  type Operand,
  type Result,
  toStandard,
  type VerbArgs,
} from "../protocol";
import { elementsIn, resultFor } from "../standard/elements";
import { storedValues, withValues } from "../standard/structure";

/**
 * A copy of the same kind in a dtype. Floats become integers by dropping the fraction, and `bool` is 1 for
 * anything but 0.
 * @example
 * toArray(astype(dense([1.7, -1.7]), "int32")); // => [1, -1]
 */
export function astype<X extends Operand>(x: X, dtype: DType): Result<X>;
export function astype(given: Operand, dtype: DType): Operand {
  const verb = "astype";
  const x = operandWithOrigin(verb, given);
  checkDType(verb, dtype);
  return dispatch({
    verb,
    run: astype,
    args: [x, dtype],
    operands: [x],
    shape: x.shape,
    dtype,
    fallback: astypeStandard,
  });
}

function astypeStandard([array, dtype]: VerbArgs["astype"], call: Call<"astype">): HostArray {
  const x = toStandard(call.verb, array);
  if (x.kind !== "dense") return withValues(x, astype(storedValues(x), dtype));
  if (dtype === "bool") return makeDense(dtype, x.shape, castStorage(call.verb, x.data, dtype));
  const result = resultFor(call);
  result.data.set(x.data);
  return result;
}

/**
 * Calls `f` once for each element, in row-major order, structural zeros included. The result is dense and of
 * a float dtype.
 * @example
 * toArray(map(dense([1, 2, 3]), (value, position) => value * position)); // => [0, 2, 6]
 */
export function map<X extends AnyArray>(x: X, f: (value: number, position: number) => number): Result<X>;
export function map(given: AnyArray, f: (value: number, position: number) => number): Operand {
  const verb = "map";
  const x = operandWithOrigin(verb, given);
  if (typeof f !== "function") fail("dtype", verb, `expected a function, got ${typeof f}`);
  const dtype = floating(x.dtype);
  return dispatch({
    verb,
    run: map,
    args: [x, f],
    operands: [x],
    shape: x.shape,
    dtype,
    fallback: mapStandard,
  });
}

function mapStandard([x, f]: VerbArgs["map"], call: Call<"map">): HostArray {
  const values = elementsIn(call.verb, x, x.dtype);
  const result = resultFor(call);
  const { data } = result;
  for (let i = 0; i < values.length; i++) {
    const value: unknown = f(values[i], i);
    if (typeof value !== "number" && typeof value !== "boolean") {
      fail(
        (value as AnyArray | undefined)?.tracer ? "autodiff" : "dtype",
        "map",
        `f returned ${typeof value}, not a number`,
      );
    }
    data[i] = +value;
  }
  return result;
}
