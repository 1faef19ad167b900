import { expect, test } from "vitest";
import { formatSeconds } from "../measure";
import { parseOptions } from "../options";
import { formatRatio } from "../report/format";
import { fillSections, merge, peerTable } from "../report/page";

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

test("a row names the fastest library of each column, marks a loss, and says what is missing", () => {
  const rivals = { "tfjs-wasm": null, "jax-js": null, PyTorch: "program" };
  const workloads = [{ name: "w", title: "W", group: "G", inChromium: true, rivals }];
  const run = (...timings) => ({
    rows: { w: { seconds: 2, rivals: timings.map(([name, seconds]) => ({ name, seconds })) } },
  });
  const row = (runs) => peerTable(workloads, runs).split("\n").at(-1);
  expect(
    row({ node: run(["PyTorch", 1], ["jax-js", 6], ["tfjs-wasm", 8]), chromium: run(["tfjs-wasm", 3]) }),
  ).toBe("| W | 2.00 s | jax-js 3.00× | tfjs-wasm 1.50× | PyTorch **0.50×** |");
  expect(row({ node: run(["jax-js", 6]) })).toBe(
    "| W | 2.00 s | jax-js 3.00× | not measured | PyTorch not installed |",
  );
});

test("a run of some rows keeps the others, unless they failed or come from another machine", () => {
  const earlier = { machine: "one", libraries: "", rows: { a: 1, b: 1, c: 1 }, costs: {} };
  const run = { ...earlier, rows: { b: 2 } };
  expect(merge(earlier, run, ["c"]).rows).toEqual({ a: 1, b: 2 });
  expect(merge(earlier, { ...run, machine: "another" }, []).rows).toEqual({ b: 2 });
});

test.for(["--quick", "--ragged"])("a run with %s cannot rewrite the figures", (argument) => {
  expect(() => parseOptions(["--write", argument])).toThrow("needs the published method");
});
