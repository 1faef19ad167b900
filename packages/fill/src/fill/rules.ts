import {
  type AnyArray,
  type Call,
  checkedCast,
  type Dense,
  type FillFields,
  type Operand,
  type Rules,
  sizeOf,
} from "@structured-arrays/core/protocol";
import { addFill } from "../add-into";
import type { Layout, OwnRules } from "../operands";
import { isFill, numberIn, repeated } from "../scalars";
import type { FillMakers } from "../types";
import { elementwiseRules } from "./elementwise";
import { productRules } from "./products";
import { reductionRules } from "./reductions";
import { singularRules } from "./singular";

type OtherVerb =
  | "stride"
  | "sort"
  | "keepDiagonals"
  | "cumprod"
  | "isin"
  | "slogdet"
  | "cholesky"
  | "matrixRank"
  | "pinv";

/** The rules receive the functions that make this kind, as those in turn need the rules. */
export function constantRules(makers: FillMakers): Rules {
  const { makeFill, makeZeros, refill, derivedFill } = makers;

  /** Whatever picks or moves the elements of a fill changes only its shape. */
  function rearrange(x: FillFields, ...rest: unknown[]): Operand {
    return refill(x, rest.at(-1) as Layout);
  }

  function keepZeros(x: AnyArray, ...rest: unknown[]): Operand | undefined {
    return x.kind === "zeros" ? makeZeros(rest.at(-1) as Layout) : undefined;
  }

  function concat(xs: readonly AnyArray[], _: number, call: Call<"concat">): Operand | undefined {
    const parts = xs.filter((x) => sizeOf(x.shape) > 0);
    if (parts.length === 0) return makeZeros(call);
    const { value } = parts[0] as FillFields;
    const alike = parts.every((x) => isFill(x) && Object.is(x.value, value));
    return alike ? derivedFill(value, parts as FillFields[], call) : undefined;
  }

  const rules: OwnRules<FillFields> & Pick<Rules, OtherVerb> = {
    ...elementwiseRules(makers),
    ...reductionRules(makers),
    ...productRules(makers),
    ...singularRules(makers),
    astype: (x, dtype, call) =>
      makeFill(sizeOf(x.shape) ? checkedCast(call.verb, x.value, dtype) : x.value, call, x.kind),
    transpose: rearrange,
    reshape: rearrange,
    broadcastTo: rearrange,
    slice: rearrange,
    stride: rearrange,
    sort: rearrange,
    keepDiagonals: keepZeros,
    cumprod: (x: FillFields, _: number, call: Call) =>
      x.value === 0 || x.value === 1 ? refill(x, call) : undefined,
    isin: (x: AnyArray, values: AnyArray, call: Call) =>
      isFill(x) ? makeFill(numberIn(call.run(repeated(x.value, x.dtype, []), values)), call) : undefined,
    take: rearrange,
    diag: rearrange,
    concat,
    cumsum: keepZeros,
    scatterAdd: keepZeros,
    norm: (x) => sizeOf(x.shape) && Math.abs(x.value) * Math.sqrt(sizeOf(x.shape)),
    trace: (x) => sizeOf(x.shape) && x.value * Math.min(...x.shape),
    accumulate: (dst, x, scale) =>
      dst.kind === "dense" && isFill(x) ? addFill(dst as Dense, x, scale) : undefined,
  };

  return rules as Rules;
}
