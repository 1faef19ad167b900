import type { DType } from "./dtype";
import type { AnyArray, DeviceArray, HostArray, Operand, StandardArray } from "./kinds";
import type { Call, Operands, Results } from "./primitive";
import type { Shape } from "./shape";
import type { BinaryVerb, ReduceVerb, UnaryVerb, Verb, VerbArgs } from "./verbs";

/**
 * A shortcut for one verb, or `undefined` to decline. At least one operand is of the rule's family, in any
 * position. On the host, a result that the verb documents as a number may be a number or a 0-d array.
 */
export type Rule<V extends Verb> = (...args: [...VerbArgs[V], call: Call<V>]) => Operand | undefined;

/** A verb tries the rule of its own name, then that of its group, then `any`. */
export type TypedRules = { readonly [V in Verb]?: Rule<V> } & {
  readonly unary?: (x: AnyArray, call: Call<UnaryVerb>) => Operand | undefined;
  readonly binary?: (a: Operand, b: Operand, call: Call<BinaryVerb>) => Operand | undefined;
  /** For elementwise verbs of any number of operands, after the two rules above. */
  readonly elementwise?: (operands: Operands, call: Call) => Operand | undefined;
  readonly reduce?: (x: AnyArray, axis: number | undefined, call: Call<ReduceVerb>) => Operand | undefined;
  readonly any?: (args: readonly unknown[], call: Call) => Results | undefined;
};

/** A verb that `VerbArgs` does not list may have a rule too, which gets its operands and then its parameters. */
export type Rules = TypedRules & {
  readonly [verb: string]: ((...args: never[]) => Results | undefined) | undefined;
};

/**
 * What a field of an array holds:
 * - `values`: its numbers, in a typed array of the array's dtype
 * - `indices`, `positions`: where those lie, in an `Int32Array` or a `Float64Array` that is never written to
 * - `number`, `integers`: a number, or a plain list of whole numbers
 * - `array`: another array, of any kind
 * - `other`: anything else that `save` takes, such as a string or a list of typed arrays
 */
export type FieldType = "values" | "indices" | "positions" | "number" | "integers" | "array" | "other";

/** The fields of one kind beside its `kind`, `dtype` and `shape`. */
export type Fields = Readonly<Record<string, FieldType>>;

/** The rules that travel with an array. Arrays keep it on their prototype, so that they can be cloned. */
export interface Family {
  /** The version of this protocol that the family was written for. */
  readonly version: 1;
  readonly rules: Rules;
  /** The cheapest standard kind with the same values and stored positions. Only read, so it may share memory. */
  standard(x: AnyArray, verb: string): StandardArray;
  /**
   * Whether its arrays store only the entries of their standard form. Derivatives and optimisers then work at the cost
   * of those, and without `project`, a gradient has just those entries.
   */
  readonly hasStructuralZeros?: boolean;
  /**
   * The projector of a primal that constrains its tangent; without one, every stored element can vary. It
   * gets tangents of the primal's shape, gives them in `dtype`, and must not hold on to the primal's values.
   */
  project?(primal: AnyArray, dtype: DType): (tangent: AnyArray) => AnyArray;
  /**
   * An array like `x`, whose `data` is a plain list of all its elements in order, not yet written. With this, `jit` can
   * give the family's small arrays from straight-line code.
   */
  allocateLike?(x: AnyArray): AnyArray;
  /**
   * The fields of each of its kinds, such as `{ permutation: { order: "indices" } }`. With these and `rebuild`, a
   * file keeps the kind; without them it stores the standard form.
   */
  readonly fields?: Readonly<Record<string, Fields>>;
  /**
   * An array of this family from its fields alone, as after `postMessage`; `undefined` for other kinds. Fields from
   * a file have the types that `fields` gives them, and nothing more is known: throw unless they make a sound array.
   */
  rebuild?(fields: AnyArray): HostArray | undefined;
}

/** A place other than this thread's memory. Any call with an operand there goes to its rules alone. */
export interface Device {
  readonly rules: Rules;
  /** How often an array here has been written to in place. While this stays the same, so do all their values. */
  readonly writes: number;
  /** The array on this device, with its structure. One that is already here comes back as it is. */
  upload(x: AnyArray): DeviceArray;
  /** A writable array that no scope frees, for an optimiser's state: a copy of `values`, or zeros. */
  persistent(shape: Shape, values?: AnyArray): DeviceArray;
  /** Calls `undo` if the work so far turns out to have failed, in which case its last write never took place. */
  ifUndone?(undo: () => void): void;
  /** The device's part in `jit`. Its form is private to the packages of one release. */
  readonly compiler?: unknown;
}
