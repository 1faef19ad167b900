// Formulas of scalar functions, and the WGSL that computes them.
import type { DType } from "@structured-arrays/core/protocol";
import {
  type Expr,
  exprOf,
  inputs,
  lower,
  nodesOf,
  notEqual,
  type ScalarOp,
  type Term,
} from "@structured-arrays/core/scalar";
import { scalarType } from "../arrays/stored";
import type { Fault } from "../runtime/faults";
import type { ScalarType } from "../runtime/shader";
import { checkInt32, formOf, type Value } from "./instructions";

/** Statements on vectors of type `V`, which read `x0`, `x1` and so on. They may call `refuseWhere` with four truths. */
export interface Program {
  /** A short name, which equal programs share. */
  toString(): string;
  readonly type: ScalarType;
  readonly declarations: readonly string[];
  readonly statements: string;
  readonly results: readonly string[];
  readonly refuses: Fault | undefined;
}

const ids = /* @__PURE__ */ new Map<string, number>();

/** A number that equal texts share. */
export function idOf(text: string): number {
  if (!ids.has(text)) ids.set(text, ids.size);
  return ids.get(text) as number;
}

export function literal(value: number): string {
  if (Number.isFinite(value) && !Object.is(value, -0))
    return `V(${Math.abs(value) <= 2 ** 31 ? value : value.toExponential()})`;
  return `fromBits(${new Uint32Array(Float32Array.of(value).buffer)[0]}u)`;
}

function operandOf({ op, constant }: Expr, name: string, type: ScalarType): Value {
  if (op?.isTruth) return { text: `V(${name})`, truth: name, nan: "" };
  if (type === "i32") return { text: name, truth: `(${name} != V())`, nan: "" };
  const nan = constant === undefined || Number.isNaN(constant) ? `isNan(${name})` : "";
  return { text: name, truth: `(magnitudeBits(${name}) != vec4u())`, nan };
}

/** `undefined` if the formulas cannot be computed in this type. */
function write(formulas: readonly Expr[], type: ScalarType): Program | undefined {
  const sort = type === "f32" ? "float" : "integer";
  const roots = lower(formulas, type === "f32" ? "float32" : "int32", (op) => !!formOf(op)?.[sort]);
  const values = new Map<Expr, Value>();
  const needed = new Set<string>();
  const lines: string[] = [];
  let refuses: Fault | undefined;
  for (const node of nodesOf(roots)) {
    const { op, input, constant } = node;
    const name = input === undefined ? `t${values.size}` : `x${input}`;
    values.set(node, operandOf(node, name, type));
    if (constant !== undefined) {
      if (type === "i32" && constant !== (constant | 0)) return undefined;
      lines.push(`let ${name} = ${literal(type === "i32" ? constant | 0 : constant)};`);
    }
    if (!op) continue;
    const form = formOf(op);
    const operands = node.args.map((arg) => values.get(arg) as Value);
    if (!form?.[sort]) return undefined;
    lines.push(`let ${name} = ${form[sort](...operands)};`);
    for (const declaration of form.declarations ?? []) needed.add(declaration);
    if (!form.refuses) continue;
    lines.push(`refuseWhere(${form.refuses[0](...operands)});`);
    refuses ??= form.refuses[1];
  }
  const results = roots.map((root) => (values.get(root) as Value).text);
  const statements = lines.join("\n");
  const name = `formula ${idOf(`${type} ${statements} ${results}`)}`;
  return { toString: () => name, type, declarations: [...needed], statements, results, refuses };
}

/** A result of a formula in `type`, ready to be stored in `dtype`. */
function converted(result: Expr, type: ScalarType, dtype: DType): Expr {
  if (result.op?.isTruth) return result;
  if (dtype === "bool") return notEqual(result, 0);
  return dtype === "int32" && type === "f32" ? checkInt32(result) : result;
}

/** One or more expressions of the same numbered inputs. Keep it, as it remembers its WGSL. */
export class Formula {
  private readonly programs = new Map<string, Program | undefined>();

  constructor(readonly results: readonly Expr[]) {}

  /** The program that computes in `working`, for results of these dtypes; `undefined` if there is none. */
  programFor(working: DType, dtypes: readonly DType[]): Program | undefined {
    const key = `${working} ${dtypes}`;
    if (!this.programs.has(key)) {
      const attempt = (type: ScalarType) =>
        write(
          this.results.map((result, i) => converted(result, type, dtypes[i])),
          type,
        );
      // A test of integers may compare them with a constant that only a float can hold.
      const areTruths = dtypes.every((dtype) => dtype === "bool");
      this.programs.set(key, attempt(scalarType(working)) ?? (areTruths ? attempt("f32") : undefined));
    }
    return this.programs.get(key);
  }
}

export function formula(f: (...xs: Expr[]) => Term, arity = f.length): Formula {
  return new Formula([exprOf(f(...inputs(arity)))]);
}

const formulas = /* @__PURE__ */ new WeakMap<ScalarOp, Formula>();

export function formulaOf(op: ScalarOp): Formula {
  if (!formulas.has(op)) formulas.set(op, formula(op, op.arity));
  return formulas.get(op) as Formula;
}
