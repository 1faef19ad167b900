// The product as one dot product for each element of the result. It serves results that would leave most of a tile
// empty, such as vectors and stacks of small matrices, and integers, which it checks for overflow.
import { kernel, type ScalarType } from "../runtime/shader";
import { arithmetic, overflowOf } from "./arithmetic";
import { LAYERS, PRODUCT_PARAMS } from "./product-layers";
import { findRow, foldLanes, type Split } from "./rows";

export const dotsKernel = /* @__PURE__ */ kernel("dotProducts", (type: ScalarType, ...split: Split) => ({
  reads: { a: type, b: type },
  writes: { out: type },
  params: { ...PRODUCT_PARAMS, rows: "u32" },
  threads: split[1],
  refuses: overflowOf(type),
  declarations: LAYERS + arithmetic(type) + foldLanes("together", type, "plus(a, b)", split),
  body: `${findRow(split)}
    let layer = row / p.n / p.m;
    let aAt = aStart(layer) + row / p.n % p.m * p.aFree;
    let bAt = bStart(layer) + row % p.n * p.bFree;
    let first = layer % p.parts * p.span;
    let end = min(first + p.span, p.k);
    var total = ${type}();
    for (var k = first + lane; k < end; k += ${split[0]}) {
      total = plus(total, times(a[aAt + k * p.aInner], b[bAt + k * p.bInner]));
    }
    total = together(total, thread, lane);
    if (lane == 0 && !isSpare) { out[outStart(layer) + row / p.n % p.m * p.outFree + row % p.n] = total; }`,
}));
