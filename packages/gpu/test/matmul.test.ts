import {
  type AnyArray,
  astype,
  broadcastTo,
  dense,
  kron,
  lower,
  matmul,
  mul,
  reshape,
  slice,
  sparse,
  take,
  toArray,
  toDense,
  transpose,
  upper,
} from "@structured-arrays/core";
import { eye, fill } from "@structured-arrays/fill";
import { oneCold, oneHot } from "@structured-arrays/onehot";
import { expect, test } from "vitest";
import { describeEachTuning, describeOnGpu, device } from "./adapter";
import { expectClose, expectTwin, floats, indices, integers, matrices } from "./twins";

describeEachTuning("dense products", () => {
  test.each([
    [33, 17, 35],
    [36, 20, 68],
    [1, 1, 1],
    [7, 1001, 5],
    [516, 20, 452],
    [450, 19, 513],
    [130, 2050, 1],
    [2, 700, 130],
    [1, 9000, 1],
  ])("[%i, %i, %i], with either operand transposed", async (m, k, n) => {
    await expectTwin(matmul, [floats([m, k]), transpose(floats([n, k]))]);
    await expectTwin(matmul, [transpose(floats([k, m])), floats([k, n])]);
  });

  test.each([
    [
      [3, 5, 7],
      [3, 7, 2],
    ],
    [
      [2, 1, 5, 7],
      [3, 7, 2],
    ],
    [
      [2, 3, 301],
      [1, 301, 2],
    ],
    [
      [500, 3, 3],
      [500, 3, 3],
    ],
    [
      [2, 20, 7],
      [2, 7, 20],
    ],
    [
      [130, 65, 5],
      [130, 5, 68],
    ],
    [[7], [3, 7, 2]],
    [[3, 5, 7], [7]],
    [[7], [7]],
    [
      [0, 5, 7],
      [1, 7, 2],
    ],
  ])("%j × %j", async (a, b) => {
    await expectTwin(matmul, [floats(a), floats(b)]);
  });

  test("integers are exact, as on the CPU", async () => {
    await expectTwin(matmul, [integers([5, 7], -1e4, 1e4), integers([7, 3], -1e4, 1e4)], "int32", 0);
  });
});

describeOnGpu("structured products", () => {
  test.each([3, 8])("the four one-hot products keep their kinds at width %i", async (width) => {
    const ids = indices(41, 100);
    const [rows, columns] = [oneHot(ids, 100), oneHot(ids, 100, { axis: 0 })];
    const kinds = [
      await expectTwin(matmul, [rows, floats([100, width])]),
      await expectTwin((x, dy) => matmul(transpose(x), dy), [rows, floats([41, width])]),
      await expectTwin(matmul, [floats([width, 100]), columns]),
      await expectTwin((dy, x) => matmul(dy, transpose(x)), [floats([width, 41]), columns]),
    ].map((x) => x.kind);
    expect(kinds).toEqual(["dense", "rowSparse", "dense", "transposed"]);
  });

  test("host one-hot arrays of any rank follow the device", async () => {
    const table = floats([9, 4]);
    for (const x of [
      oneHot(2, 9),
      oneHot(integers([2, 3], 0, 9), 9),
      reshape(oneHot(indices(6, 9), 9), [3, 2, 9]),
    ]) {
      expectClose(await device.download(matmul(x, device.upload(table))), matmul(x, table));
    }
    await expectTwin(matmul, [floats([4, 9]), oneHot(2, 9)]);
  });

  test("sizes are checked as on the CPU", () => {
    const w = device.upload(floats([3, 7]));
    expect(() => matmul(w, device.upload(oneHot(1, 5)))).toThrow("matmul: inner sizes differ, [3, 7] × [5]");
    expect(() => matmul(w, transpose(oneHot([1, 2], 5, { axis: 0 })))).toThrow("inner sizes differ");
    expect(() => take(w, [3])).toThrow("outside an axis of length 3");
  });

  test("the cost does not follow the depth", async () => {
    const x = device.upload(oneHot([1_999_999_999, 5, 1_999_999_999], 2e9));
    const gradient = await device.download(matmul(transpose(x), device.upload(dense([[1], [2], [4]]))));
    expect(gradient).toMatchObject({ rows: Int32Array.of(5, 1_999_999_999), values: Float32Array.of(2, 5) });
    const sums = matmul(
      fill(2, [1, 1e9]),
      device.upload(sparse({ shape: [1e9, 1], rows: [7], cols: [0], values: [3] })),
    );
    expect(toArray(await device.download(sums))).toEqual([[6]]);
  });

  test("repeated indices sum in a fixed order, even if one fills half the batch", async () => {
    const x = oneHot(
      indices(6000, 500).map((index, i) => (i % 2 ? 7 : index)),
      500,
    );
    const run = async (dy: AnyArray) => toDense(await expectTwin((y) => matmul(transpose(x), y), [dy])).data;
    const dy = floats([6000, 4]);
    expect(await run(dy)).toEqual(await run(dy));
  });

  test("a sparse matrix with long rows, on either side", async () => {
    const x = sparse({
      shape: [9, 700],
      rows: indices(3000, 8),
      cols: indices(3000, 700),
      values: floats([3000]).data,
    });
    expect((await expectTwin(matmul, [x, floats([700, 12])])).kind).toBe("rowSparse");
    await expectTwin(matmul, [floats([5, 9]), x]);
  });

  test("products of two sparse operands stay sparse, at any size", async () => {
    const x = sparse({ shape: [1e6, 1e6], rows: [5, 5, 999_999], cols: [5, 999_999, 5], values: [1, 2, 3] });
    const onDevice = device.upload(x);
    expect(await device.download(matmul(onDevice, onDevice))).toEqual(astype(matmul(x, x), "float32"));
    const { diagonal, upper: triangle, oneHot: hot } = matrices(4, 4);
    expect((await expectTwin(matmul, [diagonal, triangle])).kind).toBe("upper");
    expect((await expectTwin(kron, [diagonal, diagonal])).kind).toBe("diagonal");
    expect((await expectTwin(kron, [hot, triangle])).kind).toBe("sparse");
    await expectTwin(kron, [triangle, triangle]);
    await expectTwin(kron, [reshape(triangle, [16]), hot]);
    const large = matrices(90, 90);
    await expectTwin(matmul, [large.upper, large.lower]);
  });

  test("a structural zero is exact beside NaN", async () => {
    const x = dense([[NaN], [1]]);
    await expectTwin(matmul, [eye(2), x]);
    await expectTwin(matmul, [oneHot([1, -1], 2, { ignore: -1 }), x]);
    await expectTwin(matmul, [transpose(x), oneHot([1, 1], 2, { axis: 0 })]);
  });

  test.each([
    [
      [3, 4],
      [2, 4, 5],
    ],
    [[4], [2, 4, 5]],
    [
      [2, 3, 4],
      [2, 4, 5],
    ],
    [
      [2, 1, 2, 3, 4],
      [3, 2, 4, 5],
    ],
    [
      [0, 3, 4],
      [1, 4, 5],
    ],
  ])("a structural zero is exact in stacks, %j × %j", async (left, right) => {
    const withZeros = (shape: number[]) =>
      mul(oneHot(integers(shape.slice(0, -1), 1, shape.at(-1)), shape.at(-1) as number), floats(shape));
    const withNan = (shape: number[]) => {
      const x = floats(shape);
      x.data[0] = NaN;
      return x;
    };
    await expectTwin(matmul, [withZeros(left), withNan(right)]);
    await expectTwin(matmul, [withNan(left), withZeros(right)]);
    await expectTwin(matmul, [withZeros(left), withZeros(right)]);
  });

  test("a structural zero is exact in two factors so full that their product is dense", async () => {
    const x = floats([90, 90]);
    x.data[90 * 40 + 40] = NaN;
    await expectTwin(matmul, [upper(x), upper(x)]);
    await expectTwin(matmul, [slice(upper(x), 0, 0, 80), lower(x)]);
  });

  test("a million repeats of an index are summed as accurately as by sum", async () => {
    const rows = broadcastTo(device.upload(0.1), [1e6, 1]);
    const total = matmul(transpose(oneHot(new Int32Array(1e6), 1)), rows);
    expect((await device.read(total)) / 1e5).toBeCloseTo(1, 5);
  });

  test("oneCold gives the classes on the device", async () => {
    const classes = (x: AnyArray) => device.download(oneCold(device.upload(x))).then(toArray);
    expect(
      await classes(
        dense([
          [0.1, 0.9],
          [0.8, 0.2],
        ]),
      ),
    ).toEqual([1, 0]);
    expect(await classes(oneHot([2, -1], 3, { ignore: -1 }))).toEqual([2, -1]);
  });
});
