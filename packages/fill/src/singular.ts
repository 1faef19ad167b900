// A fill and a one-element matrix have rank 1 at most, so past 1×1 they are singular at any size.
import { type AnyArray, type Call, type FillFields, fail, showList } from "@structured-arrays/core/protocol";

function isSingular(x: AnyArray): boolean {
  return x.shape.length === 2 && x.shape[0] > 1 && Number.isFinite((x as FillFields).value);
}

export function det(x: AnyArray): number | undefined {
  return isSingular(x) ? 0 : undefined;
}

export function inv(x: AnyArray, { verb }: Pick<Call, "verb">): undefined {
  if (isSingular(x)) fail("singular", verb, `a ${showList(x.shape)} ${x.kind} matrix is singular`);
}

export function solve(a: AnyArray, _: AnyArray, call: Call<"solve">): undefined {
  return inv(a, call);
}
