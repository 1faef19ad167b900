// Moving the elements of several items between memory, where each item's lie together, and vectors with an item in each lane.
import { bytesPerElement } from "../protocol/dtype";
import { type Lanes, laneCount, load, loadElement, loadSplat, store, storeLane } from "./lanes";
import {
  ADD_I32,
  at,
  type Code,
  type FunctionBuilder,
  get,
  I32,
  int,
  LOAD_I32,
  MUL_I32,
  set,
  simd,
} from "./module";

/** An element of each item: the stream of memory that holds it, and its place within an item there. */
export type Place = readonly [stream: number, element: number];

export interface Stream {
  /** The bytes from one item to the next. With 0, all items share the same ones. */
  readonly stride: number;
  /** An int32 in an earlier stream, which says where an item lies in this one. */
  readonly row?: Place | undefined;
}

/** Takes two vectors of `count` lanes, and interleaves their first halves or their second. */
function interleave(count: number, half: number): Code {
  const size = 16 / count;
  const sourceOf = (lane: number) => 16 * (lane % 2) + 8 * half + size * (lane >> 1);
  return [
    simd(0x0d),
    Array.from({ length: 16 }, (_, byte) => sourceOf(Math.floor(byte / size)) + (byte % size)),
  ];
}

/** The code that transposes as many vectors as each has lanes, and the locals that then hold them. */
function transposed(builder: FunctionBuilder, vectors: readonly Code[]): { code: Code; locals: number[] } {
  const count = vectors.length;
  let locals = vectors.map(() => builder.local());
  const code = vectors.map((vector, i): Code => [vector, set(locals[i])]);
  for (let round = 1; round < count; round *= 2) {
    const from = locals;
    locals = from.map(() => builder.local());
    code.push(
      locals.map((local, i) => [
        get(from[i >> 1]),
        get(from[(i + count) >> 1]),
        interleave(count, i % 2),
        set(local),
      ]),
    );
  }
  return { code, locals };
}

/** A *chunk* is as many neighbouring elements as there are lanes. It moves as one vector for each item, and is transposed. */
export class StreamCode {
  /** The locals that hold each chunk loaded so far, with an element in each. */
  readonly loaded = new Map<string, number[]>();
  private readonly width: number;
  private readonly size: number;
  private readonly starts: number[];
  /** For each stream and lane, where its item lies. Only rows of a table need a local for each lane. */
  private readonly items: { readonly local: number; readonly offset: number }[][];

  constructor(
    private readonly builder: FunctionBuilder,
    private readonly lanes: Lanes,
    private readonly streams: readonly Stream[],
  ) {
    this.width = laneCount(lanes);
    this.size = bytesPerElement(lanes);
    this.starts = streams.map(() => builder.local(I32));
    this.items = streams.map(({ stride, row }) => {
      const local = builder.local(I32);
      return Array.from({ length: stride ? this.width : 1 }, (_, lane) =>
        row ? { local: builder.local(I32), offset: 0 } : { local, offset: lane * stride },
      );
    });
  }

  /** Reads each stream's address from the table in this local. */
  open(table: number): Code {
    return this.starts.map((start, stream) => [get(table), LOAD_I32, at(4 * stream), set(start)]);
  }

  /** Goes to the items that start with the one whose number is in this local. */
  seek(index: number): Code {
    return this.streams.map(({ stride, row }, stream) =>
      this.items[stream].slice(0, row ? undefined : 1).map(({ local }, lane) => {
        const source = row && this.items[row[0]][lane];
        const item = source ? [get(source.local), LOAD_I32, at(source.offset + 4 * row[1])] : get(index);
        return [get(this.starts[stream]), item, int(stride), MUL_I32, ADD_I32, set(local)];
      }),
    );
  }

  /** Loads the chunk around an element, if most of it is `wanted`. It leaves nothing on the stack. */
  preload([stream, element]: Place, isWanted: (place: Place) => boolean): Code {
    const { lanes, size, width } = this;
    const first = element - (element % width);
    const wanted = this.items[stream].filter((_, k) => isWanted([stream, first + k]));
    if (2 * wanted.length <= width || this.loaded.has(`${stream} ${first}`)) return [];
    const vectors = this.items[stream].map(({ local, offset }) => [
      get(local),
      load(lanes, lanes, offset + first * size),
    ]);
    const { code, locals } = transposed(this.builder, vectors);
    this.loaded.set(`${stream} ${first}`, locals);
    return code;
  }

  /** Gives the vector of one element. */
  read([stream, element]: Place): Code {
    const { lanes, size, width } = this;
    const [{ stride, row }, [first, ...others]] = [this.streams[stream], this.items[stream]];
    const chunk = this.loaded.get(`${stream} ${element - (element % width)}`);
    if (chunk) return get(chunk[element % width]);
    if (stride === size && !row) return [get(first.local), load(lanes, lanes)];
    return others.reduce<Code>(
      (vector, { local, offset }, k) => [
        get(local),
        vector,
        loadElement(lanes, k + 1, offset + element * size),
      ],
      [get(first.local), loadSplat(lanes, element * size)],
    );
  }

  /** Stores the vectors of all the elements of a stream. */
  write(stream: number, vectors: readonly Code[]): Code {
    const { lanes, size, width } = this;
    const items = this.items[stream];
    if (vectors.length === 1) return [get(items[0].local), vectors[0], store(lanes, lanes)];
    return vectors.map((vector, element) => {
      if (element >= vectors.length - (vectors.length % width))
        return items.map(({ local, offset }, lane) => [
          get(local),
          vector,
          storeLane(lanes, lane, offset + element * size),
        ]);
      if (element % width > 0) return [];
      const { code, locals } = transposed(this.builder, vectors.slice(element, element + width));
      return [
        code,
        items.map(({ local, offset }, lane) => [
          get(local),
          get(locals[lane]),
          store(lanes, lanes, offset + element * size),
        ]),
      ];
    });
  }
}
