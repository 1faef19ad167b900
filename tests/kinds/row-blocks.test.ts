// The rules that work on the block of a rowSparse array give the values and the stored positions that entries do.
import * as core from "@structured-arrays/core";
import { entriesOf } from "@structured-arrays/core/protocol";
import { expect, test } from "vitest";
import { chooser, makeKind } from "../support/kinds";
import { expectSameResult, storedMask } from "../support/twin";

const { matmul, mul, reshape, scatterAdd, slice, take, transpose } = core;
const picks = (r, count, length) => r.list(count, () => r.below(length));

/** Each makes an operation on two [9, 6] arrays, and names the kinds that it gives for rowSparse ones. */
const CASES = {
  "slice of rows": [() => (x) => slice(x, 0, 2, 8), "rowSparse"],
  "slice of columns": [() => (x) => slice(x, 1, 1, 4), "rowSparse"],
  "slice of a transpose": [() => (x) => slice(transpose(x), 1, 3, 9), "transposed"],
  "take of rows": [
    (r, rows = picks(r, 5, 9)) =>
      (x) =>
        take(x, rows, 0),
    "rowSparse dense",
  ],
  "take of one row": [
    (r, row = r.below(9)) =>
      (x) =>
        take(x, row, 0),
    "sparse dense",
  ],
  "take of columns": [
    (r, columns = [picks(r, 2, 6), picks(r, 2, 6)]) =>
      (x) =>
        take(x, columns, 1),
    "rowSparse",
  ],
  "take of a transpose": [
    (r, rows = picks(r, 4, 6)) =>
      (x) =>
        take(transpose(x), rows, 0),
    "transposed",
  ],
  scatterAdd: [
    (r, rows = picks(r, 9, 4)) =>
      (x) =>
        scatterAdd(x, rows, 0, 4),
    "rowSparse",
  ],
  "scatterAdd by a matrix": [
    (r, rows = r.list(9, () => picks(r, 2, 30))) =>
      (x) =>
        scatterAdd(reshape(x, [9, 2, 3]), rows, 0, 30),
    "rowSparse",
  ],
  "reshape into shorter rows": [() => (x) => reshape(x, [18, 3]), "rowSparse"],
  "transpose that keeps the rows": [() => (x) => transpose(reshape(x, [9, 2, 3]), [0, 2, 1]), "rowSparse"],
  broadcastTo: [() => (x) => core.broadcastTo(slice(x, 1, 0, 1), [9, 4]), "rowSparse"],
  "mul of a column by a matrix": [
    (r, y = makeKind("dense", r, [9, 4])) =>
      (x) =>
        mul(y, slice(x, 1, 0, 1)),
    "rowSparse",
  ],
  "mul by a row": [
    (r, y = makeKind("dense", r, [1, 6])) =>
      (x) =>
        mul(x, y),
    "rowSparse",
  ],
  "product of stacks": [() => (x, y) => matmul(reshape(x, [9, 2, 3]), reshape(y, [9, 3, 2])), "rowSparse"],
  "product of a dense stack": [
    (r, y = makeKind("dense", r, [9, 4, 2])) =>
      (x) =>
        matmul(y, reshape(x, [9, 2, 3])),
    "rowSparse",
  ],
  mul: [() => mul, "rowSparse"],
  "product of the transpose": [() => (x, y) => matmul(transpose(x), y), "dense sparse"],
  "product of a sparse matrix": [
    (r, a = makeKind("sparse", r, [4, 9])) =>
      (x) =>
        matmul(a, x),
    "rowSparse dense sparse",
  ],
};

test.each(Object.entries(CASES))("%s", (_, [make, kinds]) => {
  for (let seed = 1; seed <= 40; seed++) {
    const r = chooser(seed, 0.05);
    const operands = [0, 1].map(() => makeKind("rowSparse", r, [9, 6]));
    if (operands.some((x) => !x.rows.length)) continue;
    const op = make(r);
    const got = op(...operands);
    const want = op(...operands.map((x) => entriesOf("test", x)));
    expectSameResult(got, want);
    expectSameResult(storedMask(got), storedMask(want));
    expect(kinds.split(" ")).toContain(got.kind);
  }
});

test("a reshape that keeps the rows keeps the kind, also where there are none", () => {
  expect(reshape(core.rowSparse({ shape: [0, 6], rows: [], values: [] }), [0, 2, 3]).kind).toBe("rowSparse");
});

test("a table of a billion rows costs its stored rows", () => {
  const x = core.rowSparse({ shape: [1e9, 2], rows: [999_999_999, 5], values: [1, 2, 3, 4] });
  expect(take(x, [5, 6, 999_999_999])).toMatchObject({ kind: "rowSparse", rows: Int32Array.of(0, 2) });
  expect(core.sum(x, 1)).toMatchObject({ kind: "rowSparse", values: Float64Array.of(3, 7) });
  expect(core.toArray(core.sum(x, 0))).toEqual([4, 6]);
  expect(core.toArray(matmul(transpose(x), x))).toEqual([
    [10, 14],
    [14, 20],
  ]);
});
