// Running sums, running products, and the recurrence `y[i] = factors[i]·y[i − 1] + x[i]`, which contains both.
import { type DType, sizeOf } from "@structured-arrays/core/protocol";
import { allocate, type Stored, scalarType } from "../arrays/stored";
import { WORK_PER_ELEMENT } from "../runtime/runtime";
import { kernel, type ScalarType } from "../runtime/shader";
import { arithmetic, overflowOf } from "./arithmetic";

/** Short, so that neighbouring threads on the last axis still share cache lines. */
const PIECE = 16;

const STEPS = {
  sum: { first: 0, next: "plus(total, value)" },
  product: { first: 1, next: "times(total, value)" },
  recurrence: { first: 0, next: "select(factors[at] * total, 0, total == 0) + value" },
};

type Step = keyof typeof STEPS;
type Job = "total" | "scan" | "resume";

/** A thread walks one piece of an axis: for its total, or to write its running totals after those of earlier pieces. */
const scanKernel = /* @__PURE__ */ kernel(
  "scan",
  (step: Step, type: ScalarType, from: ScalarType, job: Job) => {
    const hasFactors = step === "recurrence";
    // A whole piece of a recurrence acts as one step, whose factor is the product of its own.
    const hasGain = hasFactors && job === "total";
    return {
      reads: { x: from, ...(hasFactors && { factors: type }), ...(job === "resume" && { earlier: type }) },
      writes: { out: type, ...(hasGain && { gains: type }) },
      params: { pieces: "u32", length: "u32", inner: "u32" },
      refuses: overflowOf(type),
      declarations: arithmetic(type),
      body: `
      let piece = item / p.inner % p.pieces;
      let origin = item / p.inner / p.pieces * p.length * p.inner + item % p.inner;
      var total = ${type}(${STEPS[step].first});
      var gain = ${type}(1);
      ${job === "resume" ? "if (piece > 0) { total = earlier[item - p.inner]; }" : ""}
      for (var i = piece * ${PIECE}; i < min((piece + 1) * ${PIECE}, p.length); i++) {
        let at = origin + i * p.inner;
        let value = ${type}(x[at]);
        total = ${STEPS[step].next};
        ${hasGain ? "gain *= factors[at];" : ""}
        ${job === "total" ? "" : "out[at] = total;"}
      }
      ${job === "total" ? "out[item] = total;" : ""}
      ${hasGain ? "gains[item] = gain;" : ""}`,
    };
  },
);

/** Along one axis. The `factors` of a recurrence have the shape of `x` and the result's dtype. */
export function scan(step: Step, x: Stored, axis: number, dtype: DType, factors?: Stored): Stored {
  const { gpu, shape } = x;
  const length = shape[axis];
  const pieces = Math.ceil(length / PIECE);
  const perPiece = shape.with(axis, pieces);
  const gains = factors && allocate(gpu, dtype, perPiece);
  const run = (job: Job, earlier?: Stored) => {
    const out = allocate(gpu, dtype, job === "total" ? perPiece : shape);
    const args = {
      out: out.buffer,
      x: x.buffer,
      factors: factors?.buffer,
      gains: gains?.buffer,
      earlier: earlier?.buffer,
      pieces,
      length,
      inner: sizeOf(shape, axis + 1),
    };
    const shader = scanKernel(step, scalarType(dtype), scalarType(x.dtype), job);
    gpu.launch(shader, sizeOf(perPiece), args, x.size * WORK_PER_ELEMENT);
    return out;
  };
  return pieces > 1 ? run("resume", scan(step, run("total"), axis, dtype, gains)) : run("scan");
}
