import * as core from "@structured-arrays/core";
import { fill, zeros } from "@structured-arrays/fill";
import { oneHot } from "@structured-arrays/onehot";
import { adam, grad, sgd, valueAndGrad } from "@structured-arrays/projection/autodiff";
import { expect, test } from "vitest";
import { describeOnGpu, device, intercept, ownDevice, sharedDevice } from "./adapter";
import { expectClose, failure, floats } from "./twins";

type AnyArray = core.AnyArray;
const { add, broadcastTo, dense, matmul, mul, neg, sum, tanh, toArray, transpose } = core;

const TOO_LARGE = 2 ** 20;

/** A device on which a buffer of `TOO_LARGE` elements comes back invalid, as it does when memory runs out. */
async function smallDevice() {
  const shared = await sharedDevice();
  intercept(
    shared.native,
    "createBuffer",
    (create) => (descriptor) =>
      create(descriptor.size < 4 * TOO_LARGE ? descriptor : { ...descriptor, usage: 0 }),
  );
  return shared;
}

describeOnGpu("a training step that cannot get its memory", () => {
  const lossAndGrad = valueAndGrad(([table, bias]: AnyArray[]) =>
    sum(tanh(add(matmul(oneHot([2, 0, 2], 4), table), bias))),
  );
  const schedule = (step: number) => 0.1 / (1 + step);
  const cases = [0, 2].flatMap((goodSteps) => [0, 300].map((padding) => ({ goodSteps, padding })));

  test.each(cases)(
    "loses nothing after $goodSteps steps, $padding dispatches before the update",
    async ({ goodSteps, padding }) => {
      for (const make of [() => adam({ learningRate: schedule }), () => sgd({ learningRate: schedule })]) {
        const { gpu } = await smallDevice();
        let host = [floats([4, 3]), zeros([3], { dtype: "float32" })] as AnyArray[];
        let params = host.map((x) => gpu.upload(x)) as AnyArray[];
        const [onHost, onDevice] = [make(), make()];
        const step = (length: number) => {
          params = gpu.scope(() => {
            const { value, grad } = lossAndGrad(params);
            broadcastTo(value, [length]);
            for (let i = 0; i < padding; i++) neg(value);
            return onDevice.step(params, grad);
          });
        };
        const stepBoth = () => {
          step(1);
          host = onHost.step(host, lossAndGrad(host).grad);
        };
        const expectSame = async () => {
          for (let i = 0; i < 2; i++) expectClose(await gpu.download(params[i]), host[i]);
          expect(onDevice.state().step).toBe(onHost.state().step);
        };
        for (let i = 0; i < goodSteps; i++) stepBoth();
        step(TOO_LARGE);
        // The host has not heard of the failure yet, so this step is void too.
        step(1);
        await expect(gpu.finish()).rejects.toThrow(failure("device"));
        await expectSame();
        stepBoth();
        stepBoth();
        await expectSame();
      }
    },
  );

  test("leaves a destination as it was, and no gradient half summed", async () => {
    const { gpu } = await smallDevice();
    const x = gpu.upload(dense([1, 2]));
    add(x, 1, x);
    const partial = gpu.scope(() => {
      const total = mul(x, 1);
      for (let i = 0; i < 300; i++) core.accumulate(total, x);
      broadcastTo(sum(x), [TOO_LARGE]);
      return core.accumulate(total, x);
    });
    add(x, 1, x);
    core.accumulate(x, x);
    await expect(gpu.finish()).rejects.toThrow(failure("device"));
    expect(toArray(await gpu.download(x))).toEqual([2, 3]);
    await expect(gpu.download(partial)).rejects.toThrow(failure("device"));
    expect(() => core.accumulate(x, partial)).toThrow(failure("device", "comes from work that failed"));
    expect(toArray(await gpu.download(grad((y: AnyArray) => sum(mul(y, y)))(x) as AnyArray))).toEqual([4, 6]);
  });
});

describeOnGpu("integers", () => {
  const large = dense(new Int32Array(4).fill(2e9), [2, 2]);
  const overflows: [string, (x: AnyArray) => AnyArray | number][] = [
    ["sum", (x) => sum(x, 0)],
    ["sum", (x) => sum(x)],
    ["prod", (x) => core.prod(x, 1)],
    ["cumsum", (x) => core.cumsum(x, 0)],
    ["scatterAdd", (x) => core.scatterAdd(x, [1, 1], 0, 3)],
    ["matmul", (x) => matmul(x, x)],
    ["matmul", (x) => matmul(transpose(oneHot([1, 1], 3)), x)],
    ["matmul", (x) => matmul(fill(2, [1, 1], { dtype: "int32" }), core.slice(x, 0, 1))],
    ["dot", (x) => core.dot(core.diag(x), core.diag(x))],
    ["kron", (x) => core.kron(x, x)],
    ["matmul", (x) => matmul(core.upper(x), core.upper(x))],
    ["trace", (x) => core.trace(x)],
  ];

  test.each(overflows)("that overflow in %s reject the read, and spare earlier arrays", async (verb, f) => {
    const x = device.upload(large);
    const before = neg(x);
    const result = f(x) as AnyArray;
    add(x, x, x);
    const refusal = failure("dtype", `in ${verb}, a sum or product does not fit int32`);
    await expect(device.download(result)).rejects.toThrow(refusal);
    await expect(device.download(neg(result))).rejects.toThrow(refusal);
    expectClose(await device.download(add(before, x)), zeros([2, 2]));
  });

  test("at the ends of the range are exact", async () => {
    const x = device.upload(dense(Int32Array.of(2 ** 31 - 2, -(2 ** 31) + 1, 1, -1), [2, 2]));
    expect(toArray(await device.download(sum(x, 0)))).toEqual([2 ** 31 - 1, -(2 ** 31)]);
  });
});

describeOnGpu("faults", () => {
  test("a failed upload reaches neither other arrays nor the owner of a shared device", async () => {
    const { gpu, native } = await smallDevice();
    native.pushErrorScope("validation");
    const [sound, failed] = [1, TOO_LARGE].map((length) => gpu.upload(dense(new Float32Array(length))));
    await expect(gpu.download(failed)).rejects.toThrow(failure("device"));
    await expect(gpu.download(neg(failed))).rejects.toThrow(failure("device"));
    expect(await gpu.read(add(sound, 1))).toBe(1);
    expect(await native.popErrorScope()).toBeNull();
  });

  test("a validation error rejects reads of all that it touched, and spares the rest", async () => {
    const { gpu, native } = await sharedDevice();
    const sound = gpu.upload(dense([1, 2]));
    await gpu.download(neg(sound));
    // The other user of a shared device destroys a buffer that is ours.
    const { createBuffer } = native;
    const destroyed = (descriptor: GPUBufferDescriptor) => {
      const buffer = createBuffer(descriptor);
      buffer.destroy();
      return buffer;
    };
    Object.defineProperty(native, "createBuffer", { value: destroyed });
    const spoiled = neg(sound);
    Object.defineProperty(native, "createBuffer", { value: createBuffer });
    const reads = await Promise.allSettled([gpu.download(spoiled), gpu.download(spoiled)]);
    expect(reads).toEqual(
      Array(2).fill({ status: "rejected", reason: failure("device", "refused earlier work") }),
    );
    await expect(gpu.download(spoiled)).rejects.toThrow(failure("device"));
    await expect(gpu.download(neg(spoiled))).rejects.toThrow(failure("device"));
    gpu.free(spoiled);
    expect(toArray(await gpu.download(neg(sound)))).toEqual([-1, -2]);
  });

  test("running out of memory is a limit error, after which the device goes on", async (context) => {
    context.skip(
      !/swiftshader/i.test(device.adapter.name),
      "only SwiftShader is known to refuse its largest buffer",
    );
    const gpu = await ownDevice();
    const one = gpu.upload(1);
    const optimiser = adam();
    const huge = core.broadcastTo(one, [2 ** 28]);
    optimiser.step(one, gpu.upload(2));
    const last = core.get(huge, [2 ** 28 - 1]);
    await expect(gpu.read(last)).rejects.toThrow(failure("limit", "out of memory"));
    await expect(gpu.read(last)).rejects.toThrow(failure("limit", "out of memory"));
    gpu.free([huge, last]);
    expect(await gpu.read(neg(one))).toBe(-1);
    expect(optimiser.state()).toEqual({ step: 0, leaves: {} });
  });

  test("a lost device rejects reads", async () => {
    const { gpu, native } = await sharedDevice();
    const x = gpu.upload(dense([1, 2]));
    native.destroy();
    await expect(gpu.download(neg(x))).rejects.toThrow(failure("device", "lost"));
    await expect(gpu.finish()).rejects.toThrow(failure("device", "lost"));
  });
});
