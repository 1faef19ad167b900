import type { Operand, StandardArray, Transposed } from "./kinds";
import type { BandedFields, FamilyFields } from "./layouts";

/** The answer for each kind whose fields the protocol fixes, since a clone or a GPU array has no family to ask. */
const BY_KIND: Record<string, boolean | undefined> = {
  dense: false,
  symmetric: false,
  fill: false,
  ones: false,
  static: false,
  diagonal: true,
  upper: true,
  lower: true,
  sparse: true,
  rowSparse: true,
  banded: true,
  zeros: true,
  eye: true,
  oneElement: true,
  oneHot: true,
} satisfies Record<Exclude<StandardArray | FamilyFields | BandedFields, Transposed>["kind"], boolean>;

/** Whether the kind of `x` leaves some elements unstored. It reads no values, and converts nothing. */
export function hasStructuralZeros(x: Operand): boolean {
  if (typeof x === "number") return false;
  if (x.kind === "transposed") return hasStructuralZeros((x as Transposed).parent);
  return BY_KIND[x.kind] ?? x.family?.hasStructuralZeros ?? false;
}
