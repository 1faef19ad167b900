// The signature of a call is all that a trace may depend on: the tree of arguments, each array's kind, dtype and shape,
// and every other leaf by value.
import { arrayFrom } from "../create/dense";
import {
  type AnyArray,
  asOperand,
  checkRunning,
  type Dense,
  fail,
  isArray,
  isBranch,
  isKind,
  mapChildren,
  type Operand,
  type Shape,
  sameShape,
  sizeOf,
  withOwnFunctions,
} from "../protocol";
import { get } from "../verbs/select";
import { matrixOfLists, nestingOf } from "./lists";
import { Recorded, type Recorder } from "./recorder";

/** One argument or part of one, as a call with this signature has it. */
export interface Pattern {
  /** Whether it holds an array. */
  readonly isLive?: boolean;
  /** Whether the traced function has read numbers in it, which are now part of the signature. */
  readonly isPinned?: boolean;
  /** Whether `x` fits. If so, its arrays have been added to `inputs`. */
  matches(x: unknown, inputs: Operand[]): boolean;
  /** What the traced function gets for `x`, which fits. */
  standIn(x: unknown, enter: (array: AnyArray) => Recorded, assigned: (() => string | undefined)[]): unknown;
}

class SameValue implements Pattern {
  constructor(private readonly value: unknown) {}

  matches(x: unknown): boolean {
    return Object.is(x, this.value);
  }
  standIn(x: unknown): unknown {
    return x;
  }
}

/** The kind of the array that a transpose or a diagonal matrix is made of. */
function innerKindOf(x: AnyArray): string | undefined {
  return isKind(x, "transposed") ? x.parent.kind : isKind(x, "diagonal") ? x.values.kind : undefined;
}

class LikeArray implements Pattern {
  readonly isLive = true;
  private readonly like: Pick<AnyArray, "kind" | "dtype" | "shape" | "origin" | "device">;
  /** This tells a batch from a dense array, and a bare `{ shape, data }` from either. */
  private readonly type: unknown;
  private readonly innerKind: string | undefined;

  constructor(given: object) {
    const x = asOperand("jit", given) as AnyArray;
    const { kind, dtype, shape, origin, device, tracer } = x;
    this.innerKind = innerKindOf(x);
    if (tracer) checkRunning("jit", tracer);
    this.like = { kind, dtype, shape, origin, device };
    this.type = given.constructor;
  }

  matches(given: unknown, inputs: Operand[]): boolean {
    if (typeof given !== "object" || given?.constructor !== this.type) return false;
    const x = (this.type === Object ? asOperand("jit", given) : given) as AnyArray | undefined;
    const { kind, dtype, shape, origin, device } = this.like;
    if (x?.kind !== kind || x.dtype !== dtype || !sameShape(x.shape, shape) || x.device !== device)
      return false;
    if (this.innerKind && innerKindOf(x) !== this.innerKind) return false;
    if (origin !== x.origin && String(origin) !== String(x.origin)) return false;
    // A buffer that was transferred to a worker leaves an empty typed array behind.
    return (kind !== "dense" || (x as Dense).data.length === sizeOf(shape)) && inputs.push(x) > 0;
  }
  standIn(x: unknown, enter: (array: AnyArray) => Recorded): unknown {
    return enter(asOperand("jit", x) as AnyArray);
  }
}

type Numbers = ArrayLike<number>;

function isNumbers(x: unknown): x is Numbers {
  if (ArrayBuffer.isView(x)) return typeof (x as unknown as Numbers)[0] === "number";
  return Array.isArray(x) && x.length > 0 && x.every((item) => typeof item === "number");
}

/**
 * A typed array or a list of numbers is traced as a vector. A function may also index a list, as it does any other
 * tree; its numbers then join the signature by value, so that `if (list[0] === 0)` is right.
 */
class LikeNumbers implements Pattern {
  readonly isLive = true;
  private readonly length: number;
  private readonly type: unknown;
  private values: readonly number[] | undefined;

  constructor(x: Numbers) {
    this.length = x.length;
    this.type = x.constructor;
  }

  get isPinned(): boolean {
    return this.values !== undefined;
  }

  private vectorOf(x: Numbers): AnyArray {
    // Bytes are more often indices or pixels than truths.
    return arrayFrom("jit", x, this.type === Uint8Array ? "int32" : undefined);
  }

  matches(x: unknown, inputs: Operand[]): boolean {
    if (!isNumbers(x) || x.constructor !== this.type || x.length !== this.length) return false;
    return !this.values?.some((value, i) => !Object.is(value, x[i])) && inputs.push(this.vectorOf(x)) > 0;
  }

  standIn(x: Numbers, enter: (array: AnyArray) => Recorded): unknown {
    const vector = enter(this.vectorOf(x));
    const items = () => Array.from(x, (_, i) => get(vector, [i]));
    return new Proxy(Object.assign(vector, { length: x.length }, Array.isArray(x) && { items }), {
      get: (target, key) => {
        if (key in target || !(key in x)) return Reflect.get(target, key);
        if (!Array.isArray(x))
          fail(
            "autodiff",
            "jit",
            "cannot index a typed array among the arguments; use get(dense(values), [i])",
          );
        this.values ??= [...x];
        return Reflect.get(x, key);
      },
      has: (target, key) => key in target || (Array.isArray(x) && Object.hasOwn(x, key)),
      set: () => fail("autodiff", "jit", "cannot assign into an argument; return the new value"),
    });
  }
}

class LikeBranch implements Pattern {
  private readonly prototype: unknown;
  private readonly keys: readonly string[];
  private readonly children: Pattern[] = [];
  /** An instance with no arrays reaches `f` as it is, and may have private state, so no other stands for it. */
  private readonly instance: object | undefined;
  readonly isLive: boolean;

  constructor(
    branch: Record<string, unknown>,
    private readonly path: string,
    isInMatrix: boolean,
  ) {
    this.prototype = Object.getPrototypeOf(branch);
    this.keys = Object.keys(branch);
    mapChildren("jit", branch, undefined, path, (child, _, place) => {
      this.children.push(patternOf(child, place, isInMatrix));
      return child;
    });
    this.isLive = this.children.some((child) => child.isLive);
    const isPlain = Array.isArray(branch) || this.prototype === Object.prototype || this.prototype === null;
    this.instance = isPlain || this.isLive ? undefined : branch;
  }

  get isPinned(): boolean {
    return this.children.some((child) => child.isPinned);
  }

  matches(x: unknown, inputs: Operand[]): boolean {
    if (typeof x !== "object" || x === null || Object.getPrototypeOf(x) !== this.prototype) return false;
    const { keys, children, instance } = this;
    if (instance && x !== instance) return false;
    let count = 0;
    if (Array.isArray(x)) {
      for (; count < children.length; count++) if (!children[count].matches(x[count], inputs)) return false;
      return x.length === count;
    }
    for (const key in x) {
      if (!Object.hasOwn(x, key)) continue;
      if (key !== keys[count] || !children[count++].matches((x as Record<string, unknown>)[key], inputs))
        return false;
    }
    return count === keys.length;
  }

  standIn(
    x: Record<string, unknown>,
    enter: (array: AnyArray) => Recorded,
    assigned: (() => string | undefined)[],
  ): unknown {
    let count = 0;
    const copy = mapChildren("jit", x, undefined, "", (child) =>
      this.children[count++].standIn(child, enter, assigned),
    ) as typeof x;
    const before = Object.entries(withOwnFunctions("jit", this.path, x, copy));
    const isIntact = () =>
      Object.keys(copy).length === before.length &&
      before.every(([key, child]) => Object.is(copy[key], child));
    assigned.push(() => (isIntact() ? undefined : this.path));
    return copy;
  }
}

/** Many lists of numbers. The function sees each as it does any list of numbers, but they are one input. */
class LikeMatrix implements Pattern {
  readonly isLive = true;
  private readonly lists: Pattern;
  /** Found once tracing is over. */
  private hasPins: boolean | undefined;

  constructor(
    x: unknown[],
    private readonly shape: Shape,
    path: string,
  ) {
    this.lists = new LikeBranch(x as never, path, true);
  }

  matches(x: unknown, inputs: Operand[]): boolean {
    const matrix = matrixOfLists(x, this.shape);
    this.hasPins ??= this.lists.isPinned;
    return matrix !== undefined && (!this.hasPins || this.lists.matches(x, [])) && inputs.push(matrix) > 0;
  }

  standIn(x: unknown, enter: (array: AnyArray) => Recorded, assigned: (() => string | undefined)[]): unknown {
    const matrix = enter(matrixOfLists(x, this.shape) as AnyArray);
    let row = 0;
    this.hasPins = undefined;
    return this.lists.standIn(x, () => matrix.tracer.rowOf(matrix, row++), assigned);
  }
}

export function patternOf(x: unknown, path = "", isInMatrix = false): Pattern {
  if (isNumbers(x)) return new LikeNumbers(x);
  const nesting = isInMatrix ? undefined : nestingOf(x);
  if (nesting && matrixOfLists(x, nesting)) return new LikeMatrix(x as unknown[], nesting, path);
  if (x instanceof Date) {
    const time = x.getTime();
    return {
      matches: (other) => other instanceof Date && Object.is(other.getTime(), time),
      standIn: (same) => same,
    };
  }
  if (isArray(x) || (typeof x === "object" && asOperand("jit", x) !== undefined))
    return new LikeArray(x as object);
  return isBranch(x) && !ArrayBuffer.isView(x) ? new LikeBranch(x, path, isInMatrix) : new SameValue(x);
}

/** The arguments as the traced function gets them, the stand-ins among them, and a check to make after it has returned. */
export function standInsFor(patterns: readonly Pattern[], args: readonly unknown[], recorder: Recorder) {
  const inputs: Recorded[] = [];
  const assigned: (() => string | undefined)[] = [];
  const enter = (array: AnyArray) => inputs[inputs.push(new Recorded(recorder, array)) - 1];
  return {
    args: patterns.map((pattern, i) => pattern.standIn(args[i], enter, assigned)),
    inputs,
    checkUnassigned(): void {
      const path = assigned.map((find) => find()).find((place) => place !== undefined);
      if (path !== undefined)
        fail(
          "autodiff",
          "jit",
          `f assigned into arguments${path}, which later calls would not; return the new value`,
        );
    },
  };
}
