// The two standard kinds that hold an array of any other kind.
import { storedAt } from "./convert";
import type { DType } from "./dtype";
import type { Diagonal, HostArray, Offset } from "./kinds";
import { PrintableArray } from "./print";
import type { Index, Shape } from "./shape";

class DiagonalArray<V extends HostArray> extends PrintableArray implements Diagonal<V> {
  override readonly kind = "diagonal";
  constructor(
    override readonly dtype: DType,
    override readonly shape: Shape,
    readonly values: V,
  ) {
    super();
  }
  stored(position: number): number | undefined {
    const step = this.shape[0] + 1;
    return position % step ? undefined : storedAt(this.values, position / step);
  }
}

class OffsetArray<P extends HostArray> extends PrintableArray implements Offset<P> {
  override readonly kind = "offset";
  constructor(
    override readonly dtype: DType,
    override readonly shape: Shape,
    readonly parent: P,
    readonly origin: Index,
  ) {
    super();
  }
  stored(position: number): number | undefined {
    return storedAt(this.parent, position);
  }
}

export function makeDiagonal<V extends HostArray>(values: V): Diagonal<V> {
  return new DiagonalArray(values.dtype, [values.shape[0], values.shape[0]], values);
}

export function makeOffset<P extends HostArray>(parent: P, origin: Index): Offset<P> {
  return new OffsetArray(parent.dtype, parent.shape, parent, origin);
}
