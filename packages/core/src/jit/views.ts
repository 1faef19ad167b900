// Folds transposes, slices and reshapes into the products of stacks around them. The product then reads its operands
// where they lie and writes its result where it belongs, as attention does with its heads.
import { type Operand, type Shape, sizeOf } from "../protocol";
import type { Kernel } from "./fuse";
import {
  consumersOf,
  type Graph,
  interpret,
  type Node,
  producersOf,
  type Value,
  withoutDeadNodes,
} from "./graph";

/** Where an array's elements lie in the memory of `base`, and the calls that lead from one to the other. */
export interface View {
  readonly base: Value;
  readonly nodes: readonly Node[];
  readonly shape: Shape;
  readonly offset: number;
  readonly strides: readonly number[];
}

/** One way of multiplying views. */
export interface Multiplier {
  /** Whether an array has all its elements, row-major, where this can reach them. */
  isPlain(x: Operand | undefined): boolean;
  suits(product: Node): boolean;
  /** The kernel takes the bases of `a` and `b`, and gives that of `out`. */
  compile(a: View, b: View, out: View): Kernel | undefined;
}

function whole(base: Value): View {
  const { shape } = base;
  return { base, nodes: [], shape, offset: 0, strides: shape.map((_, axis) => sizeOf(shape, axis + 1)) };
}

/** The strides under another shape, unless it joins axes whose elements are not evenly spaced. */
function reshapedStrides({ shape, strides }: View, wanted: Shape): number[] | undefined {
  const result: number[] = [];
  // The run of evenly spaced elements that the next axis is cut from.
  let [left, stride, axis] = [1, 1, shape.length];
  for (const length of wanted.toReversed()) {
    while (left % length !== 0) {
      if (shape[--axis] === 1) continue;
      if (left === 1) stride = strides[axis];
      else if (strides[axis] !== stride * left) return undefined;
      left *= shape[axis];
    }
    result.unshift(stride);
    [left, stride] = [left / length, stride * length];
  }
  return result;
}

/** The result of a call as a view, given one of its operand. */
function viewAfter(view: View, node: Node): View | undefined {
  const { primitive, params, results } = node;
  const next = { ...view, nodes: [...view.nodes, node], shape: results[0].shape };
  if (primitive?.isWindow)
    return { ...next, offset: view.offset + view.strides[params[0] as number] * (params[1] as number) };
  const strides = primitive?.keepsOrder
    ? reshapedStrides(view, next.shape)
    : (params[0] as number[]).map((axis) => view.strides[axis]);
  return strides && { ...next, strides };
}

const holdsMatrices = ({ strides }: View) => strides.slice(-2).includes(1);

/** The views of an operand, from itself back to the furthest array that it was cut from. */
function viewsOfOperand(value: Value, producers: Map<Value, Node>, isPlain: Multiplier["isPlain"]): View[] {
  const node = producers.get(value);
  const rearranges = node?.primitive?.permutes || node?.primitive?.keepsOrder || node?.primitive?.isWindow;
  if (!node || !rearranges || !isPlain(node.operands[0].example)) return [whole(value)];
  const earlier = viewsOfOperand(node.operands[0], producers, isPlain);
  return [whole(value), ...earlier.flatMap((view) => viewAfter(view, node) ?? [])];
}

/** The views of a result, in itself and in each transpose that nothing but the next one reads. */
function viewsOfResult(value: Value, onlyUser: (value: Value) => Node | undefined): View[] {
  const node = onlyUser(value);
  if (!node?.primitive?.permutes) return [whole(value)];
  const axes = node.params[0] as number[];
  const later = viewsOfResult(node.results[0], onlyUser).map((view) => ({
    ...view,
    nodes: [node, ...view.nodes],
    shape: value.shape,
    strides: axes.map((_, axis) => view.strides[axes.indexOf(axis)]),
  }));
  return [whole(value), ...later];
}

/** The graph with each product of dense stacks in the place of the rearrangements that it can do without. */
export function foldIntoProducts(graph: Graph, { isPlain, suits, compile }: Multiplier): Graph {
  const [producers, consumers] = [producersOf(graph.nodes), consumersOf(graph.nodes)];
  const onlyUser = (value: Value) =>
    consumers.get(value)?.length === 1 && !graph.outputs.includes(value)
      ? consumers.get(value)?.[0]
      : undefined;
  const folded = new Set<Node>();
  const nodes = graph.nodes.flatMap((node) => {
    if (folded.has(node)) return [];
    if (!node.primitive?.multiplies || !suits(node)) return node;
    const [a, b, out] = [
      ...node.operands.map((x) => viewsOfOperand(x, producers, isPlain)),
      viewsOfResult(node.results[0], onlyUser),
    ].map((views) => views.findLast((view) => holdsMatrices(view) && isPlain(view.base.example)));
    const kernel = a && b && out && compile(a, b, out);
    if (!kernel) return node;
    // What a folded transpose read no longer exists, so later products start from its result.
    for (const done of out.nodes) {
      folded.add(done);
      producers.delete(done.results[0]);
    }
    const [operands, results] = [[a.base, b.base], [out.base]];
    const calls = { inputs: operands, nodes: [...a.nodes, ...b.nodes, node, ...out.nodes], outputs: results };
    const run: Node["run"] = (xs, lasts) => kernel(xs, lasts) ?? interpret(calls, xs);
    return { primitive: undefined, params: [], operands, results, run };
  });
  return withoutDeadNodes({ ...graph, nodes });
}
