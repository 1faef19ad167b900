import { newStorage } from "../protocol/dtype";
import { fail } from "../protocol/errors";
import { checkLabelCount, timeOf } from "../protocol/labels";
import type { ArrowChunk, ArrowVector } from "./arrow-types";

const NO_CLASS = -1;
const UNKNOWN_LABEL = -2;

/** Numbers the labels of a dictionary vector, whose chunks may each have a dictionary of their own. */
export class ArrowClasses {
  readonly labels: unknown[] = [];
  private readonly classOfLabel = new Map<unknown, number>();
  /** The chunks of the dictionary that was read last, and the class of each of its entries. */
  private parts: readonly ArrowChunk[] = [];
  private readonly classOfEntry: number[] = [];

  /** With `fixedLabels`, these are the classes; otherwise each new label gets the next class. */
  constructor(private readonly fixedLabels?: readonly unknown[]) {
    for (const label of fixedLabels ?? []) {
      if (this.classOfLabel.has(keyOf(label)))
        fail("label", "fromArrow", `labels holds ${String(label)} twice`);
      this.add(label);
    }
  }

  /** Reads a chunk's dictionary. A delta dictionary extends the one before it, so only the new part is read. */
  readDictionary({ dictionary }: ArrowChunk): void {
    const parts = dictionary?.data ?? [];
    let known = 0;
    for (let i = 0; i < parts.length && parts[i] === this.parts[i]; i++) known += parts[i].length;
    this.parts = parts;
    this.classOfEntry.length = known;
    for (let entry = known; dictionary && entry < dictionary.length; entry++) {
      this.classOfEntry.push(this.classOf(dictionary.get(entry)));
    }
  }

  /** The class of each row, or −1 for a null. */
  encode(vector: ArrowVector): Int32Array {
    const indices = newStorage("fromArrow", "int32", vector.length);
    let at = 0;
    for (const chunk of vector.data) {
      this.readDictionary(chunk);
      const { classOfEntry } = this;
      const entries = chunk.values as ArrayLike<number | bigint>;
      const hasNulls = chunk.nullCount > 0;
      for (let row = 0; row < chunk.length; row++, at++) {
        // The entry under a null is unspecified.
        const found = hasNulls && !chunk.getValid(row) ? NO_CLASS : classOfEntry[Number(entries[row])];
        if (found === undefined) {
          fail(
            "bounds",
            "fromArrow",
            `row ${at} has the index ${entries[row]} into ${classOfEntry.length} labels`,
          );
        }
        if (found === UNKNOWN_LABEL)
          fail("label", "fromArrow", `row ${at} is ${String(vector.get(at))}, which is not in labels`);
        indices[at] = found;
      }
    }
    return indices;
  }

  private classOf(label: unknown): number {
    if (label === null) return NO_CLASS;
    return this.classOfLabel.get(keyOf(label)) ?? (this.fixedLabels ? UNKNOWN_LABEL : this.add(label));
  }

  private add(label: unknown): number {
    checkLabelCount("fromArrow", this.labels.length + 1);
    this.classOfLabel.set(keyOf(label), this.labels.length);
    return this.labels.push(label) - 1;
  }
}

/** Arrow reads a date as its time, and makes a new object at each read of a binary or nested label. */
function keyOf(label: unknown): unknown {
  return typeof label === "object" && label !== null ? (timeOf(label) ?? String(label)) : label;
}
