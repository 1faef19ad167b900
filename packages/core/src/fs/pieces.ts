/// <reference types="node" />
// Node reads and writes under 2 GiB at a time, so tensors move in pieces.
import { writeSync } from "node:fs";
import type { FileHandle } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { type Bytes, bytesOf } from "../io/tensor";
import { quote } from "../io/values";
import { fail, withinMemory } from "../protocol/errors";

/** A path, or a `file:` URL object. */
export type FilePath = string | { readonly href: string };

const PIECE = 2 ** 28;

export function checkPath(verb: string, path: FilePath): string {
  if (typeof path === "string") return path;
  if (path?.href?.startsWith("file:")) return fileURLToPath(path.href);
  return fail("format", verb, `the path is ${quote(path?.href ?? path)}; use a string or a file: URL`);
}

export function writeBytes(descriptor: number, bytes: Bytes, piece = PIECE): void {
  for (let done = 0; done < bytes.byteLength; ) {
    done += writeSync(descriptor, bytesOf(bytes, done, Math.min(done + piece, bytes.byteLength)));
  }
}

/** The file's bytes from `start` up to `end`, in a buffer of their own. */
export async function readBytes(
  verb: string,
  file: FileHandle,
  start: number,
  end: number,
  piece = PIECE,
): Promise<Bytes> {
  const byteLength = end - start;
  const bytes = { buffer: withinMemory(verb, () => new ArrayBuffer(byteLength)), byteOffset: 0, byteLength };
  for (let done = 0; done < byteLength; ) {
    const part = bytesOf(bytes, done, Math.min(done + piece, byteLength));
    const { bytesRead } = await file.read(part, 0, part.length, start + done);
    if (!bytesRead)
      fail("format", verb, `the file is truncated: it ended at byte ${start + done} while being read`);
    done += bytesRead;
  }
  return bytes;
}
