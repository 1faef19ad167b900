// Training steps whose cost lies in sparse lookups and products. No JavaScript peer has sparse gradients.
import {
  type AnyArray,
  add,
  expandDims,
  logSigmoid,
  matmul,
  mean,
  mul,
  neg,
  relu,
  reshape,
  sigmoidCrossEntropy,
  softmaxCrossEntropy,
  sum,
  take,
} from "@structured-arrays/core";
import { multiHot, oneHot } from "@structured-arrays/onehot";
import { adagrad, adam, sparseAdam } from "@structured-arrays/projection/autodiff";
import { affine, BATCHES, BY_CHANGES, denseLayer, type Layer, trainingStep } from "./model";
import { type Random, random } from "./random";
import { type Entries, randomBags, toLists, toSparse } from "./sparse-input";
import { toArrays, toResident, vector } from "./tensor";
import { count, cycle, type Sizes, several, type Workload, workload } from "./workload";

/** Each word has one true neighbour, and then five negative samples. */
const SIGNS = Float32Array.of(1, -1, -1, -1, -1, -1);

function word2vec([vocabulary, width, batchSize]: number[]): Workload {
  const input = () => {
    const { float32, words } = random();
    return {
      params: { words: float32([vocabulary, width], 0.1), contexts: float32([vocabulary, width], 0.1) },
      batches: several(BATCHES, () => ({
        word: vector(words(batchSize, vocabulary)),
        context: { shape: [batchSize, SIGNS.length], data: words(batchSize * SIGNS.length, vocabulary) },
      })),
      signs: vector(SIGNS),
      rate: 0.005,
      // PyTorch adds epsilon before the bias correction, so the two agree only where it is negligible.
      epsilon: 1e-12,
    };
  };
  return workload<ReturnType<typeof input>>({
    name: "model-word2vec",
    title: `word2vec, ${count(vocabulary)} words, sparse Adam`,
    target: 2,
    input,
    ours({ params, rate, epsilon, ...data }) {
      const { batches, signs } = toArrays(data);
      const optimiser = sparseAdam({ learningRate: rate, epsilon });
      return trainingStep(params, optimiser, cycle(batches), ({ words, contexts }, { word, context }) => {
        const affinity = sum(mul(take(contexts, context), expandDims(take(words, word), 1)), -1);
        return neg(mean(sum(logSigmoid(mul(affinity, signs)), 1)));
      });
    },
    rivals: { PyTorch: "word2vec" },
    ...BY_CHANGES,
  });
}

/** The most features in each field of an example. */
const FIELDS = [1, 1, 1, 1, 1, 1, 10, 10];

function clicks([buckets, width, hidden, batchSize]: number[]): Workload {
  const input = () => {
    const stream = random();
    const { float32, next } = stream;
    const batches = several(BATCHES, () => {
      const sizes = several(batchSize, () => FIELDS.map((most) => 1 + Math.floor(most * next()))).flat();
      const bags = randomBags(stream, sizes, buckets);
      const clicked = new Float32Array(batchSize).map(() => Number(next() < 0.3));
      return {
        ...bags,
        weights: float32(bags.ids.shape, 0.5, 1),
        clicked: { shape: [batchSize, 1], data: clicked },
      };
    });
    const params = {
      table: float32([buckets, width], 0.1),
      hidden: denseLayer(stream, FIELDS.length * width, hidden),
      output: denseLayer(stream, hidden, 1),
    };
    return { params, batches, rate: 0.02 };
  };
  return workload<ReturnType<typeof input>>({
    name: "model-clicks",
    title: `Click-through model, ${count(buckets)} buckets, Adagrad`,
    target: 1.5,
    input,
    ours({ params, batches, rate }) {
      const nextLists = cycle(
        batches.map(({ offsets, ids, weights, clicked }) => ({
          ids: toLists(offsets, ids),
          weights: toLists(offsets, weights),
          clicked: toArrays(clicked),
        })),
      );
      // Encoding the lists is part of each step.
      const nextBatch = () => {
        const { ids, weights, clicked } = nextLists();
        return { bags: multiHot(ids, buckets, { weights }), clicked };
      };
      return trainingStep(params, adagrad({ learningRate: rate }), nextBatch, (model, { bags, clicked }) => {
        const features = reshape(matmul(bags, model.table), [batchSize, -1]);
        return sigmoidCrossEntropy(affine(relu(affine(features, model.hidden)), model.output), clicked);
      });
    },
    rivals: { PyTorch: "clicks" },
    ...BY_CHANGES,
  });
}

/** D^-½ (A + I) D^-½ for a random undirected graph with ten edges for each node. */
function normalisedGraph({ integers }: Random, n: number): Entries {
  const ends = several(2, () => [...integers(10 * n, n)]);
  const nodes = several(n, (node) => node);
  const [rows, cols] = [ends, ends.toReversed()].map((pair) => Int32Array.from(nodes.concat(...pair)));
  const degrees = new Int32Array(n);
  for (const node of rows) degrees[node]++;
  const values = Float32Array.from(rows, (row, i) => 1 / Math.sqrt(degrees[row] * degrees[cols[i]]));
  return { n, rows: vector(rows), cols: vector(cols), values: vector(values) };
}

function graphNetwork([nodes, width, hidden, classes, labelled]: number[]): Workload {
  const input = () => {
    const stream = random();
    return {
      params: [denseLayer(stream, width, hidden), denseLayer(stream, hidden, classes)],
      graph: normalisedGraph(stream, nodes),
      features: stream.float32([nodes, width]),
      chosen: vector(stream.integers(labelled, nodes)),
      labels: vector(stream.integers(labelled, classes)),
      rate: 0.01,
    };
  };
  return workload<ReturnType<typeof input>>({
    name: "model-graph",
    title: `Graph convolutions, ${count(nodes)} nodes, Adam`,
    target: 1,
    input,
    ours({ params, chosen, labels, rate, ...data }) {
      const [graph, features, target] = [
        toSparse(data.graph),
        toResident(data.features),
        oneHot(labels.data, classes),
      ];
      const convolve = (x: AnyArray, { weight, bias }: Layer<AnyArray>) =>
        add(matmul(graph, matmul(x, weight)), bias);
      const wholeGraph = () => undefined;
      return trainingStep(params, adam({ learningRate: rate }), wholeGraph, ([first, second]) => {
        const logits = convolve(relu(convolve(features, first)), second);
        return softmaxCrossEntropy(take(logits, chosen.data), target);
      });
    },
    rivals: { PyTorch: "graph_network" },
    ...BY_CHANGES,
  });
}

export function sparseModels(size: Sizes): Workload[] {
  return [
    word2vec(size([50_000, 100, 1024], [41_011, 83, 901])),
    clicks(size([2 ** 18, 16, 64, 1024], [217_579, 13, 53, 901])),
    graphNetwork(size([20_000, 128, 64, 8, 2000], [16_603, 107, 53, 7, 1661])),
  ];
}
