// The product for software adapters, where a barrier costs more than the loads that it saves, and compiling is
// slow. Each thread reads memory directly for a square block of the result, and one shader takes every layout.
import { kernel, type ScalarType, unroll } from "../runtime/shader";

export const BLOCK = 8;

/** It takes the parameters of the tiled product, and each operand's strides on its free and inner axes. */
export const directKernel = /* @__PURE__ */ kernel("directProduct", (type: ScalarType) => {
  const each = (line: (i: number) => string) => unroll(BLOCK, line);
  const names = "m n k parts span aStep bStep aFree aInner bFree bInner".split(" ");
  return {
    reads: { a: type, b: type },
    writes: { out: type },
    params: Object.fromEntries(names.map((name) => [name, "u32"])),
    body: `
      let blocksAcross = (p.n + ${BLOCK - 1}) / ${BLOCK};
      let blocksDown = (p.m + ${BLOCK - 1}) / ${BLOCK};
      let layer = item / blocksAcross / blocksDown;
      let top = item / blocksAcross % blocksDown * ${BLOCK};
      let left = item % blocksAcross * ${BLOCK};
      ${each((i) => `let aAt${i} = layer / p.parts * p.aStep + min(top + ${i}, p.m - 1) * p.aFree;`)}
      ${each((j) => `let bAt${j} = layer / p.parts * p.bStep + min(left + ${j}, p.n - 1) * p.bFree;`)}
      var sums: array<${type}, ${BLOCK * BLOCK}>;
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
          out[(layer * p.m + top + i) * p.n + left + j] = sums[i * ${BLOCK} + j];
        }
      }`,
  };
});
