// One step of training: an embedding, dense layers with tanh between them, cross-entropy and an optimiser.
import {
  add,
  dense,
  matmul,
  reshape,
  resident,
  softmaxCrossEntropy,
  type Traced,
  tanh,
} from "@structured-arrays/core";
import { oneHot } from "@structured-arrays/onehot";
import { adam, grad, sgd } from "@structured-arrays/projection/autodiff";
import type { Tensor } from "@tensorflow/tfjs";
import {
  adamCorrections,
  adamStep,
  BETAS,
  type Jax,
  type JaxArray,
  jax,
  crossEntropy as jaxLoss,
  lend,
  tableGradient,
} from "../libraries/jax";
import { loadTfjs, product, readTensors, rowsOf, crossEntropy as tfjsLoss } from "../libraries/tfjs";
import { random } from "./random";
import { count, cycle, ours, type Sizes, type Trial, trial, type Workload, workload } from "./workload";

const SGD = { learningRate: 0.1 };
const ADAM = { learningRate: 1e-3, ...BETAS, epsilon: 1e-7 };
const BATCHES = 16;

interface Model {
  words: number;
  /** How many words make one example. */
  context: number;
  /** The width of an embedding, then of each layer. The last is the number of classes. */
  widths: number[];
  batchSize: number;
}

function makeJob({ words, context, widths, batchSize }: Model, optimiser: "SGD" | "Adam") {
  const { floats, integers } = random();
  const [embedding, ...layers] = widths;
  const classes = widths[layers.length];
  const fanIns = [context * embedding, ...layers];
  const shapes = [[words, embedding], ...layers.flatMap((width, i) => [[fanIns[i], width], [width]])];
  const initial = shapes.map((shape) => ({ shape, data: floats(shape[0] * (shape[1] ?? 1), 0.2) }));
  const batches = Array.from({ length: BATCHES }, () => ({
    tokens: integers(batchSize * context, words),
    labels: integers(batchSize, classes),
  }));
  const nextBatch = cycle(batches);
  return { words, classes, featureShape: [batchSize, fanIns[0]], optimiser, initial, nextBatch };
}

type Job = ReturnType<typeof makeJob>;

/** Applies each pair of weights and bias in turn, with one library's operations. */
function applyLayers<T>(
  features: T,
  layers: T[],
  affine: (x: T, weights: T, bias: T) => T,
  activate: (x: T) => T,
): T {
  let x = affine(features, layers[0], layers[1]);
  for (let i = 2; i < layers.length; i += 2) x = affine(activate(x), layers[i], layers[i + 1]);
  return x;
}

function trainOurs(job: Job): Trial {
  const params = job.initial.map(({ data, shape }) => resident(dense(data, shape)));
  const optimiser = job.optimiser === "SGD" ? sgd(SGD) : adam(ADAM);
  const gradient = grad(([table, ...layers]: Traced[], tokens: Int32Array, labels: Int32Array) => {
    const features = reshape(matmul(oneHot(tokens, job.words), table), job.featureShape);
    const logits = applyLayers<Traced>(
      features,
      layers,
      (x, weights, bias) => add(matmul(x, weights), bias),
      (x) => tanh(x),
    );
    return softmaxCrossEntropy(logits, oneHot(labels, job.classes));
  });
  return ours(() => {
    const { tokens, labels } = job.nextBatch();
    return optimiser.step(params, gradient(params, tokens, labels));
  });
}

async function trainTfjs(job: Job): Promise<Trial> {
  const tf = await loadTfjs();
  const params = job.initial.map(({ data, shape }) => tf.variable(tf.tensor(data, shape)));
  const [table, ...layers] = params;
  const { learningRate, beta1, beta2, epsilon } = ADAM;
  const optimiser =
    job.optimiser === "SGD"
      ? tf.train.sgd(SGD.learningRate)
      : tf.train.adam(learningRate, beta1, beta2, epsilon);
  const loss = (column: Tensor, labels: Tensor) => {
    const features = rowsOf(tf, table, column).reshape(job.featureShape);
    const logits = applyLayers<Tensor>(
      features,
      layers,
      (x, weights, bias) => product(tf, x, weights).add(bias),
      tf.tanh,
    );
    return tfjsLoss(tf, logits, labels).asScalar();
  };
  const step = () => {
    const { tokens, labels } = job.nextBatch();
    const batch = [tf.tensor(tokens, [tokens.length, 1]), tf.tensor(labels)];
    optimiser.minimize(() => loss(batch[0], batch[1]));
    tf.dispose(batch);
    return params;
  };
  return trial(step, readTensors);
}

/** `jit` fails on the whole model's gradient, so the lookup is pulled back as a second stage. */
function jaxGradients(
  library: Jax,
  job: Job,
  [table, ...rest]: JaxArray[],
  tokens: JaxArray,
  labels: JaxArray,
) {
  const { numpy } = library;
  const affine = (x: JaxArray, weights: JaxArray, bias: JaxArray) => numpy.matmul(x, weights).add(bias);
  const loss = ([rows, ...layers]: JaxArray[]) =>
    jaxLoss(library, applyLayers(rows.reshape(job.featureShape), layers, affine, numpy.tanh), labels);
  const [dRows, ...dLayers] = library.grad(loss)([numpy.take(table.ref, tokens.ref, 0), ...rest]);
  return [tableGradient(library, table, tokens, dRows), ...dLayers];
}

/** Each slot is a parameter, followed under Adam by its two moments. */
function trainJax(library: Jax, job: Job): () => JaxArray[] {
  const { numpy } = library;
  const step = library.jit(
    (slots: JaxArray[][], [tokens, labels]: JaxArray[], rate: JaxArray, unbias: JaxArray) => {
      const gradients = jaxGradients(library, job, lend(slots.map(([param]) => param)), tokens, labels);
      return slots.map((slot, i) =>
        job.optimiser === "SGD"
          ? [slot[0].sub(gradients[i].mul(SGD.learningRate))]
          : adamStep(library, slot, gradients[i], rate, unbias, ADAM.epsilon),
      );
    },
  );
  let slots = job.initial.map(({ data, shape }) => [
    numpy.array(data, { shape }),
    ...(job.optimiser === "Adam" ? [numpy.zeros(shape), numpy.zeros(shape)] : []),
  ]);
  let steps = 0;
  return () => {
    const { tokens, labels } = job.nextBatch();
    const batch = [numpy.array(tokens), numpy.array(labels)];
    slots = step(slots, batch, ...adamCorrections(ADAM.learningRate, ++steps));
    return lend(slots.map(([param]) => param));
  };
}

export function training(size: Sizes): Workload[] {
  const classifier = size<Model>(
    { words: 20_000, context: 1, widths: [64, 10], batchSize: 1024 },
    { words: 23_011, context: 1, widths: [50, 13], batchSize: 901 },
  );
  const language = size<Model>(
    { words: 2000, context: 4, widths: [32, 128, 2000], batchSize: 256 },
    { words: 1733, context: 3, widths: [38, 150, 1733], batchSize: 299 },
  );
  const cases = [
    ["embed", "Embedding classifier", classifier, "SGD", 5],
    ["embed", "Embedding classifier", classifier, "Adam", 3],
    ["lm", "Language model", language, "Adam", 2],
  ] as const;
  return cases.map(([name, title, model, optimiser, target]) =>
    workload({
      name: `train-${name}-${optimiser.toLowerCase()}`,
      title: `${title}, ${count(model.words)} words, ${optimiser}`,
      target,
      input: () => makeJob(model, optimiser),
      inChromium: model === language,
      ours: trainOurs,
      rivals: { "tfjs-wasm": trainTfjs, "jax-js": jax(trainJax) },
      // The parameters barely move, so they would agree even if the steps did not.
      essence: (params, { initial }) =>
        initial.map(({ data }, i) => data.map((was, j) => params[i][j] - was)),
    }),
  );
}
