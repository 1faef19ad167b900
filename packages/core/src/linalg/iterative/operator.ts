// A linear function of a vector, with the traced values that it closes over made into arguments. A derivative can then
// call it on the values one level down, and iterating it records nothing.
import {
  type AnyArray,
  type Call,
  listOf,
  nextLevel,
  type Operand,
  type Operands,
  type Results,
  rerun,
  TracedArray,
  type Tracer,
  trace,
} from "../../protocol";
import { basicVerbs } from "../../verbs/basic";

export interface Operator {
  times(v: AnyArray, captured: Operands): AnyArray;
  /** Whether `times` runs only verbs, and none of the caller's code, so that nothing can hold on to what it computes. */
  readonly isSealed: boolean;
}

/** An operand as a function of the values so far, of which the vector is the first, and of those captured. */
type Source = (values: Operands, captured: Operands) => Operand;

class Recorded extends TracedArray<Recorder> {
  readonly index = this.tracer.count++;
}

class Recorder implements Tracer {
  readonly verb = "conjugateGradient";
  readonly level = nextLevel();
  readonly verbs = basicVerbs;
  isRunning = false;
  count = 0;
  readonly captured: Operand[] = [];
  readonly steps: (Pick<Call, "primitive" | "params"> & { readonly sources: Source[] })[] = [];

  owns(x: Operand): x is Recorded {
    return (x as AnyArray).tracer === this;
  }

  sourceOf(x: Operand): Source {
    if (typeof x === "number") return () => x;
    if (this.owns(x)) {
      const { index } = x;
      return (values) => values[index];
    }
    const at = this.captured.includes(x) ? this.captured.indexOf(x) : this.captured.push(x) - 1;
    return (_, captured) => captured[at];
  }

  process(call: Call): Results {
    const { primitive, params, operands, layouts } = call;
    const inner = operands.map((x) => (this.owns(x) ? x.inner : x));
    const results = listOf(rerun<Results>(call, inner));
    this.steps.push({ primitive, params, sources: operands.map((x) => this.sourceOf(x)) });
    const recorded = results.map((result, i) => new Recorded(this, result, (layouts?.[i] ?? call).dtype));
    return layouts ? recorded : recorded[0];
  }
}

/** Runs `f` once, on a vector like `example`, and gives its calls as an operator with the values that they captured. */
export function recordOperator(f: (v: AnyArray) => AnyArray, example: AnyArray): [Operator, Operands] {
  const recorder = new Recorder();
  const output = recorder.sourceOf(trace(recorder, () => f(new Recorded(recorder, example))));
  const { steps } = recorder;
  const times = (v: AnyArray, captured: Operands) => {
    const values: Operand[] = [v];
    for (const step of steps) {
      const operands = step.sources.map((source) => source(values, captured));
      values.push(...listOf(rerun<Results>(step, operands)));
    }
    return output(values, captured) as AnyArray;
  };
  return [{ times, isSealed: true }, recorder.captured];
}
