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

function checked(operands: Operands, mend: (operands: Operands) => Operands): Operands {
  return (traceCall(CHECKED, operands, [mend]) as Operands | undefined) ?? mend(operands);
}

/** Only `jit` can meet this. It runs the function in every call, which may therefore branch on values. */
const CHECKED: Primitive<Operands, [(operands: Operands) => Operands]> = {
  name: "checkedPullback",
  run: checked,
  infer: () => [{ shape: [], dtype: "float64" }],
  host: (operands, [mend]) => mend(operands),
  derivative: "refused",
  batch: "each",
  variadic: true,
  view: true,
  neverFails: true,
};

/** What `pull` gives if the filled zeros are structural. It is tried with them first, and again if that is not finite. */
export function pullExactly(step: Step, cotangents: Tangents, pull: Pull, supports: Tangents): Tangents {
  const { primitive, params } = step;
  // Scalar functions see to their zeros themselves, and moving or adding elements multiplies by nothing.
  const isSafe = primitive.scalar || primitive.moves || primitive.copies || primitive.fold?.identity === 0;
  if (!step.hasFilledZeros || isSafe) return pull(step, cotangents, supports);
  const found = pull({ ...step, hasFilledZeros: false }, cotangents, supports);
  const lists: Tangents[] = [found, step.operands, step.results, cotangents, supports];
  const given = lists.map((list) => list.map((x) => x !== undefined));
  const mended = checked(
    lists.flat().filter((x) => x !== undefined),
    (values) => {
      const rest = [...values];
      const [terms, operands, results, dys, masks] = given.map((list) =>
        list.map((isGiven) => (isGiven ? rest.shift() : undefined)),
      );
      if (terms.every((term) => term === undefined || Number.isFinite(sum(term))))
        return terms.map((term) => term ?? 0);
      const plain = { primitive, params, operands, results, value: results[0] } as Step;
      const exact = dys.map((dy) => dy && withoutZeros(dy));
      return pull(plain, exact, masks).map((term) => term ?? 0);
    },
  );
  return found.map((term, i) => (term === undefined ? term : mended[i]));
}
