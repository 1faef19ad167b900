import type { StepRule } from "@structured-arrays/core/protocol";
import { keyTable, Patterned } from "../arrays/patterned";
import type { Stored } from "../arrays/stored";
import type { Lease } from "../runtime/memory";
import type { Arguments } from "../runtime/runtime";
import { kernel, lanesFor, type ParamType, unroll, vectorOf } from "../runtime/shader";
import { FLOAT_BITS } from "./float-bits";
import { Formula, type Program } from "./formula";

/** How a thread finds its place `at` in the parameter, and the gradient `g` there, given the table `rows`. */
const COVERAGE = {
  dense: "let at = item; let g = gradient[item];",
  storedRows: "let at = rows[item / p.width] * p.width + item % p.width; let g = gradient[item];",
  allRows: `
    let at = item;
    let slot = rows[item / p.width];
    var g = Held();
    if (slot < p.count) { g = gradient[slot * p.width + item % p.width]; }`,
};

/** Searches the sorted keys for each row of the parameter, and gives `count` for one that is not stored. */
const slotKernel = /* @__PURE__ */ kernel("slots", () => ({
  reads: { keys: "u32" },
  writes: { slots: "u32" },
  params: { count: "u32" },
  body: `
    var low = 0u;
    for (var high = p.count; low < high;) {
      let middle = (low + high) / 2;
      if (keys[middle] < item) { low = middle + 1; } else { high = middle; }
    }
    if (low < p.count && keys[low] != item) { low = p.count; }
    slots[item] = low;`,
}));

/** Where each row lies in the gradient's values. It spares a dense gradient, and is made on the device. */
function slotsOf({ gpu, pattern }: Patterned, rows: number): Lease {
  const slots = gpu.allocate(rows);
  gpu.launch(slotKernel(), rows, { keys: keyTable(pattern), slots, count: pattern.keys.length });
  return slots;
}

/** Formulas work on four lanes, so an element that is `Held` alone fills them all, and the first is kept. */
const stepKernel = /* @__PURE__ */ kernel(
  "step",
  (program: Program, settings: number, coverage: keyof typeof COVERAGE, lanes: number) => {
    const arrays = program.results.length;
    const params: Record<string, ParamType> = { width: "u32", count: "u32" };
    for (let i = 0; i < settings; i++) params[`setting${i}`] = "f32";
    return {
      reads: { gradient: "Held", ...(coverage !== "dense" && { rows: "u32" }) },
      writes: Object.fromEntries(program.results.map((_, i) => [`array${i}`, "Held"])),
      params,
      updates: true,
      declarations: `alias V = vec4f; alias Held = ${vectorOf("f32", lanes)}; ${FLOAT_BITS} ${program.declarations.join("")}`,
      body: `${COVERAGE[coverage]}
        let x0 = V(g);
        ${unroll(arrays, (i) => `let x${1 + i} = V(array${i}[at]);`)}
        ${unroll(settings, (i) => `let x${1 + arrays + i} = V(p.setting${i});`)}
        ${program.statements}
        ${unroll(arrays, (i) => `array${i}[at] = ${program.results[i]}${lanes === 1 ? ".x" : ""};`)}`,
    };
  },
);

const programs = /* @__PURE__ */ new WeakMap<StepRule["formulas"], Program | undefined>();

/** A float32 gradient: dense, or with a pattern, whose keys the kernels take as rows. */
export type Gradient = Stored | Patterned;

/** Steps `arrays`, which are a parameter and its moments. */
export function stepInPlace(
  { formulas, settings, storedRowsOnly }: StepRule,
  arrays: readonly Stored[],
  g: Gradient,
): void {
  const [{ gpu, size }] = arrays;
  const dtypes = arrays.map(({ dtype }) => dtype);
  if (!programs.has(formulas)) programs.set(formulas, new Formula(formulas).programFor("float32", dtypes));
  const program = programs.get(formulas) as Program;
  const args: Arguments = { gradient: g.buffer };
  for (const [i, { buffer }] of arrays.entries()) args[`array${i}`] = buffer;
  for (const [i, setting] of settings.entries()) args[`setting${i}`] = setting;
  if (!(g instanceof Patterned)) {
    gpu.launch(stepKernel(program, settings.length, "dense", 4), Math.ceil(size / 4), args);
    return;
  }
  const lanes = lanesFor(g.pattern.width);
  args.rows = storedRowsOnly ? keyTable(g.pattern) : slotsOf(g, size && size / g.pattern.width);
  args.count = g.pattern.keys.length;
  args.width = g.pattern.width / lanes;
  const shader = stepKernel(program, settings.length, storedRowsOnly ? "storedRows" : "allRows", lanes);
  gpu.launch(shader, (storedRowsOnly ? g.values.size : size) / lanes, args);
}
