import { allocate, type Stored } from "../arrays/stored";
import type { Lease } from "../runtime/memory";
import { WORK_PER_ELEMENT } from "../runtime/runtime";
import { kernel } from "../runtime/shader";
import { findRow, foldLanes, groupsFor, type Split, splitFor } from "./rows";

function forEachClass(split: Split, statements: string): string {
  return `for (var c = lane; c < p.width; c += ${split[0]}) { let at = row * p.width + c; ${statements} }`;
}

/** The built-in's error near 1 is absolute, so there the series of `2·atanh(x / (2 + x))` takes over. */
const LOG_1P = `
fn log1p(x: f32) -> f32 {
  let s = x / (2 + x);
  let z = s * s;
  let series = 2 * s * (1 + z * (1.0 / 3 + z * (1.0 / 5 + z * (1.0 / 7 + z * (1.0 / 9 + z / 11)))));
  return select(log(1 + x), series, x < 0.7);
}`;

function rowFolds(split: Split): string {
  return (
    LOG_1P + foldLanes("rowMax", "f32", "max(a, b)", split) + foldLanes("rowSum", "vec3f", "a + b", split)
  );
}

/**
 * Declares the row's maximum `top`, the `total` of `exp(x − top)`, its `rest` beyond 1 and its `logarithm`, and the sum
 * `extras` of `extra`, which may use `shifted`. The maxima are counted apart, so that they do not round the small terms
 * away.
 */
function rowStatistics(split: Split, extra = "0"): string {
  const term = `vec3f(f32(shifted == 0), exp(shifted) - f32(shifted == 0), ${extra})`;
  return `${findRow(split)}
    var top = x[row * p.width];
    ${forEachClass(split, "top = max(top, x[at]);")}
    top = rowMax(top, thread, lane);
    var sums = vec3f();
    ${forEachClass(split, `let shifted = x[at] - top; sums += ${term};`)}
    sums = rowSum(sums, thread, lane);
    if (isSpare) { return; }
    let total = sums.x + sums.y;
    let rest = max(sums.x - 1, 0) + sums.y;
    let logarithm = log1p(rest);
    let extras = sums.z;`;
}

const softmaxKernel = /* @__PURE__ */ kernel("softmax", (logarithm: boolean, ...split: Split) => ({
  reads: { x: "f32" },
  writes: { out: "f32" },
  params: { rows: "u32", width: "u32" },
  threads: split[1],
  declarations: rowFolds(split),
  body: `${rowStatistics(split)}
    ${forEachClass(split, `out[at] = ${logarithm ? "x[at] - top - logarithm" : "exp(x[at] - top) / total"};`)}`,
}));

/** Along the last axis of a float array. */
export function softmax(x: Stored, logarithm: boolean): Stored {
  const out = allocate(x.gpu, x.dtype, x.shape);
  const width = x.shape.at(-1) ?? 1;
  const rows = width && x.size / width;
  const split = splitFor(x.gpu, width);
  const args = { out: out.buffer, x: x.buffer, rows, width };
  x.gpu.launch(
    softmaxKernel(logarithm, ...split),
    groupsFor(rows, split),
    args,
    3 * x.size * WORK_PER_ELEMENT,
  );
  return out;
}

// The smoothed target is `hit` at the label plus `spread` everywhere. A term with no weight is left out, not
// multiplied by 0, because its logit may be −Infinity. The best class's probability may round to 1, so where that is
// the label, its slope comes from the other classes.
const crossEntropyKernel = /* @__PURE__ */ kernel(
  "crossEntropy",
  (weighted: boolean, divided: boolean, withGradient: boolean, ...split: Split) => ({
    reads: {
      x: "f32",
      labels: "i32",
      ...(weighted && { weights: "f32" }),
      ...(divided && { divisor: "f32" }),
    },
    writes: { losses: "f32", ...(withGradient && { gradient: "f32" }) },
    params: { rows: "u32", width: "u32", hit: "f32", spread: "f32", spreadTotal: "f32" },
    threads: split[1],
    declarations: `${rowFolds(split)}
      fn weight(c: u32) -> f32 { return ${weighted ? "weights[c]" : "1"}; }
      fn weigh(share: f32, value: f32) -> f32 { return select(share * value, 0, share == 0); }`,
    body: `${rowStatistics(split, "weigh(p.spread * weight(c), shifted)")}
      let counts = labels[row] >= 0;
      let label = u32(max(labels[row], 0));
      let scale = ${divided ? "select(1 / divisor[0], 0, divisor[0] == 0)" : "1.0"};
      let hit = p.hit * weight(label);
      let mass = hit + p.spreadTotal;
      if (lane == 0) {
        let loss = weigh(mass, logarithm) - weigh(hit, x[row * p.width + label] - top) - extras;
        losses[row] = select(0, weigh(scale, loss), counts);
      }
      ${
        withGradient
          ? forEachClass(
              split,
              `let wanted = select(0, hit, c == label) + p.spread * weight(c);
              let usual = weigh(mass, exp(x[at] - top) / total) - wanted;
              let sure = p.spreadTotal - p.spread * weight(c) - weigh(mass, rest / total);
              gradient[at] = select(0, weigh(scale, select(usual, sure, c == label && x[at] == top)), counts);`,
            )
          : ""
      }`,
  }),
);

/** A one-hot target, with its shares divided by the batch's total weight unless only the device knows that `divisor`. */
export interface LabelledRows {
  readonly labels: Lease;
  readonly weights: Lease | undefined;
  readonly divisor: Lease | undefined;
  readonly hit: number;
  readonly spread: number;
  /** `spread` times the sum of the class weights. */
  readonly spreadTotal: number;
}

/** Each row's share of the loss, and in the same pass the gradient, if it is given somewhere to go. */
export function crossEntropyRows(x: Stored, target: LabelledRows, gradient: Stored | undefined): Stored {
  const losses = allocate(x.gpu, x.dtype, x.shape.slice(0, -1));
  const width = x.shape[x.shape.length - 1];
  const split = splitFor(x.gpu, width);
  const rows = losses.size;
  const args = { ...target, x: x.buffer, losses: losses.buffer, gradient: gradient?.buffer, rows, width };
  x.gpu.launch(
    crossEntropyKernel(!!target.weights, !!target.divisor, !!gradient, ...split),
    groupsFor(rows, split),
    args,
    3 * x.size * WORK_PER_ELEMENT,
  );
  return losses;
}
