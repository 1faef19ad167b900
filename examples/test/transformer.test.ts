import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { exampleCommand } from "./support";

const run = (steps: string) =>
  spawnSync(process.execPath, exampleCommand("transformer.ts", steps), { encoding: "utf8" });

test("the transformer learns, and prints samples", () => {
  const { stdout } = run("50");
  // Guessing among the book's letters at random loses about 4.5 nats.
  expect(Number(/Loss: (\S+)/.exec(stdout)?.[1])).toBeLessThan(3.5);
  expect(stdout.match(/^….{100}…$/gmu)).toHaveLength(4);
});

test("it refuses a number of steps that is none", () => {
  expect(run("many")).toMatchObject({ status: 1, stderr: expect.stringContaining("use an integer from 1") });
});
