// In products, a structural zero is exact beside NaN and Infinity, and a stored zero follows IEEE 754.
import * as core from "@structured-arrays/core";
import { grad } from "@structured-arrays/projection/autodiff";
import { expect, test } from "vitest";
import { chooser, pairsOfKinds } from "../support/kinds";
import { expectSameResult, storedMask } from "../support/twin";
import { BROADCASTS, PRODUCTS } from "./calls";

const asFloat = (x) => core.astype(core.toDense(x), "float64");

/** Counts the terms of each kind in a product, over stored positions only, and adds them as IEEE 754 would. */
function expected(op, a, b) {
  const classes = (x) => {
    const stored = storedMask(x);
    const where = (test) =>
      core.mul(
        core.map(asFloat(x), (value) => +test(value)),
        stored,
      );
    return {
      stored,
      finite: core.map(asFloat(x), (value) => (Number.isFinite(value) ? value : 0)),
      nan: where(Number.isNaN),
      zero: where((value) => value === 0),
      signs: [where((value) => value > 0), where((value) => value < 0)],
      infinities: [where((value) => value === 1 / 0), where((value) => value === -1 / 0)],
    };
  };
  const [x, y] = [classes(a), classes(b)];
  const count = (...pairs) =>
    core.toDense(pairs.map(([p, q]) => op(p, q)).reduce((p, q) => core.add(p, q))).data;
  const infinite = (flip) =>
    count(
      ...[0, 1].flatMap((i) => [
        [x.infinities[i], y.signs[i ^ flip]],
        [x.signs[i], y.infinities[i ^ flip]],
      ]),
    );
  const nan = count(
    [x.nan, y.stored],
    [x.stored, y.nan],
    [x.zero, core.add(...y.infinities)],
    [core.add(...x.infinities), y.zero],
  );
  const [up, down] = [infinite(0), infinite(1)];
  return core.map(core.toDense(op(x.finite, y.finite)), (value, i) =>
    nan[i] ? Number.NaN : value + (up[i] ? 1 / 0 : 0) + (down[i] ? -1 / 0 : 0),
  );
}

test.each([
  ["mul", BROADCASTS.small.slice(0, 13)],
  ["dot", BROADCASTS.small.slice(0, 5)],
  ["kron", BROADCASTS.small.slice(2, 12)],
  ["matmul", PRODUCTS.small.slice(0, 15)],
])("%s", (name, shapePairs) => {
  for (const [a, b] of pairsOfKinds(chooser(undefined, 0.2), shapePairs)) {
    const [found, wanted] = [core[name](a, b), expected(core[name], a, b)];
    expectSameResult(core.astype(asFloat(found), "float32"), core.astype(wanted, "float32"), { slack: 4 });
  }
});

test("a family that declares structural zeros gets gradients at its entries, at their cost", () => {
  const n = 1e6;
  const family = {
    version: 1,
    hasStructuralZeros: true,
    rules: {},
    standard: ({ shape, corner }) => core.sparse({ shape, rows: [0], cols: [n - 1], values: [corner] }),
  };
  const x = { kind: "corner", dtype: "float64", shape: [n, n], corner: 3, family };
  const gradient = grad((y) => core.sum(core.sin(core.mul(y, 2))))(x);
  expect([gradient.kind, ...gradient.positions]).toEqual(["sparse", n - 1]);
  expect(gradient.values[0]).toBeCloseTo(2 * Math.cos(6), 14);
});
