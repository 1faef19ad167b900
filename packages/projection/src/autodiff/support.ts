// A value that depends on a diagonal or sparse parameter often varies at few positions, its support. Its
// cotangent matters only there. Supports come from what is traced, never from the kind that a value has.
import { add } from "@structured-arrays/core";
import {
  type AnyArray,
  entriesOf,
  makeDiagonal,
  makeSparse,
  type Operand,
  type Sparse,
  sameShape,
  type Verb,
} from "@structured-arrays/core/protocol";
import { fill, zeros } from "@structured-arrays/fill";
import { isPatterned, withoutOrigin } from "../pattern";
import { shapeOf } from "./operands";
import { elementwisePullbacks } from "./pullbacks/elementwise";
import type { Forward } from "./pullbacks/types";

type Inputs = readonly ({ readonly support?: Sparse | undefined } | undefined)[];

/** Ones at the stored positions of `x`. */
function maskOf(x: AnyArray): Sparse {
  const { shape, positions } = entriesOf("grad", x);
  return makeSparse("float32", shape, positions, new Float32Array(positions.length).fill(1));
}

/** The support of a parameter, or of an explicit `diagonal`; `undefined` where every position can vary. */
export function declaredSupport(value: Operand): Sparse | undefined {
  const x = withoutOrigin(value) as AnyArray;
  if (x.device) return undefined;
  // The whole diagonal can vary, also where its vector happens to store nothing.
  if (x.kind === "diagonal") return maskOf(makeDiagonal(fill(1, [x.shape[0]])));
  return x.kind === "sparse" || x.kind === "rowSparse" ? maskOf(x) : undefined;
}

/** Where a verb's result varies with its argument `index`, whose own support is `own`. */
function reach(verb: Verb, forward: Forward, index: number, own: Sparse | undefined): Operand | undefined {
  const args = forward.args as AnyArray[];
  const run = forward.run as (...args: unknown[]) => Operand;
  const other = args[1 - index];
  const fits = (x: Operand | undefined) => x !== undefined && sameShape(shapeOf(x), shapeOf(forward.value));
  if (verb in elementwisePullbacks) {
    return fits(own) ? own : verb === "mul" && fits(other) && isPatterned(other) ? maskOf(other) : undefined;
  }
  if (!own) return undefined;
  if (
    verb === "astype" ||
    (verb === "inv" &&
      args[0].kind === "diagonal" &&
      own.positions.every((p) => p % (own.shape[0] + 1) === 0))
  )
    return own;
  if (/^(transpose|reshape|slice|take)$/.test(verb)) return run(own, ...args.slice(1));
  if (verb === "kron" || (verb === "matmul" && isPatterned(other))) {
    return index ? run(maskOf(other), own) : run(own, maskOf(other));
  }
  return undefined;
}

/** The support of a verb's result, from those of its traced inputs, of which some have one. */
export function supportOf(verb: Verb, forward: Forward, inputs: Inputs): Sparse | undefined {
  const { value } = forward;
  if (verb === "diagonal") return declaredSupport(value);
  if (!shapeOf(value).length || (value as AnyArray).device) return undefined;
  let union: Operand | undefined;
  if (verb === "concat") {
    const {
      args: [xs, axis],
      run,
    } = forward as unknown as Forward<"concat">;
    const masks = xs.map((x, i) => (inputs[i] ? inputs[i].support : zeros(x.shape)));
    if (masks.every((mask) => mask !== undefined)) union = run(masks, axis);
  } else {
    for (let i = 0; i < inputs.length; i++) {
      if (!inputs[i]) continue;
      const part = reach(verb, forward, i, inputs[i]?.support);
      if (!part) return undefined;
      union = union && union !== part ? add(union, part) : part;
    }
  }
  if (inputs.some((input) => input?.support === union)) return union as Sparse | undefined;
  return union && isPatterned(union) ? maskOf(union as AnyArray) : undefined;
}
