// Layers in jax-js, in the spellings that run fastest there.
import type { Jax, JaxArray } from "./jax";

export const GELU = { scale: Math.sqrt(2 / Math.PI), cubic: 0.044715 };
export const NORM_EPSILON = 1e-5;

/** The tanh form, since (1 + tanh u) / 2 is the sigmoid of 2u, which costs less. */
export function gelu({ nn, numpy }: Jax, x: JaxArray): JaxArray {
  const factor = numpy
    .square(x.ref)
    .mul(2 * GELU.scale * GELU.cubic)
    .add(2 * GELU.scale);
  return nn.sigmoid(factor.mul(x.ref)).mul(x);
}

export function layerNorm(
  { numpy }: Jax,
  x: JaxArray,
  { gain, bias }: Record<"gain" | "bias", JaxArray>,
): JaxArray {
  const rowMean = (y: JaxArray) => y.mean(-1, { keepdims: true });
  const deviation = x.ref.sub(rowMean(x));
  const spread = numpy.sqrt(rowMean(numpy.square(deviation.ref)).add(NORM_EPSILON));
  return deviation.mul(numpy.reciprocal(spread)).mul(gain).add(bias);
}

/** On [batch, tokens, heads, width]. `nn.dotProductAttention` is no faster, and fails on Node 20. */
export function causalAttention({ nn, numpy }: Jax, [q, k, v]: JaxArray[]): JaxArray {
  const [, tokens, , width] = q.shape;
  const byHead = [0, 2, 1, 3];
  const scores = numpy.matmul(q.transpose(byHead), k.transpose([0, 2, 3, 1])).mul(1 / Math.sqrt(width));
  const allowed = numpy.tri(tokens, tokens, 0, { dtype: numpy.bool });
  const weights = nn.softmax(numpy.where(allowed, scores, -1e30), -1);
  return numpy.matmul(weights, v.transpose(byHead)).transpose(byHead);
}
