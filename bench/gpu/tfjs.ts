import type { GradSaveFunc, Tensor } from "@tensorflow/tfjs";
import type { WebGPUBackend } from "@tensorflow/tfjs-backend-webgpu";
import type { Library, Runner } from "./measure";
import {
  ADAM,
  batchFor,
  decoderOf,
  type Lookup,
  type Matrix,
  type Pair,
  SGD_RATE,
  type Training,
} from "./workloads";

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

function decoderLogits(tf: Tf, params: Tensor[], embedded: Tensor, heads: number): Tensor {
  const { tokens, positions, norm, blocks } = decoderOf(params);
  const [context, width] = positions.shape;
  const linear = (h: Tensor, [weight, bias]: Pair<Tensor>) => tf.matMul(h, weight).add(bias);
  const normalised = (h: Tensor, [gain, bias]: Pair<Tensor>) => {
    const centred = h.sub(h.mean(-1, true));
    return centred.mul(centred.square().mean(-1, true).add(1e-5).rsqrt()).mul(gain).add(bias);
  };
  // This is the tanh form, as ½·(1 + tanh(u)) is sigmoid(2u).
  const gelu = (h: Tensor) =>
    h.mul(
      h
        .mul(h.square().mul(0.044715).add(1))
        .mul(Math.sqrt(8 / Math.PI))
        .sigmoid(),
    );
  const places = tf.range(0, context);
  const hidden = places.greater(places.expandDims(1)).cast("float32").mul(-1e30);
  let h = embedded.reshape([-1, context, width]).add(positions).reshape([-1, width]);
  for (const { norm1, qkv, merge, norm2, up, down } of blocks) {
    const [q, k, v] = tf
      .split(tf.matMul(normalised(h, norm1), qkv), 3, 1)
      .map((part) => part.reshape([-1, context, heads, width / heads]).transpose([0, 2, 1, 3]));
    const scores = tf.matMul(q, k, false, true).mul((width / heads) ** -0.5);
    const mixed = tf.matMul(scores.add(hidden).softmax(), v);
    h = h.add(linear(mixed.transpose([0, 2, 1, 3]).reshape([-1, width]), merge));
    h = h.add(linear(gelu(linear(normalised(h, norm2), up)), down));
  }
  return tf.matMul(normalised(h, norm), tokens, false, true);
}

function training(tf: Tf, job: Training, rows: Rows, loss: Loss): Runner {
  const { learningRate, beta1, beta2, epsilon } = ADAM;
  const optimiser =
    job.optimiser === "sgd" ? tf.train.sgd(SGD_RATE) : tf.train.adam(learningRate, beta1, beta2, epsilon);
  return runner(tf, job.params, (params, call) => {
    const [table, ...layers] = params;
    const [x, y] = [job.inputs, job.labels].map((all) => tf.tensor(batchFor(all, call)));
    optimiser.minimize(() => {
      if (job.heads) return loss(decoderLogits(tf, params, rows(table, x), job.heads), y).asScalar();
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
      // tfjs has no solver.
      if (job.kind === "systems") return {};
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
