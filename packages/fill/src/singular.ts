// A fill and a one-element matrix have rank 1 at most, so with two rows and columns or more they are singular.
import { type AnyArray, type Call, type FillFields, fail, showList } from "@structured-arrays/core/protocol";
import { isFill } from "./scalars";

function isSingular(x: AnyArray): boolean {
  return (
    (isFill(x) || x.kind === "oneElement") &&
    x.shape.length === 2 &&
    Math.min(...x.shape) > 1 &&
    Number.isFinite((x as FillFields).value)
  );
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
