// What the shaders of products share. A *layer* is one part of the inner axis for one item of the stack.
import type { ParamType } from "../runtime/shader";

/** The sizes, and for each array its offset and its strides on the two leading, the free and the inner axes. */
export const PRODUCT_PARAMS: Record<string, ParamType> = /* @__PURE__ */ Object.fromEntries(
  `m n k parts span items aOffset aOuter aStep aFree aInner bOffset bOuter bStep bFree bInner
   outOffset outOuter outStep outFree`
    .split(/\s+/)
    .map((name) => [name, "u32"]),
);

/** Declares where a layer's matrix starts in each array. */
export const LAYERS = `
fn stepsTo(layer: u32, outer: u32, step: u32) -> u32 {
  return layer / p.parts / p.items * outer + layer / p.parts % p.items * step;
}
fn aStart(layer: u32) -> u32 { return p.aOffset + stepsTo(layer, p.aOuter, p.aStep); }
fn bStart(layer: u32) -> u32 { return p.bOffset + stepsTo(layer, p.bOuter, p.bStep); }
fn outStart(layer: u32) -> u32 {
  return p.outOffset + stepsTo(layer, p.outOuter, p.outStep) + layer % p.parts * p.m * p.n;
}`;
