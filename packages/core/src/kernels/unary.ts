import type { Storage } from "../protocol/dtype";
import type { UnaryVerb } from "../protocol/verbs";
import { mathsKernels } from "./groups";
import { PLAIN_LENGTH } from "./memory";
import { scalarUnary } from "./plain/scalar";
import { BOOL, typeIndex } from "./types";
import { withWorkspace } from "./workspace";

/** In the order of `Op` in assembly/maths.ts. */
const UNARY: readonly UnaryVerb[] = ["neg", "abs", "sign", "relu", "sqrt", "exp", "log", "tanh", "sigmoid"];

/** From `exp` on, computing takes longer than copying, so threads gain. */
const FIRST_COSTLY = 5;

/** `out[i] = op(x[i])`. `out` may be `x`. */
export function unary(op: UnaryVerb, out: Storage, x: Storage): void {
  const { length } = out;
  if (length > PLAIN_LENGTH && unaryInBlocks(op, out, x)) return;
  for (let i = 0; i < length; i++) out[i] = scalarUnary(op, x[i]);
}

function unaryInBlocks(op: UnaryVerb, out: Storage, x: Storage): boolean {
  const type = typeIndex(x);
  if (type === BOOL) {
    // The verbs that take booleans leave 0 and 1 as they are.
    out.set(x);
    return true;
  }
  const code = UNARY.indexOf(op);
  const cost = code < FIRST_COSTLY ? 0 : 0.125 * x.byteLength;
  return withWorkspace(mathsKernels, [out, x], { cost }, (work) =>
    work.forEachBlock(x.length, 2 * x.BYTES_PER_ELEMENT, (start, length) =>
      work.run("unary", type, code, work.write(out, start, length), work.read(x, start, length), length),
    ),
  );
}
