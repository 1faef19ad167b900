import { type DType, sizeOf } from "@structured-arrays/core/protocol";
import { allocate, type Stored, scalarType } from "../arrays/stored";
import { kernel, type ScalarType } from "../runtime/shader";

const PIECE = 64;

/** A thread walks one piece of an axis: to add it up, or to write its running sums after those of earlier pieces. */
const scanKernel = /* @__PURE__ */ kernel(
  "scan",
  (type: ScalarType, from: ScalarType, job: "total" | "scan" | "resume") => ({
    reads: { x: from, ...(job === "resume" && { earlier: type }) },
    writes: { out: type },
    params: { pieces: "u32", length: "u32", inner: "u32" },
    body: `
      let piece = item / p.inner % p.pieces;
      let origin = item / p.inner / p.pieces * p.length * p.inner + item % p.inner;
      var total = ${type}();
      ${job === "resume" ? "if (piece > 0) { total = earlier[item - p.inner]; }" : ""}
      for (var i = piece * ${PIECE}; i < min((piece + 1) * ${PIECE}, p.length); i++) {
        total += ${type}(x[origin + i * p.inner]);
        ${job === "total" ? "" : "out[origin + i * p.inner] = total;"}
      }
      ${job === "total" ? "out[item] = total;" : ""}`,
  }),
);

export function runningSum(x: Stored, axis: number, dtype: DType): Stored {
  const length = x.shape[axis];
  const pieces = Math.ceil(length / PIECE);
  const perPiece = x.shape.with(axis, pieces);
  const run = (job: "total" | "scan" | "resume", earlier?: Stored) => {
    const out = allocate(x.gpu, dtype, job === "total" ? perPiece : x.shape);
    const inner = sizeOf(x.shape, axis + 1);
    const args = { out: out.buffer, x: x.buffer, earlier: earlier?.buffer, pieces, length, inner };
    x.gpu.launch(scanKernel(scalarType(dtype), scalarType(x.dtype), job), sizeOf(perPiece), args);
    return out;
  };
  return pieces > 1 ? run("resume", runningSum(run("total"), axis, dtype)) : run("scan");
}
