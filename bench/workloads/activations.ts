// Gradients of GELU and layer norm, spelled out in elementwise verbs, so that the speed must come from fusion.
import {
  type AnyArray,
  add,
  div,
  jit,
  mean,
  mul,
  sqrt,
  square,
  sub,
  sum,
  tanh,
} from "@structured-arrays/core";
import { grad } from "@structured-arrays/projection/autodiff";
import type { Tensor } from "@tensorflow/tfjs";
import { type Jax, type JaxArray, jaxFunction } from "../libraries/jax";
import { GELU, gelu, layerNorm, NORM_EPSILON } from "../libraries/jax-layers";
import { tfjs } from "../libraries/tfjs";
import { random } from "./random";
import { toArrays } from "./tensor";
import { count, ours, type Sizes, type Workload, workload } from "./workload";

/** One function in each library. It takes a matrix and then `vectors` vectors as long as a row. */
interface Activation {
  name: string;
  title: string;
  target: number;
  vectors: number;
  ours(operands: AnyArray[]): AnyArray;
  tfjs(...operands: Tensor[]): Tensor;
  jax(library: Jax, operands: JaxArray[]): JaxArray;
  pytorch: string;
}

const ACTIVATIONS: Activation[] = [
  {
    name: "fuse-gelu-grad",
    title: "GELU",
    target: 3.5,
    vectors: 0,
    ours([x]) {
      const inner = mul(GELU.scale, add(x, mul(GELU.cubic, mul(x, mul(x, x)))));
      return mul(mul(0.5, x), add(1, tanh(inner)));
    },
    // As in jax-js, a sigmoid is faster than the tanh.
    tfjs: (x) =>
      x
        .square()
        .mul(2 * GELU.scale * GELU.cubic)
        .add(2 * GELU.scale)
        .mul(x)
        .sigmoid()
        .mul(x),
    jax: (library, [x]) => gelu(library, x),
    pytorch: "gelu_gradient",
  },
  {
    name: "fuse-norm-grad",
    title: "Layer norm",
    target: 3,
    vectors: 2,
    ours([x, gain, bias]) {
      const deviation = sub(x, mean(x, -1, { keepDims: true }));
      const spread = sqrt(add(mean(square(deviation), -1, { keepDims: true }), NORM_EPSILON));
      return add(mul(div(deviation, spread), gain), bias);
    },
    tfjs(x, gain, bias) {
      const deviation = x.sub(x.mean(-1, true));
      const scale = deviation.square().mean(-1, true).add(NORM_EPSILON).rsqrt();
      return deviation.mul(scale).mul(gain).add(bias);
    },
    jax: (library, [x, gain, bias]) => layerNorm(library, x, { gain, bias }),
    pytorch: "layer_norm_gradient",
  },
];

export function activations(size: Sizes): Workload[] {
  const shape = size([1000, 1000], [1103, 829]);
  return ACTIVATIONS.map((f) =>
    workload({
      name: f.name,
      title: `${f.title} written out, ${shape.map(count).join("×")}`,
      target: f.target,
      inChromium: true,
      input: () => {
        const { float32 } = random();
        const gainAndBias = [1, 0].map((centre) => float32([shape[1]], 0.1, centre));
        return { operands: [float32(shape, 3), ...gainAndBias.slice(0, f.vectors)], dy: float32(shape) };
      },
      ours(input) {
        const { operands, dy } = toArrays(input);
        const gradient = jit(grad((xs: AnyArray[], weights: AnyArray) => sum(mul(f.ours(xs), weights))));
        return ours(() => gradient(operands, dy));
      },
      rivals: {
        "tfjs-wasm": tfjs((tf, input) => {
          const [dy, ...operands] = [input.dy, ...input.operands].map((x) => tf.tensor(x.data, x.shape));
          const gradient = tf.grads(f.tfjs);
          return () => gradient(operands, dy);
        }),
        "jax-js": jaxFunction(
          ({ operands, dy }) => [dy, ...operands].map((x) => [x.data, ...x.shape]),
          (library, [dy, ...operands]) =>
            library.grad((xs: JaxArray[]) => f.jax(library, xs).mul(dy).sum())(operands),
        ),
        PyTorch: f.pytorch,
      },
    }),
  );
}
