import { inspect } from "node:util";
import * as core from "@structured-arrays/core";
import { eye, fill, zeros } from "@structured-arrays/fill";
import { openDevice } from "@structured-arrays/gpu";
import { oneHot } from "@structured-arrays/onehot";
import { expect, onTestFinished, test, vi } from "vitest";
import { describeOnGpu, device, intercept, ownDevice, sharedDevice } from "./adapter";
import { expectClose, expectTwin, failure, floats, indices, matrices } from "./twins";

const { add, dense, matmul, mul, neg, reshape, sum, toArray, transpose } = core;

describeOnGpu("transfers", () => {
  test("an upload copies, rounds float64, and takes part of a buffer or a shared one", async () => {
    const shared = new Float32Array(new SharedArrayBuffer(16)).fill(3);
    const part = Float32Array.of(1, 2, 3, 4).subarray(1, 3);
    const uploads = [dense([0.1]), { shape: [2], data: part }, dense(shared.subarray(1)), fill(0.1, [1])].map(
      (x) => device.upload(x),
    );
    part.fill(0);
    const back = await Promise.all(uploads.map((x) => device.download(x)));
    expect(back.map(toArray)).toEqual([[Math.fround(0.1)], [2, 3], [3, 3, 3], [Math.fround(0.1)]]);
  });

  test("any other family goes in its standard form, with exact zeros", async () => {
    const entries = core.sparse({ shape: [2, 2], rows: [0, 1], cols: [1, 0], values: [1, 1] });
    const family = { version: 1, rules: {}, standard: () => entries } as const;
    const swap = { kind: "swap", dtype: entries.dtype, shape: entries.shape, family };
    expect(device.upload(swap).kind).toBe("sparse");
    await expectTwin(matmul, [swap, dense([1, NaN])]);
  });

  test("lazy kinds send nothing, and a one-hot array only its indices", async () => {
    const { gpu, traffic } = await sharedDevice();
    const huge = [1e7, 1e7];
    const lazy = mul(add(gpu.upload(fill(2, huge)), gpu.upload(zeros(huge))), 3);
    expect(lazy).toMatchObject({ kind: "fill", value: 6 });
    expect(transpose(gpu.upload(eye(1e7))).kind).toBe("eye");
    expect(mul(gpu.upload(zeros([0])), 2).device).toBe(gpu);
    expect(traffic).toMatchObject({ bytesWritten: 0, buffersMade: 0 });
    expect(transpose(gpu.upload(oneHot([1, 2, 3], 1e9))).kind).toBe("oneHot");
    expect(traffic.bytesWritten).toBe(12);
  });

  test("an uploaded array's indices are sorted and sent once, and end with it", async () => {
    const { gpu, traffic } = await sharedDevice();
    const dy = gpu.upload(floats([2000, 2]));
    for (const host of [oneHot(indices(2000, 50), 50), matrices(2000, 3).sparse]) {
      const x = gpu.upload(host);
      const step = () => gpu.scope(() => void matmul(transpose(x), dy));
      step();
      traffic.bytesWritten = 0;
      step();
      expect(traffic.bytesWritten).toBeLessThan(1000);
      gpu.free(x);
      expect(gpu.liveBuffers).toBe(1);
    }
  });

  test("an upload does not overtake work that still needs a recycled buffer", async () => {
    const results = [1, 2, 3].map((value) => {
      const x = device.upload(dense([value]));
      const y = neg(x);
      device.free(x);
      return y;
    });
    expect(await Promise.all(results.map((y) => device.read(y)))).toEqual([-1, -2, -3]);
  });

  test("more dispatches than one submission holds", async () => {
    const x = device.upload(0);
    for (let i = 0; i < 700; i++) add(x, i, x);
    expect(await device.read(x)).toBe((699 * 700) / 2);
  });
});

describeOnGpu("misuse", () => {
  test("is a device error", async () => {
    const x = device.upload(floats([2, 2]));
    const other = await ownDevice();
    expect(() => add(x, floats([2, 2]))).toThrow(failure("device", "add: a dense operand is on the host"));
    expect(() => matmul(matrices(2, 2).sparse, x)).toThrow(failure("device", "device.upload"));
    expect(() => add(x, other.upload(floats([2])))).toThrow(failure("device", "another device"));
    expect(() => other.upload(x)).toThrow(failure("device", "another device"));
    expect(() => core.map(x, Math.sin)).toThrow(failure("device", "no GPU rule"));
    expect(() => core.toDense(x)).toThrow(failure("device", "download"));
    expect(() => (sum(x) as never) / 3).toThrow(failure("device", "download"));
    expect(() => device.upload(core.offset(floats([2]), [1]))).toThrow(failure("device", "offset"));
    expect(() => device.scope(async () => x)).toThrow(failure("device", "async"));
    await expect(openDevice({ device: {} as never })).rejects.toThrow(failure("device", "GPUDevice"));
  });

  test("of the wrong type or shape names the call", async () => {
    expect(() => device.upload([1, 2] as never)).toThrow(failure("dtype", "upload:"));
    expect(() => device.upload({ shape: [3], data: new Float32Array(2) })).toThrow(
      failure("shape", "upload:"),
    );
    await expect(device.download([] as never)).rejects.toThrow(
      failure("dtype", "download: expected one array"),
    );
    await expect(device.read(device.upload(floats([2])))).rejects.toThrow(failure("shape", "read: [2]"));
  });

  test("of an unknown argument or option is refused", () => {
    const x = device.upload(1);
    expect(() => Reflect.apply(device.free, device, [x, x])).toThrow(
      failure("dtype", "free: got 2 arguments"),
    );
    expect(() => openDevice({ adapter: 1 } as never)).toThrow(failure("format", "no option adapter"));
    expect([dense([1]), dense([2])].map(device.upload).map(({ kind }) => kind)).toEqual(["gpu", "gpu"]);
  });

  test("printing reads nothing", () => {
    expect(inspect(device.upload(floats([2, 3])))).toBe("gpu float32 [2, 3] on a GPU");
  });
});

describeOnGpu("lifetimes", () => {
  test("a scope keeps its result, in any tree, and frees the rest", async () => {
    const gpu = await ownDevice();
    const x = gpu.upload(dense([[1, 2]]));
    let dropped = x;
    const kept = gpu.scope(() => {
      dropped = gpu.scope(() => add(x, 1));
      reshape(x, [2]);
      const tree = { list: [transpose(neg(dropped))], map: new Map([["a", neg(x)]]), self: {} };
      tree.self = tree;
      return tree;
    });
    expect(gpu.liveBuffers).toBe(3);
    expect(toArray(await gpu.download(kept.list[0]))).toEqual([[-2], [-3]]);
    expect(() => neg(dropped)).toThrow(failure("device", "neg: an array was used after it was freed"));
    await expect(gpu.download(dropped)).rejects.toThrow(failure("device", "freed"));
    gpu.free([kept, kept]);
    expect(gpu.liveBuffers).toBe(1);
    expect(toArray(await gpu.download(x))).toEqual([[1, 2]]);
  });

  test("a scope that throws frees everything but persistent arrays", async () => {
    const gpu = await ownDevice();
    let state = gpu.upload(zeros([2]));
    const failing = () => {
      state = gpu.persistent([2], dense([1, 2]));
      matmul(neg(state), gpu.upload(floats([3, 3])));
    };
    expect(() => gpu.scope(failing)).toThrow(failure("shape"));
    expect(gpu.liveBuffers).toBe(1);
    expect(toArray(await gpu.download(state))).toEqual([1, 2]);
  });

  test("freeing a view frees its parent", () => {
    const x = device.upload(floats([2, 2]));
    device.free(transpose(x));
    expect(() => sum(x)).toThrow(failure("device", "freed"));
  });

  test("a read begun before a write, a free and a close still gives its value", async () => {
    const gpu = await ownDevice();
    const host = floats([1000]);
    const x = neg(gpu.upload(host));
    const read = gpu.download(x);
    add(x, 1, x);
    gpu.free(x);
    const closed = gpu.close();
    expect(() => gpu.upload(host)).toThrow(failure("device", "closed"));
    expectClose(await read, neg(host));
    await closed;
    const next = await ownDevice();
    expect(await next.read(neg(next.upload(1)))).toBe(-1);
  });

  test("freed memory goes back to the driver, after some steps or a quiet while", async () => {
    const { gpu, traffic } = await sharedDevice();
    const makeAndFree = () => gpu.free(gpu.upload({ shape: [2 ** 23], data: new Float32Array(2 ** 23) }));
    makeAndFree();
    for (let i = 0; i < 40; i++) await gpu.finish();
    expect(traffic.bytesHeld).toBe(0);
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    onTestFinished(() => void vi.useRealTimers());
    makeAndFree();
    await vi.runAllTimersAsync();
    expect(traffic.bytesHeld).toBe(0);
  });

  test("closing leaves a shared GPUDevice open", async () => {
    const { gpu, native } = await sharedDevice();
    await gpu.close();
    const again = await openDevice({ device: native });
    expect(await again.read(neg(again.upload(1)))).toBe(-1);
    expect(again.adapter).toEqual(device.adapter);
  });
});

describeOnGpu("limits", () => {
  test("a dispatch of more than 65,535 workgroups reaches every value", async () => {
    const length = 4_194_241;
    const x = device.upload(dense(new Int32Array(length).map((_, i) => i)));
    const copied = core.toDense(await device.download(core.concat([x]))).data;
    expect(copied.length).toBe(length);
    expect(copied.findIndex((value, i) => value !== i)).toBe(-1);
  });

  test("a submission holds a bounded amount of work, even of one product", async () => {
    const { gpu, native, traffic } = await sharedDevice();
    const x = gpu.upload(floats([2048, 1]));
    const [wide, tall] = [
      [2048, 2 ** 14],
      [2 ** 14, 2048],
    ].map((shape) => core.broadcastTo(core.get(x, [0, 0]), shape));
    // The commands are counted and dropped: they would take a software adapter minutes.
    intercept(native.queue, "submit", () => () => void traffic.submissions++);
    gpu.scope(() => void matmul(wide, tall));
    expect(traffic.submissions).toBeGreaterThanOrEqual(2);
  });

  test("a launch that is split over submissions reaches every value", async () => {
    const x = core.broadcastTo(device.upload(dense(Int32Array.of(1, 2, 3))), [2 ** 23, 3]);
    expect(toArray(await device.download(sum(x, 0)))).toEqual([2 ** 23, 2 ** 24, 3 * 2 ** 23]);
  });

  test("small scopes share a submission", async () => {
    const { gpu, traffic } = await sharedDevice();
    const x = gpu.upload(1);
    for (let i = 0; i < 64; i++) gpu.scope(() => void neg(x));
    expect(traffic.submissions).toBe(4);
  });

  test("a read does not wait for the timer of a browser that only polls on submissions", async () => {
    const { gpu, native } = await sharedDevice();
    let poll = () => {};
    intercept(
      native.queue,
      "onSubmittedWorkDone",
      () => () =>
        new Promise((resolve) => {
          poll = () => resolve(undefined);
        }),
    );
    intercept(native.queue, "submit", (submit) => (commands) => {
      poll();
      return submit(commands);
    });
    await expect(gpu.finish()).resolves.toBeUndefined();
  });

  test("33,792,000 values are right where they fit, and a limit error where they do not", async () => {
    const outerSum = (gpu: typeof device) =>
      add(gpu.upload(dense(new Float32Array(33_000).fill(1), [33_000, 1])), fill(2, [1024]));
    const { gpu } = await sharedDevice();
    expect(() => outerSum(gpu)).toThrow(failure("limit", "add: cannot store 33792000 elements"));
    expect(await gpu.read(neg(gpu.upload(1)))).toBe(-1);
    const roomy = await ownDevice();
    const last = async () => roomy.read(core.min(core.slice(outerSum(roomy), 0, -2)));
    // Lavapipe allows no more than the default.
    if (/llvmpipe/.test(roomy.adapter.name)) await expect(last()).rejects.toThrow(failure("limit"));
    else expect(await last()).toBe(3);
  });
});
