import { checkSeed, type Draw, draw, type SeedOptions } from "../create/seed";
import { apply } from "../dispatch/dispatch";
import { operand } from "../dispatch/operand";
import {
  type AnyArray,
  elementsOf,
  fail,
  type Plain,
  type Primitive,
  type Result,
  strict,
} from "../protocol";
import { log, log1p } from "../scalar/exponential";
import { neg, sub } from "../scalar/instructions";
import { astype } from "./convert";
import { formula } from "./formula";
import { argmax, max } from "./reduce";
import { inFloats } from "./statistics";

/** Uniform numbers that are neither 0 nor 1. They are finest near 0, which gives the shortest waits. */
const fillUniform: Draw["fill"] = (data, bits) => {
  for (let i = 0; i < data.length; i++) data[i] = Math.min(1 - (bits.next() + 0.5) / 2 ** 32, 1 - 2 ** -24);
};

const logOfWait = /* @__PURE__ */ formula("logOfWait", 1, (uniform) => log(neg(log1p(neg(uniform)))));
/** Large logits would round the noise away, so each row is first moved to 0. */
const perturbed = /* @__PURE__ */ formula("perturbed", 3, (logit, largest, noise) =>
  sub(sub(logit, largest), noise),
);

/** Passes on the largest logit of each row, unless one is not finite. */
const CHECK_LARGEST: Primitive<[AnyArray], []> = {
  name: "checkLargestLogits",
  run: (largest: AnyArray) => apply(CHECK_LARGEST, [largest], []),
  infer: ([largest]) => largest,
  host([largest]) {
    const { data } = elementsOf("categorical", largest);
    const row = data.findIndex((value) => !Number.isFinite(value));
    if (row >= 0)
      fail("bounds", "categorical", `the largest logit of row ${row} is ${data[row]}; it must be finite`);
    return astype(largest, largest.dtype);
  },
  derivative: "flat",
  batch: "stacked",
};

/**
 * Draws an index along the last axis, with the chances `softmax(logits)`, as `int32`. A logit of −Infinity is never
 * drawn. One row gives a number, as in `argmax`.
 * @example
 * toArray(categorical(dense([[0, -Infinity], [-Infinity, 0]]), { seed: 7 })); // => [0, 1]
 */
export const categorical = /* @__PURE__ */ strict(
  "categorical(logits, { seed })",
  <X extends AnyArray>(given: X, { seed }: SeedOptions = {}): Result<Plain<X>> => {
    const verb = "categorical";
    const logits = inFloats(operand(verb, given));
    const { shape, device } = logits;
    if (!shape.at(-1)) fail("shape", verb, "the logits need a last axis with at least one class");
    const uniform = draw(checkSeed(verb, seed), {
      verb,
      shape,
      dtype: "float32",
      device,
      fill: fillUniform,
    });
    const largest = CHECK_LARGEST.run(max(logits, -1, { keepDims: true }) as never) as AnyArray;
    // The class with the shortest wait, in proportion to its chance, wins: the Gumbel-max trick.
    return argmax(perturbed(logits, largest, logOfWait(uniform)) as AnyArray, -1) as never;
  },
);
