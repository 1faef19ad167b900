import type { GradSaveFunc, Tensor } from "@tensorflow/tfjs";
import type { WebGPUBackend } from "@tensorflow/tfjs-backend-webgpu";
import type { Library, Runner } from "./measure";
import { ADAM, batchFor, type Lookup, type Matrix, SGD_RATE, type Training } from "./workloads";

type Tf = typeof import("@tensorflow/tfjs");
type Rows = (table: Tensor, indices: Tensor) => Tensor;
type Loss = (logits: Tensor, labels: Tensor) => Tensor;

function runner(tf: Tf, data: Matrix[], f: (inputs: Tensor[], call: number) => Tensor[]): Runner {
  const inputs = data.map(({ data, shape }) => tf.tidy(() => tf.variable(tf.tensor(data, shape))));
  let results: Tensor[] = [];
  let calls = 0;
  return {
    call() {
      if (results !== inputs) tf.dispose(results);
      results = tf.tidy(() => f(inputs, calls++));
    },
    results: () => Promise.all(results.map((x) => x.data())),
    dispose: () => tf.dispose(results === inputs ? inputs : [inputs, results]),
  };
}

/** The gradient of a lookup as one atomic scatter, in place of the stock segment sum. */
function scattered(tf: Tf, indices: Tensor, dy: Tensor, shape: number[]): Tensor {
  return tf.scatterND(indices.reshape([-1, 1]), dy, shape);
}

function lookup(
  tf: Tf,
  job: Lookup,
  pullback: (table: Tensor, indices: Tensor, dy: Tensor) => Tensor,
): Runner {
  return runner(tf, [job.table, job.dy], ([table, dy], call) => {
    const indices = tf.tensor(batchFor(job.batches, call));
    return [
      ...(job.forward ? [tf.gather(table, indices)] : []),
      ...(job.backward ? [pullback(table, indices, dy)] : []),
    ];
  });
}

function training(tf: Tf, job: Training, rows: Rows, loss: Loss): Runner {
  const { learningRate, beta1, beta2, epsilon } = ADAM;
  const optimiser =
    job.optimiser === "sgd" ? tf.train.sgd(SGD_RATE) : tf.train.adam(learningRate, beta1, beta2, epsilon);
  return runner(tf, job.params, (params, call) => {
    const [table, ...layers] = params;
    const [x, y] = [job.inputs, job.labels].map((all) => tf.tensor(batchFor(all, call)));
    optimiser.minimize(() => {
      let h = rows(table, x).reshape([y.size, -1]);
      for (let i = 0; i < layers.length; i += 2)
        h = tf.matMul(i ? tf.tanh(h) : h, layers[i]).add(layers[i + 1]);
      return loss(h, y).asScalar();
    });
    return params;
  });
}

function trainingSpellings(tf: Tf, job: Training): Record<string, () => Runner> {
  const stockLoss: Loss = (logits, labels) =>
    tf.losses.softmaxCrossEntropy(tf.oneHot(labels, job.classes), logits);
  const tunedRows: Rows = (table, indices) =>
    tf.customGrad(() => ({
      value: tf.gather(table, indices),
      gradFunc: (dy: Tensor) => scattered(tf, indices, dy, table.shape),
    }))(table);
  // A step needs only the loss's gradient, so this spelling is spared its value.
  const tunedLoss: Loss = (logits, labels) =>
    tf.customGrad((_, save) => {
      (save as GradSaveFunc)([logits]);
      const gradFunc = (_: Tensor, [saved]: Tensor[]) =>
        tf
          .softmax(saved)
          .sub(tf.oneHot(labels, job.classes, 1, 0, "float32"))
          .div(labels.size);
      return { value: tf.scalar(0), gradFunc };
    })(logits);
  return {
    stock: () => training(tf, job, tf.gather, stockLoss),
    "custom gradients": () => training(tf, job, tunedRows, tunedLoss),
  };
}

export async function tfjsLibrary(): Promise<Library> {
  // The backend looks for `navigator.gpu` as it loads.
  const tf = await import("@tensorflow/tfjs");
  await import("@tensorflow/tfjs-backend-webgpu");
  tf.enableProdMode();
  if (!(await tf.setBackend("webgpu"))) throw new Error("tfjs could not start its WebGPU backend");
  const backend = tf.backend() as WebGPUBackend;
  return {
    name: "tfjs-webgpu",
    spellings(job): Record<string, () => Runner> {
      if (job.kind === "training") return trainingSpellings(tf, job);
      if (job.kind === "product")
        return { stock: () => runner(tf, [job.a, job.b], ([a, b]) => [tf.matMul(a, b)]) };
      const stock = () =>
        lookup(tf, job, (table, indices, dy) => tf.grad((t) => tf.gather(t, indices))(table, dy));
      const scatterND = () =>
        lookup(tf, job, (table, indices, dy) => scattered(tf, indices, dy, table.shape));
      return job.backward ? { stock, scatterND } : { stock };
    },
    idle() {
      backend.ensureCommandEncoderReady();
      backend.endComputePassEncoder();
      backend.submitQueue();
      return backend.queue.onSubmittedWorkDone();
    },
  };
}
