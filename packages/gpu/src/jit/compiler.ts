import { type Operand, sameShape } from "@structured-arrays/core/protocol";
import { Stored } from "../arrays/stored";
import type { Runtime } from "../runtime/runtime";
import { formOf } from "./group";
import { loopFusion } from "./loops";
import { releaseExamples, scheduleOn } from "./memory";
import { multiplier } from "./products";
import { type Compiler, foldIntoProducts, fuse, type Node } from "./shared";

/** A reshape of a dense array is a view, and its projection onto another is itself. Neither needs its verb's checks. */
function asView(gpu: Runtime, node: Node): Node {
  const { primitive, operands, results } = node;
  const [{ shape, dtype }, [first]] = [results[0], operands];
  const projects = primitive?.projects && first.dtype === dtype && sameShape(first.shape, shape);
  if (!primitive?.keepsOrder && !projects) return node;
  const isDense = (x: Operand) => x instanceof Stored && formOf(gpu, x) && x.buffer.slot;
  const run: Node["run"] = (xs, lasts) =>
    xs.every(isDense) ? [(xs[0] as Stored).reshaped(shape)] : node.run(xs, lasts);
  return { ...node, run };
}

export function compilerFor(gpu: Runtime): Compiler {
  return {
    fuse(graph) {
      const fused = fuse(foldIntoProducts(graph, multiplier(gpu)), loopFusion(gpu));
      return { ...fused, nodes: fused.nodes.map((node) => asView(gpu, node)) };
    },
    schedule: (graph, schedule) => scheduleOn(gpu, graph, schedule),
    release: (recorded) => releaseExamples(gpu, recorded),
  };
}
