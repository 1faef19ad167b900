import { mul, neg } from "@structured-arrays/core";
import { fill } from "@structured-arrays/fill";
import { expect, test } from "vitest";
import { expectDenseTwin } from "./twin";

test("the twin check rejects a wrong value, dtype or shape", () => {
  const wrong = (answer) => (x) => (x.kind === "dense" ? neg(x) : answer);
  const x = fill(2, [2]);
  expectDenseTwin(wrong(mul(x, -1)), x);
  for (const answer of [x, fill(-2, [2], { dtype: "float32" }), fill(-2, [2, 1])]) {
    expect(() => expectDenseTwin(wrong(answer), x)).toThrow();
  }
});
