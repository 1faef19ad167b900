import {
  type AnyArray,
  type Call,
  type DType,
  isFloat,
  type Operand,
  type Operands,
  sameShape,
  sizeOf,
} from "@structured-arrays/core/protocol";
import { mul, type ScalarOp, select, signsOf } from "@structured-arrays/core/scalar";
import type { OnDevice } from "../arrays/base";
import {
  addEntries,
  hasStructuralZeros,
  inputOf,
  maskOf,
  patternedOf,
  stridedOf,
  type WithZeros,
} from "../arrays/forms";
import { constantOf } from "../arrays/known";
import { type Patterned, patterned, positionsOf } from "../arrays/patterned";
import { addPatterned, locate } from "../arrays/patterns";
import { Selection } from "../arrays/selection";
import { Flipped, type Stored, type Strided } from "../arrays/stored";
import { copy, elementwise } from "../kernels/elementwise";
import { timesIn } from "../kernels/instructions";
import type { Runtime } from "../runtime/runtime";
import { type DeviceRule, type Target, zeroProduct } from "./rule";
import { sample, sampleLike } from "./sample";

function isScalar(x: Operand): boolean {
  return constantOf(x) !== undefined || sizeOf((x as AnyArray).shape) === 1;
}

function holdsIntegers(x: Operand): boolean {
  const constant = constantOf(x);
  return constant === undefined ? !isFloat((x as AnyArray).dtype) : constant === (constant | 0);
}

/** Whether a function is zero wherever `x` has a structural zero, given that its other operands are scalars. */
export function keepsZeros(op: ScalarOp, operands: Operands, x: Operand): boolean {
  if (op.absorbs?.includes(operands.indexOf(x))) return true;
  // A scalar on the device cannot be read, so it counts as an ordinary number.
  return [1.5, -1.5].every(
    (usual) => op.value(...operands.map((y) => (y === x ? 0 : (constantOf(y) ?? usual)))) === 0,
  );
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

export const astype: DeviceRule<"astype"> = (gpu, [x, dtype]) =>
  x instanceof Selection && dtype === "bool"
    ? new Selection(x.shape, x.axis, copy(x.classes), x.encode)
    : mapValues(gpu, x, (values) => copy(values, dtype));

export const where: DeviceRule<"where"> = (gpu, [condition, a, b], { shape, dtype }) => {
  let test = inputOf(gpu, condition);
  if (typeof test === "number") test = +(test !== 0);
  else if (isFloat(test.dtype) && !isFloat(dtype)) test = copy(test, "bool");
  return elementwise(gpu, select, [test, inputOf(gpu, a), inputOf(gpu, b)], shape, dtype);
};

/** The dtype that a function computes in: its result's, except in a comparison. */
function workingDType(operands: Operands, dtype: DType): DType {
  return dtype === "bool" && !operands.every(holdsIntegers) ? "float32" : dtype;
}

function onEveryElement(gpu: Runtime, op: ScalarOp, operands: Operands, { shape, dtype }: Target): Stored {
  const working = workingDType(operands, dtype);
  const result = elementwise(
    gpu,
    op,
    operands.map((x) => inputOf(gpu, x)),
    shape,
    dtype,
    working,
  );
  return keepingSymmetry(result, operands);
}

/** The function on the stored values of `x`, the only operand that is not a scalar. */
function onValues(gpu: Runtime, op: ScalarOp, operands: Operands, x: AnyArray, dtype: DType): OnDevice {
  const working = workingDType(operands, dtype);
  const scalar = (y: Operand, rank: number) => {
    const source = inputOf(gpu, y);
    return typeof source === "number" ? source : { source, strides: Array(rank).fill(0), offset: 0 };
  };
  return mapValues(gpu, x, (values) =>
    elementwise(
      gpu,
      op,
      operands.map((y) => (y === x ? values : scalar(y, values.shape.length))),
      values.shape,
      dtype,
      working,
    ),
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
  if (!(hasStructuralZeros(x) || x instanceof Selection)) return values;
  const { gpu, shape, dtype } = values;
  return elementwise(gpu, select, [maskOf(gpu, x), values, 0], shape, dtype);
}

/** A function that is zero wherever one of its `absorbs` operands has a structural zero, as a product is. */
function onPattern(gpu: Runtime, op: ScalarOp, operands: Operands, target: Target): OnDevice {
  const factors = (op.absorbs ?? []).map((index) => operands[index]);
  const zeros = zeroProduct(gpu, factors, target);
  if (zeros) return zeros;
  const spans = (x: Operand): x is WithZeros => hasStructuralZeros(x) && sameShape(x.shape, target.shape);
  const [x, ...more] = factors.filter(spans);
  if (!x || factors.some((y) => y instanceof Selection || (hasStructuralZeros(y) && !spans(y)))) {
    return factors.reduce<Stored>(masked, onEveryElement(gpu, op, operands, target));
  }
  if (more.length === 0 && operands.every((y) => y === x || isScalar(y)))
    return onValues(gpu, op, operands, x, target.dtype);
  const source = more.reduce((entries, y) => intersect(entries, patternedOf(gpu, y)), patternedOf(gpu, x));
  const { values } = source;
  const sampled = operands.map((y) =>
    y === x ? values : (constantOf(y) ?? sampleLike(gpu, y as AnyArray, source.pattern)),
  );
  return source.withValues(elementwise(gpu, op, sampled, values.shape, target.dtype));
}

/** The terms of a product of arrays. */
export function multiply(gpu: Runtime, a: Operand, b: Operand, target: Target): OnDevice {
  return onPattern(gpu, timesIn(target.dtype), [a, b], target);
}

/** `a + sign·b`, at the cost of a copy and the entries where an operand has structural zeros. */
function addSigned(gpu: Runtime, a: Operand, b: Operand, sign: number, target: Target): OnDevice | undefined {
  const { shape, dtype } = target;
  const spans = (x: Operand): x is WithZeros => hasStructuralZeros(x) && sameShape(x.shape, shape);
  const signed = (x: AnyArray, by: number) => onValues(gpu, mul, [x, by], x, dtype);
  const spread = (x: Operand, by: number) => elementwise(gpu, mul, [inputOf(gpu, x), by], shape, dtype);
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

/** The rule for every scalar function. */
export function applyScalar(gpu: Runtime, operands: Operands, call: Call): OnDevice {
  const op = call.primitive.scalar as ScalarOp;
  if (op.absorbs) return onPattern(gpu, op, operands, call);
  const sign = signsOf(op)?.[1];
  const sum = sign && addSigned(gpu, operands[0], operands[1], sign, call);
  if (sum) return sum;
  const [x] = operands.filter((y) => typeof y !== "number" && sameShape(y.shape, call.shape)) as AnyArray[];
  const isAlone = x && operands.every((y) => y === x || isScalar(y));
  if (isAlone && (hasStructuralZeros(x) ? keepsZeros(op, operands, x) : operands.length === 1)) {
    return onValues(gpu, op, operands, x, call.dtype);
  }
  return onEveryElement(gpu, op, operands, call);
}
