// The product for software adapters, where a barrier costs more than the loads that it saves, and compiling is
// slow. Each thread reads memory directly for a square block of the result, and one shader takes every layout.
import { kernel, unroll } from "../runtime/shader";
import { LAYERS, PRODUCT_PARAMS } from "./product-layers";

export const BLOCK = 8;

export const directKernel = /* @__PURE__ */ kernel("directProduct", () => {
  const each = (line: (i: number) => string) => unroll(BLOCK, line);
  return {
    reads: { a: "f32", b: "f32" },
    writes: { out: "f32" },
    params: PRODUCT_PARAMS,
    declarations: LAYERS,
    body: `
      let blocksAcross = (p.n + ${BLOCK - 1}) / ${BLOCK};
      let blocksDown = (p.m + ${BLOCK - 1}) / ${BLOCK};
      let layer = item / blocksAcross / blocksDown;
      let top = item / blocksAcross % blocksDown * ${BLOCK};
      let left = item % blocksAcross * ${BLOCK};
      ${each((i) => `let aAt${i} = aStart(layer) + min(top + ${i}, p.m - 1) * p.aFree;`)}
      ${each((j) => `let bAt${j} = bStart(layer) + min(left + ${j}, p.n - 1) * p.bFree;`)}
      var sums: array<f32, ${BLOCK * BLOCK}>;
      let aInner = p.aInner;
      let bInner = p.bInner;
      let first = layer % p.parts * p.span;
      let end = min(first + p.span, p.k);
      for (var k = first; k < end; k++) {
        ${each((i) => `let a${i} = a[aAt${i} + k * aInner]; let b${i} = b[bAt${i} + k * bInner];`)}
        ${each((i) => each((j) => `sums[${i * BLOCK + j}] += a${i} * b${j};`))}
      }
      for (var i = 0u; i < min(${BLOCK}, p.m - top); i++) {
        for (var j = 0u; j < min(${BLOCK}, p.n - left); j++) {
          out[outStart(layer) + (top + i) * p.outFree + left + j] = sums[i * ${BLOCK} + j];
        }
      }`,
  };
});
