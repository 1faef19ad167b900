// Finding the memory that a step writes to, behind a leaf of any kind.
import { add, reshape, transpose } from "@structured-arrays/core";
import {
  type AnyArray,
  castStorage,
  type Dense,
  elementsOf,
  fail,
  floating,
  type HostArray,
  isFloat,
  makeDense,
  makeDiagonal,
  makeOffset,
  type Offset,
  type Operand,
  type Sparse,
  type StandardArray,
  type StaticFields,
  sameShape,
} from "@structured-arrays/core/protocol";
import { conform } from "../../conform";
import { asArray, projectorOf } from "../../leaf";
import { isLazy, withoutOrigin } from "../../pattern";
import { diagonalOf } from "../../structures";

/** One in-place update of a float array that is dense or on a device. */
export interface Update {
  /** The first leaf that it moves, as the caller gave it, and its place. */
  readonly leaf: Operand;
  readonly path: string;
  /** What holds the elements that are written. With `isCopy`, it is new, and the result replaces the leaf. */
  readonly memory: unknown;
  readonly isCopy: boolean;
  readonly param: AnyArray;
  gradient: AnyArray;
}

type Place = Pick<Update, "leaf" | "path">;

/** Gives a leaf as it is once the updates have run. */
type Result = () => Operand;

/** The updates of one step. Making it checks everything and writes nothing. */
export class Plan {
  /** By the memory that each writes, so that a tied leaf gets one update, with the sum of its gradients. */
  readonly updates = new Map<unknown, Update>();
  private readonly widened = new Map<AnyArray, AnyArray>();

  constructor(private readonly verb: string) {}

  /** Plans the update of one leaf. */
  add(leaf: Operand, tangent: unknown, path: string): Result {
    return this.addPart(leaf, tangent, { leaf, path });
  }

  /** Plans the update of a leaf, or of the array that it wraps. */
  private addPart(leaf: Operand, tangent: unknown, place: Place): Result {
    const project = projectorOf(this.verb, leaf);
    const gradient = withoutOrigin(asArray(project(tangent)));
    const x = asArray(leaf);
    const { device } = gradient;
    if (device && x.kind !== "transposed") {
      if (x === leaf && x.kind !== "gpu" && !isLazy(x)) {
        fail(
          "device",
          this.verb,
          `params${place.path} is ${x.kind}; on a GPU, train its values as a dense leaf`,
        );
      }
      const param = x.kind === "gpu" && isFloat(x.dtype) ? x : device.persistent(x.shape, x);
      this.schedule(param, param, gradient, place, param !== x);
      return () => param;
    }
    const isStandard = x === leaf && !x.family && !isLazy(x) && x.kind !== "static";
    if (device || isStandard) return this.addStandard(x as StandardArray, gradient, place);
    // The rest are updated as a dense copy. Of them only a static array can take the result.
    const dtype = floating(x.dtype);
    const copy = makeDense(dtype, x.shape, castStorage(this.verb, elementsOf(this.verb, x).data, dtype));
    const own = x.kind === "static" && x.dtype === dtype ? (x as StaticFields).data : undefined;
    const { param } = this.schedule(own ?? copy, copy, gradient, place, !own);
    return () => {
      if (!own) return project(param);
      for (let i = 0; i < own.length; i++) own[i] = (param as Dense).data[i];
      return leaf;
    };
  }

  private addStandard(x: StandardArray | Offset, gradient: AnyArray, place: Place): Result {
    const through = (inner: AnyArray, tangent: AnyArray, wrap: (inner: never) => AnyArray): Result => {
      const result = this.addPart(inner, tangent, place);
      return () => {
        const updated = result();
        return updated === inner ? x : wrap(updated as never);
      };
    };
    if (x.kind === "offset")
      return through(x.parent, gradient, (parent: HostArray) => makeOffset(parent, x.origin));
    if (x.kind === "transposed") return through(x.parent, transpose(gradient), transpose);
    if (x.kind === "diagonal")
      return through(x.values, diagonalOf(this.verb, gradient, floating(x.dtype)), makeDiagonal);
    if (!isFloat(x.dtype)) {
      this.widened.set(x, this.widened.get(x) ?? conform(this.verb, x, x.shape, "float64"));
      return this.addPart(this.widened.get(x) as AnyArray, gradient, place);
    }
    if (x.kind === "dense") this.schedule(x.data, x, gradient, place);
    else if (x.kind === "sparse" || x.kind === "rowSparse") {
      // The projected gradient stores the same entries in the same order.
      const flat = ({ dtype, values }: Pick<Sparse, "dtype" | "values">) =>
        makeDense(dtype, [values.length], values);
      this.schedule(x.values, flat(x), flat(gradient as Sparse), place);
    } else this.schedule(x.values, makeDense(x.dtype, x.shape, x.values), gradient, place);
    return () => x;
  }

  private schedule(
    memory: unknown,
    param: AnyArray,
    gradient: AnyArray,
    place: Place,
    isCopy = false,
  ): Update {
    const update = this.updates.get(memory) ?? {
      leaf: place.leaf,
      path: place.path,
      memory,
      isCopy,
      param,
      gradient,
    };
    if (this.updates.has(memory)) {
      const { shape } = update.param;
      update.gradient = add(
        update.gradient,
        sameShape(gradient.shape, shape) ? gradient : reshape(gradient, shape),
      );
    } else this.updates.set(memory, update);
    return update;
  }
}
