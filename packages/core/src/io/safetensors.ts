// The container: the header's length in 8 little-endian bytes, a JSON header, then the tensors with no gaps.
import { fail, showList } from "../protocol/errors";
import { type Shape, sizeOf } from "../protocol/shape";
import { type Bytes, bytesOf, bytesPerElement, isTensorType, type Tensor, type TensorType } from "./tensor";
import { isIntegerList, isRecord, isShape, parseJson, quote } from "./values";

export const METADATA_KEY = "__metadata__";
/** The longest header that the reference implementation reads. */
const MAX_HEADER = 100_000_000;
/** How much of a file's start is enough to find its header's end, or to tell what else it is. */
export const PREAMBLE = 64;

/** What the header says of one tensor. `start` and `end` count bytes from the start of the file. */
export interface Entry<Type = unknown> {
  readonly type: Type;
  readonly shape: Shape;
  readonly start: number;
  readonly end: number;
}

export interface Header {
  readonly metadata: Record<string, string>;
  readonly entries: ReadonlyMap<string, Entry>;
  /** Where the header ends and the first tensor starts. */
  readonly end: number;
}

/** The parts of a file, in order: its header, and then the tensors' own memory. */
export function layOut(
  verb: string,
  tensors: ReadonlyMap<string, Tensor>,
  metadata: Header["metadata"],
): Bytes[] {
  // With the widest elements first, and the header padded to 8 bytes, every tensor is aligned.
  const ordered = [...tensors].sort(([, a], [, b]) => bytesPerElement(b.type) - bytesPerElement(a.type));
  let size = 0;
  const entries = ordered.map(([name, { type, shape, bytes }]) => {
    size += bytes.byteLength;
    return [name, { dtype: type, shape, data_offsets: [size - bytes.byteLength, size] }];
  });
  const json = new TextEncoder().encode(
    JSON.stringify(Object.fromEntries([[METADATA_KEY, metadata], ...entries])),
  );
  const length = Math.ceil(json.length / 8) * 8;
  if (length > MAX_HEADER) {
    fail(
      "limit",
      verb,
      `the header takes ${length} bytes, past ${MAX_HEADER}; keep long data in arrays or lists`,
    );
  }
  const header = new Uint8Array(8 + length).fill(0x20, 8 + json.length);
  new DataView(header.buffer).setUint32(0, length, true);
  header.set(json, 8);
  return [header, ...ordered.map(([, { bytes }]) => bytes)];
}

export function checkBytes(verb: string, source: ArrayBufferView | ArrayBufferLike): Uint8Array {
  if (ArrayBuffer.isView(source)) return bytesOf(source);
  if (typeof source?.byteLength === "number")
    return new Uint8Array(source.byteLength ? source : new ArrayBuffer(0));
  return fail(
    "format",
    verb,
    `expected a file's bytes as a Uint8Array or an ArrayBuffer, got ${quote(source)}`,
  );
}

/** Where the header ends, from the first bytes of a file that has `fileLength` in all. */
export function headerEnd(verb: string, start: Uint8Array, fileLength: number): number {
  const truncated = `the file is truncated: it has ${fileLength} bytes`;
  if (start.length < 8) fail("format", verb, truncated);
  const length = Number(new DataView(start.buffer, start.byteOffset).getBigUint64(0, true));
  if (length > MAX_HEADER) fail("format", verb, `this is not a safetensors file: ${describeOther(start)}`);
  if (8 + length > fileLength) fail("format", verb, `${truncated}, and its header ends at ${8 + length}`);
  return 8 + length;
}

/** Names the files that most often stand in for weights. */
function describeOther(file: Uint8Array): string {
  const start = new TextDecoder().decode(file.slice(0, PREAMBLE)).trimStart();
  if (start.startsWith("version https://git-lfs")) return "it is a Git LFS pointer; run git lfs pull";
  if (start.startsWith("<")) return "it is an HTML or XML page; check the address that it came from";
  if (start.startsWith("PK")) return "it is a zip archive, such as a .npz or a PyTorch checkpoint";
  if (start.startsWith("{")) return "it is JSON; the index of a sharded model opens with loadFile";
  return `it starts with ${quote(start.slice(0, 16))}`;
}

/** Checks the header alone, so `bytes` may stop where it ends. */
export function readHeader(verb: string, bytes: Uint8Array): Header {
  const end = headerEnd(verb, bytes, bytes.length);
  // A copy, since browsers decode no text from shared memory.
  const header = parseJson(bytes.slice(8, end));
  if (!isRecord(header)) return fail("format", verb, "the file's header is not a JSON object");
  const metadata = header[METADATA_KEY] ?? {};
  if (!isRecord(metadata) || Object.values(metadata).some((value) => typeof value !== "string")) {
    fail("format", verb, "the file's metadata is not a record of strings");
  }
  const entries = new Map<string, Entry>();
  for (const [name, entry] of Object.entries(header)) {
    if (name !== METADATA_KEY) entries.set(name, checkEntry(verb, name, entry, end));
  }
  return { metadata: metadata as Header["metadata"], entries, end };
}

function checkEntry(verb: string, name: string, entry: unknown, bodyStart: number): Entry {
  const refuse = (problem: string) => fail("format", verb, `tensor ${quote(name)} ${problem}`);
  const { dtype: type, shape, data_offsets: range } = isRecord(entry) ? entry : refuse("is not an object");
  if (!isShape(shape)) return refuse(`has the shape ${quote(shape)}`);
  if (!isIntegerList(range) || range.length !== 2 || range[0] < 0 || range[1] < range[0]) {
    return refuse(`has the offsets ${quote(range)}`);
  }
  if (isTensorType(type) && range[1] - range[0] !== sizeOf(shape) * bytesPerElement(type)) {
    refuse(`is ${type} ${quote(shape)}, which does not fill the bytes ${showList(range)}`);
  }
  return { type, shape, start: bodyStart + range[0], end: bodyStart + range[1] };
}

/** Each byte belongs to one tensor, so a small file cannot stand for many large ones. */
function checkTiling(verb: string, header: Header, fileLength: number): void {
  let covered = header.end;
  const ordered = [...header.entries].sort(([, a], [, b]) => a.start - b.start || a.end - b.end);
  for (const [name, { start, end }] of ordered) {
    const refuse = (problem: string) => fail("format", verb, `tensor ${quote(name)} ${problem}`);
    if (end > fileLength) refuse(`ends at byte ${end} of ${fileLength}: the file is truncated`);
    if (start !== covered) refuse(start < covered ? "overlaps another" : "follows a gap");
    covered = end;
  }
  if (covered < fileLength) fail("format", verb, `${fileLength - covered} bytes follow the last tensor`);
}

/** The tensors to read, by default all, once the header is known to fit a file of this length. */
export function selectEntries(
  verb: string,
  header: Header,
  fileLength: number,
  names: Iterable<string> = header.entries.keys(),
): [string, Entry<TensorType>][] {
  checkTiling(verb, header, fileLength);
  return Array.from(new Set(names), (name) => {
    const entry = header.entries.get(name) ?? refuseName(verb, name, header.entries.keys());
    const { type } = entry;
    if (isTensorType(type)) return [name, { ...entry, type }];
    const problem = `has the element type ${quote(type)}, which cannot be read; name the others in { only }`;
    return fail("format", verb, `tensor ${quote(name)} ${problem}`);
  });
}

export function refuseName(verb: string, name: string, names: Iterable<string>): never {
  return fail("format", verb, `the file has no tensor ${quote(name)}; it has ${quote([...names])}`);
}
