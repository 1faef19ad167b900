import { expect, test } from "vitest";
import { formatSeconds } from "../measure";
import { parseOptions } from "../options";
import { chart } from "../report/chart";
import { formatRatio } from "../report/format";
import { fillSections } from "../report/page";

test("a time takes its unit after rounding", () => {
  expect([1.82e-8, 9.9996e-4, 0.25].map(formatSeconds)).toEqual(["18.2 ns", "1.00 ms", "250 ms"]);
});

test("a ratio is never rounded up to its target", () => {
  expect([0.468, 1.999, 2, 10, 27.79, 1239].map(formatRatio)).toEqual([
    "0.46×",
    "1.99×",
    "2.00×",
    "10.0×",
    "27.7×",
    "1,230×",
  ]);
});

test("figures replace only what is between their markers", () => {
  const page = "before\n<!-- a -->\nold\n<!-- /a -->\nafter";
  const filled = fillSections(page, { a: "new" });
  expect(filled).toBe("before\n<!-- a -->\n\nnew\n\n<!-- /a -->\nafter");
  expect(fillSections(filled, { a: "new" })).toBe(filled);
  expect(() => fillSections(page, { b: "new" })).toThrow("<!-- b -->");
});

test("the chart marks a loss, and keeps text as text", () => {
  const row = { title: "a < b", group: "G", ratio: 0.25, rivals: [{ name: "peer" }] };
  expect(chart([row], "machine")).toContain('<rect class="behind"');
  expect(chart([{ ...row, ratio: 4 }], "machine")).not.toContain('<rect class="behind"');
  expect(chart([row], "machine")).toContain("a &#60; b");
});

test.for(["gemm", "--quick", "--ragged"])("a run with %s cannot rewrite the figures", (argument) => {
  expect(() => parseOptions(["--write", argument])).toThrow("needs a whole run");
});
