import { fail, timeOf } from "@structured-arrays/core/protocol";
import { show } from "./input";

/** The labels that have a JSON form. */
export type SavedLabel = string | number | bigint | boolean | null | Date;

/** A label in JSON. What JSON has no literal for is tagged text: `{ number: "NaN" }`, `{ bigint: "12" }`, and a date's time. */
type LabelJSON =
  | string
  | number
  | boolean
  | null
  | { readonly number: string }
  | { readonly bigint: string }
  | { readonly date: string };

/** The saved form of a vocabulary. */
export interface VocabularyJSON {
  readonly format: "vocabulary";
  readonly version: 1;
  readonly labels: readonly LabelJSON[];
  /** The policy for unknown values, or the class that takes them. */
  readonly unknown: "error" | "ignore" | number;
}

function isLiteral(label: unknown): label is string | number | boolean | null {
  return label === null || typeof label === "string" || typeof label === "boolean" || Number.isFinite(label);
}

function writeLabel(label: unknown, i: number): LabelJSON {
  if (isLiteral(label)) return label;
  if (typeof label === "number") return { number: `${label}` };
  if (typeof label === "bigint") return { bigint: `${label}` };
  if (timeOf(label) !== undefined) return { date: `${timeOf(label)}` };
  return fail(
    "format",
    "toJSON",
    `labels[${i}] is ${show(label)}, which would not be the same label when read; use strings or numbers`,
  );
}

export function writeJSON(labels: readonly unknown[], unknown: number | undefined): VocabularyJSON {
  const policy = unknown === undefined ? "error" : unknown < 0 ? "ignore" : unknown;
  return { format: "vocabulary", version: 1, labels: labels.map(writeLabel), unknown: policy };
}

function refuse(problem: string): never {
  return fail("format", "vocabularyFromJSON", problem);
}

function readLabel(label: unknown, i: number): SavedLabel {
  if (isLiteral(label)) return label;
  const { number, bigint, date } = Object(label);
  if (number === "NaN" || number === "Infinity" || number === "-Infinity") return Number(number);
  if (typeof bigint === "string" && /^-?\d+$/.test(bigint)) return BigInt(bigint);
  if (typeof date === "string" && /^(-?\d+|NaN)$/.test(date)) return new Date(Number(date));
  return refuse(`labels[${i}] is ${show(label)}, which is no saved label`);
}

function parse(text: string): unknown {
  try {
    // Trimming drops the byte order mark that some editors write.
    return JSON.parse(text.trimStart());
  } catch (error) {
    return refuse(`the text is not JSON: ${(error as Error).message}`);
  }
}

export function readJSON(json: unknown): { labels: SavedLabel[]; unknown: number | undefined } {
  const { format, version, labels: saved, unknown } = Object(typeof json === "string" ? parse(json) : json);
  if (format !== "vocabulary") refuse("expected what a vocabulary's toJSON gives");
  if (version !== 1) refuse(`the version is ${show(version)}, and this release reads 1; update the package`);
  if (!Array.isArray(saved)) refuse(`the labels are ${show(saved)}; expected a list`);
  const labels = Array.from(saved, readLabel);
  if (unknown === "error" || unknown === "ignore")
    return { labels, unknown: unknown === "ignore" ? -1 : undefined };
  if (!Number.isInteger(unknown) || unknown < 0 || unknown >= labels.length) {
    refuse(`unknown is ${show(unknown)}; expected "error", "ignore" or one of the ${labels.length} classes`);
  }
  return { labels, unknown };
}
