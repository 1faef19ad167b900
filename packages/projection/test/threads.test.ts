import {
  add,
  dense,
  matmul,
  mul,
  randn,
  reshape,
  resident,
  setThreadCount,
  softmax,
  sub,
  sum,
  take,
  tanh,
  transpose,
} from "@structured-arrays/core";
import { afterAll, expect, test, vi } from "vitest";
import { poolFor } from "../../core/src/kernels/threads";
import { customVjp, stopGradient, valueAndGrad } from "../src/autodiff";

afterAll(() => setThreadCount(1));

const floats = (seed, shape) => mul(randn(shape, { seed, dtype: "float32" }), 0.1);

test.runIf(process.getBuiltinModule || process.env.CI)(
  "a gradient on threads has the same bits, and nothing that a user is handed lies in shared memory",
  async () => {
    const params = {
      table: resident(floats(1, [300, 96])),
      weight: floats(2, [96, 131]),
      bias: floats(3, [131]),
    };
    const rows = Int32Array.from({ length: 1024 }, (_, i) => (7 * i) % 300);
    const seen = [];
    const watch = customVjp(
      (x) => mul(x, 2),
      (x) => {
        seen.push(x);
        return {
          value: mul(x, 2),
          pullback(dy) {
            seen.push(dy);
            return [mul(dy, 2)];
          },
        };
      },
    );
    const gradient = valueAndGrad(({ table, weight, bias }) => {
      const h = tanh(add(matmul(take(table, dense(rows), 0), weight), bias));
      const centred = sub(watch(h), reshape(sum(h, 1), [-1, 1]));
      const items = reshape(centred, [16, 64, 131]);
      seen.push(stopGradient(items));
      return sum(mul(softmax(matmul(items, transpose(items, [0, 2, 1]))), floats(4, [64, 64])));
    });
    setThreadCount(1);
    const alone = gradient(params);
    setThreadCount(3);
    await vi.waitUntil(() => poolFor(1e9)?.queue.hasStarted(), { timeout: 20_000 });
    // While the clock stands still, no pause between jobs keeps one from the workers.
    vi.useFakeTimers({ toFake: ["performance"] });
    gradient(params);
    const shared = gradient(params);
    expect(shared).toEqual(alone);
    const handed = [...seen, shared.grad.weight, shared.grad.bias]
      .map((x) => x.data)
      .concat(shared.grad.table.values);
    expect(handed.map((data) => data.buffer.constructor.name)).toEqual(handed.map(() => "ArrayBuffer"));
  },
);
