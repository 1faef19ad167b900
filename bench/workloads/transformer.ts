// One AdamW step of a small GPT: two blocks, with the token table also used for the output.
import {
  type AnyArray,
  add,
  attention,
  geluTanh,
  layerNorm,
  matmul,
  reshape,
  softmaxCrossEntropy,
  split,
  take,
  transpose,
} from "@structured-arrays/core";
import { oneHot } from "@structured-arrays/onehot";
import { adam } from "@structured-arrays/projection/autodiff";
import {
  adamCorrections,
  adamStep,
  crossEntropy,
  type Jax,
  type JaxArray,
  jax,
  lend,
  toJax,
} from "../libraries/jax";
import * as layers from "../libraries/jax-layers";
import { affine, BATCHES, BY_CHANGES, denseLayer, type Layer, trainingStep } from "./model";
import { random } from "./random";
import { flatten, type Mapped, mapTensors, toArrays } from "./tensor";
import { cycle, type Sizes, several, type Trial, type Workload, workload } from "./workload";

const HEADS = 4;

function makeJob([sequences, length, width, vocabulary]: number[]) {
  const stream = random();
  const { float32, integers } = stream;
  const norm = () => ({ gain: float32([width], 0.1, 1), bias: float32([width], 0.1) });
  const text = () => ({ shape: [sequences, length], data: integers(sequences * length, vocabulary) });
  const params = {
    embedding: float32([vocabulary, width], 0.1),
    positions: float32([length, width], 0.1),
    blocks: several(2, () => ({
      attentionNorm: norm(),
      qkv: float32([width, 3 * width], 2 / Math.sqrt(width)),
      project: denseLayer(stream, width, width),
      mlpNorm: norm(),
      expand: denseLayer(stream, width, 4 * width),
      contract: denseLayer(stream, 4 * width, width),
    })),
    finalNorm: norm(),
  };
  const batches = several(BATCHES, () => ({ tokens: text(), labels: text() }));
  // Only matrices decay.
  return { params, batches, heads: HEADS, rate: 1e-3, decay: 0.1 };
}

type Job = ReturnType<typeof makeJob>;

function trainOurs({ params, batches, rate, decay }: Job): Trial {
  const byHead = (x: AnyArray) => transpose(x, [0, 2, 1, 3]);
  const optimiser = adam({
    learningRate: rate,
    weightDecay: ({ shape }) => (shape.length === 2 ? decay : 0),
  });
  return trainingStep(params, optimiser, cycle(toArrays(batches)), (model, { tokens, labels }) => {
    let x: AnyArray = add(take(model.embedding, tokens), model.positions);
    for (const block of model.blocks) {
      const qkv = matmul(layerNorm(x, block.attentionNorm), block.qkv);
      const [q, k, v] = split(qkv, 3, -1).map((part) => byHead(reshape(part, [...tokens.shape, HEADS, -1])));
      const attended = byHead(attention(q, k, v, { causal: true }));
      x = add(x, affine(reshape(attended, x.shape), block.project));
      x = add(x, affine(geluTanh(affine(layerNorm(x, block.mlpNorm), block.expand)), block.contract));
    }
    const logits = matmul(layerNorm(x, model.finalNorm), transpose(model.embedding));
    return softmaxCrossEntropy(logits, oneHot(labels, model.embedding.shape[0]));
  });
}

/** Activations stay matrices, and the lookup is a product, as both are faster under its `jit`. */
function jaxLoss(library: Jax, model: Mapped<Job["params"], JaxArray>, tokens: JaxArray, labels: JaxArray) {
  const { nn, numpy } = library;
  const [sequences, length] = tokens.shape;
  const [vocabulary, width] = model.embedding.shape;
  const apply = (x: JaxArray, { weight, bias }: Layer<JaxArray>) => numpy.matmul(x, weight).add(bias);
  const rows = numpy.matmul(nn.oneHot(tokens.reshape([-1]), vocabulary), model.embedding.ref);
  let x = rows.reshape([sequences, length, width]).add(model.positions).reshape([-1, width]);
  for (const block of model.blocks) {
    const qkv = numpy.matmul(layers.layerNorm(library, x.ref, block.attentionNorm), block.qkv);
    const parts = numpy.split(qkv, 3, -1).map((part) => part.reshape([sequences, length, HEADS, -1]));
    x = x.add(apply(layers.causalAttention(library, parts).reshape([-1, width]), block.project));
    const hidden = apply(layers.layerNorm(library, x.ref, block.mlpNorm), block.expand);
    x = x.add(apply(layers.gelu(library, hidden), block.contract));
  }
  const logits = numpy.matmul(layers.layerNorm(library, x, model.finalNorm), model.embedding.transpose());
  return crossEntropy(library, logits, labels.reshape([-1]));
}

function trainJax(library: Jax, job: Job): () => JaxArray[] {
  const { jit, numpy, valueAndGrad } = library;
  const nextBatch = cycle(toJax(library, job.batches));
  const gradient = jit(
    valueAndGrad((params: JaxArray[], tokens: JaxArray, labels: JaxArray) =>
      jaxLoss(library, mapTensors(job.params, cycle(params)), tokens, labels),
    ),
  );
  const update = jit((slots: JaxArray[][], gradients: JaxArray[], rate: JaxArray, unbias: JaxArray) =>
    slots.map(([param, ...moments], i) => {
      const decayed = param.ndim === 2 ? param.mul(1 - job.rate * job.decay) : param;
      return adamStep(library, [decayed, ...moments], gradients[i], rate, unbias, 1e-8);
    }),
  );
  let slots = flatten<JaxArray>(toJax(library, job.params)).map((x) => [
    x,
    numpy.zeros(x.shape),
    numpy.zeros(x.shape),
  ]);
  const params = () => lend(slots.map(([param]) => param));
  let steps = 0;
  return () => {
    const { tokens, labels } = nextBatch();
    const [loss, gradients] = gradient(params(), tokens.ref, labels.ref);
    slots = update(slots, gradients, ...adamCorrections(job.rate, ++steps));
    return [loss, ...params()];
  };
}

export function transformer(size: Sizes): Workload {
  const sizes = size([16, 64, 128, 96], [13, 53, 108, 83]);
  return workload<Job>({
    name: "model-gpt",
    title: `Transformer, ${sizes[0]}×${sizes[1]} tokens, width ${sizes[2]}, AdamW`,
    target: 3.5,
    inChromium: true,
    input: () => makeJob(sizes),
    ours: trainOurs,
    rivals: { "jax-js": jax(trainJax), PyTorch: "transformer" },
    ...BY_CHANGES,
  });
}
