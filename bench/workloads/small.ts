// Products, inverses and linear systems of small matrices, one at a time and by the thousand.
import { batch, inv, matmul, type SMatrix, sarray, solve } from "@structured-arrays/static";
import { glMatrix, three } from "../libraries/graphics";
import { jaxFunction } from "../libraries/jax";
import { tfjs } from "../libraries/tfjs";
import { type Operation, type SmallJob, smallJob } from "./small-job";
import {
  type Contender,
  count,
  ours,
  type Sizes,
  type Trial,
  trial,
  type Workload,
  workload,
} from "./workload";

const TITLES: Record<Operation, string> = { mul: "product", inv: "inverse", solve: "solve" };

function withStatic(job: SmallJob): Trial {
  const { n, items, operation } = job;
  const right = operation === "solve" ? [n] : [n, n];
  // The functions are the same for batches and vectors, so the types of a matrix stand for all.
  const wrap = (data: Float32Array, shape: number[]) =>
    (items === 1 ? sarray(Array.from(data), shape) : batch(data, shape)) as SMatrix;
  const [a, b, out] = [wrap(job.a, [n, n]), wrap(job.b, right), wrap(job.b.slice(), right)];
  return ours(
    { mul: () => matmul(a, b, out), inv: () => inv(a, out), solve: () => solve(a, b, out) }[operation],
  );
}

async function mlMatrix(job: SmallJob): Promise<Trial> {
  const { Matrix, inverse, solve } = await import("ml-matrix");
  const a = Matrix.from1DArray(job.n, job.n, job.a);
  const b = Matrix.from1DArray(job.n, job.columns, job.b);
  const call = { mul: () => a.mmul(b), inv: () => inverse(a), solve: () => solve(a, b) }[job.operation];
  return trial(call, (result) => [result.to1DArray()]);
}

const tfjsProducts = tfjs<SmallJob>((tf, job) => {
  const [a, b] = [job.a, job.b].map((data) => tf.tensor(data, [job.items, job.n, job.n]));
  return () => [tf.matMul(a, b)];
});

function jaxBatch(operation: Operation): Contender<SmallJob> {
  const operands = operation === "inv" ? 1 : 2;
  return jaxFunction(
    ({ a, b, items, n, columns }) =>
      operands === 1
        ? [[a, items, n, n]]
        : [
            [a, items, n, n],
            [b, items, n, columns],
          ],
    ({ numpy }, [a, b]) => [
      { mul: numpy.matmul, inv: numpy.linalg.inv, solve: numpy.linalg.solve }[operation](a, b),
    ],
    { jit: operation === "mul" },
  );
}

const GRAPHICS: Record<string, Contender<SmallJob>> = {
  "three.js": three,
  "gl-matrix": (job) => glMatrix(job, Float32Array),
  "gl-matrix (Array)": (job) => glMatrix(job, Array),
};

function contest(
  operation: Operation,
  n: number,
  items: number,
): Pick<Workload<SmallJob>, "target" | "rivals"> {
  if (items === 1)
    return n <= 4 ? { target: 1, rivals: GRAPHICS } : { target: 8, rivals: { "ml-matrix": mlMatrix } };
  const jax = { "jax-js": jaxBatch(operation) };
  if (n <= 4) return { target: 2, rivals: operation === "mul" ? { ...GRAPHICS, ...jax } : GRAPHICS };
  return operation === "mul"
    ? { target: 8, rivals: { "tfjs-wasm": tfjsProducts, ...jax } }
    : { target: 15, rivals: jax };
}

export function smallMatrices(size: Sizes, items: number): Workload[] {
  return [3, 4, size(6, 5)].flatMap((n) =>
    (["mul", "inv", "solve"] as const).map((operation) =>
      workload({
        name: `mat${n}-${operation}-x${items}`,
        title: `${n}×${n} ${TITLES[operation]}${items === 1 ? "" : `, ${count(items)} items`}`,
        input: () => smallJob(operation, n, items),
        ours: withStatic,
        ...contest(operation, n, items),
      }),
    ),
  );
}
