import {
  type AnyArray,
  type BinaryVerb,
  type DType,
  isFloat,
  type Operand,
  sameShape,
  sizeOf,
  type UnaryVerb,
} from "@structured-arrays/core/protocol";
import type { OnDevice } from "../arrays/base";
import {
  addEntries,
  entriesOn,
  hasStructuralZeros,
  inputOf,
  patternedOf,
  stridedOf,
  type WithZeros,
} from "../arrays/forms";
import { constantOf } from "../arrays/known";
import { type Patterned, patterned, positionsOf } from "../arrays/patterned";
import { addPatterned, locate } from "../arrays/patterns";
import { Flipped, type Stored, type Strided } from "../arrays/stored";
import { copy, elementwise, filled } from "../kernels/elementwise";
import { OPERATIONS } from "../kernels/operations";
import type { Runtime } from "../runtime/runtime";
import { type DeviceRule, type Target, zeroProduct } from "./rule";
import { sample, sampleLike } from "./sample";

const ZERO_PRESERVING = ["neg", "abs", "sign", "sqrt", "tanh", "relu"];

function isScalar(x: Operand): boolean {
  return constantOf(x) !== undefined || sizeOf((x as AnyArray).shape) === 1;
}

function holdsIntegers(x: Operand): boolean {
  const constant = constantOf(x);
  return constant === undefined ? !isFloat((x as AnyArray).dtype) : constant === (constant | 0);
}

/** Whether the structural zeros of the first operand stay zero, given that the second, if any, is a scalar. */
export function keepsZeros(verb: string, scalar?: Operand): boolean {
  if (scalar === undefined) return ZERO_PRESERVING.includes(verb);
  const constant = constantOf(scalar);
  if (verb === "div") return constant === undefined || Math.abs(constant) > 0;
  return verb === "mul" || (verb === "pow" && (constant ?? 0) > 0);
}

/** An elementwise result, which is symmetric if each operand is that or a scalar. */
function keepingSymmetry(result: Stored, operands: readonly Operand[]): Stored {
  const isSymmetric = (x: Operand) =>
    (x as AnyArray).kind === "symmetric" && sameShape((x as AnyArray).shape, result.shape);
  const keeps = operands.some(isSymmetric) && operands.every((x) => isSymmetric(x) || isScalar(x));
  return keeps ? result.reshaped(result.shape, "symmetric") : result;
}

/** `x` in its own kind, with new stored values. */
export function mapValues(gpu: Runtime, x: AnyArray, f: (values: Strided) => Stored): OnDevice {
  if (x instanceof Flipped) return new Flipped(mapValues(gpu, x.parent, f) as Stored | Patterned);
  if (!hasStructuralZeros(x)) return keepingSymmetry(f(stridedOf(gpu, x)), [x]);
  const source = patternedOf(gpu, x);
  return source.withValues(f(source.values));
}

export const unary: DeviceRule<UnaryVerb> = (gpu, [x], { verb, dtype }) => {
  const apply = (values: Strided) => elementwise(gpu, OPERATIONS[verb], [values], values.shape, dtype);
  return hasStructuralZeros(x) && !keepsZeros(verb) ? apply(stridedOf(gpu, x)) : mapValues(gpu, x, apply);
};

export const astype: DeviceRule<"astype"> = (gpu, [x, dtype]) =>
  mapValues(gpu, x, (values) => copy(values, dtype));

export const where: DeviceRule<"where"> = (gpu, [condition, a, b], { shape, dtype }) => {
  let test = inputOf(gpu, condition);
  if (typeof test === "number") test = +(test !== 0);
  else if (isFloat(test.dtype) && !isFloat(dtype)) test = copy(test, "bool");
  return elementwise(gpu, "select(c, b, a != V())", [test, inputOf(gpu, a), inputOf(gpu, b)], shape, dtype);
};

function onEveryElement(
  gpu: Runtime,
  verb: BinaryVerb,
  a: Operand,
  b: Operand,
  { shape, dtype }: Target,
): Stored {
  const working = dtype === "bool" && !(holdsIntegers(a) && holdsIntegers(b)) ? "float32" : dtype;
  const result = elementwise(
    gpu,
    OPERATIONS[verb],
    [inputOf(gpu, a), inputOf(gpu, b)],
    shape,
    dtype,
    working,
  );
  return keepingSymmetry(result, [a, b]);
}

function byScalar(gpu: Runtime, verb: BinaryVerb, x: AnyArray, scalar: Operand, dtype: DType): OnDevice {
  const input = inputOf(gpu, scalar);
  const factor = typeof input === "number" ? input : { source: input, strides: [0], offset: 0 };
  return mapValues(gpu, x, (values) =>
    elementwise(gpu, OPERATIONS[verb], [values, factor], values.shape, dtype),
  );
}

/** The entries of `x` at the positions that `other` stores too. */
function intersect(x: Patterned, other: Patterned): Patterned {
  const keys = positionsOf(x.pattern);
  const found = locate(other, keys);
  const shared = keys.filter((_, i) => found[i] >= 0);
  return shared.length === keys.length ? x : patterned("sparse", x.shape, shared, sample(x.gpu, x, shared));
}

/** `values` with exact zeros wherever `x`, broadcast, stores nothing. */
function masked(values: Stored, x: Operand): Stored {
  if (!hasStructuralZeros(x)) return values;
  const { gpu, shape, dtype } = values;
  const entries = entriesOn(gpu, x);
  const mask = stridedOf(gpu, entries.withValues(filled(gpu, 1, entries.values.shape, "bool")));
  return elementwise(gpu, "select(V(), a, b != V())", [values, mask], shape, dtype);
}

export function multiply(gpu: Runtime, a: Operand, b: Operand, target: Target): OnDevice {
  const zeros = zeroProduct(gpu, [a, b], target);
  if (zeros) return zeros;
  const spans = (x: Operand): x is WithZeros => hasStructuralZeros(x) && sameShape(x.shape, target.shape);
  const [x, other] = spans(a) ? [a, b] : [b, a];
  if (!spans(x) || (hasStructuralZeros(other) && !spans(other))) {
    return masked(masked(onEveryElement(gpu, "mul", a, b, target), a), b);
  }
  if (isScalar(other) && !spans(other)) return byScalar(gpu, "mul", x, other, target.dtype);
  let source = patternedOf(gpu, x);
  if (spans(other)) source = intersect(source, patternedOf(gpu, other));
  const { values } = source;
  const factors = sampleLike(gpu, other as AnyArray, source.pattern);
  return source.withValues(elementwise(gpu, OPERATIONS.mul, [values, factors], values.shape, target.dtype));
}

/** `a + sign·b`, at the cost of a copy and the entries where an operand has structural zeros. */
function addSigned(gpu: Runtime, a: Operand, b: Operand, sign: number, target: Target): OnDevice | undefined {
  const { shape, dtype } = target;
  const spans = (x: Operand): x is WithZeros => hasStructuralZeros(x) && sameShape(x.shape, shape);
  const signed = (x: AnyArray, by: number) => byScalar(gpu, "mul", x, by, dtype);
  const spread = (x: Operand, by: number) => elementwise(gpu, "a * b", [inputOf(gpu, x), by], shape, dtype);
  if ((a as AnyArray).kind === "zeros") return spans(b) ? signed(b, sign) : undefined;
  if ((b as AnyArray).kind === "zeros") return spans(a) ? signed(a, 1) : undefined;
  if (!spans(a)) return spans(b) ? addEntries(spread(a, 1), b, sign) : undefined;
  if (!spans(b)) return addEntries(spread(b, sign), a, 1);
  const addend = sign === 1 ? b : signed(b, sign);
  if (a instanceof Flipped && addend instanceof Flipped) {
    return new Flipped(addPatterned(a.parent, addend.parent, dtype));
  }
  return addPatterned(patternedOf(gpu, a), patternedOf(gpu, addend), dtype);
}

export const binary: DeviceRule<BinaryVerb> = (gpu, [a, b], call) => {
  const { verb } = call;
  if (verb === "mul") return multiply(gpu, a, b, call);
  if (verb === "add" || verb === "sub") {
    return addSigned(gpu, a, b, verb === "add" ? 1 : -1, call) ?? onEveryElement(gpu, verb, a, b, call);
  }
  if (hasStructuralZeros(a) && sameShape(a.shape, call.shape) && isScalar(b) && keepsZeros(verb, b)) {
    return byScalar(gpu, verb, a, b, call.dtype);
  }
  return onEveryElement(gpu, verb, a, b, call);
};
