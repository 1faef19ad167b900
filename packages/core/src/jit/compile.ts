// From a recorded graph to the program that later calls run.
import type { AnyArray, Operand, Operands } from "../protocol";
import { astype } from "../verbs/convert";
import { fuse } from "./fuse";
import {
  baseOf,
  type Compiler,
  type Graph,
  isImmutable,
  lastingValuesOf,
  type Program,
  producersOf,
  type Value,
  withoutDeadNodes,
} from "./graph";
import { withIndexKernels } from "./indices";
import { loopFusion } from "./loops";
import { withoutNeedlessCopies, withoutRepeats } from "./merge";
import { hostMultiplier } from "./products";
import { withOperandsInArena } from "./rereads";
import { schedule } from "./schedule";
import { isSmall, itemFusion, smallFusion } from "./unroll/fusion";
import { foldIntoProducts } from "./views";

/** The graph with compiled nodes for its groups of calls. Each fusion takes what the ones before it have left. */
function withKernels(graph: Graph): Graph {
  const unrolled = (rest: Graph) => fuse(rest, smallFusion());
  const looped = (rest: Graph) => fuse(foldIntoProducts(rest, hostMultiplier), loopFusion);
  return isSmall(graph) ? looped(unrolled(graph)) : unrolled(looped(fuse(graph, itemFusion())));
}

/** The compilers of the devices that these values are on. */
function compilersOf(values: Iterable<Value>): Compiler[] {
  const devices = new Set(Array.from(values, ({ example }) => (example as AnyArray).device));
  return [...devices].flatMap((device) => (device?.compiler as Compiler | undefined) ?? []);
}

/** The program, and the outputs of the call that was traced. The graph's examples are then let go. */
export function compile(recorded: Graph): { program: Program; examples: Operands } {
  const producers = producersOf(recorded.nodes);
  // A constant serves every call, so a caller gets a copy of it.
  const isShared = recorded.outputs.map((output) => {
    const { constant } = baseOf(output, producers);
    return constant !== undefined && !isImmutable(constant);
  });
  const ownCopies = (outputs: Operands) =>
    outputs.map((x, i) => (isShared[i] ? astype(x, (x as AnyArray).dtype) : x));
  const [given, traced] = [recorded.inputs, recorded.outputs].map((values) =>
    values.map(({ example }) => example as Operand),
  );

  const graph = withoutNeedlessCopies(withoutDeadNodes(recorded));
  const lasting = lastingValuesOf(graph);
  const compilers = compilersOf(producers.keys());
  const onHost = (rest: Graph) => schedule(rest, lasting);
  const fused = compilers.reduce((rest, compiler) => compiler.fuse(rest), withoutRepeats(graph, lasting));
  const compiled = withKernels(fused);
  const run = compilers.reduce(
    (inner, compiler) => (rest: Graph) => compiler.schedule(rest, inner),
    onHost,
  )(withIndexKernels(withOperandsInArena(compiled)));
  for (const compiler of compilers) compiler.release(recorded);

  for (const value of [...recorded.inputs, ...producers.keys()]) value.example = undefined;
  // Kernels round otherwise than verbs do, so they give the first results too. A resumed run then repeats to the last bit.
  const hasKernels = compiled.nodes.some(({ primitive }) => !primitive);
  const canRepeat = compilers.length === 0 && !graph.nodes.some(({ primitive }) => primitive?.callsBack);
  return {
    program: isShared.includes(true) ? (inputs) => ownCopies(run(inputs)) : run,
    examples: ownCopies(hasKernels && canRepeat ? run(given) : traced),
  };
}
