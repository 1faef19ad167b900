import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { exampleCommand } from "./support";

test("the classifier beats the majority baseline, and its confusion matrix adds up", () => {
  const output = execFileSync(process.execPath, exampleCommand("classify-speeches.ts"), { encoding: "utf8" });
  const [accuracy, baseline] = output.match(/[\d.]+(?=%)/g).map(Number);
  expect(accuracy).toBeGreaterThan(baseline + 30);
  const [a, b, c, d] = output.match(/(?<=│ +)\d+/g).map(Number);
  expect(output).toContain(`${a + b + c + d} held out`);
  expect((100 * (a + d)) / (a + b + c + d)).toBeCloseTo(accuracy, 0);
});
