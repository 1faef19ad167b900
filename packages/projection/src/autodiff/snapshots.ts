// The backward pass reads operands that the caller owns, and may have overwritten since.
import {
  type AnyArray,
  fail,
  type Operand,
  type Storage,
  showList,
  sizeOf,
} from "@structured-arrays/core/protocol";
import { copyOf } from "./operands";

/** Up to this many elements, a copy costs about as much as recording the call. */
const SMALL = 16384;
/** Copying is quicker than comparing with an earlier copy, so the first few small arrays are just copied. */
const FEW = 256;
const PROBES = 61;

/** The list that a caller can write to, if `x` has one. */
function storageOf(x: object): ArrayLike<number> {
  const fields = x as { data?: Storage; values?: object; parent?: object };
  const inner = fields.data ?? fields.values ?? fields.parent ?? [];
  return "length" in inner ? (inner as Storage) : storageOf(inner);
}

/** All the stored values of a small array, and of a large one a few that change when it is refilled. */
function probe(x: AnyArray): ArrayLike<number> {
  const all = storageOf(x);
  return sizeOf(x.shape) <= SMALL
    ? all
    : new Float64Array(PROBES).map((_, i) => all[Math.floor((i * (all.length - 1)) / (PROBES - 1))]);
}

function isUnchanged(x: AnyArray, before: ArrayLike<number>): boolean {
  const now = probe(x);
  for (let i = 0; i < before.length; i++) if (!Object.is(now[i], before[i])) return false;
  return true;
}

/** Keeps the values that arrays had when a traced verb used them. */
export class Snapshots {
  private count = 0;
  private readonly seen = new Map<AnyArray, { kept: AnyArray; values: ArrayLike<number> }>();

  /** With `lasting`, the values must survive the call, so even large arrays are copied. */
  constructor(
    private readonly verb: string,
    private readonly lasting: boolean,
  ) {}

  /** An array that is used again and again, such as a recurrent layer's matrix, is not copied each time. */
  keep(x: Operand): Operand {
    if (typeof x === "number" || x.device) return this.lasting ? copyOf(x) : x;
    if (x.family && x.kind !== "static") return x;
    if (sizeOf(x.shape) <= SMALL && this.count++ < FEW) return copyOf(x);
    const seen = this.seen.get(x);
    if (seen && isUnchanged(x, seen.values)) return seen.kept;
    if (seen?.kept === x) this.verify();
    const kept = this.lasting || sizeOf(x.shape) <= SMALL ? copyOf(x) : x;
    this.seen.set(x, { kept, values: probe(kept) });
    return kept;
  }

  /** Refuses to go on if an array that was not copied is seen to have changed. */
  verify(): void {
    for (const [x, { kept, values }] of this.seen) {
      if (kept !== x || isUnchanged(x, values)) continue;
      fail(
        "autodiff",
        this.verb,
        `an array of shape ${showList(x.shape)} changed after it was used; use a new one`,
      );
    }
  }
}
