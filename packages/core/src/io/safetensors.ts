// The container: the header's length in 8 little-endian bytes, a JSON header, then the tensors with no gaps.
import { fail, showList } from "../protocol/errors";
import { sizeOf } from "../protocol/shape";
import { bytesOf, bytesPerElement, isTensorType, type Tensor } from "./tensor";
import { isRecord, isShape, parseJson, quote } from "./values";

export const METADATA_KEY = "__metadata__";
/** The longest header that the reference implementation reads. */
const MAX_HEADER = 100_000_000;

export interface Safetensors {
  readonly tensors: ReadonlyMap<string, Tensor>;
  readonly metadata: Record<string, string>;
}

export function writeSafetensors({ tensors, metadata }: Safetensors): Uint8Array<ArrayBuffer> {
  // With the widest elements first, and the header padded to 8 bytes, every tensor is aligned.
  const ordered = [...tensors].sort(([, a], [, b]) => bytesPerElement(b.type) - bytesPerElement(a.type));
  let size = 0;
  const entries = ordered.map(([name, { type, shape, bytes }]) => {
    size += bytes.length;
    return [name, { dtype: type, shape, data_offsets: [size - bytes.length, size] }];
  });
  const header = new TextEncoder().encode(
    JSON.stringify(Object.fromEntries([[METADATA_KEY, metadata], ...entries])),
  );
  const headerLength = Math.ceil(header.length / 8) * 8;
  if (headerLength > MAX_HEADER) {
    fail(
      "limit",
      "save",
      `the header takes ${headerLength} bytes, past ${MAX_HEADER}; keep long lists of numbers in arrays`,
    );
  }
  let at = 8 + headerLength;
  const file = allocateFile(at + size);
  new DataView(file.buffer).setUint32(0, headerLength, true);
  file.fill(0x20, 8 + header.length, at).set(header, 8);
  for (const [, { bytes }] of ordered) {
    file.set(bytes, at);
    at += bytes.length;
  }
  return file;
}

function allocateFile(length: number): Uint8Array<ArrayBuffer> {
  try {
    return new Uint8Array(length);
  } catch {
    return fail("limit", "save", `cannot allocate a file of ${length} bytes; save the tree in parts`);
  }
}

/** Checks the whole container. The tensors view the caller's bytes, so only the header is allocated. */
export function readSafetensors(verb: string, source: ArrayBufferView | ArrayBufferLike): Safetensors {
  const file = checkBytes(verb, source);
  const headerLength = checkHeaderLength(verb, file);
  // A copy, since browsers decode no text from shared memory.
  const header = parseJson(file.slice(8, 8 + headerLength));
  if (!isRecord(header)) return fail("format", verb, "the file's header is not a JSON object");
  const metadata = header[METADATA_KEY] ?? {};
  if (!isRecord(metadata) || Object.values(metadata).some((value) => typeof value !== "string")) {
    fail("format", verb, "the file's metadata is not a record of strings");
  }
  const body = file.subarray(8 + headerLength);
  const tensors = new Map<string, Tensor>();
  for (const [name, entry] of Object.entries(header)) {
    if (name !== METADATA_KEY) tensors.set(name, checkEntry(verb, name, entry, body));
  }
  checkTiling(verb, tensors, body);
  return { tensors, metadata: metadata as Record<string, string> };
}

function checkBytes(verb: string, source: ArrayBufferView | ArrayBufferLike): Uint8Array {
  if (ArrayBuffer.isView(source)) return bytesOf(source);
  if (typeof source?.byteLength === "number")
    return new Uint8Array(source.byteLength ? source : new ArrayBuffer(0));
  return fail(
    "format",
    verb,
    `expected a file's bytes as a Uint8Array or an ArrayBuffer, got ${quote(source)}`,
  );
}

function checkHeaderLength(verb: string, file: Uint8Array): number {
  if (file.length < 8) fail("format", verb, `the file is truncated: it has ${file.length} bytes`);
  const length = Number(new DataView(file.buffer, file.byteOffset).getBigUint64(0, true));
  if (length > MAX_HEADER) fail("format", verb, `this is not a safetensors file: ${describeOther(file)}`);
  if (8 + length > file.length) {
    fail(
      "format",
      verb,
      `the file is truncated: it has ${file.length} bytes, and its header ends at ${8 + length}`,
    );
  }
  return length;
}

/** Names the files that most often stand in for weights. */
function describeOther(file: Uint8Array): string {
  const start = new TextDecoder().decode(file.slice(0, 64)).trimStart();
  if (start.startsWith("version https://git-lfs")) return "it is a Git LFS pointer; run git lfs pull";
  if (start.startsWith("<")) return "it is an HTML or XML page; check the address that it came from";
  if (start.startsWith("PK")) return "it is a zip archive, such as a .npz or a PyTorch checkpoint";
  return `it starts with ${quote(start.slice(0, 16))}`;
}

function checkEntry(verb: string, name: string, entry: unknown, body: Uint8Array): Tensor {
  const refuse = (problem: string) => fail("format", verb, `tensor ${quote(name)} ${problem}`);
  const { dtype: type, shape, data_offsets: range } = isRecord(entry) ? entry : refuse("is not an object");
  if (!isTensorType(type)) return refuse(`has the element type ${quote(type)}, which cannot be read`);
  if (!isShape(shape)) return refuse(`has the shape ${quote(shape)}`);
  if (!Array.isArray(range) || range.length !== 2 || !range.every(Number.isSafeInteger) || range[0] < 0) {
    return refuse(`has the offsets ${quote(range)}`);
  }
  const [start, end] = range;
  if (end - start !== sizeOf(shape) * bytesPerElement(type)) {
    refuse(`is ${type} ${quote(shape)}, which does not fill the bytes ${showList(range)}`);
  }
  if (end > body.length) refuse(`ends at byte ${end} of ${body.length}: the file is truncated`);
  return { type, shape, bytes: body.subarray(start, end) };
}

/** Each byte belongs to one tensor, so a small file cannot stand for many large ones. */
function checkTiling(verb: string, tensors: ReadonlyMap<string, Tensor>, body: Uint8Array): void {
  const ordered = [...tensors].sort(
    ([, a], [, b]) => a.bytes.byteOffset - b.bytes.byteOffset || a.bytes.length - b.bytes.length,
  );
  let covered = 0;
  for (const [name, { bytes }] of ordered) {
    const start = bytes.byteOffset - body.byteOffset;
    if (start !== covered) {
      fail("format", verb, `tensor ${quote(name)} ${start < covered ? "overlaps another" : "follows a gap"}`);
    }
    covered += bytes.length;
  }
  if (covered < body.length) fail("format", verb, `${body.length - covered} bytes follow the last tensor`);
}
