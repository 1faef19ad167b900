import { type DType, sizeOf } from "@structured-arrays/core/protocol";
import { allocate, type Stored, scalarType } from "../arrays/stored";
import { WORK_PER_ELEMENT } from "../runtime/runtime";
import { kernel, type ScalarType } from "../runtime/shader";
import { arithmetic, overflowOf } from "./arithmetic";

/** Short, so that neighbouring threads on the last axis still share cache lines. */
const PIECE = 16;
const IDENTITY = { plus: 0, times: 1 };

type Join = keyof typeof IDENTITY;
type Job = "total" | "scan" | "resume";

/** A thread walks one piece of an axis: for its total, or to write its running totals after those of earlier pieces. */
const scanKernel = /* @__PURE__ */ kernel(
  "scan",
  (join: Join, type: ScalarType, from: ScalarType, job: Job) => ({
    reads: { x: from, ...(job === "resume" && { earlier: type }) },
    writes: { out: type },
    params: { pieces: "u32", length: "u32", inner: "u32" },
    refuses: overflowOf(type),
    declarations: arithmetic(type),
    body: `
    let piece = item / p.inner % p.pieces;
    let origin = item / p.inner / p.pieces * p.length * p.inner + item % p.inner;
    var total = ${type}(${IDENTITY[join]});
    ${job === "resume" ? "if (piece > 0) { total = earlier[item - p.inner]; }" : ""}
    for (var i = piece * ${PIECE}; i < min((piece + 1) * ${PIECE}, p.length); i++) {
      total = ${join}(total, ${type}(x[origin + i * p.inner]));
      ${job === "total" ? "" : "out[origin + i * p.inner] = total;"}
    }
    ${job === "total" ? "out[item] = total;" : ""}`,
  }),
);

/** The running sums or products along an axis. */
export function scan(join: Join, x: Stored, axis: number, dtype: DType): Stored {
  const length = x.shape[axis];
  const pieces = Math.ceil(length / PIECE);
  const perPiece = x.shape.with(axis, pieces);
  const run = (job: Job, earlier?: Stored) => {
    const out = allocate(x.gpu, dtype, job === "total" ? perPiece : x.shape);
    const inner = sizeOf(x.shape, axis + 1);
    const args = { out: out.buffer, x: x.buffer, earlier: earlier?.buffer, pieces, length, inner };
    const shader = scanKernel(join, scalarType(dtype), scalarType(x.dtype), job);
    x.gpu.launch(shader, sizeOf(perPiece), args, x.size * WORK_PER_ELEMENT);
    return out;
  };
  return pieces > 1 ? run("resume", scan(join, run("total"), axis, dtype)) : run("scan");
}
