// The tensors of a file that is being written: their names, and which of them share memory.
import type { Path, TreeNode } from "./format";
import { METADATA_KEY } from "./safetensors";
import { bytesPerElement, isNarrowFloat, type Tensor } from "./tensor";

/** A tensor with the node that stands for it in the tree. */
interface Use extends Tensor {
  readonly node: { tensor?: string; view?: object };
  readonly name: string;
}

const endOf = ({ bytes }: Tensor) => bytes.byteOffset + bytes.byteLength;

export class TensorSet {
  /** By name. They view the tree's memory. */
  readonly tensors = new Map<string, Tensor>();
  /** How often each name was wanted, so that a clash costs no search. */
  private readonly wanted = new Map<string, number>();
  private readonly writable = new Map<ArrayBufferLike, Use[]>();

  /** Adds a tensor under a name that no other has, and gives that name. */
  add(path: Path, tensor: Tensor): string {
    // Half a surrogate pair has no UTF-8 form, so other readers would refuse the header.
    const plain = path.join(".").replace(/\p{Surrogate}/gu, "\ufffd") || "value";
    let name = plain;
    let count = this.wanted.get(plain) ?? 1;
    while (name === METADATA_KEY || this.tensors.has(name)) name = `${plain}#${++count}`;
    this.wanted.set(plain, count);
    this.tensors.set(name, tensor);
    return name;
  }

  /** Adds a tensor whose memory a program may write to. `tie` turns its node into a view if another shares that. */
  addWritable(path: Path, tensor: Tensor): TreeNode {
    const node = { tensor: this.add(path, tensor) };
    const { buffer, byteLength } = tensor.bytes;
    if (byteLength && !isNarrowFloat(tensor.type)) {
      if (!this.writable.has(buffer)) this.writable.set(buffer, []);
      this.writable.get(buffer)?.push({ ...tensor, node, name: node.tensor });
    }
    return node;
  }

  /** Stores overlapping tensors once, so that they load over the same memory. Says whether there were any. */
  tie(): boolean {
    const count = this.tensors.size;
    for (const uses of this.writable.values()) {
      for (const group of overlapping(uses)) if (group.length > 1) this.merge(group);
    }
    return this.tensors.size < count;
  }

  /** The first of the group names the tensor, and keeps its shape if it covers the others. */
  private merge(group: Use[]): void {
    const [{ name, type, bytes }] = group;
    const width = bytesPerElement(type);
    const { buffer, byteOffset } = bytes;
    const byteLength = group.reduce((end, use) => Math.max(end, endOf(use)), 0) - byteOffset;
    const firstCovers = byteLength === bytes.byteLength;
    for (const { name: own, node, bytes: part } of group.slice(+firstCovers)) {
      if (own !== name) this.tensors.delete(own);
      delete node.tensor;
      node.view = {
        tensor: name,
        start: (part.byteOffset - byteOffset) / width,
        length: part.byteLength / width,
      };
    }
    if (!firstCovers) {
      this.tensors.set(name, {
        type,
        shape: [byteLength / width],
        bytes: { buffer, byteOffset, byteLength },
      });
    }
  }
}

/** The uses of one buffer in groups that overlap and have one element type, each in order of start. */
function overlapping(uses: Use[]): Use[][] {
  const groups: Use[][] = [];
  const open = new Map<string, { group: Use[]; end: number }>();
  for (const use of uses.toSorted((a, b) => a.bytes.byteOffset - b.bytes.byteOffset || endOf(b) - endOf(a))) {
    let last = open.get(use.type);
    if (!last || last.end <= use.bytes.byteOffset) {
      last = { group: [], end: 0 };
      groups.push(last.group);
      open.set(use.type, last);
    }
    last.group.push(use);
    last.end = Math.max(last.end, endOf(use));
  }
  return groups;
}
