import { describe, expect, test } from "vitest";
import { disagreement } from "../agreement";
import { missesTarget, runContest } from "../contest";
import { suite } from "../workloads/suite";

describe("disagreement", () => {
  test("allows rounding", () => {
    expect(disagreement([[1, 2.000001]], [[1, 2]])).toBeUndefined();
  });

  test.for([
    ["another order", [[2, 1]], [[1, 2]]],
    ["a missing element", [[1]], [[1, 2]]],
    ["a missing array", [[1]], [[1], [2]]],
    ["NaN", [[Number.NaN, 2]], [[1, 2]]],
    ["a small wrong array beside a large right one", [[1e9], [1e-9]], [[1e9], [2e-9]]],
    ["two answers in which nothing was computed", [[0, 0]], [[0, 0]]],
  ])("rejects %s", ([, ours, theirs]) => {
    expect(disagreement(ours, theirs)).toBeTypeOf("string");
  });
});

describe("runContest", () => {
  const workload = { name: "w", title: "W", group: "G", target: 3, rivals: { slow: null, fast: null } };
  const seconds = { ours: 1, slow: 8, fast: 2 };

  test("compares with the fastest rival", async () => {
    const row = await runContest(workload, async (who = "ours") => ({
      seconds: seconds[who],
      answer: [[1]],
    }));
    expect(row.rivals.map(({ name }) => name)).toEqual(["fast", "slow"]);
    expect(row.ratio).toBe(2);
    expect(missesTarget(row)).toBe(true);
  });

  test("fails if even a slow rival has another answer", async () => {
    const run = async (who = "ours") => ({ seconds: seconds[who], answer: [[who === "slow" ? 2 : 1]] });
    await expect(runContest(workload, run)).rejects.toThrow("differs from that of slow");
  });

  test("fails if a rival does", async () => {
    const run = async (who) =>
      who === "fast" ? Promise.reject(new Error("no memory")) : { seconds: 1, answer: [[1]] };
    await expect(runContest(workload, run)).rejects.toThrow("fast failed: no memory");
  });
});

test.for([false, true])("a process can find each workload by its name (ragged: %s)", (ragged) => {
  const names = suite(ragged).map(({ name }) => name);
  expect([...new Set(names)]).toEqual(names);
});
