// `strict` would cost as much as the quickest calls. Those declare one parameter too many, and come here if it is given.
import { checkArgumentCount, strict } from "@structured-arrays/core/protocol";

/** For a function of one operand, which may also be the callback of `xs.map`. */
export function callStrictly(verb: string, f: (a: never) => unknown, ...args: unknown[]): unknown {
  return strict(`${verb}(a, out)`, f as (...args: unknown[]) => unknown)(...args);
}

/** For a function of two operands. */
export function refuseExtra(verb: string, extra: unknown): void {
  checkArgumentCount(`${verb}(a, b, out)`, [0, 0, 0, extra], 3);
}
