import type { AnyArray, Comparison, Operand, Sparse, Verb, VerbArgs } from "@structured-arrays/core/protocol";

/** What a pullback knows of the call that it undoes. */
export interface Forward<V extends Verb = Verb> {
  /** The verb's checked arguments, as a family's rule gets them, with plain arrays for traced ones. */
  readonly args: VerbArgs[V];
  /** What the verb returned. */
  readonly value: Operand;
  /** The verb itself, so that the table need not import it. */
  readonly run: (...args: VerbArgs[V]) => Operand;
  /** For the loss: the gradient in the logits, if the forward pass has kept it. */
  readonly gradient?: AnyArray | undefined;
}

/**
 * The cotangent of argument `index` (for `concat`, of that array in the list), given `dy`, the cotangent of
 * the result. Cotangents have their primal's shape and no origin, and are not projected. The result may be
 * `dy`, a view of it, or `forward.gradient`. With a `support`, it need only be right at those positions.
 */
export type Pullback<V extends Verb = Verb> = (
  dy: Operand,
  forward: Forward<V>,
  index: number,
  support?: Sparse,
) => Operand;

/** Verbs whose result is flat wherever it is continuous. */
export type ConstantVerb = Comparison | "sign" | "argmax" | "argmin";

/** Verbs that call a function on bare numbers, or write to an argument. */
export type UnsupportedVerb = "map" | "accumulate" | "sgdStep" | "adamStep";

export type DifferentiableVerb = Exclude<Verb, ConstantVerb | UnsupportedVerb>;

export type PullbacksOf<Verbs extends Verb> = { readonly [V in Verbs]: Pullback<V> };

/** An entry for every verb, so that a verb without one does not compile. */
export type Pullbacks = PullbacksOf<DifferentiableVerb> &
  Readonly<Record<ConstantVerb, "constant"> & Record<UnsupportedVerb, "unsupported">>;
