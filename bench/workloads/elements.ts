// Single elements of a large matrix: adding one, and differentiating reads of many.
import { add, dense, get, type Operand, sum, type Traced, take } from "@structured-arrays/core";
import { oneElement } from "@structured-arrays/fill";
import { grad } from "@structured-arrays/projection/autodiff";
import type { Tensor } from "@tensorflow/tfjs";
import { type JaxArray, jaxFunction } from "../libraries/jax";
import { rowsOf, tfjs } from "../libraries/tfjs";
import { random } from "./random";
import { count, ours, type Sizes, trial, type Workload, workload } from "./workload";

export const ELEMENT = { value: 1.5, row: 123, column: 45 };

/** The elements of an n×n matrix that holds only `ELEMENT`. */
export function denseElement(n: number): Float64Array<ArrayBuffer> {
  const data = new Float64Array(n * n);
  data[ELEMENT.row * n + ELEMENT.column] = ELEMENT.value;
  return data;
}

function addOneElement(n: number): Workload {
  const { value, row, column } = ELEMENT;
  return workload<Float64Array<ArrayBuffer>>({
    name: "add-one-element",
    title: `${n}×${n} float64 plus one element`,
    target: 3,
    input: () => new Float64Array(random().floats(n * n)),
    ours(data) {
      const [x, out] = [dense(data, [n, n]), dense(new Float64Array(n * n), [n, n])];
      return ours(() => add(x, oneElement(value, [row, column], [n, n]), out));
    },
    // tfjs has no float64.
    rivals: {
      "dense loop"(x) {
        const [y, out] = [denseElement(n), new Float64Array(n * n)];
        const call = () => {
          for (let i = 0; i < out.length; i++) out[i] = x[i] + y[i];
          return [out];
        };
        return trial(call, (arrays) => arrays);
      },
      "jax-js": jaxFunction(
        (x) => [
          [x, n, n],
          [denseElement(n), n, n],
        ],
        (_, [x, y]) => [x.add(y)],
      ),
    },
  });
}

function readGradients(n: number, reads: number): Workload[] {
  const input = () => {
    const { floats, integers } = random();
    return { data: floats(n * n), positions: integers(reads, n * n) };
  };
  type Input = ReturnType<typeof input>;
  const indicesOf = (positions: Int32Array) => Array.from(positions, (at) => [Math.floor(at / n), at % n]);

  const separate = workload<Input>({
    name: "index-grad",
    title: `Gradient of ${count(reads)} separate reads`,
    target: 500,
    input,
    ours({ data, positions }) {
      const [matrix, indices] = [dense(data, [n, n]), indicesOf(positions)];
      const gradient = grad((x: Traced) => {
        let total: Operand = 0;
        for (const index of indices) total = add(total, get(x, index));
        return total;
      });
      return ours(() => gradient(matrix));
    },
    rivals: {
      "tfjs-wasm": tfjs((tf, { data, positions }) => {
        const [matrix, indices] = [tf.tensor(data, [n, n]), indicesOf(positions)];
        const gradient = tf.grad((x: Tensor) => tf.addN(indices.map((index) => tf.slice(x, index, [1, 1]))));
        return () => [gradient(matrix)];
      }),
    },
  });

  const gathered = workload<Input>({
    name: "index-grad-gathered",
    title: `Gradient of ${count(reads)} reads in one gather`,
    input,
    ours({ data, positions }) {
      const vector = dense(data);
      const gradient = grad((x: Traced) => sum(take(x, positions, 0)));
      return ours(() => gradient(vector));
    },
    rivals: {
      "tfjs-wasm": tfjs((tf, { data, positions }) => {
        const [vector, column] = [tf.tensor(data), tf.tensor(positions, [reads, 1])];
        const gradient = tf.grad((x: Tensor) => rowsOf(tf, x, column).sum());
        return () => [gradient(vector)];
      }),
      "jax-js": jaxFunction(
        ({ data, positions }) => [
          [data, n * n],
          [positions, reads],
        ],
        (library, [vector, positions]) => [
          library.grad((x: JaxArray) => library.numpy.take(x, positions, 0).sum())(vector),
        ],
        { jit: false },
      ),
    },
  });
  return [separate, gathered];
}

export function elements(size: Sizes): Workload[] {
  const n = size(300, 277);
  return [addOneElement(n), ...readGradients(n, size(1000, 1201))];
}
