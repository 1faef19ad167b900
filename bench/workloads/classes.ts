// Classification around a model: encoding labels, the loss, and choosing the best class.
import { argmax, dense, resident, softmaxCrossEntropy, type Traced } from "@structured-arrays/core";
import { oneHot, oneHotBatch } from "@structured-arrays/onehot";
import { valueAndGrad } from "@structured-arrays/projection/autodiff";
import type { Tensor } from "@tensorflow/tfjs";
import { type JaxArray, jax, jaxFunction, crossEntropy as jaxLoss } from "../libraries/jax";
import { tfjs, crossEntropy as tfjsLoss } from "../libraries/tfjs";
import { random } from "./random";
import { count, ours, type Sizes, type Workload, workload } from "./workload";

function scoring(rows: number, classes: number): Workload[] {
  const shape = [rows, classes];
  const input = () => {
    const { floats, integers } = random();
    return { scores: floats(rows * classes, 3), labels: integers(rows, classes) };
  };
  type Input = ReturnType<typeof input>;

  const loss = workload<Input>({
    name: "xent",
    inChromium: true,
    title: `Cross-entropy and gradient, ${rows}×${count(classes)}`,
    target: 2,
    input,
    ours({ scores, labels }) {
      const [logits, target] = [dense(scores, shape), oneHot(labels, classes)];
      const both = valueAndGrad((x: Traced) => softmaxCrossEntropy(x, target));
      return ours(() => {
        const { value, grad } = both(logits);
        return [value, grad];
      });
    },
    rivals: {
      "tfjs-wasm": tfjs((tf, { scores, labels }) => {
        const [logits, target] = [tf.tensor(scores, shape), tf.tensor(labels)];
        const both = tf.valueAndGrad((x: Tensor) => tfjsLoss(tf, x, target));
        return () => {
          const { value, grad } = both(logits);
          return [value, grad];
        };
      }),
      "jax-js": jaxFunction(
        ({ scores, labels }) => [
          [scores, ...shape],
          [labels, rows],
        ],
        (library, [logits, target]) =>
          library.valueAndGrad((x: JaxArray) => jaxLoss(library, x, target))(logits),
      ),
    },
  });

  const best = workload<Input>({
    name: "argmax",
    title: `Best class of each row, ${rows}×${count(classes)}`,
    target: 2,
    input,
    ours({ scores }) {
      const x = resident(dense(scores, shape));
      return ours(() => argmax(x, 1));
    },
    rivals: {
      "tfjs-wasm": tfjs((tf, { scores }) => {
        const x = tf.tensor(scores, shape);
        return () => [tf.argMax(x, 1)];
      }),
      "jax-js": jaxFunction(
        ({ scores }) => [[scores, ...shape]],
        ({ numpy }, [x]) => [numpy.argmax(x, 1)],
      ),
    },
  });
  return [loss, best];
}

/** The peers encode integers only, so `toCodes` is part of their work. */
function peerEncoders<Labels>(classes: number, toCodes: (labels: Labels) => Int32Array<ArrayBuffer>) {
  return {
    "tfjs-wasm": tfjs<Labels>((tf, labels) => () => [tf.oneHot(tf.tensor(toCodes(labels)), classes)]),
    "jax-js": jax<Labels>(({ jit, nn, numpy }, labels) => {
      const encode = jit((codes: JaxArray) => nn.oneHot(codes, classes));
      return () => [encode(numpy.array(toCodes(labels)))];
    }),
  };
}

function encoding(length: number, classes: number): Workload[] {
  const names = Array.from({ length: classes }, (_, code) => `label ${code}`);
  const codeOf = new Map(names.map((name, code) => [name, code]));
  return [
    workload<Int32Array<ArrayBuffer>>({
      name: "encode-ints",
      title: `Encode ${count(length)} integers, ${classes} classes`,
      target: 3,
      input: () => random().integers(length, classes),
      ours: (codes) => ours(() => oneHot(codes, classes)),
      rivals: peerEncoders(classes, (codes: Int32Array<ArrayBuffer>) => codes),
    }),
    workload<string[]>({
      name: "encode-strings",
      title: `Encode ${count(length)} strings, ${classes} classes`,
      target: 1.6,
      input: () => Array.from(random().integers(length, classes), (code) => names[code]),
      ours: (labels) => ours(() => oneHotBatch(labels, names)),
      rivals: peerEncoders(classes, (labels: string[]) => {
        const codes = new Int32Array(length);
        for (let i = 0; i < length; i++) codes[i] = codeOf.get(labels[i]) as number;
        return codes;
      }),
    }),
  ];
}

export function classification(size: Sizes): Workload[] {
  return [...scoring(size(256, 301), size(5000, 4099)), ...encoding(size(1_000_000, 777_777), size(10, 13))];
}
