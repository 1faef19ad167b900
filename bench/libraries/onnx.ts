// ONNX Runtime's native build, on a model of one MatMul node.
import type { Tensor } from "../workloads/tensor";
import { type Trial, trial } from "../workloads/workload";

/** Protocol Buffers fields. Every number and length here is under 128, so each takes one byte. */
const integer = (field: number, value: number) => [field << 3, value];
const nested = (field: number, ...parts: number[][]) => [
  (field << 3) | 2,
  parts.flat().length,
  ...parts.flat(),
];
const text = (field: number, value: string) => nested(field, [...new TextEncoder().encode(value)]);

/** The field numbers are those of onnx.proto. */
function productModel(): Uint8Array {
  const floatTensor = (field: number, name: string) =>
    nested(field, text(1, name), nested(2, nested(1, integer(1, 1))));
  const node = nested(1, text(1, "a"), text(1, "b"), text(2, "c"), text(4, "MatMul"));
  const graph = nested(
    7,
    node,
    text(2, "product"),
    floatTensor(11, "a"),
    floatTensor(11, "b"),
    floatTensor(12, "c"),
  );
  const [irVersion, opset] = [integer(1, 8), nested(8, integer(2, 13))];
  return Uint8Array.from([...irVersion, ...graph, ...opset]);
}

export async function onnxProduct(input: Record<"a" | "b", Tensor>): Promise<Trial> {
  const { default: onnx } = await import("onnxruntime-node");
  // Left to itself, it counts the machine's physical cores, and not those that this process may use.
  const { availableParallelism } = await import("node:os");
  const session = await onnx.InferenceSession.create(productModel(), {
    intraOpNumThreads: availableParallelism(),
  });
  const [a, b] = [input.a, input.b].map(({ data, shape }) => new onnx.Tensor("float32", data, shape));
  return trial<Record<"c", Tensor>>(
    () => session.run({ a, b }),
    ({ c }) => [c.data],
  );
}
