// The rules in this folder import no verb, so that the static package can use them too. Common verbs come as an
// argument of each rule, and those of linear algebra from the package that makes the rule.
import {
  type AnyArray,
  type BasicVerbs,
  type Batch,
  type Operand,
  type Results,
  rerun,
  shapeOf,
} from "../../protocol";

/** The factors for the elements below the diagonal, on it and above it. */
export type Weights = readonly [below: number, on: number, above: number];

/** Each takes stacks of matrices. */
export interface MatrixVerbs {
  solve(a: AnyArray, b: AnyArray): AnyArray;
  inv(a: AnyArray): AnyArray;
  /** See ./weights.ts for these two. */
  weighTriangles(x: AnyArray, weights: Weights): AnyArray;
  divideByGaps(x: AnyArray, rows: AnyArray, columns: AnyArray): AnyArray;
}

/** The verbs as matrices need them: none of these gives a number. */
export interface Algebra extends Omit<BasicVerbs, "add" | "sub" | "mul" | "neg"> {
  add(a: Operand, b: Operand): AnyArray;
  sub(a: Operand, b: Operand): AnyArray;
  mul(a: Operand, b: Operand): AnyArray;
  neg(x: Operand): AnyArray;
  /** Transposes each matrix. */
  flip(x: Operand): AnyArray;
}

export function algebraOf<Verbs extends BasicVerbs>(verbs: Verbs): Algebra & Omit<Verbs, keyof Algebra> {
  const flip = (x: Operand) => {
    const rank = shapeOf(x).length;
    return verbs.transpose(x, [...Array(rank - 2).keys(), rank - 1, rank - 2]);
  };
  return { ...verbs, flip } as never;
}

/** The rows and columns of each matrix. */
export const sidesOf = (x: AnyArray): number[] => x.shape.slice(-2);

/** The batching rule of a primitive whose operands are stacks with the same leading axes. */
export function batchAlike({ operands, isBatched, size, call }: Batch, { broadcastTo }: BasicVerbs): Results {
  return rerun(
    call,
    operands.map((x, i) => (isBatched[i] ? x : broadcastTo(x, [size, ...shapeOf(x)]))),
  );
}
