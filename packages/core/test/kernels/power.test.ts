import { test } from "vitest";
import * as scalar from "../../src/scalar";
import { epsilonOf, expectValues, FLOATS, inEveryHeap, run, sample, tabulate } from "./support";

test.each(FLOATS)("a power of %s values is that of each one, also into a view of them", (dtype) => {
  const x = sample(dtype, 4099, true);
  x.set([1e-30, 1e30, 1e-42, 1 + 2 ** -23]);
  for (const exponent of [2, 3, 4, 5, 0, -1, 0.5, 0.75, -2.5, 1e6, Infinity, NaN]) {
    const expected = tabulate(dtype, x.length, (i) => scalar.pow.value(x[i], exponent));
    inEveryHeap((kernels, place) => {
      const base = place(x);
      for (const out of [place(x).fill(7), base.subarray()]) {
        run(kernels, "pow", out, base, exponent);
        expectValues(out, expected, `to the ${exponent}`, 3 * epsilonOf(dtype), 3e-45);
      }
    });
  }
});
