// The rules that write to an array of the caller's.
import { type AnyArray, type StepRule, sameShape } from "@structured-arrays/core/protocol";
import { addEntries, hasStructuralZeros, patternedOf, storedOf, stridedOf } from "../arrays/forms";
import { asRows } from "../arrays/patterns";
import { Flipped, Stored } from "../arrays/stored";
import { copy } from "../kernels/elementwise";
import { assign } from "../kernels/move";
import { canJoin, type DenseStep, type Gradient, stepInPlace, stepTogether } from "../kernels/optimise";
import type { Runtime } from "../runtime/runtime";
import type { DeviceRule } from "./rule";

/** Every write to a caller's array starts here, and is counted. */
export function checkWritable(gpu: Runtime, x: AnyArray): Stored {
  gpu.writes++;
  if (x instanceof Stored && x.kind === "gpu") return x;
  return gpu.refuse("device", `cannot write to a ${x.kind} array here; use a dense array on the GPU`);
}

export const accumulate: DeviceRule<"accumulate"> = (gpu, [given, x, scale]) => {
  const dst = checkWritable(gpu, given);
  if (hasStructuralZeros(x)) return addEntries(dst, x, scale);
  const term = stridedOf(gpu, x);
  const isReady = term instanceof Stored && term.buffer !== dst.buffer && sameShape(term.shape, dst.shape);
  assign(dst, isReady ? term : copy(term, dst.dtype, dst.shape), scale);
  return dst;
};

function checkState(gpu: Runtime, x: AnyArray): Stored {
  if (x.dtype !== "float32") gpu.refuse("dtype", `cannot update ${x.dtype} values; use float32`);
  return checkWritable(gpu, x);
}

/** The gradient with its pattern, if it has one, and never in the parameter's own buffer. */
function gradientFor(
  { gpu, buffer, shape }: Stored,
  gradient: AnyArray,
  { storedRowsOnly, wholeRows }: StepRule,
): Gradient {
  // The rows of a transposed `rowSparse` gradient are its columns, so it goes entry by entry if it must.
  const isFlipped = gradient instanceof Flipped;
  if (hasStructuralZeros(gradient) && (storedRowsOnly || !isFlipped)) {
    const entries = patternedOf(gpu, gradient);
    const stored = wholeRows && !isFlipped && shape.length > 0 ? asRows(entries) : entries;
    return stored.withValues(storedOf(gpu, stored.values, "float32"));
  }
  const values = storedOf(gpu, gradient, "float32");
  return values.buffer === buffer ? copy(values) : values;
}

export const optimiserStep: DeviceRule<"optimiserStep"> = (gpu, [first, steps]) => {
  const waiting: DenseStep[] = [];
  const launch = () => stepTogether(waiting.splice(0));
  for (const { param, gradient, moments, rule, done } of steps) {
    const arrays = [param, ...moments].map((x) => checkState(gpu, x));
    if (gradient instanceof Stored && gradient.dtype === "float32" && gradient.buffer !== arrays[0].buffer) {
      const step = { rule, arrays, gradient, done };
      if (!canJoin(waiting, step)) launch();
      waiting.push(step);
      continue;
    }
    launch();
    // Each leaf frees its temporaries for the next.
    gpu.memory.scope(() => {
      if (rule.scale !== undefined && hasStructuralZeros(gradient))
        addEntries(arrays[0], gradient, rule.scale);
      else stepInPlace(rule, arrays, gradientFor(arrays[0], gradient, rule));
    });
    done();
  }
  launch();
  return first as Stored;
};
