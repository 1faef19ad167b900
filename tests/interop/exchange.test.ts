// Compressed rows and Matrix Market.
import { dense, get, sparse, toArray } from "@structured-arrays/core";
import { fromCsr, fromMatrixMarket, toCsr, toMatrixMarket } from "@structured-arrays/core/interop";
import { eye } from "@structured-arrays/fill";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { samples } from "../io/samples";
import { expectError } from "../support/errors";

const matrices = Object.entries(samples).filter(([, [make]]) => make().shape.length === 2);

describe("compressed rows", () => {
  test.each(matrices)("hold %s", (_, [make, , dtype, values]) => {
    const back = fromCsr(toCsr(make()), { dtype });
    expect([back.kind, toArray(back)]).toEqual(["sparse", values]);
  });

  test("keep a stored zero, leave out a dense one, and share no memory", () => {
    const x = sparse({ shape: [3, 2], rows: [0, 2], cols: [1, 0], values: Float32Array.of(0, 5) });
    const csr = toCsr(x);
    expect(csr).toEqual({
      shape: [3, 2],
      indptr: Int32Array.of(0, 1, 1, 2),
      indices: Int32Array.of(1, 0),
      data: x.values,
    });
    const back = fromCsr(csr);
    csr.data.fill(9);
    expect([back, get(x, [2, 0])]).toStrictEqual([x, 5]);
    expect([...toCsr(dense([[0, Number.NaN, 0]])).data]).toEqual([Number.NaN]);
  });

  test("come unsorted and repeated, as 64-bit integers or vectors, and cost nothing per column", () => {
    const x = fromCsr({
      shape: [1, 1e12],
      indptr: dense([0, 3]),
      indices: BigInt64Array.of(10n ** 11n, 2n, 10n ** 11n),
      data: dense([1, 2, 3]),
    });
    expect([[...x.positions], [...x.values]]).toEqual([
      [2, 1e11],
      [2, 4],
    ]);
    expectError(() => toCsr(x), "limit", "int32");
  });

  test.each([
    [{ shape: [2] }, "shape", "use [rows, columns]"],
    [{ shape: [1e9, 2] }, "shape", "indptr has 3 items"],
    [{ indptr: [1, 2, 3] }, "shape", "runs from 1 to 3"],
    [{ indptr: [0, 3, 2] }, "bounds", "indptr[1] is 3"],
    [{ indptr: [0, 0.5, 2] }, "bounds", "indptr[1] is 0.5"],
    [{ indices: [0, 2] }, "bounds", "indices[1] is 2"],
    [{ indices: [-1, 0] }, "bounds", "indices[0] is -1"],
    [{ data: [1] }, "shape", "2 indices and 1 values"],
    [{ data: undefined }, "dtype", "expected data as a list"],
  ])("with %j are refused", (change, code, problem) => {
    expectError(
      () => fromCsr({ shape: [2, 2], indptr: [0, 1, 2], indices: [0, 1], data: [1, 2], ...change }),
      code,
      problem,
    );
  });
});

describe("Matrix Market", () => {
  const read = (banner: string, body: string) => fromMatrixMarket(`%%MatrixMarket ${banner}\n${body}`);

  test.each(matrices)("holds %s", (_, [make, , , values]) => {
    expect(toArray(fromMatrixMarket(toMatrixMarket(make())))).toEqual(values);
  });

  test("is written at the cost of the entries, a vector as a column", () => {
    const back = fromMatrixMarket(toMatrixMarket(eye(10_000, 1e9)));
    expect([back.kind, back.values.length, get(back, [9999, 9999])]).toEqual(["sparse", 10_000, 1]);
    expect(toMatrixMarket(dense(Int32Array.of(1, 2)))).toBe(
      "%%MatrixMarket matrix array integer general\n2 1\n1\n2\n",
    );
    expectError(() => toMatrixMarket(dense([[[1]]])), "shape", "use a matrix or a vector");
  });

  test("keeps every double exactly, and reads any decimal as the engine does", () => {
    const doubles = [
      ...fc.sample(fc.double(), { seed: 1, numRuns: 2000 }),
      -0,
      Number.NaN,
      -Infinity,
      5e-324,
    ];
    expect([...fromMatrixMarket(toMatrixMarket(dense(doubles))).data]).toEqual(doubles);
    const decimal = fc.noBias(
      fc.tuple(fc.bigInt(-(10n ** 22n), 10n ** 22n), fc.nat(22), fc.integer({ min: -45, max: 45 })),
    );
    const words = fc
      .sample(decimal, { seed: 2, numRuns: 5000 })
      .map(([n, length, e]) => `${`${n}`.slice(0, 2)}.${`${n}`.slice(2, 2 + length)}e${e}`);
    words.push(
      "9007199254740993",
      "9007199254740993.0000001",
      "1e23",
      "8.5e22",
      "1e400",
      "0e999",
      "1e-400",
      `0.${"0".repeat(400)}1e401`,
    );
    expect([...read("vector array real general", `${words.length}\n${words.join("\n")}`).data]).toEqual(
      words.map(Number),
    );
  });

  // biome-ignore format: one file a line
  test.each([
    ["matrix coordinate real general", "2 2 3\n1 2 1\n2 1 0\n1 2 .5", "sparse", "float64", [[0, 1.5], [0, 0]]],
    ["matrix coordinate pattern symmetric", "3 3 3\n1 1\n2 1\n1 3", "sparse", "float64", [[1, 1, 1], [1, 0, 0], [1, 0, 0]]],
    ["matrix coordinate integer skew-symmetric", "2 2 1\n2 1 3", "sparse", "int32", [[0, -3], [3, 0]]],
    ["matrix coordinate integer general", "1 1 2\n1 1 2000000000\n1 1 2000000000", "sparse", "float64", [[4e9]]],
    ["matrix coordinate double general", "1 3 3\n1.0 1 -1.5D+01\n1 2e0 +inf\n1 3 NaN", "sparse", "float64", [[-15, Infinity, NaN]]],
    ["matrix coordinate real general", "2 1 0", "sparse", "float64", [[0], [0]]],
    ["vector coordinate real general", "3 1\n2 7", "sparse", "float64", [0, 7, 0]],
    ["matrix array integer general", "2 2\n1\n2\n3\n4", "dense", "int32", [[1, 3], [2, 4]]],
    ["matrix array real symmetric", "2 2\n1\n2\n3", "dense", "float64", [[1, 2], [2, 3]]],
    ["matrix array real skew-symmetric", "3 3\n1\n2\n3", "dense", "float64", [[0, -1, -2], [1, 0, -3], [2, 3, 0]]],
    ["matrix array real general", "0 1000000000000", "dense", "float64", []],
  ])("reads %s: %j", (banner, body, kind, dtype, values) => {
    const x = read(banner, body);
    expect([x.kind, x.dtype, toArray(x)]).toEqual([kind, dtype, values]);
  });

  const clean = "%%MatrixMarket matrix coordinate real general\n% é\n2 2 2\n1 1 4\n2 1 -0.5\n";

  test.each([
    `\ufeff${clean.replaceAll("\n", "\r\n")}`,
    clean.replaceAll("\n", "\r"),
    clean.replaceAll(" ", "\t "),
    clean.replaceAll(" ", "\u00a0"),
    `\n  ${clean.replaceAll("\n", " \n\n  ")}`,
    `% saved by hand\n${clean.slice(1).toUpperCase().trim()}`,
    clean.replace("1 1 4", "1 1 4 % the pivot\n% the rest"),
    Buffer.from(`\ufeff${clean}`),
  ])("reads the same matrix from %j", (text) => {
    expect(fromMatrixMarket(text)).toStrictEqual(fromMatrixMarket(clean));
  });

  test("takes a dtype", () => {
    expect(fromMatrixMarket(clean, { dtype: "float32" }).values).toEqual(Float32Array.of(4, -0.5));
    expectError(() => fromMatrixMarket(clean, { dtype: "int32" }), "dtype", "-0.5 does not fit");
  });

  test.each([
    ["", "line 1: expected a banner"],
    ["matrix.mtx", "line 1: expected a banner"],
    ["\x1f\ufffd\b", "unpack the archive"],
    [clean.replace("real", "complex"), 'line 1: the banner says "complex"'],
    [clean.replace(" general", ""), "line 1: the banner ends early"],
    [clean.replace("2 2 2", "2 2"), "line 3: expected the numbers of rows, columns, entries"],
    [clean.replace("2 2 2", "2 -2 2"), "line 3: -2 is no number of columns"],
    [clean.replace("2 2 2", "1e9 1e9 2"), "line 3: 1000000000 by 1000000000 is 2^53"],
    [clean.replace("2 2 2", "2 2 999999999999"), "line 5: the file ends after 2 of its 999999999999"],
    [clean.replace("2 2 2", "2 2 1"), "line 5: the file goes on"],
    [
      clean.replace("1 1 4", "0 1 4").replaceAll("\n", "\r\n"),
      "line 4: the row is 0; expected an integer from 1 to 2",
    ],
    [clean.replace("1 1 4", "1 1.5 4"), "line 4: the column is 1.5"],
    [clean.replace("1 1 4", "1 1"), "line 4: expected the row, column, value"],
    [clean.replace("1 1 4", "1 1 4 0"), 'line 4: "0" follows the row, column, value'],
    ...["-0,5", "0x10", "1e", "-", "1.2.3"].map((word) => [
      clean.replace("-0.5", word),
      `line 5: "${word}" is not a number`,
    ]),
    [clean.replace("real", "integer"), "line 5: the banner says integer"],
    [clean.replace("general", "skew-symmetric"), "line 4: a skew-symmetric matrix has a zero diagonal"],
    [clean.replace("general", "symmetric").replace("2 2 2", "2 3 2"), "line 3: a file with a symmetry"],
    [
      clean.replace("general", "symmetric").replace("1 1 4", "1 2 4"),
      "line 5: both 2 1 and its mirror image",
    ],
    ["%%MatrixMarket matrix array real general\n1000000 1000000\n1\n", "line 3: the file ends after 1 of"],
    ["%%MatrixMarket matrix array real general\n2 2\n1 2\n3 4\n", 'line 3: "2" follows the value'],
  ])("refuses %j", (text, problem) => {
    expectError(() => fromMatrixMarket(text), "format", problem);
  });
});
