// A fill has rank 1 at most, so with two rows and columns or more it is singular.
import { type AnyArray, type Call, fail, showList } from "@structured-arrays/core/protocol";
import { isFill } from "../scalars";

function isSingular(x: AnyArray): boolean {
  return isFill(x) && x.shape.length === 2 && Math.min(...x.shape) > 1 && Number.isFinite(x.value);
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
