import type { AnyBatch } from "./batch";
import { checkReadable } from "./convert";
import type { DType } from "./dtype";
import { fail, showList } from "./errors";
import type { Device } from "./family";
import type { Operand, Traced } from "./kinds";
import type { Index, Shape } from "./shape";
import { isNumberLike, type Tracer } from "./tracer";

const SCALAR: Shape = [];

/** The base of each tracer's stand-ins. It cannot be read. */
export class TracedArray<T extends Tracer = Tracer> implements Traced {
  readonly kind = "traced";
  readonly dtype: DType;
  readonly origin: Index | undefined;
  readonly device: Device | undefined;
  /** Set if it stands for a batch. */
  asBatch: AnyBatch["asBatch"] | undefined;

  /** `numberDType` is the dtype of the computation that gave `inner`, if that is a number. */
  constructor(
    readonly tracer: T,
    readonly inner: Operand,
    numberDType: DType = "float64",
    readonly shape: Shape = typeof inner === "number" ? SCALAR : inner.shape,
    readonly isNumber: boolean = isNumberLike(inner),
  ) {
    const array = typeof inner === "number" ? undefined : inner;
    this.dtype = array?.dtype ?? numberDType;
    this.origin = array?.origin;
    this.device = array?.device;
    this.asBatch = array?.shape.length === shape.length ? (array as AnyBatch).asBatch : undefined;
  }
  get itemShape(): Shape | undefined {
    return this.asBatch && this.shape.slice(1);
  }
  get data(): unknown {
    return checkReadable("data", this);
  }
  get(): void {
    checkReadable("get", this);
  }
  toDense(): void {
    checkReadable("toDense", this);
  }
  [Symbol.toPrimitive](): never {
    return fail(
      "autodiff",
      this.tracer.verb,
      "a traced value is not a number; use verbs such as div(x, 3), or stopGradient",
    );
  }
  [Symbol.for("nodejs.util.inspect.custom")](): string {
    return `traced ${this.dtype} ${showList(this.shape)}`;
  }
}
