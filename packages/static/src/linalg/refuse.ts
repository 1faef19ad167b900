import { fail } from "@structured-arrays/core/protocol";

function subject(item: number | undefined): string {
  return item === undefined ? "the matrix" : `item ${item} of the batch`;
}

export function refuseSingular(verb: string, item?: number): never {
  const quiet = `try${verb[0].toUpperCase()}${verb.slice(1)}`;
  return fail("singular", verb, `${subject(item)} is singular; ${quiet} gives undefined instead`);
}

export function refuseIndefinite(verb: string, item?: number): never {
  const problem = `${subject(item)} is not positive definite; tryCholesky gives undefined instead`;
  return fail("notPositiveDefinite", verb, problem);
}
