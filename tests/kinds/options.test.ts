import * as core from "@structured-arrays/core";
import { eye, fill, oneElement, oneElementLike, ones, zeros } from "@structured-arrays/fill";
import { multiHot, oneCold, oneHot, oneHotBatch, vocabulary } from "@structured-arrays/onehot";
import { adam, sgd, sparseAdam } from "@structured-arrays/projection/autodiff";
import * as fixed from "@structured-arrays/static";
import { expect, test } from "vitest";

const x = core.dense([[1, 2]]);

test.each(
  Object.entries({
    dense: (last) => core.dense([1, 2], [2], last),
    "dense with no shape": (last) => core.dense([1, 2], last),
    diagonal: (last) => core.diagonal([1], last),
    upper: (last) => core.upper([[1]], last),
    sparse: (last) => core.sparse({ shape: [1, 1], rows: [0], cols: [0], values: [1] }, last),
    rowSparse: (last) => core.rowSparse({ shape: [1], rows: [0], values: [1] }, last),
    fill: (last) => fill(1, [2], last),
    zeros: (last) => zeros([2], last),
    ones: (last) => ones([2], last),
    eye: (last) => eye(2, 2, last),
    oneElement: (last) => oneElement(1, [0], [2], last),
    oneElementLike: (last) => oneElementLike(x, 1, [0, 0], last),
    svector: (last) => fixed.svector([1], last),
    identity: (last) => fixed.identity(2, last),
    "static's map": (last) => fixed.map(fixed.svector([1]), Math.abs, last),
  }),
)("%s does not ignore a bare dtype", (_, make) => {
  expect(make("float32").dtype).toBe("float32");
  expect(() => make("float16")).toThrow(expect.objectContaining({ code: "dtype" }));
});

test.each(
  Object.entries({
    randn: (last) => core.randn([1], last),
    allClose: (last) => core.allClose(x, x, last),
    softmaxCrossEntropy: (last) => core.softmaxCrossEntropy(x, oneHot([0], 2), last),
    oneHot: (last) => oneHot([0], 2, last),
    oneHotBatch: (last) => oneHotBatch(["a"], ["a"], last),
    oneCold: (last) => oneCold(x, undefined, last),
    multiHot: (last) => multiHot([[0]], 2, last),
    vocabulary: (last) => vocabulary(["a"], last),
    adam,
    sparseAdam,
  }),
)("%s refuses a bare value for its options, and takes null for none", (verb, call) => {
  expect(() => call(0)).toThrow(`${verb}: options go in an object`);
  expect(call(null)).toBeDefined();
});

test("dense refuses a second argument that is neither a shape nor a dtype", () => {
  for (const second of [2, 2n, true])
    expect(() => core.dense([1, 2], second as never)).toThrow("dense: the shape is");
});

test("sgd refuses a bare learning rate", () => {
  expect(() => sgd(0.1 as never)).toThrow("sgd: options go in an object");
});
