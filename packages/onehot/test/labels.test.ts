import { dense, toArray } from "@structured-arrays/core";
import { oneHotBatch } from "@structured-arrays/onehot";
import { expect, test } from "vitest";
import { expectError } from "../../../tests/support/errors";

const classes = (...args) => [...oneHotBatch(...args).indices];

test("labels of any type compare as the keys of a Map do", () => {
  const labels = ["1", 1, Number.NaN, 0, 1n, true, null, {}, Symbol("s"), [1, 2], "__proto__"];
  expect(classes(labels, labels)).toEqual([...labels.keys()]);
  expect(classes([-0], labels)).toEqual([3]);
  expect(oneHotBatch(labels[9], labels).shape).toEqual([11]);
  expect(classes([labels[9]], labels)).toEqual([9]);
  expectError(() => oneHotBatch([{}], labels), "label");
});

test("labels that look alike keep their own classes", () => {
  const labels = ["", "a", "ab", "a1yz", "a2yz", "a1yz", 7];
  const values = [...labels, "a3yz", "pad", "zz"];
  const options = { default: "a", ignore: "pad" };
  expect(classes(values, labels, options)).toEqual([0, 1, 2, 3, 4, 3, 6, 1, -1, 1]);
});

test("the first of equal labels wins", () => {
  expect(toArray(oneHotBatch(["a", "b"], ["b", "a", "b"]))).toEqual([
    [0, 1, 0],
    [1, 0, 0],
  ]);
});

test("values and labels come in any collection", () => {
  for (const values of [[7, 5], Uint16Array.of(7, 5), new Set([7, 5]), [7, 5].values(), dense([7, 5])]) {
    expect(classes(values, new Set([5, 7]))).toEqual([1, 0]);
  }
  expect(oneHotBatch([["a"], ["b"]], ["a", "b", "c"], { axis: 0 }).shape).toEqual([3, 2, 1]);
  expect(oneHotBatch([], ["a"]).shape).toEqual([0, 1]);
});

test("a string is one label", () => {
  expect(toArray(oneHotBatch("ab", ["a", "b", "ab"]))).toEqual([0, 0, 1]);
  expectError(() => oneHotBatch("ab", ["a", "b"]), "label", '"ab" is not among');
  expectError(() => oneHotBatch(["a"], "ab"), "label", "[...text]");
});

test("an unknown value is an error, the default or padding", () => {
  expectError(() => oneHotBatch(["a", "z"], ["a", "b"]), "label", '"z" at position 1');
  expect(classes(["a", "z", null], ["a", "b"], { default: "b", ignore: null })).toEqual([0, 1, -1]);
  expect(classes(["z"], ["", "a"], { default: "" })).toEqual([0]);
  expectError(() => oneHotBatch(["a"], ["a"], { default: "z" }), "label", 'the default, "z"');
  expectError(() => oneHotBatch(["a"], ["a", undefined]), "label");
});

test("a default does not hide ragged lists or foreign arrays", () => {
  expectError(() => oneHotBatch(["a", ["a"]], ["a"], { default: "a" }), "shape");
  expectError(() => oneHotBatch({ shape: [1], data: () => [0] }, [0], { default: 0 }), "dtype");
});
