// Determinants, inverses, solutions and Cholesky factors of stacks of small matrices. One thread has a matrix to itself.
import { type Shape, sizeOf } from "@structured-arrays/core/protocol";
import { input } from "@structured-arrays/core/scalar";
import { allocate, type Stored } from "../arrays/stored";
import type { Fault } from "../runtime/faults";
import { WORK_PER_ELEMENT } from "../runtime/runtime";
import { kernel, unroll } from "../runtime/shader";
import { FLOAT_BITS } from "./float-bits";
import { Formula, type Program } from "./formula";
import { choleskyFactor, determinant, inverse, type Matrix, type Outcome, solution } from "./small-formulas";

/** The code is straight-line, and grows with the cube of the order. */
export const LARGEST_ORDER = 8;

const SINGULAR: Fault = {
  code: "singular",
  problem: "a matrix is singular, to within float32 rounding; remove the dependence or regularise it",
};
const INDEFINITE: Fault = {
  code: "notPositiveDefinite",
  problem: "a matrix is not positive definite, to within float32 rounding; add to its diagonal",
};

/** The work of one thread: its formulas, the WGSL of their inputs, and where each of their results goes. */
interface Task {
  readonly outcome: Outcome;
  readonly fault?: Fault;
  /** Whether it reads right-hand sides, as `b`. */
  readonly hasSides?: boolean;
  readonly inputs: readonly string[];
  readonly place: (element: number) => string;
}

const listOf = <T>(length: number, f: (i: number) => T) => Array.from({ length }, (_, i) => f(i));
const matrixOf = (n: number): Matrix => listOf(n, (i) => listOf(n, (j) => input(i * n + j)));

function forEachMatrix(f: (a: Matrix) => Outcome, fault?: Fault) {
  return (n: number): Task => {
    const outcome = f(matrixOf(n));
    const inputs = listOf(n * n, (i) => `a[item * ${n * n} + ${i}]`);
    return {
      outcome,
      inputs,
      place: (i) => `item * ${outcome.elements.length} + ${i}`,
      ...(fault && { fault }),
    };
  };
}

const TASKS = {
  det: /* @__PURE__ */ forEachMatrix(determinant),
  inv: /* @__PURE__ */ forEachMatrix(inverse, SINGULAR),
  cholesky: /* @__PURE__ */ forEachMatrix(choleskyFactor, INDEFINITE),
  /** A thread takes one column of the right-hand sides. */
  solve(n: number): Task {
    const column = (step: string, i: number) =>
      `item / p.columns * ${step} + ${i} * p.columns + item % p.columns`;
    const side = listOf(n, (i) => input(n * n + i));
    return {
      outcome: solution(matrixOf(n), side),
      fault: SINGULAR,
      hasSides: true,
      inputs: [
        ...listOf(n * n, (i) => `a[item / p.columns * p.aStep + ${i}]`),
        ...listOf(n, (i) => `b[${column("p.bStep", i)}]`),
      ],
      place: (i) => column(`${n} * p.columns`, i),
    };
  },
  /** A thread takes the determinant without one row and one column. It exists where the inverse does not. */
  minors(n: number): Task {
    const skipping = (i: number, skipped: string) => `(${i} + u32(${i} >= ${skipped}))`;
    const element = (i: number, j: number) =>
      `a[(item / ${n * n} * ${n} + ${skipping(i, `item / ${n} % ${n}`)}) * ${n} + ${skipping(j, `item % ${n}`)}]`;
    const inputs = listOf(n - 1, (i) => listOf(n - 1, (j) => element(i, j))).flat();
    return { outcome: determinant(matrixOf(n - 1)), inputs, place: () => "item" };
  },
};

/** Formulas work on four lanes, so each element fills them all, and the first is kept. */
const smallKernel = /* @__PURE__ */ kernel("smallMatrices", (name: keyof typeof TASKS, n: number) => {
  const { outcome, fault, hasSides, inputs, place } = TASKS[name](n);
  const roots = [...outcome.elements, ...(outcome.holds ? [outcome.holds] : [])];
  const { declarations, statements, results } = new Formula(roots).programFor(
    "float32",
    roots.map(() => "float32"),
  ) as Program;
  return {
    reads: { a: "f32", ...(hasSides && { b: "f32" }) },
    writes: { out: "f32" },
    params: { columns: "u32", aStep: "u32", bStep: "u32" },
    refuses: fault,
    declarations: `alias V = vec4f; ${FLOAT_BITS} ${declarations.join("")}`,
    body: `${inputs.map((element, i) => `let x${i} = V(${element});`).join("\n")}
      ${statements}
      ${unroll(outcome.elements.length, (i) => `out[${place(i)}] = ${results[i]}.x;`)}
      ${fault ? `if (${results.at(-1)}.x == 0) { refuse(); }` : ""}`,
  };
});

/** A new array of this shape, from the float32 matrices in `a`. Each of `a` and `b` has one item, or all. */
export function forSmallMatrices(name: keyof typeof TASKS, shape: Shape, a: Stored, b?: Stored): Stored {
  const out = allocate(a.gpu, "float32", shape);
  if (out.size === 0) return out;
  const n = a.shape[a.shape.length - 1];
  const stepOf = (x: Stored) => (sizeOf(x.shape.slice(0, -2)) === 1 ? 0 : sizeOf(x.shape.slice(-2)));
  const count = out.size / { det: 1, minors: 1, solve: n, inv: n * n, cholesky: n * n }[name];
  const args = {
    out: out.buffer,
    a: a.buffer,
    aStep: stepOf(a),
    b: b?.buffer,
    bStep: b && stepOf(b),
    columns: b?.shape.at(-1),
  };
  a.gpu.launch(smallKernel(name, n), count, args, count * n ** 3 * WORK_PER_ELEMENT);
  return out;
}
