import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { exampleCommand } from "./support";

test("the hand reaches its target in few steps", () => {
  const output = execFileSync(process.execPath, exampleCommand("inverse-kinematics.ts"), {
    encoding: "utf8",
  });
  expect(Number(/miss: +(\S+)/.exec(output)?.[1])).toBeLessThan(1e-10);
  expect(Number(/steps: +(\d+)/.exec(output)?.[1])).toBeLessThan(40);
});
