import { compileWasm } from "../kernels/wasm";
import {
  asOperand,
  checkFunction,
  checkRunning,
  isBranch,
  isTraced,
  mapChildren,
  type Operand,
  type Operands,
  strict,
  trace,
  tracing,
} from "../protocol";
import { compile } from "./compile";
import type { Program, Value } from "./graph";
import { OTHER_CHOICE } from "./guards";
import { Recorder } from "./recorder";
import { type Pattern, patternOf, standInsFor } from "./signature";

/** The most signatures that one function keeps. */
const MAX_SIGNATURES = 32;
/** After this many new signatures in a row, one is compiled only when it comes again. */
const PATIENCE = 8;
/** The most traces that one signature has for different choices. A call that suits none of them runs uncompiled. */
const MAX_VARIANTS = 4;

/** Makes the tree that a function returned, from a call's outputs. */
type Builder = (outputs: Operands) => unknown;

interface Entry {
  readonly patterns: readonly Pattern[];
  compiled: { readonly program: Program; readonly build: Builder } | undefined;
}

/** `enter` gives the place among the outputs of an array or a traced number. */
function builderOf(tree: unknown, enter: (x: Operand) => number, path = ""): Builder {
  if (isTraced(tree) && tree.items) return builderOf(tree.items(), enter, path);
  if (ArrayBuffer.isView(tree)) return () => structuredClone(tree);
  if (isBranch(tree)) {
    const keys = Object.keys(tree);
    const children: Builder[] = [];
    mapChildren(
      "jit",
      tree,
      undefined,
      path,
      (child, _, place) => children.push(builderOf(child, enter, place)) && child,
    );
    if (Array.isArray(tree)) return (outputs) => children.map((child) => child(outputs));
    const prototype = Object.getPrototypeOf(tree);
    return (outputs) => {
      const record = prototype === Object.prototype ? {} : Object.create(prototype);
      for (let i = 0; i < keys.length; i++) record[keys[i]] = children[i](outputs);
      return record;
    };
  }
  const x = asOperand("jit", tree);
  if (typeof x !== "object") return () => tree;
  const place = enter(x);
  return isTraced(x) && x.isBoolean ? (outputs) => outputs[place] !== 0 : (outputs) => outputs[place];
}

/** Traces `f`, and gives the compiled form with the outputs of this first call. */
function traceAndCompile(
  f: (...args: unknown[]) => unknown,
  patterns: readonly Pattern[],
  given: readonly unknown[],
) {
  const recorder = new Recorder();
  const { args, inputs, checkUnassigned } = standInsFor(patterns, given, recorder);
  const outputs: Value[] = [];
  const enter = (x: Operand) => {
    if (isTraced(x)) checkRunning("jit", x.tracer);
    recorder.conditions.used([x]);
    return outputs.push(recorder.valueOf(x)) - 1;
  };
  let build!: Builder;
  trace(recorder, () => {
    const output = f(...args);
    if (!(output instanceof Promise)) build = builderOf(output, enter);
    return output;
  });
  checkUnassigned();
  recorder.writes.check();
  recorder.conditions.check("jit");
  const { program, examples } = compile({
    inputs: inputs.map(({ value }) => value),
    nodes: recorder.nodes,
    outputs,
  });
  return { compiled: { program, build }, examples };
}

let hasWebAssembly: boolean | undefined;

function canCompile(): boolean {
  hasWebAssembly ??= compileWasm(Uint8Array.of(0, 0x61, 0x73, 0x6d, 1, 0, 0, 0)) !== undefined;
  return hasWebAssembly;
}

function fits({ patterns }: Entry, args: readonly unknown[], inputs: Operand[]): boolean {
  if (patterns.length !== args.length) return false;
  for (let i = 0; i < args.length; i++) if (!patterns[i].matches(args[i], inputs)) return false;
  return true;
}

/**
 * The compiled form of `f`, which gives what `f` gives, to rounding. Chains of verbs on large arrays become single
 * loops, and a function of small arrays becomes straight-line code. `f` runs once for each signature: the tree of its
 * arguments, each array's kind, dtype and shape, and every number, boolean, string and function by value.
 * @example
 * const standardise = jit((x: AnyArray) => sub(x, mean(x, -1, { keepDims: true })));
 * toArray(standardise(dense([[1, 3], [10, 20]]))); // => [[-1, 1], [-5, 5]]
 */
export const jit = /* @__PURE__ */ strict(
  "jit(f)",
  <F extends (...args: never[]) => unknown>(given: F): F => {
    checkFunction("jit", given);
    const f = given as unknown as (...args: unknown[]) => unknown;
    /** The most recently used first. */
    const entries: Entry[] = [];
    let novelties = 0;
    const compiledForm = (...args: unknown[]): unknown => {
      // Inside another transformation, that one follows the calls of `f` itself.
      if (tracing.running.length > 0 || !canCompile()) return f(...args);
      let variants = 0;
      for (let i = 0; i < entries.length; i++) {
        const entry = entries[i];
        const inputs: Operand[] = [];
        if (!fits(entry, args, inputs)) continue;
        if (i > 0) entries.unshift(...entries.splice(i, 1));
        novelties = 0;
        if (!entry.compiled) return firstCall(entry, args);
        try {
          return entry.compiled.build(entry.compiled.program(inputs));
        } catch (error) {
          if (error !== OTHER_CHOICE) throw error;
          if (++variants === MAX_VARIANTS) return f(...args);
        }
      }
      const entry: Entry = {
        patterns: args.map((arg, i) => patternOf(arg, `[${i}]`)),
        compiled: undefined,
      };
      entries.unshift(entry);
      entries.length = Math.min(entries.length, MAX_SIGNATURES);
      return ++novelties > PATIENCE ? f(...args) : firstCall(entry, args);
    };
    const firstCall = (entry: Entry, args: readonly unknown[]): unknown => {
      const { compiled, examples } = traceAndCompile(f, entry.patterns, args);
      entry.compiled = compiled;
      return compiled.build(examples);
    };
    return compiledForm as unknown as F;
  },
);
