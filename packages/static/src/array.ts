// The array and its family, which refer to each other.
import {
  type AnyArray,
  type Call,
  cast,
  checkDType,
  checkShape,
  checkValue,
  type Dense,
  type DType,
  elementsOf,
  type Family,
  FamilyArray,
  fail,
  type Operand,
  type Shape,
  type StaticFields,
  showList,
  sizeOf,
  staticToDense,
} from "@structured-arrays/core/protocol";
import { newData } from "./data";
import type { SArray } from "./types";

/**
 * The dtype and shape in one small integer, so that one comparison checks an operand and picks its kernel:
 * 304 is a float64 3×4 matrix, 300 a vector of 3, and float32 is negative. Everything else is 0.
 */
function tagOf(dtype: DType, shape: Shape): number {
  const rank = shape.length;
  const columns = rank === 2 ? shape[1] : 0;
  const fits = (rank === 1 || (columns > 0 && columns < 100)) && shape[0] > 0 && shape[0] < 100;
  if (!fits) return 0;
  const tag = shape[0] * 100 + columns;
  return dtype === "float64" ? tag : dtype === "float32" ? -tag : 0;
}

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

/** A static array with the elements of an array of any kind. */
function fromArray(verb: string, x: AnyArray, dtype: DType): StaticArray {
  const data = newData(verb, sizeOf(x.shape));
  const values = elementsOf(verb, x).data;
  for (let i = 0; i < data.length; i++) data[i] = cast(values[i], dtype);
  return new StaticArray(dtype, x.shape, data);
}

/** These write to an argument, or exist to give another structure. */
const NEVER_STATIC = /^(accumulate|sgdStep|adamStep|diagonal|upper|lower|symmetric|scatterAdd)$/;

/** Runs a verb on dense forms and makes the result static, if all its operands are static or scalars. */
function keepStatic(args: readonly unknown[], { verb, run, out }: Call): Operand | undefined {
  if (out || NEVER_STATIC.test(verb)) return undefined;
  let allStatic = true;
  const toDense = (arg: unknown): unknown => {
    const x = arg as StaticFields | undefined;
    if (x?.kind === "static") return staticToDense(x, verb);
    // The indices of `take` are dense, but are no operand.
    if ((arg as AnyArray | undefined)?.shape?.length && verb !== "take") allStatic = false;
    return Array.isArray(arg) ? arg.map(toDense) : arg;
  };
  const denseArgs = args.map(toDense);
  if (!allStatic) return undefined;
  const result = (run as (...args: unknown[]) => Operand)(...denseArgs);
  return typeof result === "number" ? result : fromArray(verb, result, result.dtype);
}

/**
 * The family of static arrays. Pass it to `revive` to restore arrays that came through `postMessage`.
 * @example
 * staticFamily.rebuild?.(structuredClone(svector([1, 2])))?.family === staticFamily; // => true
 */
export const staticFamily: Family = {
  version: 1,
  rules: { any: keepStatic },
  standard: (x, verb) => staticToDense(x as StaticFields, verb),
  project: (_, dtype) => (tangent) => fromArray("projectTo", tangent, dtype),
  rebuild: (x) => (x.kind === "static" ? fromFields("revive", x as StaticFields) : undefined),
};

/** A static array from fields that anyone may have written. */
export function fromFields(verb: string, { dtype, shape, data }: StaticFields): StaticArray {
  return fromValues(verb, data, checkShape(verb, shape), checkDType(verb, dtype));
}
