import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { exampleCommand } from "./support";

function run(side: number): { residuals: number[]; peak: number } {
  const output = execFileSync(process.execPath, [...exampleCommand("newton.ts"), `${side}`], {
    encoding: "utf8",
  });
  const residuals = [...output.matchAll(/sparse Jacobian, residual (\S+)/g)].map((match) => +match[1]);
  return { residuals, peak: Number(/highest point (\S+)/.exec(output)?.[1]) };
}

test("Newton's method converges quadratically, to a peak that a finer grid confirms", () => {
  const [coarse, fine] = [run(29), run(59)];
  const [, second, third, , last] = fine.residuals;
  expect(third).toBeLessThan(second / 100);
  expect(last).toBeLessThan(1e-12);
  expect(coarse.peak).toBeCloseTo(fine.peak, 2);
});
