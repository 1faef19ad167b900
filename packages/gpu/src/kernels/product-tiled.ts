// The tiled product. A workgroup stages panels of both operands in shared memory, while each thread keeps a
// block of the result in registers and has the next panel's loads in flight as it multiplies.
import { kernel, unroll } from "../runtime/shader";
import { LAYERS, PRODUCT_PARAMS } from "./product-layers";

/** How much of the inner axis one panel covers. */
export const PANEL = 16;

/** The rows and columns of the result that a workgroup makes. Its threads lie eight deep, with four columns each. */
export type Tile = readonly [height: number, width: number];

/**
 * The WGSL that stages one operand. Its *free* axis is the one that the result keeps. A panel holds the `vec4`s
 * as memory does, along the inner axis if `alongInner`, and is ordered so that neighbours read adjacent ones.
 */
function operand(
  name: string,
  free: string,
  alongInner: boolean,
  aligned: boolean,
  side: number,
  threads: number,
) {
  const vectors = (side * PANEL) / 4;
  const [lines, lineEnd, width] = alongInner
    ? [free, "end", `p.${name}Free`]
    : ["end", free, `p.${name}Inner`];
  const perLine = (alongInner ? PANEL : side) / 4;
  const [line, column] = [`v / ${perLine}`, `v % ${perLine}`];
  const lane = (i: number) => `if (column + ${i} < ${lineEnd}) { value[${i}] = ${name}[at + ${i}]; }`;
  // A spare `vec4` in each row spreads the threads that stage neighbouring lines over the banks of shared memory.
  const pitch = side / 4 + +alongInner;
  const slot = alongInner ? `(${line} % 4 * ${perLine} + ${column}) * ${pitch} + ${line} / 4` : "v";
  const rowOf = (j: number) => (alongInner ? `(${j * perLine} + quad)` : `(quad * 4 + ${j})`);
  const each = (statement: (i: number, v: string) => string) =>
    unroll(vectors / threads, (i) => statement(i, `thread + ${i * threads}`));
  return {
    declarations: `
var<workgroup> ${name}Panel: array<V, ${PANEL * pitch}>;
fn ${name}Load(v: u32, base: u32, corner: u32, start: u32, end: u32) -> V {
  let line = ${alongInner ? "corner" : "start"} + ${line};
  let column = ${alongInner ? "start" : "corner"} + ${column} * 4;
  let at = base + line * ${width} + column;
  var value = V();
  if (line < ${lines}) {
    ${aligned ? `if (column < ${lineEnd}) { value = ${name}[at / 4]; }` : unroll(4, lane)}
  }
  return value;
}
fn ${name}Stage(v: u32, value: V) { ${name}Panel[${slot}] = value; }`,
    registers: each((i) => `var ${name}Next${i}: V;`),
    load: (start: string) =>
      each((i, v) => `${name}Next${i} = ${name}Load(${v}, ${name}Base, ${name}Corner, ${start}, end);`),
    stage: each((i, v) => `${name}Stage(${v}, ${name}Next${i});`),
    /** Declares `block0` to `block3`: four free positions by four inner ones. */
    read: (block: string, at: string) =>
      unroll(4, (j) => `let ${block}${j} = ${name}Panel[${rowOf(j)} * ${pitch} + ${at}];`),
    element: (block: string, position: number, inner: number) =>
      alongInner ? `${block}${position}[${inner}]` : `${block}${inner}[${position}]`,
  };
}

/** Items of a batch, and parts of a split inner axis, each get their own `[m, n]` of `out`. */
export const tiledKernel = /* @__PURE__ */ kernel(
  "tiledProduct",
  (
    tile: Tile,
    aFlipped: boolean,
    bFlipped: boolean,
    aAligned: boolean,
    bAligned: boolean,
    outAligned: boolean,
  ) => {
    const [height, width] = tile;
    const [threads, blocks] = [2 * width, height / 32];
    const a = operand("a", "p.m", !aFlipped, aAligned, height, threads);
    const b = operand("b", "p.n", bFlipped, bAligned, width, threads);
    const rowOfB = (k: number) => `let right${k} = V(${unroll(4, (j) => b.element("bBlock", j, k), ", ")});`;
    const multiply = (block: number) => `{
      ${a.read("aBlock", `down * ${blocks} + ${block}`)}
      ${unroll(4, (k) => unroll(4, (i) => `sum${block * 4 + i} += ${a.element("aBlock", i, k)} * right${k};`))}
    }`;
    const storeLane = (j: number) => `if (column + ${j} < p.n) { out[at + ${j}] = value[${j}]; }`;
    return {
      reads: { a: aAligned ? "V" : "f32", b: bAligned ? "V" : "f32" },
      writes: { out: outAligned ? "V" : "f32" },
      params: PRODUCT_PARAMS,
      threads,
      declarations: `alias V = vec4f; ${LAYERS} ${a.declarations} ${b.declarations}
        fn store(base: u32, row: u32, column: u32, value: V) {
          if (row >= p.m || column >= p.n) { return; }
          let at = base + row * p.outFree + column;
          ${outAligned ? "out[at / 4] = value;" : unroll(4, storeLane)}
        }`,
      body: `
        let tilesAcross = (p.n + ${width - 1}) / ${width};
        let tilesDown = (p.m + ${height - 1}) / ${height};
        let layer = group / tilesAcross / tilesDown;
        let aCorner = group / tilesAcross % tilesDown * ${height};
        let bCorner = group % tilesAcross * ${width};
        let aBase = aStart(layer);
        let bBase = bStart(layer);
        let first = layer % p.parts * p.span;
        let end = min(first + p.span, p.k);
        let across = thread % ${width / 4};
        let down = thread / ${width / 4};
        ${unroll(4 * blocks, (i) => `var sum${i} = V();`)}
        ${a.registers} ${b.registers} ${a.load("first")} ${b.load("first")}
        for (var start = first; start < end; start += ${PANEL}) {
          ${a.stage} ${b.stage}
          workgroupBarrier();
          ${a.load(`start + ${PANEL}`)} ${b.load(`start + ${PANEL}`)}
          for (var quad = 0u; quad < ${PANEL / 4}; quad++) {
            ${b.read("bBlock", "across")}
            ${unroll(4, rowOfB)}
            ${unroll(blocks, multiply)}
          }
          workgroupBarrier();
        }
        let outBase = outStart(layer);
        let top = aCorner + down * ${4 * blocks};
        ${unroll(4 * blocks, (i) => `store(outBase, top + ${i}, bCorner + across * 4, sum${i});`)}`,
    };
  },
);
