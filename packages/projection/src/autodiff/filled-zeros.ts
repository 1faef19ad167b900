// A cotangent with many entries is made dense, which is far quicker. But then a zero that stands for a structural one
// may meet an infinite or NaN value, and must still give zero.
import { sum } from "@structured-arrays/core";
import {
  isKind,
  makeSparse,
  type Operand,
  type Operands,
  type Primitive,
  type Step,
  type Tangents,
  traceCall,
} from "@structured-arrays/core/protocol";

/** Some cotangents of a step's operands, from those of its results. */
type Pull = (step: Step, cotangents: Tangents, supports: Tangents) => Tangents;

/** A dense array with structural zeros in place of its stored ones. */
export function withoutZeros(x: Operand): Operand {
  if (!isKind(x, "dense")) return x;
  const positions = Float64Array.from(x.data.keys()).filter((position) => x.data[position] !== 0);
  return makeSparse(
    x.dtype,
    x.shape,
    positions,
    x.data.filter((value) => value !== 0),
  );
}

function inOneCall(operands: Operands, compute: (operands: Operands) => Operands): Operands {
  return (traceCall(IN_ONE_CALL, operands, [compute]) as Operands | undefined) ?? compute(operands);
}

/** Only `jit` can meet this. It runs the function in every call, which may therefore branch on values. */
const IN_ONE_CALL: Primitive<Operands, [(operands: Operands) => Operands]> = {
  name: "pullback",
  run: inOneCall,
  infer: () => [{ shape: [], dtype: "float64" }],
  host: (operands, [compute]) => compute(operands),
  derivative: "refused",
  batch: "each",
  variadic: true,
};

/** What `pull` gives if the filled zeros are structural. It is tried with them first, and again if that is not finite. */
export function pullExactly(step: Step, cotangents: Tangents, pull: Pull, supports: Tangents): Tangents {
  const { primitive, params } = step;
  // Scalar functions see to their zeros themselves, and moving or adding elements multiplies by nothing.
  const isSafe = primitive.scalar || primitive.moves || primitive.copies || primitive.fold?.identity === 0;
  if (!step.hasFilledZeros || isSafe) return pull(step, cotangents, supports);
  const lists: Tangents[] = [step.operands, step.results, cotangents, supports];
  const given = lists.map((list) => list.map((x) => x !== undefined));
  let found: Tangents = [];
  const terms = inOneCall(
    lists.flat().filter((x) => x !== undefined),
    (values) => {
      const rest = [...values];
      const [operands, results, dys, masks] = given.map((list) =>
        list.map((isGiven) => (isGiven ? rest.shift() : undefined)),
      );
      const plain = { primitive, params, operands, results, value: results[0] } as Step;
      found = pull(plain, dys, masks);
      if (found.some((term) => term !== undefined && !Number.isFinite(sum(term)))) {
        found = pull(
          plain,
          dys.map((dy) => dy && withoutZeros(dy)),
          masks,
        );
      }
      const all = found.map((term) => term ?? 0);
      found = found.map((term) => (term === undefined ? term : 0));
      return all;
    },
  );
  return found.map((term, i) => (term === undefined ? term : terms[i]));
}
