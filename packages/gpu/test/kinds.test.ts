// Every verb on every kind, and every pair of kinds, against the CPU.
import * as core from "@structured-arrays/core";
import { expect, test } from "vitest";
import { describeOnGpu, device } from "./adapter";
import { expectClose, expectTwin, floats, matrices } from "./twins";

const { add, sub, mul, div, matmul, transpose, reshape, sum, mean } = core;
const SHAPES = [
  [5, 7],
  [4, 4],
  [0, 3],
  [3, 0],
];

const ALONE: ((x: core.AnyArray) => core.AnyArray | number)[] = [
  (x) => core.neg(x),
  (x) => core.exp(x),
  (x) => core.astype(x, "float32"),
  (x) => core.astype(x, "bool"),
  (x) => mul(x, -3),
  (x) => div(x, 4),
  (x) => sub(2, x),
  (x) => core.pow(x, 2),
  (x) => core.greater(x, 0.25),
  (x) => core.where(x, x, 7),
  (x) => transpose(x),
  (x) => reshape(x, x.shape.toReversed()),
  (x) => transpose(reshape(x, [x.shape[0], 1, x.shape[1]]), [2, 0, 1]),
  (x) => core.broadcastTo(x, [2, ...x.shape]),
  (x) => core.slice(x, 0, 1, 3),
  (x) => core.slice(x, 1, 2),
  (x) => core.take(x, x.shape[0] ? [2, 0, 2] : [], 0),
  (x) => core.take(x, x.shape[1] ? [2, 0, 2] : [], 1),
  (x) => core.scatterAdd(x, [3, 1, 3, 0, 1].slice(0, x.shape[0]), 0, 6),
  (x) => core.scatterAdd(x, [3, 1, 3, 0, 1, 5, 5].slice(0, x.shape[1]), 1, 6),
  (x) => core.concat([x, x], 1),
  (x) => core.stack([x, x]),
  (x) => sum(x),
  (x) => sum(x, 0),
  (x) => sum(x, 1),
  (x) => mean(x),
  (x) => mean(x, 0),
  (x) => core.cumsum(x, 1),
  (x) => core.norm(x),
  (x) => core.softmax(x),
  (x) => core.diag(x),
  (x) => core.trace(x),
];

const IF_NOT_EMPTY: typeof ALONE = [
  (x) => core.get(x, [x.shape[0] - 1, x.shape[1] >> 1]),
  (x) => core.max(x, 0),
  (x) => core.argmax(x, 1),
  (x) => core.argmin(x),
  (x) => core.diagonal(core.take(x, 1, 0)),
];

describeOnGpu("kinds", () => {
  test.each(SHAPES)("a round trip keeps the kind at [%i, %i]", async (m, n) => {
    for (const [name, x] of Object.entries(matrices(m, n))) {
      const onDevice = device.upload(x);
      expect(onDevice.kind).toBe(x.kind === "dense" ? "gpu" : x.kind);
      expect(device.upload(onDevice)).toBe(onDevice);
      const back = await expectTwin((y) => y, [x], name);
      expect([back.kind, back.family, back.device]).toEqual([x.kind, x.family, undefined]);
    }
  });

  test.each(SHAPES)("verbs of one operand at [%i, %i]", async (m, n) => {
    const squares = m === n ? [core.upper, core.lower, core.symmetric] : [];
    for (const [name, x] of Object.entries(matrices(m, n))) {
      for (const f of [...ALONE, ...(m * n > 0 ? IF_NOT_EMPTY : []), ...squares])
        await expectTwin(f, [x], `${name}: ${f}`);
    }
  });

  test.each(SHAPES)("verbs of two operands at [%i, %i]", async (m, n) => {
    const verbs = {
      add,
      sub,
      mul,
      dot: core.dot,
      concat: (a: core.AnyArray, b: core.AnyArray) => core.concat([a, b]),
    };
    const others = Object.entries(matrices(m, n));
    for (const [left, a] of Object.entries(matrices(m, n))) {
      for (const [right, b] of others) {
        for (const [verb, f] of Object.entries(verbs))
          await expectTwin(f, [a, b], `${verb}(${left}, ${right})`);
      }
    }
  });

  test.each([
    [5, 7, 3],
    [4, 4, 4],
    [3, 0, 2],
    [0, 3, 2],
    [2, 3, 0],
  ])("products at [%i, %i, %i]", async (m, k, n) => {
    const others = Object.entries(matrices(k, n));
    for (const [left, a] of Object.entries(matrices(m, k))) {
      for (const [right, b] of others) await expectTwin(matmul, [a, b], `${left} × ${right}`);
    }
  });

  test("every kind beside vectors, scalars and stacks", async () => {
    for (const [name, x] of Object.entries(matrices(5, 7))) {
      for (const shape of [[], [7], [5, 1], [2, 1, 7]]) {
        await expectTwin(mul, [x, floats(shape)], `${name} * [${shape}]`);
        await expectTwin(sub, [floats(shape), x], `[${shape}] - ${name}`);
      }
      await expectTwin(div, [x, floats([], 1, 2)], `${name} / scalar`);
      for (const shape of [[7], [2, 7, 3]])
        await expectTwin(matmul, [x, floats(shape)], `${name} × [${shape}]`);
      for (const shape of [[5], [2, 3, 5]])
        await expectTwin(matmul, [floats(shape), x], `[${shape}] × ${name}`);
      await expectTwin(core.kron, [x, floats([2, 3])], `kron(${name}, dense)`);
      await expectTwin(core.kron, [floats([2]), x], `kron(vector, ${name})`);
    }
  });

  test("every kind accumulates, and fills a destination", async () => {
    for (const [name, x] of Object.entries(matrices(4, 4))) {
      const start = floats([4, 4]);
      const dst = device.upload(start);
      expect(core.accumulate(dst, device.upload(x), -2)).toBe(dst);
      expectClose(await device.download(dst), sub(start, mul(x, 2)), name);
      expect(mul(device.upload(x), 3, dst)).toBe(dst);
      expectClose(await device.download(dst), mul(x, 3), name);
    }
  });

  test("only a view shares its operand's buffer", async () => {
    const identities: typeof ALONE = [
      (x) => add(x, mul(x, 0)),
      (x) => core.astype(x, x.dtype),
      (x) => core.slice(x, 0),
      (x) => core.broadcastTo(x, x.shape),
      (x) => core.concat([x]),
      (x) => add(x, matrices(4, 4).zeros),
      (x) => mul(x, matrices(4, 4).ones),
      (x) => matmul(matrices(4, 4).eye, x),
    ];
    for (const [name, x] of Object.entries(matrices(4, 4))) {
      for (const f of identities) {
        const operand = device.upload(x);
        const result = f(operand) as core.AnyArray;
        device.free(operand);
        expectClose(await device.download(result), x, `${name}: ${f}`);
      }
    }
  });

  test("the comparison rejects a wrong answer", async () => {
    const wrong = (x: core.AnyArray) => (x.device ? add(x, 1e-3) : x);
    await expect(expectTwin(wrong, [floats([3])])).rejects.toThrow("element 0");
  });
});
