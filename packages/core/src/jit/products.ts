// Folds transposes, slices and reshapes into the products of stacks around them. The product then reads its operands
// where they lie and writes its result where it belongs, as attention does with its heads.
import { type Stack, stackedProduct } from "../kernels/product/stacks";
import { type Dense, isFloat, isKind, makeDense, type Operand, type Shape, sizeOf } from "../protocol";
import { restride, steps, stridesOf } from "../standard/positions";
import { transpose } from "../verbs/layout";
import { matmul } from "../verbs/matmul";
import {
  consumersOf,
  type Graph,
  interpret,
  type Node,
  producersOf,
  type Value,
  withoutDeadNodes,
} from "./graph";
import { storageFor } from "./operands";

/** Where an array's elements lie in the memory of `base`, and the calls that lead from one to the other. */
interface View {
  readonly base: Value;
  readonly nodes: readonly Node[];
  readonly shape: Shape;
  readonly offset: number;
  readonly strides: readonly number[];
}

/** Smaller matrices are quicker copied together, and then multiplied many to a call. */
const MIN_ITEM_WORK = 2048;

const isPlain = (x: Operand | undefined): x is Dense => x !== undefined && isKind(x, "dense") && !x.family;
const isTranspose = (node: Node | undefined) => node?.primitive?.run === transpose;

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
function viewsOfOperand(value: Value, producers: Map<Value, Node>): View[] {
  const node = producers.get(value);
  const rearranges = isTranspose(node) || node?.primitive?.keepsOrder || node?.primitive?.isWindow;
  if (!node || !rearranges || !isPlain(node.operands[0].example)) return [whole(value)];
  const earlier = viewsOfOperand(node.operands[0], producers);
  return [whole(value), ...earlier.flatMap((view) => viewAfter(view, node) ?? [])];
}

/** The views of a result, in itself and in each transpose that nothing but the next one reads. */
function viewsOfResult(value: Value, onlyUser: (value: Value) => Node | undefined): View[] {
  const node = onlyUser(value) as Node;
  if (!isTranspose(node)) return [whole(value)];
  const axes = node.params[0] as number[];
  const later = viewsOfResult(node.results[0], onlyUser).map((view) => ({
    ...view,
    nodes: [node, ...view.nodes],
    shape: value.shape,
    strides: axes.map((_, axis) => view.strides[axes.indexOf(axis)]),
  }));
  return [whole(value), ...later];
}

/** The matrices of a view, broadcast to these leading axes. */
function stackOf({ shape, offset, strides }: View, batch: Shape): Omit<Stack, "data"> {
  const missing = batch.length + 2 - shape.length;
  const spacing = stridesOf(shape.slice(0, -2), batch).map((own, axis) => own && strides[axis - missing]);
  const starts = restride(steps("jit", sizeOf(batch), 1), batch, spacing).map((start) => start + offset);
  const [down, across] = strides.slice(-2);
  return { starts, stride: across === 1 ? down : across, transposed: across !== 1 };
}

function suitsFolding({ primitive, operands: [a, b], results: [result] }: Node): boolean {
  if (primitive?.run !== matmul || a.shape.length < 2 || b.shape.length < 3) return false;
  const sides = [...a.shape.slice(-2), b.shape[b.shape.length - 1]];
  return (
    [a, b].every((x) => isPlain(x.example) && isFloat(x.dtype) && x.dtype === result.dtype) &&
    Math.min(...sides, sizeOf(result.shape)) > 1 &&
    sizeOf(sides) >= MIN_ITEM_WORK
  );
}

function productOfViews(node: Node, a: View, b: View, out: View): Node {
  const { shape, dtype } = out.base;
  const [[m, n], k] = [out.shape.slice(-2), a.shape[a.shape.length - 1]];
  const [left, right, sums] = [a, b, out].map((view) => stackOf(view, out.shape.slice(0, -2)));
  const [operands, results] = [[a.base, b.base], [out.base]];
  const calls = { inputs: operands, nodes: [...a.nodes, ...b.nodes, node, ...out.nodes], outputs: results };
  const run: Node["run"] = ([x, y], [lasts]) => {
    if (!isPlain(x) || !isPlain(y)) return interpret(calls, [x, y]);
    const data = storageFor(dtype, sizeOf(shape), lasts);
    return stackedProduct({ ...sums, data }, { ...left, data: x.data }, { ...right, data: y.data }, m, n, k)
      ? [makeDense(dtype, shape, data)]
      : interpret(calls, [x, y]);
  };
  return { primitive: undefined, params: [], operands, results, run };
}

/** The graph with each product of dense stacks in the place of the rearrangements that it can do without. */
export function foldIntoProducts(graph: Graph): Graph {
  const [producers, consumers] = [producersOf(graph.nodes), consumersOf(graph.nodes)];
  const onlyUser = (value: Value) =>
    consumers.get(value)?.length === 1 && !graph.outputs.includes(value)
      ? consumers.get(value)?.[0]
      : undefined;
  const folded = new Set<Node>();
  const nodes = graph.nodes.flatMap((node) => {
    if (folded.has(node)) return [];
    if (!suitsFolding(node)) return node;
    const [a, b, out] = [
      ...node.operands.map((x) => viewsOfOperand(x, producers)),
      viewsOfResult(node.results[0], onlyUser),
    ].map((views) => views.findLast(holdsMatrices) as View);
    if (a.nodes.length + b.nodes.length + out.nodes.length === 0) return node;
    // What a folded transpose read no longer exists, so later products start from its result.
    for (const done of out.nodes) {
      folded.add(done);
      producers.delete(done.results[0]);
    }
    return productOfViews(node, a, b, out);
  });
  return withoutDeadNodes({ ...graph, nodes });
}
