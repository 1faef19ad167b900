import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { exampleCommand } from "./support";

test("the filter beats the raw fixes, and is as accurate as it believes", () => {
  const output = execFileSync(process.execPath, exampleCommand("kalman-filter.ts"), { encoding: "utf8" });
  const [raw, filtered, expected, surprise] = [...output.matchAll(/: +([\d.]+)/g)].map((match) => +match[1]);
  expect(filtered).toBeLessThan(raw / 2.5);
  expect(filtered / expected).toBeCloseTo(1, 1);
  expect(surprise).toBeCloseTo(3, 1);
});
