// A header holds 100 MB, which a large vocabulary outgrows. Long lists then move to tensors, as lines of JSON.
import type { TreeNode } from "./format";
import { bytesOf, type Tensor } from "./tensor";
import { parseJson } from "./values";

/** Roughly how many characters the description may take before lists move out of it. */
const HEADER_BUDGET = 8_000_000;
/** A list of fewer characters saves too little to pay for a tensor's entry. */
const SHORT_LIST = 2000;
/** Items on a line, so that no string comes near an engine's limit. */
const LINE_ITEMS = 4096;
const NEWLINE = 10;

/** The description with its long lists handed to `store`, which gives a tensor's name. A short one stays as it is. */
export function moveLongLists(root: TreeNode, store: (tensor: Tensor) => string): TreeNode {
  let size = 0;
  const visit = (node: unknown): unknown => {
    size += typeof node === "string" ? node.length + 5 : 8;
    if (typeof node !== "object" || node === null) return node;
    if (!Array.isArray(node)) {
      const record = node as Record<string, unknown>;
      for (const key of Object.keys(record)) {
        size += key.length;
        record[key] = visit(record[key]);
      }
      return node;
    }
    const before = size;
    for (let i = 0; i < node.length; i++) node[i] = visit(node[i]);
    if (size < HEADER_BUDGET || size - before < SHORT_LIST) return node;
    size = before;
    return { list: store(writeLines(node)) };
  };
  return visit(root) as TreeNode;
}

function writeLines(items: unknown[]): Tensor {
  const encoder = new TextEncoder();
  const lines: Uint8Array[] = [];
  for (let i = 0; i < items.length; i += LINE_ITEMS) {
    lines.push(encoder.encode(`${JSON.stringify(items.slice(i, i + LINE_ITEMS))}\n`));
  }
  const bytes = new Uint8Array(lines.reduce((length, line) => length + line.length, 0));
  let at = 0;
  for (const line of lines) {
    bytes.set(line, at);
    at += line.length;
  }
  return { type: "U8", shape: [bytes.length], bytes };
}

/** The nodes of a list that was moved, or `undefined` if the tensor is not lines of JSON lists. */
export function readLines(tensor: Tensor): unknown[] | undefined {
  const bytes = bytesOf(tensor.bytes);
  const items: unknown[] = [];
  for (let start = 0, end = 0; start < bytes.length; start = end) {
    end = bytes.indexOf(NEWLINE, start) + 1;
    // A copy, since browsers decode no text from shared memory.
    const line = end ? parseJson(bytes.slice(start, end)) : undefined;
    if (!Array.isArray(line)) return undefined;
    for (const item of line) items.push(item);
  }
  return items;
}
