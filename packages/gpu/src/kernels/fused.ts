// One shader for a group of calls. The threads of a row pass over it once for each round of reductions, and compute
// again what an earlier pass did, which costs less than storing it. `jit` knows every size, so they are constants here.
import { type DType, type Fold, sizeOf } from "@structured-arrays/core/protocol";
import { type Expr, nodesOf } from "@structured-arrays/core/scalar";
import { scalarType } from "../arrays/stored";
import type { Runtime } from "../runtime/runtime";
import { type Kernel, kernel, type Shader, unroll } from "../runtime/shader";
import { type Axes, IS_LIVE, REFUSE_WHERE } from "./elementwise";
import { FLOAT_BITS } from "./float-bits";
import { Formula, formulaOf, idOf, literal, type Program } from "./formula";
import { findRow, foldLanes, groupsFor, type Split, splitFor } from "./rows";

/** The elements of an array, as rows along one axis. `inner` rows lie side by side in memory. */
export interface Rows {
  readonly rows: number;
  readonly width: number;
  readonly inner: number;
}

/** Elements of an operand, found from the position of an element or, with `perRow`, from the number of its row. */
export interface Load extends Axes {
  readonly source: number;
  readonly dtype: DType;
  readonly perRow: boolean;
}

/** A formula, and the first pass that can compute it. */
export interface Computed {
  readonly formula: Expr;
  readonly pass: number;
}

export type Reduction = Computed & Pick<Fold, "combine" | "identity">;

export interface Store extends Computed {
  readonly dtype: DType;
  readonly perRow: boolean;
}

export interface Plan {
  readonly dtype: DType;
  /** Without rows, each thread has four neighbours to itself. */
  readonly over: Rows | number;
  /** What each input of the formulas stands for. A number is the place of an operand that is one. */
  readonly inputs: readonly (Load | Reduction | number)[];
  readonly stores: readonly Store[];
}

const isLoad = (x: Load | Reduction | number): x is Load => typeof x === "object" && "source" in x;
const isReduction = (x: Load | Reduction | number): x is Reduction => typeof x === "object" && "combine" in x;

/** The place in an operand of a position, or of a vector of them. */
function placeOf({ lengths, strides }: Axes, position: string): string {
  const step = (stride: number, axis: number) =>
    `${position} / ${sizeOf(lengths, axis + 1)}u ${axis > 0 ? `% ${lengths[axis]}u` : ""} * ${stride}u`;
  return strides.flatMap((stride, axis) => (stride ? step(stride, axis) : [])).join(" + ") || "0u";
}

class Writer {
  readonly declarations = new Set<string>();
  refuses: Program["refuses"];
  isComplete = true;
  /** Whether each thread's four positions are one `vec4` of a result. */
  private readonly isAligned: boolean;

  constructor(private readonly plan: Plan) {
    const { over } = plan;
    this.isAligned = typeof over === "number" || (over.inner === 1 && over.width % 4 === 0);
  }

  /** Whether all that is read of an operand is whole `vec4`s. */
  readsVectors(source: number): boolean {
    const isWhole = (load: Load) =>
      this.stepsBy(1, load) && load.strides.slice(0, -1).every((stride) => stride % 4 === 0);
    return this.plan.inputs.filter(isLoad).every((load) => load.source !== source || isWhole(load));
  }

  writesVectors({ perRow }: Store): boolean {
    return this.isAligned && !perRow;
  }

  /** Statements that compute some formulas and write those that are stores, and the name of each value. */
  compute(values: readonly (Store | Reduction)[]): { statements: string; results: readonly string[] } {
    const { dtype, inputs, stores } = this.plan;
    const formulas = values.map(({ formula }) => formula);
    const dtypes = values.map((value) => ("dtype" in value ? value.dtype : dtype));
    const { statements, results } = this.include(new Formula(formulas).programFor(dtype, dtypes));
    const used = new Set(nodesOf(formulas).flatMap(({ input }) => input ?? []));
    const loads = [...used].map((i) => {
      const x = inputs[i];
      return isReduction(x) ? "" : `let x${i} = V(${isLoad(x) ? this.load(x) : `p.in${x}`});`;
    });
    const writes = values.map((value, i) =>
      "dtype" in value ? this.store(value, `out${stores.indexOf(value)}`, results[i]) : "",
    );
    return {
      statements: `${loads.join("\n")} ${statements} if (!isSpare) { ${writes.join("\n")} }`,
      results,
    };
  }

  /** One pass over a row, after which each thread has that pass's reductions. */
  pass(pass: number, { width, inner }: Rows, split: Split): string {
    const { inputs, stores } = this.plan;
    const reductions = inputs.filter(isReduction).filter((reduction) => reduction.pass === pass);
    const written = stores.filter((store) => store.pass === pass && !store.perRow);
    if (reductions.length + written.length === 0) return "";
    const { statements, results } = this.compute([...reductions, ...written]);
    const each = (line: (total: string, reduction: Reduction, term: string) => string) =>
      reductions.map((x, i) => line(`total${inputs.indexOf(x)}`, x, results[i])).join("\n");
    return `
      ${each((total, { identity }) => `var ${total} = ${literal(identity)};`)}
      for (var first = 4 * lane; first < ${width}; first += ${4 * split[0]}) {
        let steps = first + vec4u(0, 1, 2, 3);
        isLive = steps < vec4u(${width});
        let at = (row / ${inner} * ${width} + min(steps, vec4u(${width - 1}))) * ${inner} + row % ${inner};
        ${statements}
        ${each((total, { combine }, term) => `${total} = select(${total}, ${combine.name}Of(${total}, ${term}), isLive);`)}
      }
      ${this.together(reductions, split)}`;
  }

  /** Joins the threads' totals, with four reductions of one sort in each trip through shared memory. */
  private together(waiting: readonly Reduction[], split: Split): string {
    if (waiting.length === 0) return "";
    const [{ combine }] = waiting;
    const ids = waiting.filter((x) => x.combine === combine).map((x) => this.plan.inputs.indexOf(x));
    const some = ids.slice(0, 4);
    const [join, across] = [`${combine.name}Of`, `${combine.name}Across`];
    const { statements, results } = this.include(formulaOf(combine).programFor("float32", ["float32"]));
    this.declarations.add(`fn ${join}(x0: V, x1: V) -> V { ${statements} return ${results[0]}; }`);
    this.declarations.add(foldLanes(across, "V", `${join}(a, b)`, split));
    const [m, joined] = [`lanes${some[0]}`, `joined${some[0]}`];
    const rest = waiting.filter((x) => !some.includes(this.plan.inputs.indexOf(x)));
    return `
      let ${m} = transpose(mat4x4f(${unroll(4, (i) => `total${some[i] ?? some[0]}`, ", ")}));
      let ${joined} = ${across}(${join}(${join}(${m}[0], ${m}[1]), ${join}(${m}[2], ${m}[3])), thread, lane);
      ${split[0] > 1 ? "workgroupBarrier();" : ""}
      ${some.map((id, i) => `let x${id} = V(${joined}[${i}]);`).join("\n")}
      ${this.together(rest, split)}`;
  }

  private include(program: Program | undefined): Pick<Program, "statements" | "results"> {
    this.isComplete &&= program?.type === scalarType(this.plan.dtype);
    for (const declaration of program?.declarations ?? []) this.declarations.add(declaration);
    this.refuses ??= program?.refuses;
    return program ?? { statements: "", results: [] };
  }

  /** Whether a thread's four positions are this far apart in an operand. */
  private stepsBy(stride: number, { lengths, strides, perRow }: Load): boolean {
    const staysOnAxis = lengths.length === 1 || lengths[lengths.length - 1] % 4 === 0;
    return this.isAligned && !perRow && staysOnAxis && strides.at(-1) === stride;
  }

  private load(load: Load): string {
    const at = (position: string) => placeOf(load, position);
    const name = `in${load.source}`;
    if (this.readsVectors(load.source)) return `${name}[(${at("at.x")}) / 4]`;
    if (!load.perRow && !this.stepsBy(0, load))
      return `vec4(${unroll(4, (i) => `${name}[${at(`at[${i}]`)}]`, ", ")})`;
    return `vec4(${name}[${at(load.perRow ? "row" : "at.x")}])`;
  }

  private store(store: Store, name: string, result: string): string {
    const value = `vec4<${scalarType(store.dtype)}>(${result})`;
    if (store.perRow) return `${name}[row] = ${value}.x;`;
    if (this.writesVectors(store)) return `${name}[at.x / 4] = ${value};`;
    return unroll(4, (i) => `if (isLive[${i}]) { ${name}[at[${i}]] = ${value}[${i}]; }`);
  }
}

function overElements(writer: Writer, { stores }: Plan, size: number): string {
  return `
    let isSpare = false;
    let steps = 4 * item + vec4u(0, 1, 2, 3);
    isLive = steps < vec4u(${size});
    let at = min(steps, vec4u(${size - 1}));
    ${writer.compute(stores).statements}`;
}

function overRows(writer: Writer, { inputs, stores }: Plan, rows: Rows, split: Split): string {
  const last = Math.max(...[...inputs.filter(isReduction), ...stores].map(({ pass }) => pass));
  return `${findRow(split)}
    ${unroll(last + 1, (pass) => writer.pass(pass, rows, split))}
    isLive = vec4(true);
    if (lane == 0) { ${writer.compute(stores.filter(({ perRow }) => perRow)).statements} }`;
}

const fusedKernel = /* @__PURE__ */ kernel(
  "fused",
  (named: { shader: Shader; toString(): string }) => named.shader,
);

/**
 * The shader of a plan and how many to launch, or `undefined` if its dtype cannot compute it. The shader takes its
 * operands as `in0` and so on, its results as `out0` and so on, and the number of `rows`.
 */
export function writeFused(gpu: Runtime, plan: Plan): { shader: Kernel; count: number } | undefined {
  const { over, inputs, stores } = plan;
  const [writer, type] = [new Writer(plan), scalarType(plan.dtype)];
  const split = typeof over === "number" ? undefined : splitFor(gpu, over.width, over.inner);
  const [body, count] = split
    ? [overRows(writer, plan, over as Rows, split), groupsFor((over as Rows).rows, split)]
    : [overElements(writer, plan, over as number), Math.ceil((over as number) / 4)];
  const held = (dtype: DType, asVectors: boolean) =>
    asVectors ? `vec4<${scalarType(dtype)}>` : scalarType(dtype);
  const shader: Shader = {
    reads: Object.fromEntries(
      inputs
        .filter(isLoad)
        .map(({ source, dtype }) => [`in${source}`, held(dtype, writer.readsVectors(source))]),
    ),
    writes: Object.fromEntries(stores.map((x, i) => [`out${i}`, held(x.dtype, writer.writesVectors(x))])),
    params: {
      rows: "u32",
      ...Object.fromEntries(inputs.flatMap((x) => (typeof x === "number" ? [[`in${x}`, type]] : []))),
    },
    ...(split && { threads: split[1] }),
    refuses: writer.refuses,
    declarations: `alias V = vec4<${type}>; ${FLOAT_BITS} ${writer.refuses ? REFUSE_WHERE : IS_LIVE} ${[...writer.declarations].join("\n")}`,
    body,
  };
  const name = `${idOf(JSON.stringify(shader))}`;
  return writer.isComplete ? { shader: fusedKernel({ shader, toString: () => name }), count } : undefined;
}
