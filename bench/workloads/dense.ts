// Arithmetic with no structure to exploit.
import { add, dense, exp, matmul, setThreadCount } from "@structured-arrays/core";
import { jaxFunction } from "../libraries/jax";
import { onnxProduct } from "../libraries/onnx";
import { loadTfjs, tfjs } from "../libraries/tfjs";
import { random } from "./random";
import { toArrays } from "./tensor";
import { count, ours, type Sizes, trial, type Workload, workload } from "./workload";

type Operands = Float32Array<ArrayBuffer>[];

function operands(...lengths: number[]): Operands {
  const { floats } = random();
  return lengths.map((length) => floats(length));
}

function product([m, k, n]: number[], target?: number): Workload {
  return workload({
    name: `gemm-${m}`,
    title: `Product, ${m}×${k} by ${k}×${n}`,
    target,
    inChromium: m > 100,
    input: () => {
      const { float32 } = random();
      return { a: float32([m, k]), b: float32([k, n]) };
    },
    ours(input) {
      const { a, b } = toArrays(input);
      const out = dense(new Float32Array(m * n), [m, n]);
      return ours(() => matmul(a, b, out));
    },
    rivals: {
      "tfjs-wasm": tfjs((tf, input) => {
        const [a, b] = [input.a, input.b].map(({ data, shape }) => tf.tensor(data, shape));
        return () => [tf.matMul(a, b)];
      }),
      "jax-js": jaxFunction(
        ({ a, b }) => [
          [a.data, m, k],
          [b.data, k, n],
        ],
        ({ numpy }, [a, b]) => [numpy.matmul(a, b)],
      ),
      "onnxruntime-node": onnxProduct,
      NumPy: "product",
    },
  });
}

/** Under Node the peers have one thread, so this is the contest between kernels alone. */
function onOneThread({ name, input, ours, rivals }: Workload): Workload {
  return {
    name: `${name}-one-thread`,
    title: "The same on one thread",
    input,
    rivals: { "tfjs-wasm": rivals["tfjs-wasm"], "jax-js": rivals["jax-js"] },
    ours(operands) {
      setThreadCount(1);
      return ours(operands);
    },
  };
}

function additions(length: number): Workload[] {
  const addition: Omit<Workload<Operands>, "name" | "title" | "rivals"> = {
    input: () => operands(length, length),
    ours(data) {
      const [a, b, out] = [...data, new Float32Array(length)].map((values) => dense(values));
      return ours(() => add(a, b, out));
    },
  };
  const intoTypedArray = workload<Operands>({
    ...addition,
    name: "add",
    title: `Add ${count(length)} pairs into a typed array`,
    target: 1.5,
    rivals: {
      async "tfjs-wasm"(data) {
        const tf = await loadTfjs();
        const [a, b] = data.map((values) => tf.tensor(values));
        // Not `tidy`, which would search the million values for tensors.
        const call = () => {
          const sum = tf.add(a, b);
          const values = sum.dataSync();
          sum.dispose();
          return values;
        };
        return trial(call, (values) => [values]);
      },
    },
  });
  const unread = workload<Operands>({
    ...addition,
    name: "add-unread",
    title: "The same, a peer's result left unread",
    rivals: {
      "tfjs-wasm": tfjs((tf, data) => {
        const [a, b] = data.map((values) => tf.tensor(values));
        return () => [tf.add(a, b)];
      }),
      "jax-js": jaxFunction(
        ([left, right]) => [
          [left, length],
          [right, length],
        ],
        (_, [a, b]) => [a.add(b)],
      ),
    },
  });
  return [intoTypedArray, unread];
}

function exponential(length: number): Workload {
  return workload<Operands>({
    name: "exp",
    title: `Exponential of ${count(length)} values`,
    target: 4,
    input: () => operands(length),
    ours([data]) {
      const [x, out] = [dense(data), dense(new Float32Array(length))];
      return ours(() => exp(x, out));
    },
    rivals: {
      "tfjs-wasm": tfjs((tf, [data]) => {
        const x = tf.tensor(data);
        return () => [tf.exp(x)];
      }),
      "jax-js": jaxFunction(
        ([data]) => [[data, length]],
        ({ numpy }, [x]) => [numpy.exp(x)],
      ),
    },
  });
}

export function denseArithmetic(size: Sizes): Workload[] {
  const largest = size([1024, 1024, 1024], [1001, 937, 1103]);
  const length = size(1_000_000, 1_234_567);
  return [
    product(size([64, 64, 64], [61, 75, 53]), 1),
    product(size([256, 256, 256], [301, 227, 250]), 1.5),
    product(largest, 1.8),
    onOneThread(product(largest)),
    ...additions(length),
    exponential(length),
  ];
}
