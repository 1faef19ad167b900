// Rows of an embedding table, and the gradient of that by the table.
import { dense, matmul, resident, transpose } from "@structured-arrays/core";
import { oneHot } from "@structured-arrays/onehot";
import { jaxFunction, tableGradient } from "../libraries/jax";
import { tfjs } from "../libraries/tfjs";
import { random } from "./random";
import { count, ours, type Sizes, type Workload, workload } from "./workload";

type Table = [words: number, width: number, picks: number];

function makeInput([words, width, picks]: Table) {
  const { floats, integers } = random();
  return { table: floats(words * width), indices: integers(picks, words), dy: floats(picks * width) };
}

type Input = ReturnType<typeof makeInput>;

const describe = ([words, width, picks]: Table) => `${count(picks)} rows of ${count(words)}×${width}`;

function forward(sizes: Table, target: number): Workload {
  const [words, width, picks] = sizes;
  return workload<Input>({
    name: `lookup-${words}`,
    title: `Lookup, ${describe(sizes)}`,
    target,
    input: () => makeInput(sizes),
    ours({ table, indices }) {
      const [x, rows] = [oneHot(indices, words), resident(dense(table, [words, width]))];
      const out = dense(new Float32Array(picks * width), [picks, width]);
      return ours(() => matmul(x, rows, out));
    },
    rivals: {
      "tfjs-wasm": tfjs((tf, { table, indices }) => {
        const [rows, column] = [tf.tensor(table, [words, width]), tf.tensor(indices, [picks, 1])];
        return () => [tf.gatherND(rows, column)];
      }),
      "jax-js": jaxFunction(
        ({ table, indices }) => [
          [table, words, width],
          [indices, picks],
        ],
        ({ numpy }, [table, indices]) => [numpy.take(table, indices, 0)],
      ),
    },
  });
}

function backward(sizes: Table, target: number): Workload {
  const [words, width, picks] = sizes;
  return workload<Input>({
    name: `lookup-grad-${words}`,
    title: `Gradient, ${describe(sizes)}`,
    target,
    input: () => makeInput(sizes),
    ours({ indices, dy }) {
      const [x, rows] = [oneHot(indices, words), dense(dy, [picks, width])];
      return ours(() => matmul(transpose(x), rows));
    },
    rivals: {
      "tfjs-wasm": tfjs((tf, { indices, dy }) => {
        const [column, rows] = [tf.tensor(indices, [picks, 1]), tf.tensor(dy, [picks, width])];
        return () => [tf.scatterND(column, rows, [words, width])];
      }),
      "jax-js": jaxFunction(
        ({ table, indices, dy }) => [
          [table, words, width],
          [indices, picks],
          [dy, picks, width],
        ],
        (library, [table, indices, dy]) => [tableGradient(library, table, indices, dy)],
      ),
    },
  });
}

export function lookups(size: Sizes): Workload[] {
  const small = size<Table>([100, 16, 32], [131, 13, 37]);
  const medium = size<Table>([5000, 64, 512], [6007, 50, 601]);
  const large = size<Table>([50_000, 128, 4096], [41_011, 150, 3501]);
  return [
    forward(small, 5),
    forward(medium, 2),
    forward(large, 1),
    backward(small, 4),
    backward(medium, 2),
    backward(large, 3),
  ];
}
