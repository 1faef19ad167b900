import { expect, test } from "vitest";
import { rand } from "../../src";
import { groupByKey } from "../../src/kernels";

const cases = [0, 1, 7, 3000].flatMap((length) => [1, 40, 70_000, 2 ** 31].map((depth) => [length, depth]));

test.each(cases)("%i keys below %i are grouped stably, by the kernel and without it", (length, depth) => {
  const keys = Int32Array.from(rand([length], { seed: depth }).data, (u, i) =>
    i % 9 === 5 ? -1 : u * depth,
  );
  const order = [...keys.keys()].sort((a, b) => keys[a] - keys[b]);
  const sorted = order.map((term) => keys[term]);
  const distinct = [...new Set(sorted)].filter((key) => key >= 0);
  const starts = [...distinct.map((key) => sorted.indexOf(key)), length];
  for (const given of [keys, new Float64Array(keys)]) {
    const groups = groupByKey(given);
    expect([...groups.table]).toEqual([...order, ...starts]);
    expect([...groups.distinct]).toEqual(distinct);
    expect(groups.longest).toBe(Math.max(0, ...distinct.map((_, i) => starts[i + 1] - starts[i])));
  }
});
