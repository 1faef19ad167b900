// What `jit` records of a function: its calls of primitives, in order, and the values that pass between them.
import {
  type DType,
  hasStructuralZeros,
  isKind,
  type Operand,
  type Operands,
  type Params,
  type Primitive,
  type Shape,
} from "../protocol";

export interface Value {
  readonly shape: Shape;
  readonly dtype: DType;
  /** What it was in the call that was traced. A later call has the same shape and dtype, but perhaps another kind. */
  example: Operand | undefined;
  /** A number, or an array that the function captured or made. Such an array is read again in every call. */
  readonly constant: Operand | undefined;
  /** Whether it is a constant that nothing can write to. */
  readonly isFixed?: boolean;
}

/** One call of a primitive, or a compiled group of them, which has none. */
export interface Node {
  readonly primitive: Primitive | undefined;
  readonly params: Params;
  readonly operands: readonly Value[];
  readonly results: readonly Value[];
  /** `lasts` says which results outlive the compiled function's call, and so must not be in reused memory. */
  run(operands: Operands, lasts: readonly boolean[]): Operands;
}

export interface Graph {
  readonly inputs: readonly Value[];
  /** Each comes after the nodes that give its operands. */
  readonly nodes: readonly Node[];
  readonly outputs: readonly Value[];
}

/** A compiled graph, from its inputs to its outputs. */
export type Program = (inputs: Operands) => Operands;

/** What a device does for a graph that has arrays there. It leaves other calls as they are. */
export interface Compiler {
  fuse(graph: Graph): Graph;
  /** The program of `schedule`, which also frees the device's memory as values die. */
  schedule(graph: Graph, schedule: (graph: Graph) => Program): Program;
  /** Frees what the traced call made, but for its outputs. */
  release(recorded: Graph): void;
}

/** The kind of a value's example, or `"number"`. */
export function kindOf({ example }: Value): string {
  return typeof example === "object" ? example.kind : "number";
}

const STEADY_KINDS = [
  "number",
  "dense",
  "static",
  "diagonal",
  "upper",
  "lower",
  "symmetric",
  "fill",
  "zeros",
  "ones",
  "eye",
];

/** Whether a value's kind and shape say which entries it stores, so that those are the same in every call. */
export function isSteady(value: Value): boolean {
  const x = value.example as Operand;
  return STEADY_KINDS.includes(kindOf(value)) && !(isKind(x, "diagonal") && hasStructuralZeros(x.values));
}

/** Whether nothing can write to `x`, so that what is computed from it never changes. */
export function isImmutable(x: Operand): boolean {
  return (
    typeof x === "number" ||
    (!x.device && ["fill", "zeros", "ones", "eye", "oneElement", "oneHot"].includes(x.kind))
  );
}

/** Whether a call has no effect but its results, and throws no error that its shapes have not shown. */
export function isPure({ primitive, results }: Pick<Node, "primitive" | "results">): boolean {
  if (!primitive || primitive.scalar || primitive.moves) return true;
  // A sum of integers is refused if it does not fit.
  return (primitive.fold !== undefined || primitive.neverFails === true) && results[0].dtype !== "int32";
}

/** Whether a call takes whole rows of its first operand, at the indices in its second. */
export function takesRows({ primitive, params }: Node): boolean {
  return primitive?.moves === true && primitive.hasIndices === true && params[0] === 0;
}

/** The node that gives each value. */
export function producersOf(nodes: readonly Node[]): Map<Value, Node> {
  return new Map(nodes.flatMap((node) => node.results.map((result) => [result, node] as const)));
}

/** The value whose memory this one may share, through any views. */
export function baseOf(value: Value, producers: Map<Value, Node>): Value {
  const node = producers.get(value);
  return node?.primitive?.view ? baseOf(node.operands[0], producers) : value;
}

/** The values that a graph's caller gets, or gets views of. */
export function lastingValuesOf({ nodes, outputs }: Graph): Set<Value> {
  const producers = producersOf(nodes);
  return new Set(outputs.flatMap((output) => [output, baseOf(output, producers)]));
}

/** The nodes that read each value. */
export function consumersOf(nodes: readonly Node[]): Map<Value, Node[]> {
  const consumers = new Map<Value, Node[]>();
  for (const node of nodes) {
    for (const operand of node.operands) consumers.get(operand)?.push(node) ?? consumers.set(operand, [node]);
  }
  return consumers;
}

/** The last node that needs each value. Outputs have none. */
export function lastUsesOf({ nodes, outputs }: Graph): Map<Value, Node> {
  const lastUses = new Map(
    nodes.flatMap((node) => [...node.results, ...node.operands].map((x) => [x, node] as const)),
  );
  for (const output of outputs) lastUses.delete(output);
  return lastUses;
}

/** The graph without the calls whose results nothing needs, such as the loss under `grad`. */
export function withoutDeadNodes(graph: Graph): Graph {
  const needed = new Set(graph.outputs);
  const kept = graph.nodes.toReversed().filter((node) => {
    if (isPure(node) && !node.results.some((result) => needed.has(result))) return false;
    for (const operand of node.operands) needed.add(operand);
    return true;
  });
  return { ...graph, nodes: kept.reverse() };
}

/** Runs a graph's nodes one by one, with no care for memory. */
export function interpret({ inputs, nodes, outputs }: Graph, given: Operands): Operands {
  const known = new Map(inputs.map((input, i) => [input, given[i]]));
  const read = (value: Value) => (known.get(value) ?? value.constant) as Operand;
  for (const node of nodes) {
    const results = node.run(node.operands.map(read), []);
    for (const [i, result] of node.results.entries()) known.set(result, results[i]);
  }
  return outputs.map(read);
}
