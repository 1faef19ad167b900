// Formulas in plain JavaScript, for tiny arrays and where WebAssembly is forbidden.
import type { DType } from "../protocol/dtype";
import { type Expr, nodesOf, type ScalarOp } from "./expression";

/** What an op computes for operands of a dtype. */
export function valueIn(op: ScalarOp, dtype: DType): ScalarOp["value"] {
  return (dtype === "int32" && op.integer) || op.value;
}

/** Evaluates some formulas on these inputs. The list that it returns is overwritten by its next call. */
export type Evaluator = (inputs: ArrayLike<number>) => Float64Array;

/** Each step rounds or wraps as a kernel in this dtype does. */
export function evaluator(roots: readonly Expr[], dtype: DType): Evaluator {
  const nodes = nodesOf(roots);
  const places = new Map(nodes.map((node, place) => [node, place]));
  const placeOf = (node: Expr) => places.get(node) as number;
  const values = Float64Array.from(nodes, (node) => node.constant ?? 0);
  if (dtype === "float32") values.set(new Float32Array(values));
  const steps = nodes
    .filter((node) => node.constant === undefined)
    .map((node) => ({
      to: placeOf(node),
      input: node.input,
      f: node.op && valueIn(node.op, dtype),
      args: node.args.map(placeOf),
    }));
  const outputs = roots.map(placeOf);
  const results = new Float64Array(roots.length);
  return (inputs) => {
    for (const { to, input, f, args } of steps) {
      let value: number;
      if (!f) value = inputs[input as number];
      else if (args.length < 3) value = f(values[args[0]], values[args[args.length - 1]]);
      else if (args.length === 3) value = f(values[args[0]], values[args[1]], values[args[2]]);
      else value = f(...args.map((place) => values[place]));
      values[to] = dtype === "float32" ? Math.fround(value) : dtype === "int32" ? value | 0 : value;
    }
    for (let i = 0; i < outputs.length; i++) results[i] = values[outputs[i]];
    return results;
  };
}
