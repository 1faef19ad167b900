import * as fixed from "@structured-arrays/static";
import { expect, test } from "vitest";
import { build, CASES, expectResult, operations } from "./cases";

/** The verbs for which the static package has a function of its own. */
const ALSO_IN_STATIC = "matmul add sub mul neg transpose dot norm trace det inv solve".split(" ");

for (const { id, op, args, expect: want, hasFloat32 } of CASES) {
  const isStatic = ALSO_IN_STATIC.includes(op) && args.every((x) => (x.kind ?? "static") === "static");
  test(id, () => {
    for (const operation of isStatic ? [operations[op], fixed[op]] : [operations[op]]) {
      const run = () => operation(...build(args));
      if (want.error) expect(run).toThrow(expect.objectContaining({ code: want.error }));
      else expectResult(run(), want, hasFloat32 ? 1e-5 : 1e-10);
    }
  });
}
