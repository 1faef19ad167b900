import {
  type AnyArray,
  asFixed,
  checkDenseData,
  type Dense,
  fail,
  type Index,
  isDenseData,
  isDType,
  makeDense,
  type Operand,
  showList,
  sizeOf,
} from "../protocol";
import { refuseForeign } from "./foreign";

/** A caller's argument as an array, which may have an origin. A number is a 0-d array. */
export function operandWithOrigin(verb: string, x: Operand): AnyArray {
  if (typeof x === "number") return asFixed(makeDense("float64", [], Float64Array.of(x)));
  const kind = x?.kind;
  if (kind === "dense") {
    // A buffer that was transferred to a worker leaves an empty typed array behind.
    if ((x as Dense).data?.length === sizeOf(x.shape)) return x;
  } else if (typeof kind === "string" && isDType(x.dtype) && Array.isArray(x.shape)) return x;
  return isDenseData(x) ? checkDenseData(verb, x) : refuseForeign(verb, x);
}

/** A caller's argument as an array whose axes start at 0. */
export function operand(verb: string, x: Operand): AnyArray {
  const array = operandWithOrigin(verb, x);
  if (array.origin) fail("shape", verb, "does not take an offset array; pass its parent");
  return array;
}

/** An argument of an elementwise verb, where numbers stay numbers. */
export function elementwiseOperand(verb: string, x: Operand): Operand {
  return typeof x === "number" ? x : operandWithOrigin(verb, x);
}

export type Truth<X> = X extends boolean ? number : X;

/** A boolean, such as `any` gives, counts as 0 or 1 where a truth is expected. */
export function asTruth(x: Operand | boolean): Operand {
  return typeof x === "boolean" ? +x : x;
}

/** The origin that all operands with axes share, or `undefined` if none has one. */
export function sharedOrigin(verb: string, operands: readonly Operand[]): Index | undefined {
  const arrays = operands.filter((x): x is AnyArray => typeof x !== "number" && x.shape.length > 0);
  const origin = arrays.find((x) => x.origin)?.origin;
  for (const x of origin ? arrays : []) {
    const own = showList(x.origin ?? x.shape.map(() => 0));
    if (own !== showList(origin as Index)) {
      fail("shape", verb, `origins differ, ${showList(origin as Index)} and ${own}`);
    }
  }
  return origin;
}
