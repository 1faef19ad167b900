import { fail } from "../../protocol";

/** The most numbers that the factors of a sparse or banded matrix may hold: 2 GiB of them. */
export const MAX_FILL = 2 ** 28;

export function failFill(verb: string): never {
  return fail(
    "limit",
    verb,
    `the factors of this matrix would fill in past ${MAX_FILL} numbers; use an iterative method such as conjugateGradient`,
  );
}

export function checkFill(verb: string, count: number): number {
  return count > MAX_FILL ? failFill(verb) : count;
}
