import type { Storage } from "../protocol/dtype";
import type { UnaryVerb } from "../protocol/verbs";
import { openMaths } from "./groups";
import { BLOCK_BYTES } from "./memory";
import { scalarUnary } from "./plain/scalar";
import { relayRows } from "./relay";
import { BOOL, typeIndex } from "./types";

/** In the order of `Op` in assembly/maths.ts. */
const UNARY: readonly UnaryVerb[] = ["neg", "abs", "sign", "relu", "sqrt", "exp", "log", "tanh", "sigmoid"];

/** From `exp` on, computing takes longer than copying, so threads gain. */
const FIRST_COSTLY = 5;

/** Up to this length a plain loop is done before a kernel has its operands. */
const PLAIN_LENGTH = 24;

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
  const work = openMaths(BLOCK_BYTES, out, x);
  if (!work) return false;
  const code = UNARY.indexOf(op);
  const done =
    code < FIRST_COSTLY
      ? 0
      : relayRows(out, x, 1, {
          maxRows: x.length,
          queue: (team, { to, from, count }) => team.add("unary", type, code, to, from, count),
        });
  const target = work.port(out);
  const source = work.port(x);
  const block = BLOCK_BYTES / source.size;
  for (let start = done; start < out.length; start += block) {
    const length = Math.min(block, out.length - start);
    work.kernels.unary(type, code, target.at(start), source.read(start, length), length);
    target.write(start, length);
  }
  return true;
}
