// The array and its family, which refer to each other.
import {
  type AnyArray,
  type Call,
  cast,
  checkDType,
  checkReadable,
  checkShape,
  checkValue,
  type Dense,
  type DType,
  type Family,
  FamilyArray,
  fail,
  listOf,
  type Maker,
  type Operand,
  type PrintableArray,
  type Results,
  rerun,
  type Shape,
  type StaticFields,
  showList,
  sizeOf,
  staticToDense,
} from "@structured-arrays/core/protocol";
import { newData } from "./data";
import { tagOf } from "./tag";
import type { SArray } from "./types";

/** The constructor checks nothing, and takes over `data`, which must come from `newData`. */
export class StaticArray extends FamilyArray implements SArray {
  override readonly kind = "static";
  constructor(
    override readonly dtype: DType,
    override readonly shape: Shape,
    readonly data: number[],
    readonly code = tagOf(dtype, shape),
  ) {
    super();
  }
  /** A getter, so that a clone has none: its `data` holds boxed numbers, which would slow a kernel for good. */
  get tag(): number {
    return this.code;
  }
  get family(): Family {
    return staticFamily;
  }
  stored(position: number): number {
    return this.data[position];
  }
  toDense(): Dense {
    return staticToDense(this, "toDense");
  }
}

/** An array for a result, not zeroed. */
export function allocate(verb: string, dtype: DType, shape: Shape): StaticArray {
  return new StaticArray(dtype, shape, newData(verb, sizeOf(shape)));
}

/** An array for a result with the shape and dtype of `x`, not zeroed. */
export function allocateLike(x: StaticArray): StaticArray {
  return new StaticArray(x.dtype, x.shape, newData("", x.data.length), x.code);
}

/** A static array with a checked copy of a caller's values. */
export function fromValues(
  verb: string,
  values: ArrayLike<unknown>,
  shape: Shape,
  dtype: DType,
): StaticArray {
  const size = sizeOf(shape);
  if (values?.length !== size) fail("shape", verb, `${values?.length} values do not fill ${showList(shape)}`);
  const data = newData(verb, size);
  for (let i = 0; i < size; i++) data[i] = checkValue(verb, values[i], dtype);
  return new StaticArray(dtype, shape, data);
}

/** A static array with the elements of another. It reads through `stored`, so as to bundle no other kind. */
export function fromArray(verb: string, x: AnyArray, dtype: DType): StaticArray {
  checkReadable(verb, x);
  const result = allocate(verb, dtype, x.shape);
  const source = ("stored" in x ? x : (x.family?.standard(x, verb) ?? x)) as Partial<PrintableArray & Dense>;
  if (!source.stored && !source.data) fail("dtype", verb, `cannot read a ${x.kind} clone; use revive`);
  for (let i = 0; i < result.data.length; i++) {
    result.data[i] = cast((source.stored ? source.stored(i) : source.data?.[i]) ?? 0, dtype);
  }
  return result;
}

/** A static array with the elements of some numbers and arrays, one after another. */
export const fromElementsOf: Maker = (verb, parts, { shape, dtype }) =>
  fromValues(
    verb,
    parts.flatMap((x) => (typeof x === "number" ? x : fromArray(verb, x, "float64").data)),
    shape,
    dtype,
  );

function denseForm(x: Operand, verb: string): Operand {
  return (x as AnyArray).kind === "static" ? staticToDense(x as StaticFields, verb) : x;
}

/** Runs a verb on dense forms and makes the results static, if all its operands are static or scalars. */
function keepStatic(_: unknown, call: Call): Results | undefined {
  const { verb, primitive, operands } = call;
  const values = primitive.hasIndices ? operands.slice(0, -1) : operands;
  const allStatic = values.every((x) => typeof x === "number" || x.kind === "static" || x.shape.length === 0);
  if (call.out || primitive.writes || !allStatic) return undefined;
  const results = rerun<Results>(
    call,
    operands.map((x) => denseForm(x, verb)),
  );
  const kept = listOf(results).map((x) => (typeof x === "number" ? x : fromArray(verb, x, x.dtype)));
  return call.layouts ? kept : kept[0];
}

/**
 * The family of static arrays. Pass it to `revive` to restore arrays that came through `postMessage`.
 * @example
 * staticFamily.rebuild?.(structuredClone(svector([1, 2])))?.family === staticFamily; // => true
 */
export const staticFamily: Family = {
  version: 1,
  rules: {
    any: keepStatic,
    // This verb exists to give another structure.
    scatterAdd: (x, indices, axis, length, { verb, run }) =>
      run(denseForm(x, verb) as AnyArray, indices, axis, length),
  },
  standard: (x, verb) => staticToDense(x as StaticFields, verb),
  project: (_, dtype) => (tangent) => fromArray("projectTo", tangent, dtype),
  allocateLike,
  rebuild: (x) => (x.kind === "static" ? fromFields("revive", x as StaticFields) : undefined),
};

/** A static array from fields that anyone may have written. */
export function fromFields(verb: string, { dtype, shape, data }: StaticFields): StaticArray {
  return fromValues(verb, data, checkShape(verb, shape), checkDType(verb, dtype));
}
