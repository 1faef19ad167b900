import {
  type AnyArray,
  type Call,
  checkedCast,
  type Dense,
  type Family,
  type FillFields,
  fillToStandard,
  type Operand,
  type Rules,
  sizeOf,
} from "@structured-arrays/core/protocol";
import { addFill } from "../add-into";
import type { Layout, OwnRules } from "../operands";
import { isFill } from "../scalars";
import { derivedFill, makeFill, makeZeros, refill } from "./array";
import { checkedFill } from "./constructors";
import { elementwise } from "./elementwise";
import { dot, kron, matmul } from "./products";
import { reduce, softmax } from "./reductions";
import { cholesky, det, inv, matrixRank, pinv, slogdet, solve } from "./singular";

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

const rules: OwnRules<FillFields> & Pick<Rules, "stride" | "slogdet" | "cholesky" | "matrixRank" | "pinv"> = {
  elementwise,
  astype: (x, dtype, call) =>
    makeFill(sizeOf(x.shape) ? checkedCast(call.verb, x.value, dtype) : x.value, call, x.kind),
  transpose: rearrange,
  reshape: rearrange,
  broadcastTo: rearrange,
  slice: rearrange,
  stride: rearrange,
  take: rearrange,
  diag: rearrange,
  concat,
  cumsum: keepZeros,
  scatterAdd: keepZeros,
  reduce,
  softmax,
  logSoftmax: softmax,
  norm: (x) => sizeOf(x.shape) && Math.abs(x.value) * Math.sqrt(sizeOf(x.shape)),
  trace: (x) => sizeOf(x.shape) && x.value * Math.min(...x.shape),
  matmul,
  dot,
  kron,
  det,
  inv,
  solve,
  slogdet,
  cholesky,
  matrixRank,
  pinv,
  accumulate: (dst, x, scale) =>
    dst.kind === "dense" && isFill(x) ? addFill(dst as Dense, x, scale) : undefined,
};

/** The family of `fill`, `zeros` and `ones`. */
export const constantFamily: Family = {
  version: 1,
  standard: fillToStandard,
  rules: rules as Rules,
  rebuild: (x) =>
    isFill(x)
      ? checkedFill(x.kind, x.kind === "fill" ? x.value : +(x.kind === "ones"), x.shape, x)
      : undefined,
};
