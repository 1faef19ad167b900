import { writeTo } from "../dispatch/destination";
import { operand } from "../dispatch/operand";
import { residentStorage } from "../kernels";
import { checkReadable, type Dense, type HostArray, makeDense, sizeOf, strict } from "../protocol";

/**
 * A dense copy that kernels reach without copying: for large tables and parameters. It is garbage-collected
 * like any other. This is a hint: a small array, or one for which no address space is left, is a plain copy.
 * @example
 * const table = resident(randn([10_000, 64], { seed: 1, dtype: "float32" }));
 * table.kind; // => "dense"
 */
export const resident = /* @__PURE__ */ strict("resident(x)", (x: HostArray): Dense => {
  const array = operand("resident", x);
  checkReadable("resident", array);
  const { dtype, shape } = array;
  const copy = makeDense(dtype, shape, residentStorage("resident", dtype, [sizeOf(shape)])[0]);
  writeTo("resident", copy, array);
  return copy;
});
