import * as core from "@structured-arrays/core";
import { grad, hessian, jvp } from "@structured-arrays/projection/autodiff";
import { expect, test } from "vitest";
import { describeOnGpu, device } from "./adapter";
import { expectTwin, failure, floats, integers } from "./twins";

type AnyArray = core.AnyArray;
const { add, cholesky, det, inv, matmul, mul, solve, sum, transpose } = core;

const matrix = (...rows: number[][]) => core.astype(core.dense(rows), "float32");
const SWAPS = matrix([0, 4, 0], [0, 0, -4], [4, 0, 0]);
const regular = (...batch: number[]) => add(floats([...batch, 3, 3]), SWAPS);
const gram = (x: AnyArray) => matmul(x, core.moveaxis(x, -1, -2));

/** Each element is right beside itself, however small that is. */
async function expectRelative(f: (...xs: AnyArray[]) => AnyArray | number, ...operands: AnyArray[]) {
  const wanted = core.toDense(f(...operands.map((x) => core.astype(x, "float64")))).data;
  const { data } = core.toDense(
    await device.download(f(...operands.map((x) => device.upload(x))) as AnyArray),
  );
  for (const [i, value] of wanted.entries())
    expect(Math.abs(data[i] - value)).toBeLessThanOrEqual(1e-4 * Math.abs(value));
}

describeOnGpu("small matrices", () => {
  test("have determinants, inverses and solutions, in stacks that broadcast", async () => {
    for (const f of [det, inv])
      for (const a of [regular(70), regular(0), floats([2, 1, 1], 1, 2)]) await expectTwin(f, [a]);
    await expectTwin(det, [integers([4, 3, 3])]);
    await expectTwin(det, [floats([2, 0, 0])]);
    await expectTwin(solve, [regular(5), floats([5, 3, 2])]);
    await expectTwin(solve, [regular(5), floats([3])]);
    await expectTwin(solve, [transpose(regular()), floats([4, 3, 1])]);
    await expectTwin(solve, [regular(2, 1), floats([3, 3, 5])]);
    await expectTwin(
      core.vmap((a: AnyArray, b: AnyArray) => solve(a, b)),
      [regular(5), floats([5, 3])],
    );
    await expectTwin(cholesky, [gram(regular(5))]);
  });

  test("keep their kinds", async () => {
    const a = gram(regular());
    for (const x of [core.upper(a), core.lower(a), core.symmetric(a), core.diagonal(core.diag(a))])
      expect((await expectTwin(inv, [x])).kind).toBe(x.kind);
    expect((await expectTwin(cholesky, [a])).kind).toBe("lower");
  });

  test("may be scaled anyhow", async () => {
    const a = matrix([2, 1, 1], [0, 1e-3, 3], [1, 5, 1]);
    const scalings = [
      [1e-30, 1e-30, 1e-30],
      [1e30, 1e30, 1e30],
      [1e25, 1, 1e-25],
      [1e-25, 1e25, 1],
    ];
    for (const scales of scalings.map((row) => matrix(row))) {
      const [byColumn, byRow, side] = [mul(a, scales), mul(a, transpose(scales)), matrix([1], [2], [4])];
      for (const scaled of [byColumn, byRow]) await expectRelative(inv, scaled);
      await expectRelative(solve, byColumn, side);
      await expectRelative(solve, byRow, mul(side, transpose(scales)));
    }
    await expectRelative(det, mul(a, matrix([1e30, 1e30, 1e-37])));
    const roots = matrix([1e-17, 1, 1e17]);
    await expectRelative(cholesky, mul(mul(gram(a), roots), transpose(roots)));
  });

  test("are refused if they are singular, though they have a determinant", async () => {
    const tenths = mul(matrix([1, 2, 3], [4, 5, 6], [7, 8, 9]), 0.1);
    for (const a of [tenths, mul(tenths, 1e-20), matrix([0, 1, 2], [0, 3, 4], [0, 5, 7])]) {
      const stack = device.upload(core.stack([regular(), a]));
      expect(Math.abs(await device.read(core.get(det(stack) as AnyArray, [1])))).toBeLessThan(1e-7);
      await expect(device.download(inv(stack))).rejects.toThrow(failure("singular", "in inv"));
      await expect(device.download(solve(stack, stack))).rejects.toThrow(failure("singular", "in solve"));
    }
    for (const a of [gram(tenths), matrix([1, 2, 0], [2, 1, 0], [0, 0, 1]), mul(gram(regular()), NaN)])
      await expect(device.download(cholesky(device.upload(a)))).rejects.toThrow(
        failure("notPositiveDefinite"),
      );
    for (const f of [det, inv]) await expectTwin(f, [core.stack([regular(), mul(tenths, NaN)])]);
    await expectTwin(inv, [matrix([1, 1, 0], [1, 1 + 2 ** -16, 0], [0, 0, 1])]);
  });

  test("are refused at once if they are not small or not square", () => {
    expect(() => inv(device.upload(floats([9, 9])))).toThrow(failure("device", "up to 8 rows"));
    expect(() => solve(device.upload(floats([3, 2])), device.upload(floats([3])))).toThrow(failure("device"));
  });

  test("have derivatives", async () => {
    const functions = [det, inv, (a: AnyArray) => solve(a, mul(a, a)), (a: AnyArray) => cholesky(gram(a))];
    for (const f of functions as ((a: AnyArray) => AnyArray)[]) {
      for (const batch of [[], [2]]) {
        await expectTwin(
          grad((a: AnyArray) => sum(core.square(f(a)))),
          [regular(...batch)],
          `grad of ${f}`,
          1e-4,
        );
        await expectTwin(
          (a, t) => jvp(f, [a], [t]).tangent as AnyArray,
          [regular(...batch), regular(...batch)],
          `${f}`,
          1e-4,
        );
      }
    }
    const singular = matrix([1, 2, 3], [4, 5, 6], [7, 8, 9]);
    await expectTwin(
      grad((a: AnyArray) => det(a)),
      [singular],
    );
    await expectTwin((x) => hessian((a: AnyArray) => det(a))(x) as AnyArray, [singular]);
  });
});
