import type { AdamSettings, SgdSettings } from "@structured-arrays/core/protocol";
import { keyTable, Patterned } from "../arrays/patterned";
import type { Stored } from "../arrays/stored";
import type { Lease } from "../runtime/memory";
import type { Arguments } from "../runtime/runtime";
import { kernel, lanesFor, type ParamType, vectorOf } from "../runtime/shader";

/** How a thread finds its place `at` in the parameter, and the gradient `g` there, given the table `rows`. */
const COVERAGE = {
  dense: "let at = item; let g = gradient[item];",
  storedRows: "let at = rows[item / p.width] * p.width + item % p.width; let g = gradient[item];",
  allRows: `
    let at = item;
    let slot = rows[item / p.width];
    var g = V();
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

const UPDATES = {
  sgd: { state: [], body: "param[at] -= p.rate * (g + p.decay * param[at]);" },
  momentum: {
    state: ["velocity"],
    body: `
      let v = p.beta1 * velocity[at] + (g + p.decay * param[at]);
      velocity[at] = v;
      param[at] -= p.rate * v;`,
  },
  adam: {
    state: ["mean", "variance"],
    body: `
      let m = p.beta1 * mean[at] + p.rest1 * g;
      let v = p.beta2 * variance[at] + p.rest2 * g * g;
      mean[at] = m;
      variance[at] = v;
      param[at] -= p.rate * (m * p.boost1 / (sqrt(v * p.boost2) + p.epsilon) + p.decay * param[at]);`,
  },
};

const SETTINGS = ["rate", "decay", "beta1", "beta2", "rest1", "rest2", "boost1", "boost2", "epsilon"];

const stepKernel = /* @__PURE__ */ kernel(
  "step",
  (update: keyof typeof UPDATES, coverage: keyof typeof COVERAGE, lanes: number) => {
    const { state, body } = UPDATES[update];
    const params: Record<string, ParamType> = { width: "u32", count: "u32" };
    for (const name of SETTINGS) if (body.includes(`p.${name}`)) params[name] = "f32";
    return {
      reads: { gradient: "V", ...(coverage !== "dense" && { rows: "u32" }) },
      writes: Object.fromEntries(["param", ...state].map((name) => [name, "V"])),
      params,
      updates: true,
      declarations: `alias V = ${vectorOf("f32", lanes)};`,
      body: COVERAGE[coverage] + body,
    };
  },
);

/** A float32 gradient: dense, or with a pattern, whose keys the kernels take as rows. */
export type Gradient = Stored | Patterned;

function step(
  update: keyof typeof UPDATES,
  param: Stored,
  g: Gradient,
  storedOnly: boolean,
  args: Arguments,
) {
  args.param = param.buffer;
  args.gradient = g.buffer;
  if (!(g instanceof Patterned)) {
    param.gpu.launch(stepKernel(update, "dense", 4), Math.ceil(param.size / 4), args);
    return;
  }
  const lanes = lanesFor(g.pattern.width);
  args.rows = storedOnly ? keyTable(g.pattern) : slotsOf(g, param.size && param.size / g.pattern.width);
  args.count = g.pattern.keys.length;
  args.width = g.pattern.width / lanes;
  const shader = stepKernel(update, storedOnly ? "storedRows" : "allRows", lanes);
  param.gpu.launch(shader, (storedOnly ? g.values : param).size / lanes, args);
}

export function sgdUpdate(
  param: Stored,
  g: Gradient,
  velocity: Stored | undefined,
  settings: SgdSettings,
): void {
  const { learningRate: rate, momentum: beta1, weightDecay: decay } = settings;
  const args = { velocity: velocity?.buffer, rate, beta1, decay };
  step(velocity ? "momentum" : "sgd", param, g, false, args);
}

export function adamUpdate(
  param: Stored,
  g: Gradient,
  mean: Stored,
  variance: Stored,
  settings: AdamSettings,
): void {
  const { beta1, beta2, epsilon } = settings;
  // The complements are taken here, in float64: 1 − 0.999 in float32 has only four digits right.
  step("adam", param, g, settings.storedRowsOnly, {
    mean: mean.buffer,
    variance: variance.buffer,
    rate: settings.learningRate,
    decay: settings.weightDecay,
    beta1,
    beta2,
    rest1: 1 - beta1,
    rest2: 1 - beta2,
    boost1: 1 / (1 - beta1 ** settings.step),
    boost2: 1 / (1 - beta2 ** settings.step),
    epsilon,
  });
}
