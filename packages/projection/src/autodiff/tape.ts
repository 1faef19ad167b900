// Reverse mode's tracer: it runs each verb on the values one level down, and notes how.
import type { Arena } from "@structured-arrays/core/kernels";
import {
  type AnyArray,
  type Call,
  type Derivative,
  isFloat,
  isNumberLike,
  isTraced,
  nextLevel,
  type Operand,
  type Operands,
  type Results,
  type Tracer,
  tracing,
} from "@structured-arrays/core/protocol";
import { checkNotParameter } from "./operands";
import { derivativeOrResults, innerOperands, ownOperands, runForward, withoutOrigins } from "./rules";
import { recordArithmetic, recordRead } from "./scalar";
import { Snapshots } from "./snapshots";
import { supportOf } from "./support";
import { Operation, TapeArray } from "./traced";
import { derivativeVerbs } from "./verbs";

type Inputs = readonly (TapeArray | undefined)[];

/** The traced arrays of one call, in the order in which they were made. */
export class Tape implements Tracer {
  protected readonly computesValues: boolean = true;
  readonly level = nextLevel();
  readonly verbs = derivativeVerbs;
  readonly read = recordRead;
  readonly combine = recordArithmetic;
  readonly nodes: TapeArray[] = [];
  readonly snapshots: Snapshots;
  isRunning = false;

  /** A tape that `lasts` may be run backwards after its call has returned. Any other may keep its values in an `arena`. */
  constructor(
    readonly verb: string,
    readonly lasts: boolean,
    readonly arena?: Arena,
  ) {
    this.snapshots = new Snapshots(lasts);
  }

  /** Runs verbs whose results die with the tape. */
  within<T>(f: () => T): T {
    return this.arena ? this.arena.run(f) : f();
  }

  process(call: Call): Results {
    const inputs = ownOperands<TapeArray>(this, call);
    const derivative = derivativeOrResults(this, call, inputs);
    if ("results" in derivative) return derivative.results;
    const { primitive, params, layouts } = call;
    const operands = innerOperands(call, inputs);
    const results = this.compute(call, derivative, inputs, operands);
    const operation = new Operation(
      primitive,
      derivative,
      inputs,
      withoutOrigins(operands),
      params,
      withoutOrigins(results),
    );
    if (!layouts) {
      const borrowed = primitive.view === true && inputs[0]?.borrowed === true;
      return new TapeArray(
        this,
        results[0],
        call.dtype,
        borrowed,
        supportOf(operation, this.computesValues),
        operation,
      );
    }
    operation.outputs = layouts.map(({ dtype }, i) =>
      isFloat(dtype) ? new TapeArray(this, results[i], dtype, false, undefined, operation) : undefined,
    );
    // Results that cannot vary, such as pivots, are plain, and so must outlive the arena.
    return operation.outputs.map((output, i) => output ?? this.verbs.astype(results[i], layouts[i].dtype));
  }

  checkWrite(verb: string, destination: AnyArray): void {
    for (const { source, inner } of this.nodes) {
      // The parameters come first.
      if (source) return;
      checkNotParameter(verb, destination, inner, this.verb);
    }
  }

  /** The forward pass of one call. It puts snapshots in place of the `operands` that need one. */
  protected compute(call: Call, derivative: Derivative, inputs: Inputs, operands: Operand[]): Operands {
    const run = () => {
      this.protect(
        derivative,
        inputs,
        operands,
        call.primitive.hasIndices ? operands.length - 1 : operands.length,
      );
      return runForward(call, derivative, operands);
    };
    // A residual of a parameter may be its gradient, and so is made where it can stay.
    return derivative.withResiduals && !inputs[0]?.source ? run() : this.within(run);
  }

  /** Copies those of the first `count` operands that the backward pass will read, and that the caller could overwrite. */
  private protect(derivative: Derivative, inputs: Inputs, operands: Operand[], count: number): void {
    for (let i = 0; i < count && !tracing.takingAll; i++) {
      const x = operands[i];
      const mayChange =
        typeof x !== "number" && !isTraced(x) && (!inputs[i] || (this.lasts && inputs[i]?.borrowed));
      if (mayChange && inputs.some((input, index) => input && (derivative.reads?.(index, i) ?? true))) {
        operands[i] = this.snapshots.keep(x);
      }
    }
  }
}

/**
 * Records a function that is linear in its traced arguments, in order to transpose it. No cotangent then depends on
 * their values, so nothing is computed for them.
 */
export class LinearTape extends Tape {
  protected override readonly computesValues = false;

  protected override compute(call: Call): Operands {
    const { primitive, operands } = call;
    const givesNumber =
      primitive.givesNumber || (primitive.scalar !== undefined && operands.every(isNumberLike));
    return (call.layouts ?? [call]).map(({ shape, dtype }) =>
      givesNumber && shape.length === 0 ? 0 : (this.verbs.zeros(shape, dtype) as AnyArray),
    );
  }
}
