// A sparse matrix times a dense operand.
import { matmul } from "@structured-arrays/core";
import { multiHot } from "@structured-arrays/onehot";
import { random } from "./random";
import { randomBags, toLists, toSparse } from "./sparse-input";
import { toArrays, toResident, vector } from "./tensor";
import { count, ours, type Sizes, several, type Workload, workload } from "./workload";

function sentences([vocabulary, width, bags]: number[]): Workload {
  return workload({
    name: "model-sentences",
    title: `Mean embeddings of ${count(bags)} sentences, from lists`,
    target: 0.2,
    input: () => {
      const stream = random();
      const sizes = several(bags, () => Math.floor(40 * stream.next()));
      return { table: stream.float32([vocabulary, width]), ...randomBags(stream, sizes, vocabulary) };
    },
    ours(input) {
      const [table, lists] = [toResident(input.table), toLists(input.offsets, input.ids)];
      return ours(() => matmul(multiHot(lists, vocabulary, { mean: true }), table));
    },
    rivals: { PyTorch: "mean_embeddings" },
  });
}

/** The matrix has ten entries in the average row. */
function product(n: number, dtype: "float32" | "float64", columns: number[]) {
  return {
    input: () => {
      const stream = random();
      const [rows, cols] = several(2, () => vector(stream.integers(10 * n, n)));
      return {
        matrix: { n, rows, cols, values: stream[dtype](rows.shape) },
        x: stream[dtype]([n, ...columns]),
      };
    },
    rivals: { SciPy: "product" },
  };
}

export function sparseProducts(size: Sizes): Workload[] {
  const [n, columns] = size([100_000, 64], [83_003, 53]);
  const entries = `${count(10 * n)} entries`;
  return [
    sentences(size([30_000, 256, 10_000], [24_907, 213, 8311])),
    workload({
      name: "sparse-times-dense",
      title: `${entries} times ${count(n)}×${columns}`,
      target: 1.5,
      ...product(n, "float32", [columns]),
      ours(input) {
        const [matrix, x] = [toSparse(input.matrix), toResident(input.x)];
        return ours(() => matmul(matrix, x));
      },
    }),
    workload({
      name: "sparse-times-vector",
      title: `${entries} times a vector, float64`,
      target: 1.1,
      tolerance: 1e-8,
      ...product(n, "float64", []),
      ours(input) {
        const [matrix, x] = [toSparse(input.matrix), toArrays(input.x)];
        return ours(() => matmul(matrix, x));
      },
    }),
  ];
}
