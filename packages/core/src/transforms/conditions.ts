import { type AnyArray, fail, type Operands } from "../protocol";

/**
 * JavaScript cannot trap `if (greater(a, b))`, where a traced array is simply true. But such a condition is then
 * never used again, so a traced 0-d `bool` that nothing uses gives the mistake away.
 */
export class Conditions {
  private readonly unused = new Map<unknown, string>();

  made(verb: string, x: AnyArray): void {
    if (x.dtype === "bool" && x.shape.length === 0) this.unused.set(x, verb);
  }

  used(operands: Operands): void {
    if (this.unused.size > 0) for (const x of operands) this.unused.delete(x);
  }

  check(transformation: string): void {
    for (const verb of this.unused.values()) {
      fail(
        "autodiff",
        transformation,
        `the result of ${verb} is never used; \`if\` cannot test a traced value, so use where(condition, a, b)`,
      );
    }
  }
}
