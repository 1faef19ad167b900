import * as c from "@structured-arrays/core";
import { expect, test } from "vitest";
import { chooser } from "../support/kinds";

const compare = (a, b) => (a < b ? -1 : a > b ? 1 : Number.isNaN(a) - Number.isNaN(b));
const SPECIAL = [0, -0, NaN, -NaN, Infinity, -Infinity, 5e-324, -5e-324, 1e-40, Number.MAX_VALUE, 1, -1];

const DRAWS = {
  "any size": (r) => (r.unit() - 0.5) * 10 ** (r.below(60) - 30),
  "special values": (r) => r.pick(SPECIAL),
  "neighbours that differ in their last bits": (r) => r.pick([1, -1]) * (1 + r.below(3000) * 2 ** -52),
  "a cluster and outliers": (r) => (r.unit() < 0.95 ? 100 + r.unit() : r.pick([-2e9, 2e9, 2 ** 31 - 1])),
};

test.each(Object.entries(DRAWS))(
  "sorting and searching %s agree with a stable comparison sort",
  (_, draw) => {
    const r = chooser(1);
    for (const Type of [Float64Array, Float32Array, Int32Array]) {
      for (const length of [1, 24, 25, 300, 3000]) {
        const data = Type.from(r.list(length + 1, () => draw(r))).subarray(1);
        const x = c.dense(data);
        for (const descending of [false, true]) {
          const order = Int32Array.from(
            [...data.keys()].sort((i, j) => compare(data[i], data[j]) * (descending ? -1 : 1)),
          );
          expect(c.argsort(x, 0, { descending }).data).toEqual(order);
          expect(c.sort(x, 0, { descending }).data).toEqual(Type.from(order, (i) => data[i]));
          for (const k of descending ? [1, length >> 4, length] : [])
            expect(c.topK(x, k).indices.data).toEqual(order.slice(0, k));
        }
        const some = data.slice(0, 20);
        const below = (limit) =>
          Int32Array.from(some, (value) => data.filter((y) => compare(y, value) < limit).length);
        expect(c.searchsorted(c.sort(x), some).data).toEqual(below(0));
        expect(c.searchsorted(c.sort(x), some, { side: "right" }).data).toEqual(below(1));
        expect(c.isin(x, some).data).toEqual(Uint8Array.from(data, (value) => some.indexOf(value) >= 0));
        const { values, inverse, counts } = c.unique(x);
        expect(c.add(c.take(values, inverse), 0)).toEqual(c.add(x, 0));
        expect(c.sum(counts)).toBe(length);
        expect(values.data.length).toBe(
          new Set(data.filter((y) => !Number.isNaN(y))).size + data.filter(Number.isNaN).length,
        );
      }
    }
  },
);
