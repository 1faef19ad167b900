import { inspect } from "node:util";
import { runInNewContext } from "node:vm";
import {
  accumulate,
  add,
  astype,
  dense,
  diagonal,
  get,
  kron,
  matmul,
  mul,
  neg,
  offset,
  reshape,
  rowSparse,
  sparse,
  sub,
  sum,
  toArray,
  transpose,
} from "@structured-arrays/core";
import { load, readMetadata, save } from "@structured-arrays/core/io";
import { makeSparse } from "@structured-arrays/core/protocol";
import { eye, fill, oneElement, zeros } from "@structured-arrays/fill";
import { oneHot, vocabulary, vocabularyFromJSON } from "@structured-arrays/onehot";
import { noTangent, projectTo, zeroTangent } from "@structured-arrays/projection";
import { grad } from "@structured-arrays/projection/autodiff";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { expectError } from "../support/errors";
import { edited, fixture, split, tensorNames, VERSION } from "./files";
import { families, plainValues, sampleArrays, samples } from "./samples";

describe.each([
  ["a new file", () => save({ arrays: sampleArrays(), ...plainValues })],
  ["the stored file of version 1", () => fixture("version-1")],
])("%s", (_, file) => {
  test.each(Object.entries(samples))("keeps %s", (name, [make, kind, dtype, values]) => {
    const x = load(file(), { families }).arrays[name];
    expect([x.kind, x.dtype, toArray(x)]).toEqual([kind, dtype, values]);
    expect(x).toStrictEqual(make());
    expect(inspect(x)).toBe(inspect(make()));
  });

  test("gives arrays that work in the verbs without their families", () => {
    const { arrays } = load(file());
    for (const [name, [make, kind]] of Object.entries(samples)) {
      expect([arrays[name].kind, arrays[name].family]).toEqual([kind, undefined]);
      expect(toArray(add(arrays[name], arrays[name]))).toEqual(toArray(add(make(), make())));
    }
  });

  test("keeps other values", () => {
    const { arrays: _, ...rest } = load(file());
    expect(rest).toStrictEqual(plainValues);
  });
});

describe("structure", () => {
  test("arrays of 10^14 elements take a few bytes", () => {
    const n = 1e7;
    const tree = [
      eye(n),
      fill(3, [n, n]),
      zeros([n, n]),
      oneElement(4, [n - 1, n - 1], [n, n]),
      diagonal(fill(5, [n])),
      sparse({ shape: [n, n], rows: [n - 1], cols: [n - 1], values: [6] }),
      rowSparse({ shape: [n, 1], rows: [n - 1], values: [7] }),
      oneHot([n - 1], n),
    ];
    const file = save(tree);
    expect(file.length).toBeLessThan(2000);
    const corners = load(file, { families }).map((x) =>
      get(
        x,
        x.shape.map((length) => length - 1),
      ),
    );
    expect(corners).toEqual([1, 3, 0, 4, 5, 6, 7, 1]);
  });

  test("whatever the verbs make of any two kinds can be saved", () => {
    const square = Object.values(sampleArrays()).filter((x) => `${x.shape}` === "2,2" && !x.origin);
    const matrices = [...square, eye(2), zeros([2, 2]), fill(Number.NaN, [2, 2]), oneHot([1, 1], 2)];
    const results = matrices.flatMap((a) => [
      [
        neg(a),
        transpose(a),
        mul(a, 0.1),
        astype(a, "float32"),
        astype(a, "bool"),
        reshape(a, [4]),
        offset(offset(a, [1, 1]), [2, 2]),
      ],
      matrices.map((b) => [matmul(a, b), mul(a, b), sub(a, b), kron(a, b)]),
    ]);
    expect(load(save(results), { families })).toEqual(results);
  });

  test("tied weights are stored once and stay tied", () => {
    const table = dense([
      [1, 2],
      [3, 4],
    ]);
    const file = save({ output: transpose(table), input: table, again: table });
    expect(tensorNames(file)).toHaveLength(1);
    const { input, again, output } = load(file);
    expect(again).toBe(input);
    accumulate(input, input);
    expect(toArray(output)).toEqual([
      [2, 6],
      [4, 8],
    ]);
  });

  test("another family's array goes as its standard kind", () => {
    const standard = () => makeSparse("float64", [3], Float64Array.of(1), Float64Array.of(9));
    const spike = {
      kind: "spike",
      dtype: "float64",
      shape: [3],
      family: { version: 1, rules: {}, standard },
    };
    const [alone, inside, shifted] = load(save([spike, diagonal(spike), offset(spike, [4])]));
    expect([alone.kind, inside.values.kind, shifted.parent.kind]).toEqual(["sparse", "sparse", "sparse"]);
    expect([toArray(alone), get(inside, [1, 1]), get(shifted, [5])]).toEqual([[0, 9, 0], 9, 9]);
  });

  test("settings that look like an array stay a record", () => {
    const layers = [
      { kind: "dense", dtype: "float32", shape: [2], units: 3 },
      { kind: "conv", dtype: "float32", shape: [] },
    ];
    expect(load(save(layers), { families })).toStrictEqual(layers);
  });

  test("a vocabulary and the tangent markers can be used again", () => {
    const words = vocabulary(["b", "a", "b"]);
    const loaded = load(save({ words, tangents: [noTangent, zeroTangent] }));
    expect(vocabularyFromJSON(loaded.words).labels).toEqual(words.labels);
    expect(loaded.tangents.map((tangent) => projectTo(dense([1]))(tangent).kind)).toEqual([
      "noTangent",
      "zeroTangent",
    ]);
  });

  test("any JSON value comes back, whatever its keys", () => {
    const key = fc.constantFrom(
      "__proto__",
      "record",
      "array",
      "tensor",
      "same",
      "constructor",
      "toJSON",
      "",
    );
    fc.assert(
      fc.property(key, fc.jsonValue({ maxDepth: 4, stringUnit: "binary" }), (name, value) => {
        expect(JSON.stringify(load(save({ [name]: value })))).toBe(JSON.stringify({ [name]: value }));
      }),
      { seed: 1 },
    );
  });

  test("values from another realm are recognised", () => {
    expect(load(save(runInNewContext("({ a: [new Int16Array([-3])] })")))).toEqual({
      a: [Int16Array.of(-3)],
    });
  });
});

describe("tensors", () => {
  test("have dotted names, and the shapes of their arrays", () => {
    const file = save({ layers: [{ weight: dense([[1, 2]]) }], gradient: samples.rowSparse[0]() });
    expect(tensorNames(file)).toEqual(["gradient.rows", "gradient.values", "layers.0.weight"]);
    expect(split(file).header["layers.0.weight"]).toMatchObject({ dtype: "F64", shape: [1, 2] });
    expect(split(file).header["gradient.values"].shape).toEqual([2, 2]);
    expect(tensorNames(save(dense([1])))).toEqual(["value"]);
  });

  test("get distinct names from keys that clash or are reserved", () => {
    const keys = ["a.b", "a.b#2", "__proto__", "__metadata__", "", "value", "\ud800", "\ud801"];
    const tree = { ...Object.fromEntries(keys.map((key, i) => [key, dense([i])])), a: { b: dense([-1]) } };
    const file = save(tree);
    expect(tensorNames(file)).toEqual([
      "__metadata__#2",
      "__proto__",
      "a.b",
      "a.b#2",
      "a.b#3",
      "value",
      "value#2",
      "\ufffd",
      "\ufffd#2",
    ]);
    expect(Object.entries(load(file))).toEqual(Object.entries(tree));
    expect(Object.getPrototypeOf(load(file))).toBe(Object.prototype);
  });

  test("hold only the part of a buffer that an array views", () => {
    const file = save(dense(Float32Array.of(1, 2, 3, 4).subarray(1, 3)));
    expect([split(file).body.length, toArray(load(file))]).toEqual([8, [2, 3]]);
  });
});

describe("memory", () => {
  const tree = () => ({ flags: samples.flags[0](), ints: samples.integers[0](), floats: dense([1.5, 2.5]) });

  test("is copied by default, from a Node Buffer too", () => {
    const file = Buffer.from(save(tree()));
    const loaded = load(file);
    file.fill(0);
    expect(loaded).toEqual(tree());
  });

  test("is shared on request, as every tensor is aligned", () => {
    const file = save(tree());
    for (const x of Object.values(load(file, { copy: false }))) expect(x.data.buffer).toBe(file.buffer);
  });

  test.each([1, 2, 3, 4, 7])("may start %i bytes into a buffer", (start) => {
    const file = save(tree());
    const shifted = new Uint8Array(new SharedArrayBuffer(file.length + 16), start, file.length);
    shifted.set(file);
    expect([load(shifted), load(shifted, { copy: false })]).toEqual([tree(), tree()]);
  });

  test("may be an ArrayBuffer", () => {
    expect(load(save(tree()).buffer)).toEqual(tree());
  });
});

describe("metadata", () => {
  test("holds the version and the caller's text", () => {
    const file = save(1, { metadata: { note: "é" } });
    expect(split(file).header.__metadata__[VERSION]).toBe("1");
    expect(readMetadata(file)).toEqual({ note: "é" });
  });

  test("refuses other values and reserved keys", () => {
    expectError(() => save(1, { metadata: { step: 3 } }), "format", '"step" is 3');
    expectError(() => save(1, { metadata: { [VERSION]: "2" } }), "format", "reserved");
  });

  test("a later version is refused", () => {
    const file = edited(save(1), ({ header }) => {
      header.__metadata__[VERSION] = "3";
    });
    expectError(() => load(file), "format", 'version "3", and only 1 and 2 can be read; update');
  });
});

describe("what cannot be stored is an error that names its path", () => {
  const cycle = { list: [] };
  cycle.list.push(cycle);
  const onDevice = { kind: "gpu", dtype: "float32", shape: [1], device: { rules: {} } };
  const transferred = dense([1, 2]);
  structuredClone(transferred, { transfer: [transferred.data.buffer] });
  const overwritten = samples.flags[0]();
  overwritten.data[1] = 7;

  test.each([
    [() => 0, "format", " is a function"],
    [Symbol(), "format", " is a symbol"],
    [1n, "format", " is a bigint"],
    [new Map(), "format", " is an instance of Map"],
    [new ArrayBuffer(1), "format", " is an instance of ArrayBuffer"],
    [Promise.resolve(), "format", " is an instance of Promise"],
    [{ [Symbol()]: 1 }, "format", " has a symbol for a key"],
    [cycle, "format", ".list[0] contains itself"],
    [onDevice, "device", ": cannot read a GPU array"],
    [transferred, "format", " (dense) has 0 elements of data and needs 2"],
    [overwritten, "format", " (dense) is bool and holds 7"],
  ])("case %#", (value, code, problem) => {
    expectError(() => save({ "a.b": [value] }), code, `save: tree["a.b"][0]${problem}`);
  });

  test("a traced array", () => {
    const loss = (w) => save({ w }) && sum(w);
    expectError(() => grad(loss)(dense([1])), "autodiff", "save: tree.w");
  });

  test("nesting past the limit, up to which a file loads", () => {
    const nest = (depth: number) => (depth ? [nest(depth - 1)] : 1);
    expect(load(save(nest(100)))).toEqual(nest(100));
    expectError(() => save(nest(101)), "limit", "nested more than 100 deep");
  });
});
