// The banner and the line of sizes that start a Matrix Market file.
import { type Shape, sizeOf } from "../protocol/shape";
import type { NumberLines } from "./number-lines";

export interface MatrixMarketHeader {
  readonly shape: Shape;
  /** Whether each line has a position. Otherwise the lines are every element, column by column. */
  readonly isCoordinate: boolean;
  readonly field: "real" | "integer" | "pattern";
  /** The factor from an element to its mirror image, or 0 if the file lists both. */
  readonly mirror: number;
  /** How many lines of data the file claims. */
  readonly count: number;
}

/** Beside the specification's words are those that SciPy and other common writers use. */
const RANKS = { matrix: 2, vector: 1 };
const FORMATS = { coordinate: true, array: false };
const FIELDS = {
  real: "real",
  double: "real",
  integer: "integer",
  "unsigned-integer": "integer",
  pattern: "pattern",
} as const;
const MIRRORS = { general: 0, symmetric: 1, "skew-symmetric": -1, hermitian: 1 };

function readBanner(text: string, lines: NumberLines) {
  // Blank lines and comments may come first, and many collections of graphs write a single percent sign.
  const start = lines.at;
  lines.nextLine();
  const banner = /^[ \t]*%+[ \t]*MatrixMarket[ \t]+(.*)/im.exec(text.slice(start, lines.at));
  if (!banner) {
    const advice = text.startsWith("\x1f") || text.startsWith("PK") ? "; unpack the archive first" : "";
    lines.refuse(`expected a banner such as "%%MatrixMarket matrix coordinate real general" first${advice}`);
  }
  const [object, format, field, symmetry] = banner[1].trim().toLowerCase().split(/\s+/);
  const meaning = <T>(word: string | undefined, known: Record<string, T>): T => {
    if (word !== undefined && Object.hasOwn(known, word)) return known[word];
    lines.at = start + banner.index;
    const found = word === undefined ? "ends early" : `says ${JSON.stringify(word.slice(0, 40))}`;
    return lines.refuse(`the banner ${found}; only ${Object.keys(known).join(", ")} can be read there`);
  };
  return {
    rank: meaning(object, RANKS),
    isCoordinate: meaning(format, FORMATS),
    field: meaning(field, FIELDS),
    mirror: meaning(symmetry, MIRRORS),
  };
}

export function readHeader(text: string, lines: NumberLines): MatrixMarketHeader {
  const { rank, isCoordinate, field, mirror } = readBanner(text, lines);
  const names = [...["rows", "columns"].slice(0, rank), ...(isCoordinate ? ["entries"] : [])];
  const form = `numbers of ${names.join(", ")}`;
  const sizes = names.map((name) => {
    const size = lines.number(form);
    if (!Number.isSafeInteger(size) || size < 0) lines.refuse(`${size} is no number of ${name}`);
    return Math.abs(size);
  });
  lines.endLine(form);
  const shape = sizes.slice(0, rank);
  const [rows, columns] = shape;
  if (!Number.isSafeInteger(sizeOf(shape))) lines.refuse(`${rows} by ${columns} is 2^53 elements or more`);
  if (mirror && rows !== columns) lines.refuse("a file with a symmetry must hold a square matrix");
  if (field === "pattern" && !isCoordinate) lines.refuse("a pattern needs the coordinate format");
  // A symmetric array lists its lower triangle, and a skew-symmetric one leaves out the diagonal too.
  const count = isCoordinate ? sizes[rank] : mirror ? (rows * (rows + mirror)) / 2 : sizeOf(shape);
  return { shape, isCoordinate, field, mirror, count: Math.abs(count) };
}
