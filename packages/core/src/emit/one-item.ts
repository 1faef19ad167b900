// Straight-line code that runs once. Its arithmetic is scalar, as only then does an engine take an operand straight from
// memory, where most values of long code have to wait.
import { type Expr, input, memoised, nodesOf } from "../scalar/expression";
import { lower } from "../scalar/lower";
import { type Guarded, usualArgsOf } from "./items";
import { at, type Code, F64, FunctionBuilder, get, int, STORE_I32, set, simd } from "./module";
import { ANY_TRUE, VectorCode } from "./vector-code";

/** Formulas whose inputs and results lie in these slots. A slot is a float64, and they count from address 0. */
export interface Piece extends Guarded {
  readonly inputs: readonly number[];
  readonly outputs: readonly number[];
}

/** Every other instruction works on a vector, with the same value in both lanes. So do constants, which are then made just once. */
const SCALAR: Readonly<Record<string, number | undefined>> = {
  add: 0xa0,
  sub: 0xa1,
  mul: 0xa2,
  div: 0xa3,
  neg: 0x9a,
  abs: 0x99,
  sqrt: 0x9f,
};
const [LOAD, STORE, SPLAT, LANE] = [0x2b, 0x39, 0x14, 0x21];

/** V8 orders arithmetic breadth first, which keeps too many values alive. A store every so many steps holds it to our order. */
const STEPS_PER_STORE = 6;

/** A module that exports `run()`. It overwrites slot 0, and leaves an int32 other than 0 there if a condition failed. */
export function emitPiece({ inputs, outputs, formulas, condition }: Piece): Uint8Array | undefined {
  const builder = new FunctionBuilder(0);
  const code = new VectorCode(builder, "float64", (local) => [get(local), simd(SPLAT)]);
  const locals = new Map<Expr, number>();
  const body: Code[] = [];
  const hold = (node: Expr, value: Code) => {
    locals.set(node, builder.local(F64));
    body.push(value, set(locals.get(node) as number));
  };
  const asVector = memoised<Expr>((node, visit) =>
    locals.has(node) ? input(locals.get(node) as number) : (node.op?.(...node.args.map(visit)) ?? node),
  );
  const asScalar = (node: Expr): Code =>
    locals.has(node) ? get(locals.get(node) as number) : [code.value(asVector(node)), simd(LANE), 0];
  const store = (node: Expr, slot: number) => body.push([int(0), asScalar(node), STORE, at(8 * slot)]);

  const [holds, ...results] = lower([condition, ...formulas], "float64");
  const slots = new Map<Expr, number[]>();
  for (const [i, result] of results.entries())
    slots.get(result)?.push(outputs[i]) ?? slots.set(result, [outputs[i]]);
  const isUsual = new Set(nodesOf([...results, holds], usualArgsOf));
  for (const node of nodesOf([...results, holds])) {
    const opcode = isUsual.has(node) && node.op && SCALAR[node.op.name];
    if (node.input !== undefined) hold(node, [int(0), LOAD, at(8 * inputs[node.input])]);
    else if (opcode) hold(node, [node.args.map(asScalar), opcode]);
    else if (isUsual.has(node)) body.push(code.prepare(asVector(node)));
    if (opcode && locals.size % STEPS_PER_STORE === 0) store(node, 0);
    for (const slot of slots.get(node) ?? []) store(node, slot);
  }
  body.push(code.check(asVector(holds)));
  const report = [int(0), get(code.failed as number), simd(ANY_TRUE), STORE_I32, at(0)];
  return code.isRefused ? undefined : builder.module([code.prelude, body, report]);
}
