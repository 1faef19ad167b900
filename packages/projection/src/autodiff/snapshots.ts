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
const PROBES = 61;

type Nested = { data?: Storage; values?: Storage | Nested; parent?: Nested };

/** A few evenly spaced stored values, which change when a buffer is refilled. */
function probe(x: Nested): string {
  const inner = x.data ?? x.values ?? x.parent;
  if (!ArrayBuffer.isView(inner)) return inner ? probe(inner) : "";
  return Array.from(
    { length: PROBES },
    (_, i) => inner[Math.floor((i * (inner.length - 1)) / (PROBES - 1))],
  ).join();
}

/** Keeps the values that arrays had when a traced verb used them. */
export class Snapshots {
  private large: Map<AnyArray, { probe: string; kept: AnyArray }> | undefined;

  /** With `lasting`, the values must survive the call, so even large arrays are copied, once each. */
  constructor(
    private readonly verb: string,
    private readonly lasting: boolean,
  ) {}

  keep(x: Operand): Operand {
    if (typeof x === "number" || x.device) return this.lasting ? copyOf(x) : x;
    if (x.family && x.kind !== "static") return x;
    if (sizeOf(x.shape) <= SMALL) return copyOf(x);
    this.large ??= new Map();
    const seen = this.large.get(x) ?? { probe: probe(x as Nested), kept: this.lasting ? copyOf(x) : x };
    if (this.large.has(x)) this.check(x, seen.probe);
    else this.large.set(x, seen);
    return seen.kept;
  }

  /** Refuses to go on if a large array is seen to have changed. */
  verify(): void {
    this.large?.forEach((seen, x) => {
      this.check(x, seen.probe);
    });
  }

  private check(x: AnyArray, before: string): void {
    if (probe(x as Nested) === before) return;
    fail(
      "autodiff",
      this.verb,
      `an array of shape ${showList(x.shape)} changed after it was used; use a new one`,
    );
  }
}
