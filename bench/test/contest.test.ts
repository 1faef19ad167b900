import { describe, expect, test } from "vitest";
import { disagreement } from "../agreement";
import { runContest } from "../contest";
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
  const schedule = { warmUp: [1], timed: [1, 1, 1] };

  /** Each library's times are given turn by turn, from the warm-up on. */
  function contest(times, answerOf = (_name) => [[1]]) {
    const log = { turns: [], closed: [] };
    const start = async (_, name = "ours") => ({
      answer: answerOf(name),
      turn: async () => log.turns.push(name) && times[name].shift(),
      close: async () => log.closed.push(name),
    });
    return { log, result: runContest({}, Object.keys(times).slice(1), { start }, schedule) };
  }

  test("takes medians over turns in rotation, and leaves out the warm-up", async () => {
    const { log, result } = contest({ ours: [99, 1, 3, 2], slow: [1, 5, 6, 7], fast: [99, 9, 4, 3] });
    expect(await result).toEqual({
      seconds: 2,
      rivals: [
        { name: "fast", seconds: 4 },
        { name: "slow", seconds: 6 },
      ],
    });
    expect(log.turns).toEqual(Array(4).fill(["ours", "slow", "fast"]).flat());
  });

  test("stops a peer that another peer outclasses, but none that we or native code do", async () => {
    const steady = (seconds) => Array(4).fill(seconds);
    const { log, result } = contest({ ours: steady(1), slow: steady(99), fast: steady(9), NumPy: steady(1) });
    await result;
    expect(log.turns.slice(12)).toEqual(["ours", "fast", "NumPy"]);
  });

  test("fails before any timing if a rival has another answer", async () => {
    const { log, result } = contest({ ours: [], right: [], wrong: [] }, (name) => [
      [name === "wrong" ? 2 : 1],
    ]);
    await expect(result).rejects.toThrow("differs from that of wrong");
    expect(log.turns).toEqual([]);
  });

  test("fails if a rival does, and closes the others", async () => {
    const { log, result } = contest({ ours: [], broken: [], sound: [] }, (name) => {
      if (name === "broken") throw new Error("no memory");
      return [[1]];
    });
    await expect(result).rejects.toThrow("broken failed: no memory");
    expect(log.closed).toEqual(["ours", "sound"]);
  });
});

test.for([false, true])("a process can find each workload by its name (ragged: %s)", (ragged) => {
  const names = suite(ragged).map(({ name }) => name);
  expect([...new Set(names)]).toEqual(names);
});
