import type { Storage } from "../protocol/dtype";
import type { UnaryVerb } from "../protocol/verbs";
import { openMaths } from "./groups";
import { BLOCK_BYTES } from "./memory";
import { scalarUnary } from "./plain/scalar";
import { BOOL, typeIndex } from "./types";

/** In the order of `Op` in assembly/maths.ts. */
const UNARY: readonly UnaryVerb[] = ["neg", "abs", "sign", "relu", "sqrt", "exp", "log", "tanh", "sigmoid"];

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
  const target = work.port(out);
  const source = work.port(x);
  const block = BLOCK_BYTES / source.size;
  for (let start = 0; start < out.length; start += block) {
    const length = Math.min(block, out.length - start);
    work.kernels.unary(type, code, target.at(start), source.read(start, length), length);
    target.write(start, length);
  }
  return true;
}
