import type { StepRule } from "@structured-arrays/core/protocol";
import { keyTable, Patterned } from "../arrays/patterned";
import type { Stored } from "../arrays/stored";
import type { Lease } from "../runtime/memory";
import type { Arguments } from "../runtime/runtime";
import { kernel, lanesFor, type ParamType, unroll, vectorOf } from "../runtime/shader";
import { FLOAT_BITS } from "./float-bits";
import { Formula, type Program } from "./formula";

/** How a thread finds its place `at` in the parameter, and the element `g` of the gradient there, given the table `rows`. */
const COVERAGE = {
  dense: (gradient: string) => `let at = item; let g = ${gradient}[item];`,
  storedRows: (gradient: string) =>
    `let at = rows[item / p.width] * p.width + item % p.width; let g = ${gradient}[item];`,
  allRows: (gradient: string) => `
    let at = item;
    let slot = rows[item / p.width];
    var g = Held();
    if (slot < p.count) { g = ${gradient}[slot * p.width + item % p.width]; }`,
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

/** The names of one parameter's arguments, by its place in a dispatch. */
function namesOf(leaf: number, arrays: number, settings: number) {
  const numbered = (name: string, length: number) => Array.from({ length }, (_, i) => `${name}${leaf}_${i}`);
  return {
    gradient: `gradient${leaf}`,
    end: `end${leaf}`,
    arrays: numbered("array", arrays),
    settings: numbered("setting", settings),
  };
}

/**
 * A thread steps the same place in each parameter. Formulas work on four lanes, so an element that is `Held` alone fills
 * them all, and the first is kept.
 */
const stepKernel = /* @__PURE__ */ kernel(
  "step",
  (
    program: Program,
    settingCount: number,
    coverage: keyof typeof COVERAGE,
    lanes: number,
    leaves: number,
  ) => {
    const reads: Record<string, string> = coverage === "dense" ? {} : { rows: "u32" };
    const writes: Record<string, string> = {};
    const params: Record<string, ParamType> = { width: "u32", count: "u32" };
    const body = unroll(leaves, (leaf) => {
      const { gradient, end, arrays, settings } = namesOf(leaf, program.results.length, settingCount);
      reads[gradient] = "Held";
      params[end] = "u32";
      for (const array of arrays) writes[array] = "Held";
      for (const setting of settings) params[setting] = "f32";
      const inputs = [
        "g",
        ...arrays.map((array) => `${array}[at]`),
        ...settings.map((setting) => `p.${setting}`),
      ];
      return `if (item < p.${end}) {
        ${COVERAGE[coverage](gradient)}
        ${unroll(inputs.length, (i) => `let x${i} = V(${inputs[i]});`)}
        ${program.statements}
        ${unroll(arrays.length, (i) => `${arrays[i]}[at] = ${program.results[i]}${lanes === 1 ? ".x" : ""};`)}
      }`;
    });
    const declarations = `alias V = vec4f; alias Held = ${vectorOf("f32", lanes)}; ${FLOAT_BITS} ${program.declarations.join("")}`;
    return { reads, writes, params, updates: true, declarations, body };
  },
);

/** Each number of parameters in a dispatch is a shader of its own. */
const MOST_LEAVES = 4;

const compiled = /* @__PURE__ */ new WeakMap<
  StepRule["formulas"],
  { program: Program; names: ReturnType<typeof namesOf>[] }
>();

function compile({ formulas, settings }: StepRule) {
  let known = compiled.get(formulas);
  if (!known) {
    const program = new Formula(formulas).programFor(
      "float32",
      formulas.map(() => "float32"),
    ) as Program;
    const names = Array.from({ length: MOST_LEAVES }, (_, leaf) =>
      namesOf(leaf, formulas.length, settings.length),
    );
    known = { program, names };
    compiled.set(formulas, known);
  }
  return known;
}

/** A float32 gradient: dense, or with a pattern, whose keys the kernels take as rows. */
export type Gradient = Stored | Patterned;

interface Step<G extends Gradient> {
  readonly rule: StepRule;
  /** A parameter and its moments. */
  readonly arrays: readonly Stored[];
  readonly gradient: G;
}

export interface DenseStep extends Step<Stored> {
  done?(): void;
}

function bind(args: Arguments, leaf: number, { rule, arrays, gradient }: Step<Gradient>, end: number): void {
  const names = compile(rule).names[leaf];
  args[names.gradient] = gradient.buffer;
  args[names.end] = end;
  for (let i = 0; i < arrays.length; i++) args[names.arrays[i]] = arrays[i].buffer;
  for (let i = 0; i < rule.settings.length; i++) args[names.settings[i]] = rule.settings[i];
}

/** Whether a step can share a dispatch with these. No buffer that one of them writes may be bound twice. */
export function canJoin(steps: readonly DenseStep[], { rule, arrays, gradient }: DenseStep): boolean {
  const meets = ({ arrays: [param], gradient: other }: DenseStep) =>
    [gradient.buffer, arrays[0].buffer].includes(param.buffer) || other.buffer === arrays[0].buffer;
  return (
    steps.length < Math.min(MOST_LEAVES, Math.floor(gradient.gpu.mostBuffers / (arrays.length + 1))) &&
    steps.every((step) => step.rule.formulas === rule.formulas && !meets(step))
  );
}

/** Takes the steps in one dispatch. */
export function stepTogether(steps: readonly DenseStep[]): void {
  if (steps.length === 0) return;
  const [{ rule, gradient }] = steps;
  const args: Arguments = {};
  const ends = steps.map(({ arrays }) => Math.ceil(arrays[0].size / 4));
  for (const [leaf, step] of steps.entries()) bind(args, leaf, step, ends[leaf]);
  const shader = stepKernel(compile(rule).program, rule.settings.length, "dense", 4, steps.length);
  gradient.gpu.launch(shader, Math.max(...ends), args);
  for (const step of steps) step.done?.();
}

/** Steps `arrays`, which are a parameter and its moments. */
export function stepInPlace(rule: StepRule, arrays: readonly Stored[], gradient: Gradient): void {
  if (!(gradient instanceof Patterned)) {
    stepTogether([{ rule, arrays, gradient }]);
    return;
  }
  const [[{ gpu, size }], { pattern }, { storedRowsOnly }] = [arrays, gradient, rule];
  const lanes = lanesFor(pattern.width);
  const rows = storedRowsOnly ? keyTable(pattern) : slotsOf(gradient, size && size / pattern.width);
  const args: Arguments = { rows, count: pattern.keys.length, width: pattern.width / lanes };
  const end = (storedRowsOnly ? gradient.values.size : size) / lanes;
  bind(args, 0, { rule, arrays, gradient }, end);
  const coverage = storedRowsOnly ? "storedRows" : "allRows";
  gpu.launch(stepKernel(compile(rule).program, rule.settings.length, coverage, lanes, 1), end, args);
}
