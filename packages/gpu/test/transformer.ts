import * as core from "@structured-arrays/core";
import { oneHot } from "@structured-arrays/onehot";

type AnyArray = core.AnyArray;
const { add, attention, geluTanh, layerNorm, matmul, reshape, split, take, transpose } = core;

/** A decoder of two blocks, as in GPT-2: its parameters, and its loss on a batch of tokens and their successors. */
export function transformer(vocabulary: number, context: number, width: number, heads: number) {
  let seed = 0;
  const random = (...shape: number[]) =>
    core.mul(core.randn(shape, { seed: ++seed, dtype: "float32" }), 0.2) as AnyArray;
  const layer = (from: number, to: number) => ({ weight: random(from, to), bias: random(to) });
  const norm = () => ({ gain: random(width), bias: random(width) });
  const block = () => ({
    norms: [norm(), norm()],
    qkv: random(width, 3 * width),
    merge: layer(width, width),
    up: layer(width, 4 * width),
    down: layer(4 * width, width),
  });
  const params = {
    tokens: random(vocabulary, width),
    positions: random(context, width),
    blocks: [block(), block()],
    norm: norm(),
  };

  const linear = (x: AnyArray, { weight, bias }: ReturnType<typeof layer>) => add(matmul(x, weight), bias);
  const swap = (x: AnyArray) => transpose(x, [0, 2, 1, 3]);
  function loss(p: typeof params, x: AnyArray, y: AnyArray) {
    let h: AnyArray = add(take(p.tokens, x), p.positions);
    for (const { norms, qkv, merge, up, down } of p.blocks) {
      const [q, k, v] = split(matmul(layerNorm(h, norms[0]), qkv), 3, -1).map((part) =>
        swap(reshape(part, [...x.shape, heads, -1])),
      );
      h = add(h, linear(reshape(swap(attention(q, k, v, { causal: true })), h.shape), merge));
      h = add(h, linear(geluTanh(linear(layerNorm(h, norms[1]), up)), down));
    }
    const logits = matmul(layerNorm(h, p.norm), transpose(p.tokens));
    return core.softmaxCrossEntropy(logits, oneHot(y, vocabulary));
  }
  return { params, loss };
}
