// Reading an array at chosen positions, at a cost that follows those positions and not the shape.
import {
  type AnyArray,
  type Dense,
  entriesOf,
  type FamilyFields,
  type FloatDType,
  type HostArray,
  hasStructuralZeros,
  isBatch,
  makeDense,
  newStorage,
  type Offset,
  type Operand,
  type Primitive,
  type Storage,
  storedAt,
  toStandard,
  traceCall,
} from "@structured-arrays/core/protocol";

/** Whether `x` is one value everywhere. */
export function isUniform(x: AnyArray): boolean {
  return x.kind === "fill" || x.kind === "zeros" || x.kind === "ones";
}

/** Whether `x` is a few numbers, which cost nothing to move to a device and cannot be written to. */
export function isLazy(x: AnyArray): boolean {
  return isUniform(x) || x.kind === "eye" || x.kind === "oneElement";
}

/** An array of the family of `x` with some fields changed. Where `x` is a bare clone, so is the result. */
export function withFields(x: AnyArray, changes: Partial<FamilyFields>): HostArray {
  const fields = { ...x, ...changes } as HostArray;
  return x.family?.rebuild?.(fields) ?? fields;
}

/** `x` with every axis counted from 0. */
export function withoutOrigin<X extends Operand>(x: X): X | AnyArray {
  if (typeof x === "number" || !x.origin) return x;
  const array = x as AnyArray;
  if (array.tracer) return traceCall(WITHOUT_ORIGIN, [array], []) as AnyArray;
  return array.kind === "offset"
    ? withoutOrigin((array as Offset).parent)
    : withFields(array, { origin: undefined });
}

/** Tangents never have an origin, so they pass as they are. */
const WITHOUT_ORIGIN: Primitive<[AnyArray], []> = {
  name: "withoutOrigin",
  run: withoutOrigin,
  infer: ([{ shape, dtype }]) => ({ shape, dtype }),
  host: ([x]) => withoutOrigin(x),
  derivative: { forward: ([t]) => t, backward: (dy) => dy, reads: () => false },
  batch: "stacked",
  view: true,
  neverFails: true,
};

/** The elements of `x` at row-major positions, in new storage. */
export function sample(verb: string, x: AnyArray, positions: ArrayLike<number>, dtype: FloatDType): Storage {
  // A bare clone would convert itself for each element.
  const direct = isUniform(x) || "stored" in x;
  const source = direct ? x : hasStructuralZeros(x) ? entriesOf(verb, x) : toStandard(verb, x);
  const values = newStorage(verb, dtype, positions.length);
  for (let i = 0; i < values.length; i++) values[i] = storedAt(source, positions[i]) ?? 0;
  return values;
}

/** `x` as an ordinary array, with no origin and not a batch. Tangents are such, and so is all that meets them. */
export function ordinary<X extends Operand>(x: X): X | AnyArray {
  if (!isBatch(x)) return withoutOrigin(x);
  return x.tracer?.verbs.reshape(x, x.shape) ?? makeDense(x.dtype, x.shape, (x as AnyArray as Dense).data);
}
