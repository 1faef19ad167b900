// Turns a group of calls into the plan of one shader, and runs that.
import { type DType, type Fold, type Operand, type Shape, sizeOf } from "@structured-arrays/core/protocol";
import * as s from "@structured-arrays/core/scalar";
import { constantOf } from "../arrays/known";
import { allocate, Flipped, Stored, type Strided } from "../arrays/stored";
import { axesOf } from "../kernels/elementwise";
import { Formula } from "../kernels/formula";
import { type Computed, type Plan, type Rows, type Store, writeFused } from "../kernels/fused";
import { type Arguments, type Runtime, WORK_PER_ELEMENT } from "../runtime/runtime";
import { formulaOf, type Graph, type Kernel, type Node, type Value } from "./shared";

type Loop = Rows & { readonly dtype: DType };

/** How a shader reads an operand. It is `undefined` for one that has structure, which is for the verbs. */
export function formOf(gpu: Runtime, x: Operand): "gpu" | "transposed" | "number" | undefined {
  if (typeof x === "number") return "number";
  if (x.origin || (x.device && x.device !== gpu.device)) return undefined;
  if (x instanceof Flipped) return x.parent.kind === "gpu" ? x.kind : undefined;
  if (x instanceof Stored) return x.kind === "gpu" ? x.kind : undefined;
  return x.kind !== "zeros" && constantOf(x) !== undefined ? "number" : undefined;
}

export class Planner implements Plan {
  readonly dtype: DType;
  readonly over: Rows | number;
  readonly inputs: Plan["inputs"][number][] = [];
  readonly stores: Store[] = [];
  /** For each output: the group's input, or else the store, that has its elements. */
  readonly places: number[];
  private readonly known = new Map<Value, Computed>();
  private readonly bases = new Map<Value, Value>();
  private readonly loads = new Map<string, s.Expr>();

  constructor(
    private readonly gpu: Runtime,
    private readonly group: Graph,
    private readonly loop: Loop,
  ) {
    const calls = group.nodes.filter(({ primitive }) => !primitive?.keepsOrder);
    const [size = 0, otherSize] = new Set(calls.map(({ results }) => sizeOf(results[0].shape)));
    const reduces = calls.some(({ primitive }) => primitive?.fold || primitive?.rowFormula);
    this.dtype = loop.dtype;
    this.over = reduces || otherSize ? loop : size;
    for (const node of group.nodes) {
      if (node.primitive?.keepsOrder) this.bases.set(node.results[0], this.baseOf(node.operands[0]));
      else this.known.set(node.results[0], this.compute(node));
    }
    const bases = group.outputs.map((output) => this.baseOf(output));
    const held = [...new Set([...group.inputs, ...bases])];
    this.places = bases.map((base) => held.indexOf(base));
    for (const value of held.slice(group.inputs.length)) {
      const { dtype, shape } = value;
      this.stores.push({ ...(this.known.get(value) as Computed), dtype, perRow: this.isPerRow(shape) });
    }
  }

  /** How many buffers the shader needs, with the one in which it may refuse. */
  get bindings(): number {
    const arrays = this.inputs.flatMap((x) => (typeof x === "object" && "source" in x ? x.source : []));
    const formulas = [...this.known.values()].map(({ formula }) => formula);
    const refuses = new Formula(formulas).programFor(
      this.dtype,
      formulas.map(() => this.dtype),
    )?.refuses;
    return new Set(arrays).size + this.stores.length + +!!refuses;
  }

  /** A reshape is a view, so it is the same value as its operand. */
  private baseOf(value: Value): Value {
    return this.bases.get(value) ?? value;
  }

  private isPerRow(shape: Shape): boolean {
    return typeof this.over !== "number" && sizeOf(shape) === this.over.rows;
  }

  private input(meaning: Plan["inputs"][number]): s.Expr {
    return s.input(this.inputs.push(meaning) - 1);
  }

  /** An operand, broadcast to a shape. */
  private read(value: Value, shape: Shape): Computed {
    const base = this.baseOf(value);
    const computed = this.known.get(base);
    if (computed) return computed;
    const source = this.group.inputs.indexOf(base);
    const isNumber = formOf(this.gpu, base.example as Operand) === "number";
    const meaning = isNumber
      ? source
      : {
          source,
          dtype: base.dtype,
          perRow: this.isPerRow(shape),
          ...axesOf(value.example as Strided, shape),
        };
    const key = JSON.stringify(meaning);
    if (!this.loads.has(key)) this.loads.set(key, this.input(meaning));
    return { formula: this.loads.get(key) as s.Expr, pass: 0 };
  }

  private reduce({ combine, identity }: Pick<Fold, "combine" | "identity">, formula: s.Expr, pass: number) {
    return this.input({ combine, identity, formula, pass });
  }

  private compute(node: Node): Computed {
    const { primitive, operands, results } = node;
    if (!primitive?.fold && !primitive?.rowFormula) {
      let pass = 0;
      const formula = formulaOf(node, (operand) => {
        const computed = this.read(operand, results[0].shape);
        pass = Math.max(pass, computed.pass);
        return computed.formula;
      });
      return { formula, pass };
    }
    const { formula: x, pass } = this.read(operands[0], operands[0].shape);
    if (!primitive.fold) {
      let next = pass;
      const formula = primitive.rowFormula?.(x, (fold, term) => this.reduce(fold, term, next++)) as s.Expr;
      return { formula, pass: next };
    }
    const total = this.reduce(primitive.fold, x, pass);
    if (primitive.fold.gives !== "mean") return { formula: total, pass: pass + 1 };
    // A second sum of scaled terms stands in where the plain one overflows. Copying the sign keeps a shader's
    // compiler from taking the factor out of the sum.
    const term = s.copysign(s.mul(x, 2 ** -16), x);
    const { width } = this.loop;
    const scaled = s.mul(s.div(this.reduce(primitive.fold, term, pass), width), 2 ** 16);
    const fits = s.lessEqual(s.exponent(s.abs(total)), 127);
    return { formula: s.select(fits, s.div(total, width), scaled), pass: pass + 1 };
  }
}

export function compileGroup(gpu: Runtime, group: Graph, loop: Loop): Kernel | undefined {
  const plan = new Planner(gpu, group, loop);
  const { stores, places } = plan;
  const fused = stores.length > 0 ? writeFused(gpu, plan) : undefined;
  if (!fused) return undefined;
  const forms = group.inputs.map(({ example }) => formOf(gpu, example as Operand));
  const [ins, outs] = [forms.map((_, i) => `in${i}`), stores.map((_, i) => `out${i}`)];
  const shapes = stores.map((_, i) => group.outputs[places.indexOf(forms.length + i)].shape);
  const size = typeof plan.over === "number" ? plan.over : loop.rows * loop.width;
  const work = size * (forms.length + stores.length) * WORK_PER_ELEMENT;
  return (operands) => {
    if (!operands.every((x, i) => formOf(gpu, x) === forms[i])) return undefined;
    gpu.begin("jit");
    const args: Arguments = { rows: loop.rows };
    for (let i = 0; i < ins.length; i++)
      args[ins[i]] = (operands[i] as Stored).buffer ?? constantOf(operands[i]);
    const made = stores.map(({ dtype }, i) => allocate(gpu, dtype, shapes[i]));
    for (let i = 0; i < outs.length; i++) args[outs[i]] = made[i].buffer;
    gpu.launch(fused.shader, fused.count, args, work);
    const held = [...operands, ...made] as Stored[];
    return group.outputs.map(({ shape }, i) => held[places[i]].reshaped(shape));
  };
}
